cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.detours cimport Detours
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.one_path.search cimport PathSearch
from rdsolve.engines.solo.card_bound cimport CardBound
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.span_costs cimport SpanCosts

cdef i64 BARRED, EAGER, HELD, LAID, NEVER, NEW, NO_CARD, EFFORT_TO_MARK, EFFORT_TO_REFUTE, FAR
cdef i64 BY_A, BY_B, FEW_SLOTS, PROVED_USEFUL, TRIALS

@cython.final
cdef class PathBound:
    cdef SoloState state
    cdef readonly CardBound card_bound
    cdef readonly SpanCosts costs
    cdef Detours detours
    cdef object whole_moves, reach, task, budget
    cdef bytes in_reach
    cdef readonly PathSearch one_path
    cdef public bint use_one_path
    cdef i64[::1] path, edges, walks, visited, on_path, cut, lacking, excess
    cdef readonly i64[::1] best_span, best_support
    cdef readonly i64 hint, best_stones, best_planks, best_falls, deadline, effort, falls
    cdef readonly i64 patience, skipped
    cdef i64 longest_walk
    cdef public i64 trials
    cdef bint marking, found, has_covers, passed_eagerly

    cpdef PathSearch path_search(self)
    cdef bint is_eager(self) noexcept
    cdef void become_eager(self)
    cpdef void follow_more_stones(self)
    cpdef void count_whole_moves(self)
    @cython.locals(found=bint, spans=bytes)
    cpdef bint passes(self, i64 deadline, bint marking) except -1
    cdef bint has_path(self, i64 deadline, bint marking) except -1
    cdef void forget_path(self)
    cdef bint gives_up(self) noexcept
    @cython.locals(first=bint, found=bint)
    cdef void set_out(self, i64 falls)
    cdef bint whole_moves_in_time(self) except -1
    cdef void start(self, i64 support, i64 behind, i64 steps)
    @cython.locals(rank=i64, end=i64)
    cdef void extend(self, i64 depth, i64 stones, i64 planks, i64 steps, i64 cuts, i64 fetches,
                     i64 jumps)
    cdef i64 cross(self, i64 span, i64 sign) noexcept
    cdef i64 demand(self, i64 need, i64 sign) noexcept
    cdef bint in_time(self, i64 stones, i64 planks, i64 steps, i64 clears, i64 fetches, i64 jumps,
                      i64 falls) except -1
    @cython.locals(tail=i64, walked=i64, late_jumps=i64, hops=i64)
    cdef void judge(self, i64 depth, i64 stones, i64 planks, i64 steps, i64 cuts, i64 fetches,
                    i64 jumps)
    @cython.locals(on_plank=i64, search=PathSearch, facts=PathFacts)
    cdef bint search_path(self, i64 depth, bint scarce) except -1
    @cython.locals(total=i64, worst=i64, excess=i64)
    cdef i64 crowding(self, i64 depth) noexcept
    cdef void keep_best(self, i64 depth, i64 stones, i64 planks) noexcept
