cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces

cdef i64 CLEARS, FALLS, FETCHES, MOST, NOTHING, PLANKS, STONES, FAR, DEAREST, FIELD, WIDTH

@cython.final
cdef class Shortlist:
    cdef Pieces pieces
    cdef i64[::1] weights, trail
    cdef i64 depth, cheapest

    cdef void clear(self) noexcept
    cdef bint extend(self, i64 span, i64 support) noexcept
    cdef i64 cost(self, i64 steps, i64 needs) noexcept
    cdef bint is_dear(self, i64 steps, i64 needs) noexcept
    @cython.locals(weight=i64)
    cdef void add_path(self, i64 steps, i64 needs) noexcept
    cdef void avoid(self, i64 span) noexcept
    @cython.locals(first=i64, listed=i64, best=i64, most=i64, heavier=bint)
    cdef i64 best(self, i64 size, i64 credits) noexcept
    cdef bint can_go(self, i64 size, i64 target, i64 credits) noexcept
    cdef i64 first(self, i64 listed) noexcept
    cdef i64 rest(self, i64 listed) noexcept
    cdef bint has(self, i64 listed, i64 target) noexcept
