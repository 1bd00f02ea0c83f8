cimport cython

from rdsolve.engines.common.memo cimport i64

cdef i64 MOST, SHUNNED, NO_GIFTS, PLANKS, SUPPORT, EARLIER, STEPS, NEEDS, RESERVE, WIDTH, SPARE_BITS

@cython.final
cdef class Visits:
    cdef i64[::1] stack, latest
    cdef i64 top

    cdef bint add(self, i64 support, i64 steps, i64 needs, i64 reserve) noexcept
    cdef void forget(self, i64 top) noexcept
