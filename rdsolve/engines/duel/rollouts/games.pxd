cimport cython

from rdsolve.engines.duel.rollouts.rollout_policy cimport RolloutPolicy
from rdsolve.engines.duel.rollouts.evaluation cimport Evaluation
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.rollouts.route_estimate cimport RouteEstimate
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.common.memo cimport i64

cdef i64 DRAGON, IDLE, MOVE1, PLANK1, REMOVE, NOTHING, OPEN, USUAL_NOISE, DRAGON_PERCENT, DRAGON_APPEAL, MOST_SPITE
cdef double HASTE, UNFINISHED, HALVING

@cython.final
cdef class Rollouts:
    cdef Pieces pieces
    cdef Script script
    cdef RolloutPolicy policy
    cdef Evaluation evaluation
    cdef i64 resolved, forfeited, width
    cdef i64[::1] cards, used, saved
    cdef readonly i64 winner, slots
    cdef readonly bint fell

    cdef void save(self, i64 start) noexcept
    cdef void restore(self, i64 start) noexcept
    cdef void reset(self, i64 seed) noexcept
    @cython.locals(card=i64, seat=i64, best=i64, most=i64, appeal=i64, time=i64, k=i64)
    cdef void draw(self, i64 player, i64 start, i64 noise, bint lays) noexcept
    cpdef run(self, programs, i64 seed, i64 turns)
    @cython.locals(time=i64, card=i64, player=i64)
    cdef void deal(self, programs, i64 seed) except *
    cpdef double chance(self, i64 player)
    cdef void resolve(self, i64 cell, i64 player, i64 card) noexcept
    cdef void play_turn(self, i64 start) noexcept
    @cython.locals(away=bint, player=i64)
    cdef void play_slot(self, i64 time) noexcept
