cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces

cdef i64 FAR

@cython.final
cdef class Stops:
    cdef Pieces pieces
    cdef i64 count
    cdef readonly i64[::1] owner, span, radius, end_a, end_b, hops, queue

    cdef void add_span(self, i64 player, i64 span) noexcept
    cdef void add_place(self, i64 player, i64 place) noexcept
    @cython.locals(k=i64)
    cdef void add(self, i64 player, i64 one, i64 other, i64 span) noexcept
    cdef void widen(self, i64 player, i64 steps) noexcept
    cdef bint is_in_village(self, i64 k) noexcept
    cdef i64 gap(self, i64 k, i64 support) noexcept
    cdef bint reach(self, i64 span) noexcept
    cdef bint meets(self, i64 player) noexcept
    @cython.locals(head=i64, tail=i64)
    cdef void count_hops(self, i64 source) noexcept
