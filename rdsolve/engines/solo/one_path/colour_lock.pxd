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
    cdef void pass_slot(self) noexcept
    @cython.locals(planks=i64, clears=i64)
    cdef bint in_time(self, i64 stones, i64 lifts) except -1
