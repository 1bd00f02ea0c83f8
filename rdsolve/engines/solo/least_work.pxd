cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.kernel cimport Kernel

cdef i64 CANCEL, FALL, KIND_SHIFT, NO_CARD, NO_LINE, WASTED
cdef i64 DRAGON, PLANK_WORK, STEP_WORK, STONE2, STONE_CARDS, STONE_WORK

@cython.final
cdef class LeastWork:
    cdef object task
    cdef readonly tuple best
    cdef Kernel kernel
    cdef Memo known
    cdef i64[::1] weights, line, cancelled, distances, settled, held, cheapest
    cdef i64 plies

    @cython.locals(found=i64, bound=i64, relaxed=i64, fetching=i64)
    cdef i64 work_left(self, i64 most, bint sketch)
    @cython.locals(least=i64, cost=i64, kind=i64, forgone=i64)
    cdef i64 best_move(self, i64 most, bint sketch)
    @cython.locals(stones=bint)
    cdef i64 forgone(self, i64 move) noexcept
    @cython.locals(total=i64, rank=i64, used=i64, dragons=i64)
    cdef i64 cards_bound(self) noexcept
    @cython.locals(total=i64, near=i64, far=i64, paid=i64)
    cdef i64 path_bound(self, i64 plank_work) noexcept
