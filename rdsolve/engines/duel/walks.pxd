cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.removals cimport Removals

cdef i64 FAR, JUMP, MOVE1, MOVE2, NOTHING

cdef class Walks(Removals):
    cdef i64 top
    cdef i64[::1] walks, last_verdict, last_walk

    @cython.locals(passed=bint, is_last=bint)
    cdef i64 walk(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 try_walks(self, i64 time, i64 rank, i64 player, i64 card, bint passed)
    cdef bint is_inside(self, i64 frame, i64 player, i64 place) noexcept
    cdef void settle_out_of_reach(self, i64 frame, i64 inside, i64 player, i64 card, i64 stop) noexcept
    @cython.locals(stopped=bint)
    cdef void settle_beyond(self, i64 frame, i64 inside, i64 player, i64 card, i64 first, i64 stop) noexcept
    cdef bint ends_on(self, i64 span, i64 stop) noexcept
    cdef void sort_walks(self, i64 player, i64 reach, i64 first, i64 stop) noexcept
    cdef i64 merit(self, i64 player, i64 reach, i64 place) noexcept
    @cython.locals(steps=i64)
    cdef i64 steps_after(self, i64 time, i64 player) noexcept
    cdef i64 fall(self, i64 time, i64 rank, i64 player)
    cdef i64 enter(self, i64 time, i64 rank, i64 player, i64 place)
