cimport cython

from rdsolve.engines.duel.rollouts.rollout_policy cimport RolloutPolicy
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.rollouts.route_estimate cimport RouteEstimate
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.common.memo cimport i64

cdef i64 DRAGON, IDLE, MOVE1, NOTHING, OPEN, USUAL_NOISE, DRAGON_PERCENT, WIN_LEAD

@cython.final
cdef class Rollouts:
    cdef Pieces pieces
    cdef Script script
    cdef RolloutPolicy policy
    cdef i64 resolved, forfeited, width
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
