cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.solo.kernel cimport Kernel

cdef i64 DRAGON, IDLE, OPEN, GONE, IN_RESERVE, SEVERAL_KERNELS, MOST_KERNELS

@cython.final
cdef class Endings:
    cdef Pieces pieces
    cdef Script script
    cdef object position, budget, share
    cdef dict kernels
    cdef bint supported
    cdef i64 quiet
    cdef i64[::1] where

    cdef void load(self, position, i64 now, i64 limit) except *
    cdef bint begins(self, i64 time) noexcept
    @cython.locals(place=i64)
    cdef tuple key(self, i64 time)
    cdef bint is_rare(self, i64 time)
    cdef tuple line(self, i64 time, i64 limit, i64 nodes)
    cdef bint stones_matter(self, i64 time, i64 limit)
    cdef bint make_room(self)
    cdef i64 effort(self)
    @cython.locals(kernel=Kernel, planks=i64[::1])
    cdef tuple set_up(self, i64 time)
    @cython.locals(pawn=object)
    cdef tuple new_kernel(self, i64 time)
