cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.one_path.card_moves cimport CardMoves
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.one_path.frontier cimport Frontier
from rdsolve.engines.solo.one_path.opening cimport Opening
from rdsolve.engines.solo.one_path.projection cimport Projection
from rdsolve.engines.solo.one_path.work cimport Work
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.dominance cimport Dominance

cdef i64 COUNTED, IN, NO_CARD, PLANK2, SIZED, WALKING, CARDS_SHIFT
cdef i64 FIRST_ALLOWANCE, NESTED_ALLOWANCE, ENDLESS, OVERRUN, DOMAIN_LEGS, EAGER_AFTER
cdef i64 FIRST_CREDIT, REFUTATION_CREDIT, STATE_COST, NAMES_A_START

cdef class PathSearch(CardMoves):
    cdef Projection projection
    cdef readonly Opening opening
    cdef readonly Work work
    cdef object budget
    cdef readonly Dominance verdicts
    cdef Frontier frontier
    cdef Memo starts
    cdef i64 nodes, allowance, queued, unreported, level, known, credit
    cdef i64 patience, first_node
    cdef bint gave_up
    cdef public i64 most_names, most_verdicts, first_allowance, domain_legs, eager_after
    cdef public bint use_dominance, use_locations, use_plank_count, use_opening

    @cython.locals(crowded=bint)
    cdef void make_room(self)
    cdef bint succeeds(self, i64 deadline, bint falls, bint scarce, i64 patience) except -1
    @cython.locals(stay=bint)
    cdef bint wins_in_each_view(self, bint falls, bint scarce) except -1
    cdef bint wins_by_count(self, bint falls) except -1
    cdef bint opens_in_time(self) except -1
    cdef bint is_eager(self) noexcept
    cdef bint is_hard(self) noexcept
    cdef void start(self, bint falls, bint scarce)
    cdef bint wins_from_start(self) except -1
    @cython.locals(cards=i64)
    cdef i64 patience_used_up(self) noexcept
    @cython.locals(found=bint)
    cdef bint wins_at_each_detail(self) except -1
    @cython.locals(found=bint, lost=bint)
    cdef bint wins_best_first(self) except -1
    @cython.locals(hopeful=bint, before=i64)
    cdef bint is_worth_expanding(self) except -1
    @cython.locals(mid_turn=bint)
    cdef bint may_win_with_less_detail(self) except -1
    @cython.locals(found=bint, off_path=bint)
    cdef bint wins_with_less_detail(self) except -1
    @cython.locals(found=bint, counts=bint)
    cdef bint wins(self) except -1
    cdef i64 look_up(self, i64 cards) noexcept
    cdef bint loses_with_fewer_spurs(self, i64 cards) except -1
    cdef void count_node(self)
    cdef void report(self, i64 nodes)
    cdef void abandon(self)
    cdef bint can_idle(self) noexcept
