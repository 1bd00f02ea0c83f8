cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.one_path.piece_moves cimport PieceMoves
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.one_path.frontier cimport Frontier
from rdsolve.engines.solo.one_path.projection cimport Projection
from rdsolve.engines.solo.one_path.work cimport Work
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.dominance cimport Dominance

cdef i64 CANCEL, COUNTED, CREDIT, DRAGON, EMPTIED, FALL, IDLE, IN, JUMP, KIND_SHIFT, LEFT_HOME
cdef i64 LOOSE, MOVE1, MOVE2, NO_CARD, PAWN_CARDS, PLANK1, PLANK2, PLANK_CARDS, REMOVE, SIZED
cdef i64 STEP, STONE1, STONE2, STONE_CARDS, TETHERED, WALKING, X_SHIFT, Y_SHIFT, CARDS_SHIFT
cdef i64 FIRST_ALLOWANCE, NESTED_ALLOWANCE, ENDLESS, OVERRUN, DOMAIN_LEGS, EAGER_AFTER

cdef class PathSearch(PieceMoves):
    cdef Projection projection
    cdef readonly Work work
    cdef object budget
    cdef readonly Dominance verdicts
    cdef i64[::1] allowed, cancelled, live, order
    cdef bint remove_loses_turn, move2_idles
    cdef i64 deadline, hint, nodes, most_verdicts, allowance, queued, unreported, level, known
    cdef public i64 first_allowance, domain_legs, eager_after
    cdef public bint use_dominance, use_locations
    cdef Frontier frontier

    cdef bint succeeds(self, i64 deadline, bint falls, bint scarce) except -1
    cdef bint is_eager(self) noexcept
    cdef void start(self, bint falls, bint scarce)
    cdef bint wins_from_start(self) except -1
    @cython.locals(found=bint)
    cdef bint wins_at_each_detail(self) except -1
    cdef bint wins_best_first(self) except -1
    cdef void abandon(self)
    cdef bint can_idle(self) noexcept
    cdef void note_hint(self, i64 move) noexcept
    @cython.locals(mid_turn=bint)
    cdef bint may_win_with_less_detail(self) except -1
    cdef i64 look_up(self, i64 cards) noexcept
    cdef bint loses_with_fewer_spurs(self, i64 cards) except -1
    cdef void count_node(self)
    cdef void report(self, i64 nodes)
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
