cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.layout cimport Layout
from rdsolve.engines.solo.one_path.pawn_moves cimport PawnMoves
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.span_costs cimport SpanCosts
from rdsolve.engines.solo.state cimport SoloState

cdef i64 AHEAD, AWAY, DUMPED, IN, JUMP, LAZY_SPURS, MOST_SPURS, ON
cdef i64 MOVE2, ON_LEG, OWN, SIDE, SIZED, SOME_PLANK

cdef class LocatedMoves(PawnMoves):
    @cython.locals(span=i64)
    cdef bint try_located(self, i64 card) except -1
    cdef bint has_known_move(self, i64 card, i64 start) noexcept
    cdef bint has_known_jump(self, i64 support, i64 start) noexcept
    @cython.locals(from_plank=bint)
    cdef bint has_place_on(self, i64 support, i64 start) noexcept
    @cython.locals(joins=bint)
    cdef bint try_end(self, i64 card, i64 support, i64 start) except -1
    @cython.locals(passed=bint)
    cdef bint is_passed(self, i64 card, i64 support) noexcept
    cdef bint try_jumps_at(self, i64 support, i64 start) except -1
    cdef i64 leg_from(self, i64 support) noexcept
    cdef bint try_over_leg(self, i64 start) except -1
    @cython.locals(here=bint)
    cdef bint try_places_on(self, i64 card, i64 support, i64 start) except -1
    cdef bint try_planks_on(self, i64 card, i64 support, i64 start) except -1
    @cython.locals(known=i64)
    cdef bint try_span(self, i64 card, i64 span, i64 start, bint advance) except -1
    cdef bint is_bare_leg(self, i64 span) noexcept
    cdef bint has_footing(self) noexcept
    cdef bint may_hold_dump(self, i64 span) noexcept
    @cython.locals(load=i64)
    cdef i64 room(self, i64 support) noexcept
    cdef bint is_crossed(self, i64 span) noexcept
    @cython.locals(size=i64)
    cdef bint try_spurs(self, i64 card, i64 span) except -1
    cdef bint then_enter_spur(self, i64 card, i64 span, i64 size) except -1
    @cython.locals(beside=bint)
    cdef bint then_enter_span(self, i64 card, i64 span, bint advance) except -1
    cdef bint then_enter(self, i64 card, i64 mode, i64 place) except -1
