cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.pawn_moves cimport PawnMoves
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.card_bound cimport CardBound
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.verdicts cimport Verdicts

cdef i64 CANCEL, CREDIT, DRAGON, FLOAT, IDLE, IN, JUMP, KIND_SHIFT, LAY, LOOSE, MOVE1, MOVE2
cdef i64 NO_CARD, ON, PLANK1, PLANK2, REMOVE, SOME_PLANK, START, STONE1, STONE2, STONE_CARDS, TAKE
cdef i64 STEP, TETHERED, X_SHIFT, Y_SHIFT

cdef class PathSearch(PawnMoves):
    cdef CardBound card_bound
    cdef object budget
    cdef readonly Verdicts verdicts
    cdef i64[::1] phase, allowed, cancelled, ordered, live, order, wanting
    cdef bint remove_loses_turn
    cdef i64 deadline, hint, nodes, most_verdicts

    cdef bint succeeds(self, i64 deadline, bint falls, bint scarce)
    cdef bint can_walk(self)
    @cython.locals(found=i64)
    cdef bint wins(self)
    @cython.locals(crossers=i64, jumps=i64, crowding=i64, ahead=i64)
    cdef i64 earliest(self)
    cdef bint try_cards(self)
    cdef bint try_any_order(self)
    @cython.locals(wanted=i64, idles=i64, forfeits=i64)
    cdef bint try_best_order(self)
    cdef bint then_end_turn(self)
    cdef bint try_card(self, i64 card)
    @cython.locals(first=i64)
    cdef bint then(self, i64 card, i64 kind, i64 x, i64 y)
    cdef bint is_easy(self) noexcept
    cdef bint try_planks(self, i64 card)
    @cython.locals(underfoot=i64, k=i64, last=i64)
    cdef bint try_removals(self)
    cdef bint then_hold(self, i64 size, i64 colour, i64 span)
