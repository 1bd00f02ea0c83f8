cimport cython

from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.duel.pieces cimport Pieces

cdef i64 BASIC, DRAGON, PLANK1, PLANK2, IDLE, NEVER, NOTHING, OPEN, REMOVE, STAYS, STUCK
cdef i64 MOVE1, STONE1, STONE2, STONE_CARDS

@cython.final
cdef class Script:
    cdef readonly Pieces pieces
    cdef Memo futures
    cdef dict numbers
    cdef bint begun
    cdef readonly i64 players, hero, slots, offset, dragon_limit, cards, length
    cdef readonly i64 barred_cell, barred_card, now, resolved, forfeited
    cdef readonly i64[::1] hand, movers, card, written, choices, used, future

    @cython.locals(card=i64)
    cpdef void load(self, position, i64 now) except *
    cdef i64 write(self, i64 cell, entry)
    @cython.locals(future=i64, choices=i64)
    cdef void number_futures(self, i64 now) except *
    cdef i64 turn(self, i64 time) noexcept
    cdef i64 turn_end(self, i64 time) noexcept
    cdef i64 mover(self, i64 time, i64 rank) noexcept
    @cython.locals(dragon=bint)
    cdef bint cancelled(self, i64 time, i64 player) noexcept
    @cython.locals(dragon=bint)
    cdef bint struck(self, i64 now, i64 time, i64 player) noexcept
    cdef bint may_forfeit(self, i64 now, i64 time, i64 player) noexcept
    @cython.locals(cards=i64)
    cdef bint may_remove(self, i64 player, i64 now) noexcept
    cdef i64 possible(self, i64 time, i64 player) noexcept
    cdef i64 playable(self, i64 time, i64 player) noexcept
    cdef void place(self, i64 time, i64 player, i64 card) noexcept
    cdef void swap_stones(self, i64 now) noexcept
    @cython.locals(bare=bint)
    cdef void drop_cancelled(self, i64 now) noexcept
    cdef i64 target(self, i64 cell, i64 part) noexcept
    @cython.locals(parts=i64, cards=i64, slots=i64)
    cdef i64 parts(self, i64 single, i64 now, i64 stop) noexcept
    cdef bint opponents_are_named(self, i64 now, i64 stop) noexcept
    @cython.locals(last=i64)
    cdef i64 last_lay(self, i64 now, i64 stop) noexcept
    @cython.locals(last=i64)
    cdef i64 last_walk(self, i64 player, i64 now, i64 stop) noexcept
    cdef i64 next_open(self, i64 player, i64 start, i64 stop) noexcept
    @cython.locals(count=i64)
    cdef i64 count(self, i64 mask) noexcept
