cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.card_bound cimport CardBound
from rdsolve.engines.duel.pieces cimport Pieces

cdef i64 FAR, NOTHING

@cython.final
cdef class OtherPawns:
    cdef Pieces pieces
    cdef CardBound card_bound
    cdef bint jumps
    cdef i64 runner
    cdef i64[::1] distance, beside, round_by, places, hops, queue

    @cython.locals(moved=bint, stays=bint)
    cdef bint locate(self, i64 village) noexcept
    cdef void spread(self, i64 source, i64 reach) noexcept
    @cython.locals(head=i64, tail=i64)
    cdef void count_hops(self, i64 source) noexcept
    cdef bint is_held(self, i64 span) noexcept
