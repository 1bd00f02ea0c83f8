cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.card_bound cimport CardBound
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.stops cimport Stops
from rdsolve.engines.duel.zone cimport Zone

cdef i64 DRAGON, JUMP, MOVE1, MOVE2, PLANK1, REMOVE, NOTHING, OPEN, WALKS, LAYS

@cython.final
cdef class Itineraries:
    cdef Pieces pieces
    cdef Script script
    cdef CardBound card_bound
    cdef Zone zone
    cdef readonly Stops stops
    cdef i64 runner, handled, unnamed, moved, last, last_removal, open_slots, open_steps
    cdef i64[::1] kept, relied, handling, taker, emptied

    cdef void plan(self, i64 limit, i64 now) noexcept
    @cython.locals(stop=i64)
    cdef void follow(self, i64 now) noexcept
    cdef i64 cards(self, i64 now, i64 time, i64 player) noexcept
    cdef void play(self, i64 now, i64 time, i64 player) noexcept
    cdef void settle_taken(self, i64 span) noexcept
    cdef i64 span_taken(self, i64 now, i64 time, i64 player) noexcept
    @cython.locals(most=i64)
    cdef void walk_freely(self, i64 player, i64 cards) noexcept
    @cython.locals(place=i64, underfoot=bint)
    cdef bint follows_move2(self, i64 cell, i64 player) noexcept
    @cython.locals(laid=bint, holders=i64, cards=i64)
    cdef bint follows_plank(self, i64 walker, i64 plank) noexcept
    @cython.locals(kept=i64, needed=i64)
    cdef bint keeps_back(self, i64 player, i64 size) noexcept
    cdef void rely_on(self, i64 fact) noexcept
