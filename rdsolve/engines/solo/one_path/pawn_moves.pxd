cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.state cimport SoloState

cdef i64 AHEAD, AWAY, DUMP, DUMPED, FALL, IN, JUMP, LOOSE, MOVE2, NO_CARD, ON, SIDE, STEP
cdef i64 TETHERED, WALKING

cdef class PawnMoves:
    cdef SoloState state
    cdef readonly PathFacts facts
    cdef readonly PathState now
    cdef i64[::1] ordered
    cdef bint jump_on_same_stone, jump_from_village, move2_may_stay, loses_any

    cdef bint then(self, i64 card, i64 kind, i64 x, i64 y) except -1
    cdef bint try_located(self, i64 card) except -1
    cdef i64 choices(self, i64 place, i64 least, bint longest_first) noexcept
    cdef bint then_stand(self, i64 card, i64 mode) except -1
    cdef bint then_advance(self, i64 card) except -1
    cdef bint try_pawn_card(self, i64 card) except -1
    @cython.locals(stays=bint)
    cdef bint try_falling(self, i64 card) except -1
    cdef bint then_wander(self, i64 card) except -1
    cdef bint may_enter_next_leg(self) noexcept
    cdef bint is_gate(self) noexcept
    cdef bint is_full(self) noexcept
    cdef bint try_steps(self, i64 card) except -1
    @cython.locals(dumped=bint)
    cdef bint try_staying(self, i64 card) except -1
    cdef i64 furthest(self) noexcept
    cdef bint try_through(self, i64 card, bint onto_planks) except -1
    cdef bint try_planks_here(self, i64 card, bint behind) except -1
    @cython.locals(alike=bint, size=i64)
    cdef bint try_dumped(self, i64 card) except -1
    @cython.locals(stone=i64)
    cdef bint try_settling(self, i64 card, i64 size, i64 own) except -1
    @cython.locals(known=bint)
    cdef bint leads_away(self) noexcept
    cdef bint try_jumps(self) except -1
    cdef bint has_landing(self) noexcept
    cdef bint meets_pawn_elsewhere(self) noexcept
    cdef bint try_landings(self) except -1
