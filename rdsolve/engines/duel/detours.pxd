cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces

cdef i64 NOTHING, FAR_ENOUGH

@cython.final
cdef class Detours:
    cdef Pieces pieces
    cdef i64[::1] steps

    cdef bint is_further(self, i64 span, i64 other) noexcept
    cdef i64 of_span(self, i64 span) noexcept
    cdef i64 of_place(self, i64 place) noexcept
    cdef i64 worth(self, i64 span) noexcept
    @cython.locals(harm=i64, fills=bint)
    cdef i64 harm(self, i64 span) noexcept
    @cython.locals(best=i64, most=i64)
    cdef i64 harmful_span(self, i64 size) noexcept
    @cython.locals(best=i64)
    cdef i64 nearest_plank(self, i64 player) noexcept
    @cython.locals(best=i64)
    cdef i64 furthest_span(self, i64 size) noexcept
    @cython.locals(best=i64, most=i64, room=i64)
    cdef i64 island(self) noexcept
