cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.walks cimport Walks

cdef i64 ILLEGAL, JUMP, MOVE1, NEVER, NOTHING, PLANK2, REMOVE, REPLAYED, STAYS, STONE2

cdef class Written(Walks):
    cdef bint exact

    cdef i64 obey(self, i64 time, i64 rank, i64 player, i64 part)
    cdef bint is_replayed(self, i64 time, i64 player) noexcept
    cdef bint can_repeat(self, i64 player, i64 verdict) noexcept
    @cython.locals(legal=bint)
    cdef i64 obey_walk(self, i64 time, i64 rank, i64 player, i64 card, i64 via, i64 last)
    cdef i64 obey_none(self, i64 time, i64 rank, i64 player, i64 part, i64 card)
    @cython.locals(idle=bint, plank=i64)
    cdef i64 obey_idle_removal(self, i64 time, i64 rank, i64 player)
    cdef i64 obey_lost(self, i64 time, i64 rank, i64 player, i64 part, i64 plank)
    cdef bint settle_blocked(self, i64 player, i64 card, i64 via, i64 last) noexcept
    cdef bint settle_taken(self, i64 player, i64 place, bint needed) noexcept
    cdef bint settle_apart(self, i64 player, i64 origin, i64 place) noexcept
    cdef bint settle_missing(self, i64 place) noexcept
    cdef void settle_not_held(self, i64 player, i64 plank) noexcept
    cdef i64 obey_stone(self, i64 time, i64 rank, i64 player, i64 part, i64 present, i64 island)
    cdef i64 obey_plank(self, i64 time, i64 rank, i64 player, i64 part, i64 plank, i64 span)
