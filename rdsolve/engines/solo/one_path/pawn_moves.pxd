cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.state cimport SoloState

cdef i64 ASIDE, BACK_JUMP, BACK_STEP, FALL, IN, JUMP, LOOSE, MOVE2, NO_CARD, ON, START, STEP, TETHERED

cdef class PawnMoves:
    cdef SoloState state
    cdef PathFacts facts
    cdef PathState now
    cdef bint jump_on_same_stone, jump_from_village, move2_may_stay

    cdef bint then(self, i64 card, i64 kind, i64 x, i64 y)
    cdef bint try_pawn_card(self, i64 card)
    cdef bint try_falling(self, i64 card)
    cdef bint has_side(self) noexcept
    cdef bint has_fixed_side(self) noexcept
    cdef bint then_stand(self, i64 card, i64 mode)
    cdef bint then_advance(self, i64 card)
    @cython.locals(ahead=i64, behind=i64, gate=i64)
    cdef bint try_steps(self, i64 card)
    @cython.locals(gate=i64, touches=i64, onward=i64, inward=i64)
    cdef bint try_jumps(self)
    cdef bint has_other_plank(self) noexcept
    @cython.locals(gate=i64)
    cdef bint try_landings(self)
