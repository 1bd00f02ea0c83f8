cimport cython

from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.common.memo cimport i64

cdef i64 DRAGON, IDLE, NEVER, NOTHING, OPEN, STUCK

@cython.final
cdef class Script:
    cdef Pieces pieces
    cdef object numbers, entries
    cdef i64 players, hero, slots, offset, first, dragon_limit, cards, length
    cdef i64 barred_cell, barred_card, edition
    cdef i64[::1] hand, card, written, choices, used

    @cython.locals(number=i64, time=i64, cell=i64, card=i64, keyed=i64, k=i64, turn=i64)
    cpdef load(self, position, i64 now)
    cdef i64 turn(self, i64 time) noexcept
    cdef i64 turn_end(self, i64 time) noexcept
    cdef i64 mover(self, i64 time, i64 rank) noexcept
    cdef bint cancelled(self, i64 time, i64 player) noexcept
    cdef i64 playable(self, i64 time, i64 player) noexcept
    cdef void place(self, i64 time, i64 player, i64 card) noexcept
    cdef i64 next_open(self, i64 player, i64 start, i64 stop) noexcept
    cdef i64 count(self, i64 mask) noexcept
