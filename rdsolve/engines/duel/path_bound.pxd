cimport cython

from rdsolve.engines.duel.card_bound cimport CardBound
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.zone cimport Zone
from rdsolve.engines.common.memo cimport i64

cdef i64 FAR, NOTHING, PATIENCE

@cython.final
cdef class PathBound:
    cdef Pieces pieces
    cdef CardBound card_bound
    cdef Zone zone
    cdef i64 hero, visit, patience, reserve
    cdef i64[::1] toll, distance, exits, seen

    cdef bint possible(self, i64 time) noexcept
    cdef bint leads_on(
        self, i64 support, i64 steps, i64 planks, i64 stones, i64 fetched, i64 reserve) noexcept
