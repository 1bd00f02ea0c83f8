cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.span_costs cimport SpanCosts

cdef i64 HELD, MAX_LEGS, NEVER, NEW, MAX_BLOCKERS, MAX_DEPTH

@cython.final
cdef class PathFacts:
    cdef SoloState state
    cdef SpanCosts costs
    cdef Memo names
    cdef i64 legs, blockers
    cdef i64[::1] span, support, need, crossers, resting, room, side, village, toll, beside_pawn
    cdef i64[::1] held, shortest, chord, stop_on, depth, kept, name, blocker, number, leg_on, to_pawn

    cdef void measure_pawns(self) noexcept
    @cython.locals(name=i64)
    cdef bint set(self, i64[::1] path, i64[::1] edges, i64 legs, i64 underfoot)
    cdef void set_stop(self, i64 k) noexcept
    cdef void set_leg(self, i64 k) noexcept
    cdef i64 enlist(self, i64 plank) noexcept
    cdef i64 intern(self, i64 before, i64 facts, i64 one, i64 other)
