cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.one_path.piece_moves cimport PieceMoves
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.state cimport SoloState

cdef i64 CANCEL, COUNTED, CREDIT, DRAGON, EMPTIED, FALL, IDLE, JUMP, KIND_SHIFT, LEFT_HOME
cdef i64 MOVE1, MOVE2, NO_CARD, PAWN_CARDS, PLANK1, PLANK2, PLANK_CARDS, REMOVE, STEP, STONE1
cdef i64 STONE2, STONE_CARDS, WALKING, X_SHIFT, Y_SHIFT

cdef class CardMoves(PieceMoves):
    cdef i64[::1] allowed, cancelled, live, order
    cdef bint remove_loses_turn, move2_idles
    cdef i64 deadline, hint

    cdef bint wins(self) except -1
    @cython.locals(idle=i64)
    cdef i64 idle_cards(self) noexcept
    cdef bint try_cards(self) except -1
    cdef bint try_any_order(self) except -1
    @cython.locals(wanted=i64, busy=i64, forfeits=i64, ends=bint)
    cdef bint try_best_order(self) except -1
    cdef bint then_end_turn(self) except -1
    cdef bint try_card(self, i64 card) except -1
    cdef bint try_leaving_home(self, i64 card) except -1
    @cython.locals(first=i64)
    cdef bint then(self, i64 card, i64 kind, i64 x, i64 y) except -1
    cdef void note_hint(self, i64 move) noexcept
