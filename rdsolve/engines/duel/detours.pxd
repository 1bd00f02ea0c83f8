cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces

cdef i64 NOTHING

@cython.final
cdef class Detours:
    cdef Pieces pieces
    cdef i64[::1] steps

    cdef bint is_further(self, i64 span, i64 other) noexcept
    cdef i64 of_span(self, i64 span) noexcept
    @cython.locals(best=i64)
    cdef i64 span(self, i64 size) noexcept
    @cython.locals(best=i64, most=i64, room=i64)
    cdef i64 island(self) noexcept
