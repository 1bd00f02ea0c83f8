cimport cython

from rdsolve.search.duel.budget cimport Budget
from rdsolve.search.duel.pieces cimport Pieces
from rdsolve.search.duel.zone cimport Zone
from rdsolve.search.memo cimport i64

cdef i64 FAR, NOTHING, PATIENCE

@cython.final
cdef class Reach:
    cdef Pieces pieces
    cdef Budget budget
    cdef Zone zone
    cdef i64 hero, visit, patience, reserve
    cdef i64[::1] toll, distance, exits, seen

    cdef bint possible(self, i64 time) noexcept
    cdef bint leads_on(
        self, i64 support, i64 steps, i64 planks, i64 stones, i64 fetched, i64 reserve) noexcept
