cimport cython

from rdsolve.search.duel.habits cimport Habits
from rdsolve.search.duel.pieces cimport Pieces
from rdsolve.search.duel.planner cimport Planner
from rdsolve.search.duel.script cimport Script
from rdsolve.search.memo cimport i64

cdef i64 DRAGON, IDLE, MOVE1, NOTHING, OPEN, USUAL_NOISE, DRAGON_PERCENT, WIN_LEAD

@cython.final
cdef class Playouts:
    cdef Pieces pieces
    cdef Script script
    cdef Habits habits
    cdef i64 resolved, width
    cdef i64[::1] cards, used, saved
    cdef readonly i64 winner, slots, lead
    cdef readonly bint fell

    cdef void save(self, i64 start) noexcept
    cdef void restore(self, i64 start) noexcept
    cdef void reset(self, i64 seed) noexcept
    cdef void draw(self, i64 player, i64 start, i64 noise) noexcept
    cdef i64 striker(self, i64 time) noexcept
    @cython.locals(time=i64)
    cpdef run(self, program, i64 seed, i64 turns, i64 strike=*)
    @cython.locals(away=bint)
    cdef void play_turn(self, i64 start) noexcept
