cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.choices cimport Choices

cdef i64 NOTHING, PASS, OWN_LISTS, FIRST_CARD_TRIES

cdef class Planks(Choices):
    @cython.locals(plank=i64)
    cdef i64 lay(self, i64 time, i64 rank, i64 player, i64 left)
    cdef i64 credits_of(self, i64 player) noexcept
    @cython.locals(least=i64, size=i64, spans=i64)
    cdef i64 likely_span(self, i64 time, i64 rank, i64 player, i64 left, i64 listed)
    @cython.locals(alike=bint, tries=i64, credits=i64, span=i64)
    cdef i64 lay_by_size(self, i64 time, i64 rank, i64 player, i64 left, i64 listed)
    @cython.locals(first=bint)
    cdef i64 lazy_tries(self, i64 time) noexcept
    @cython.locals(held=bint, fits=bint, k=i64)
    cdef bint lays_killer(self, i64 time, i64 rank, i64 player, i64 left)
    @cython.locals(works=bint)
    cdef bint lays(self, i64 time, i64 rank, i64 left, i64 plank, i64 span)
    cdef void redeem(self, i64 island, i64 present) noexcept
    @cython.locals(longest=i64)
    cdef i64 unminded(self, i64 frame, i64 player) noexcept
    @cython.locals(within=bint)
    cdef bint can_pass_plank(self, i64 player, i64 plank, bint must_lay) noexcept
