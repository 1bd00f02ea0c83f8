cimport cython

from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.rollouts.route_estimate cimport RouteEstimate
from rdsolve.engines.common.memo cimport i64

cdef i64 DRAGON, JUMP, MOVE1, NOTHING, PLANK1, REMOVE, STAYS, STONE1, WORST, SHADE_BITS, SHADES, WASTED, FORFEIT

@cython.final
cdef class RolloutPolicy:
    cdef Pieces pieces
    cdef RouteEstimate routes
    cdef i64 state, merit
    cdef i64[::1] walks, log

    cdef void seed(self, i64 seed) noexcept
    cdef i64 roll(self, i64 sides) noexcept
    cdef i64 shaded(self, i64 merit) noexcept
    cdef bint may_choose(self, i64 player, i64 size) noexcept
    cdef bint forfeits(self, i64 player, i64 card) noexcept
    cdef void play(self, i64 player, i64 card) noexcept
    cdef i64 parts(self, i64 card) noexcept
    cdef void choose(self, i64 player, i64 card, i64 part) noexcept
    cdef bint obey(self, i64 player, i64 card, i64 one, i64 other) noexcept
    cdef void walk(self, i64 player, i64 card) noexcept
    cdef i64 best_walk(self, i64 player, i64 card) noexcept
    cdef void put(self, i64 player, i64 entry) noexcept
    cdef i64 wanted_island(self, i64 player, i64 skip) noexcept
    cdef i64 wanted_span(self, i64 player, i64 skip) noexcept
    cdef i64 spare_plank(self, i64 player) noexcept
    cdef void lay(self, i64 player, i64 entry) noexcept
    cdef i64 best_removal(self, i64 player) noexcept
    cdef void take(self, i64 player) noexcept
    cdef i64 appeal(self, i64 player, i64 card) noexcept
