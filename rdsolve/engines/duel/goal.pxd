cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.zone cimport Zone

cdef i64 NEVER, NOTHING

@cython.final
cdef class GoalTest:
    cdef Pieces pieces
    cdef Zone zone
    cdef bint help, tested, races, possible
    cdef i64 hero, winner, fell, to_fall, survive, stone_count, plank_count
    cdef i64[::1] steps, places, spans, stones, planks

    cdef bint stands(self, i64 player) noexcept
    cdef bint holds(self, i64 frame) noexcept
    cdef i64 ending(self, i64 winner) noexcept
    cdef i64 distance(self, i64 player, i64 place) noexcept
