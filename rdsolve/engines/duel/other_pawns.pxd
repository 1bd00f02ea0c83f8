cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.card_bound cimport CardBound
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.stops cimport Stops

cdef i64 FAR, NOTHING

@cython.final
cdef class OtherPawns:
    cdef Pieces pieces
    cdef CardBound card_bound
    cdef Stops stops
    cdef bint jumps
    cdef i64 runner, start
    cdef i64[::1] beside, round_by, gaps, stands, held, seen

    @cython.locals(changed=bint, count=i64)
    cdef bint locate(self, i64 village) noexcept
    cdef bint may_be_jumped(self, i64 k) noexcept
    cdef void mark(self) noexcept
    @cython.locals(nearest=i64)
    cdef void measure(self, i64 start, i64[::1] distance) noexcept
    @cython.locals(player=i64)
    cdef bint is_held(self, i64 span) noexcept
