cimport cython

from rdsolve.engines.duel.goal cimport GoalTest
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.common.memo cimport i64

cdef i64 DRAGON, JUMP, MOVE1, MOVE2, OPEN, STUCK

@cython.final
cdef class StaticWin:
    cdef Pieces pieces
    cdef Script script
    cdef GoalTest goal

    @cython.locals(dragons=i64)
    cdef bint certain(self, i64 start, i64 limit) noexcept
    @cython.locals(slots=i64, cards=i64)
    cdef bint may_arrive(self, i64 player, i64 start, i64 last) noexcept
