cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.rollouts.games cimport Rollouts
from rdsolve.engines.duel.rollouts.rollout_policy cimport RolloutPolicy
from rdsolve.engines.duel.rollouts.route_estimate cimport RouteEstimate
from rdsolve.engines.duel.script cimport Script

cdef i64 JUMP, MOVE1, MOVE2, NOTHING, OPEN, PROGRAMS_PER_WORK

@cython.final
cdef class Screening:
    cdef Rollouts games
    cdef Script script
    cdef RolloutPolicy policy
    cdef i64 stop, count
    cdef bint only_wins
    cdef readonly double[::1] totals
    cdef i64[::1] cards, states, forfeits, spans_left

    @cython.locals(k=i64, card=i64)
    cdef void write(self, i64 row, program) except *
    @cython.locals(played=i64, time=i64, number=i64, chance=double, is_counted=bint)
    cpdef play(self, table, i64 seed)
    cdef i64 play_on(self, i64 row, i64 time) noexcept
    cdef inline i64 card(self, i64 time) noexcept
    cdef inline bint is_over(self, i64 time) noexcept
    @cython.locals(steps=i64)
    cdef inline bint falls_short(self, i64 row, i64 time) noexcept
    cdef void save(self, i64 time) noexcept
    cdef void restore(self, i64 time) noexcept
