cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.card_bound cimport CardBound
from rdsolve.engines.solo.one_path.state cimport PathState

cdef i64 FOREIGN, NO_CARD, PLANK1, PLANK2, PLANK_CARDS

@cython.final
cdef class ColourLock:
    cdef PathState now
    cdef CardBound card_bound
    cdef i64 blockers, legs, time, used

    @cython.locals(held=i64, i=i64, k=i64)
    cdef void set(self) noexcept
    @cython.locals(cards=i64, two=i64)
    cdef void empty_reserve(self, i64 planks) noexcept
    @cython.locals(k=i64)
    cdef i64 unlocked(self, i64 stones) noexcept
    cdef void pass_slot(self) noexcept
    @cython.locals(stops=i64, planks=i64, row=i64)
    cdef i64 planks_under(self, i64 stones, i64 last) noexcept
    @cython.locals(clears=i64)
    cdef bint in_time(self, i64 stones, i64 lifts, i64 planks) except -1

@cython.locals(length=i64, starts=i64, first=i64)
cdef i64 longest_row(i64 mask) noexcept
