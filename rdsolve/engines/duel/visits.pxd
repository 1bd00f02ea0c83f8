cimport cython

from rdsolve.engines.common.memo cimport i64

cdef i64 MOST, SHUNNED, NO_GIFTS, PLANKS, SUPPORT, EARLIER, STEPS, NEEDS, RESERVE, WIDTH, SPARE_BITS
cdef i64 GIFTS, DEMAND, ONES, COUNTS, UNKNOWN

@cython.final
cdef class Visits:
    cdef i64[::1] stack, latest
    cdef i64 top

    cdef i64 with_span(self, i64 demand, i64 need) noexcept
    cdef bint add(self, i64 support, i64 steps, i64 needs, i64 reserve, i64 demand) noexcept
    cdef inline bint has_planks(self, i64 at, i64 reserve, i64 demand) noexcept
    cdef void forget(self, i64 top) noexcept
