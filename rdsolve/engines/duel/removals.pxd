cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.planks cimport Planks

cdef i64 NOTHING, PASS

cdef class Removals(Planks):
    cdef i64 take(self, i64 time, i64 rank, i64 player)
    cdef i64 forfeit(self, i64 time, i64 rank, i64 player)
    cdef bint tells(self, i64 frame, i64 player, i64 plank) noexcept
    cdef i64 take_or_pass(self, i64 time, i64 rank, i64 player)
    cdef bint takes(self, i64 time, i64 rank, i64 player, i64 plank)
    cdef void settle_sizes(self, i64 frame) noexcept
    cdef bint holds_after_taking(self, i64 frame) noexcept
    @cython.locals(missed=bint, lost=bint)
    cdef void take_barred(self, i64 time, i64 rank, i64 player, i64 inside, i64 total) except *
    cdef i64 take_plank(self, i64 time, i64 rank, i64 plank, i64 target)
    @cython.locals(stray=bint, free=bint)
    cdef void take_others(self, i64 time, i64 rank, i64 player, i64 inside, i64 total) except *
    cdef bint can_pass_removal(self, i64 player) noexcept
    cdef bint settle_idle_removal(self, i64 player) noexcept
