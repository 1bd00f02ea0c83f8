cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.choices cimport Choices

cdef i64 NOTHING, PASS

cdef class Planks(Choices):
    cdef i64 lay(self, i64 time, i64 rank, i64 player, i64 left)
    @cython.locals(alike=bint, tried=bint, listed=i64, credits=i64)
    cdef i64 lay_by_size(self, i64 time, i64 rank, i64 player, i64 left)
    @cython.locals(held=bint, fits=bint, k=i64)
    cdef bint lays_killer(self, i64 time, i64 rank, i64 player, i64 left, i64 credits)
    @cython.locals(works=bint)
    cdef bint lays(self, i64 time, i64 rank, i64 left, i64 plank, i64 span)
    cdef void redeem(self, i64 island, i64 present) noexcept
    @cython.locals(longest=i64)
    cdef i64 unminded(self, i64 frame, i64 player) noexcept
    @cython.locals(within=bint)
    cdef bint can_pass_plank(self, i64 player, i64 plank, bint must_lay) noexcept
