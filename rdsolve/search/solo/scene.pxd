cimport cython
from rdsolve.search.memo cimport Memo, i64
from rdsolve.search.solo.state cimport State
from rdsolve.search.solo.terrain cimport Terrain

cdef i64 HELD, MAX_LEGS, NEVER, NEW, MAX_BLOCKERS, MAX_DEPTH

@cython.final
cdef class Scene:
    cdef State state
    cdef Terrain terrain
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
