cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.one_path.pawn_moves cimport PawnMoves
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.one_path.frontier cimport Frontier
from rdsolve.engines.solo.one_path.work cimport Work
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.dominance cimport Dominance

cdef i64 AHEAD, CANCEL, COUNTED, CREDIT, DRAGON, DUMP, EMPTIED, FALL, FLOAT, FOREIGN, IDLE
cdef i64 IN, JUMP, KIND_SHIFT, LAY, LEFT_HOME, LOOSE, MOVE1, MOVE2, NO_CARD, ON, PAWN_CARDS, PLANK1
cdef i64 PLANK2, PLANK_CARDS, REMOVE, SIDE, SIZED, SOME_PLANK, STEP, STONE1, STONE2, STONE_CARDS
cdef i64 TAKE, TETHERED, UNSTONE, WALKING, X_SHIFT, Y_SHIFT
cdef i64 CARDS_SHIFT, FIRST_ALLOWANCE, NESTED_ALLOWANCE, ENDLESS

cdef class PathSearch(PawnMoves):
    cdef readonly Work work
    cdef object budget
    cdef readonly Dominance verdicts
    cdef i64[::1] allowed, cancelled, ordered, live, order
    cdef bint remove_loses_turn, move2_idles
    cdef i64 deadline, hint, nodes, most_verdicts, allowance, queued
    cdef public i64 first_allowance
    cdef public bint use_dominance
    cdef Frontier frontier

    @cython.locals(found=bint)
    cdef bint succeeds(self, i64 deadline, bint falls, bint scarce) except -1
    @cython.locals(found=bint)
    cdef bint wins_at_each_detail(self) except -1
    cdef bint wins_best_first(self) except -1
    cdef bint can_idle(self) noexcept
    cdef void note_hint(self, i64 move) noexcept
    cdef bint may_win_with_less_detail(self) except -1
    cdef void count_node(self)
    @cython.locals(idle=i64)
    cdef i64 idle_cards(self) noexcept
    @cython.locals(found=bint)
    cdef bint wins_with_less_detail(self) except -1
    @cython.locals(found=bint)
    cdef bint wins(self) except -1
    cdef bint try_cards(self) except -1
    cdef bint try_any_order(self) except -1
    @cython.locals(wanted=i64, busy=i64, forfeits=i64, ends=bint)
    cdef bint try_best_order(self) except -1
    cdef bint then_end_turn(self) except -1
    cdef bint try_card(self, i64 card) except -1
    cdef bint try_leaving_home(self, i64 card) except -1
    @cython.locals(first=i64)
    cdef bint then(self, i64 card, i64 kind, i64 x, i64 y) except -1
    @cython.locals(easy=bint, k=i64)
    cdef bint try_planks(self, i64 card) except -1
    @cython.locals(best=i64, last=bint)
    cdef bint try_removals(self) except -1
    @cython.locals(stone=i64)
    cdef bint try_taking_stones(self) except -1
    @cython.locals(sized=bint, alone=bint, underfoot=i64, k=i64, size=i64)
    cdef bint try_taking_listed(self, i64 best) except -1
    @cython.locals(longest=i64, shortest=i64, colour=i64, size=i64)
    cdef bint try_taking_blocker(self, i64 i, i64 best) except -1
    @cython.locals(longest=i64, shortest=i64, colour=i64, size=i64)
    cdef bint try_taking_leg(self, i64 k, i64 best) except -1
    @cython.locals(size=i64)
    cdef bint try_taking_from_pool(self, i64 best) except -1
    cdef bint may_hold(self, i64 size, i64 colour) noexcept
    cdef bint then_hold(self, i64 size, i64 colour, i64 span) except -1
