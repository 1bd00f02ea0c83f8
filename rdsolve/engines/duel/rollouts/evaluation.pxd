cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.rollouts.route_estimate cimport RouteEstimate

cdef i64 JUMP, MOVE1, NOTHING, MOST_COST

@cython.final
cdef class Evaluation:
    cdef Pieces pieces
    cdef RouteEstimate routes
    cdef i64[::1] weights, features, roots, walks

    @cython.locals(unlaid=i64, unsupplied=i64, pawns=i64, ready=i64, held=i64, away=bint, clear=bint)
    cdef void describe(self, i64 player, i64 first) noexcept
    @cython.locals(own=double, total=double, odds=double, score=i64)
    cdef double chance(self, i64 player, i64 first)
