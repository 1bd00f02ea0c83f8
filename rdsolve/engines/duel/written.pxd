cimport cython

from rdsolve.engines.duel.choices cimport Choices
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.common.memo cimport i64

cdef i64 ILLEGAL, MOVE1, NEVER, NOTHING, PLANK2, REMOVE, STONE2

cdef class Written(Choices):
    cdef Script script

    cdef i64 obey(self, i64 time, i64 rank, i64 player, i64 part)
    cdef i64 obey_walk(self, i64 time, i64 rank, i64 player, i64 card, i64 via, i64 last)
    cdef i64 obey_nothing(
        self, i64 time, i64 rank, i64 player, i64 part, i64 card, i64 plank)
    cdef i64 obey_stone(
        self, i64 time, i64 rank, i64 player, i64 part, i64 present, i64 island)
    @cython.locals(legal=bint)
    cdef i64 obey_plank(
        self, i64 time, i64 rank, i64 player, i64 part, i64 plank, i64 span)
