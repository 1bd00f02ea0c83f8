cimport cython

from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.common.memo cimport i64

cdef i64 DRAGON, JUMP, MOVE1, MOVE2, OPEN, PLANK1, PLANK2, REMOVE, STONE1, STUCK, NO_WAY
cdef i64 GRID, FETCHES, NEEDS

@cython.final
cdef class CardBound:
    cdef Pieces pieces
    cdef Script script
    cdef i64 grid, fetches, limit, count, table, planks, stones, dragons
    cdef bint jumps
    cdef i64[::1] later, options

    cdef void look_for_jumps(self, i64 limit, i64 now) noexcept
    cdef void plan(self, i64 limit, i64 now) noexcept
    cdef i64 steps(self, i64 planks, i64 stones, i64 fetched) noexcept
    @cython.locals(free=i64, placed=i64, for_planks=i64, for_stones=i64, for_remove=i64, left=i64)
    cdef void look_from(self, i64 start) noexcept
    @cython.locals(walks=bint)
    cdef bint may_walk(self, i64 time) noexcept
    cdef i64 pace(self, i64 placed, i64 spare, i64 free) noexcept
    @cython.locals(free=i64, wanted=i64, barred=bint, strikes=bint)
    cdef void count_opponent(self, i64 player, i64 start, i64 stop) noexcept

cdef i64 best_of(i64 pair, i64 count) noexcept
