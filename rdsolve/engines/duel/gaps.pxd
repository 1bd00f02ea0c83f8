cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.zone cimport Zone

cdef i64 MOST

@cython.final
cdef class Gaps:
    cdef Pieces pieces
    cdef Zone zone
    cdef i64 runner, settled
    cdef i64[::1] fewest

    @cython.locals(changed=bint, empty=bint)
    cdef void measure(self, i64[::1] distance, i64[::1] given, i64 now) noexcept
    cdef void settle(self, i64 count) noexcept
    cdef inline bint lower(self, i64 support, i64 gaps) noexcept
