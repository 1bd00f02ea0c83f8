cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.state cimport SoloState

cdef i64 KIND_SHIFT, LAY, STONE, TAKE, UNSTONE, X_SHIFT, Y_SHIFT

@cython.final
cdef class Plan:
    cdef PathState now
    cdef SoloState state
    cdef i64[::1] row, place, in_reserve, stones, wanted, planks
    cdef i64 last

    cdef void start(self)
    @cython.locals(later=i64, stones=i64, standing=i64, stone=i64, time=i64, span=i64)
    cdef void add(self) noexcept
    cdef i64 due(self, i64 time) noexcept
    @cython.locals(met=i64)
    cdef i64 furthest(self, i64 row) noexcept
    @cython.locals(span=i64)
    cdef bint is_met(self, i64 row) noexcept
    @cython.locals(kind=i64, x=i64, span=i64, lacking=i64)
    cdef bint allows(self, i64 move, i64 row) noexcept
