cimport cython

from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.zone cimport Zone
from rdsolve.engines.common.memo cimport i64

cdef i64 NOTHING, STUCK, WAYS, FIRST_CAPACITY

@cython.final
cdef class Transpositions:
    cdef Pieces pieces
    cdef Script script
    cdef Zone zone
    cdef object budget
    cdef bint full
    cdef i64 head, width, stored, by_heading, by_position, capacity
    cdef i64[::1] key, records
    cdef int[::1] layouts

    @cython.locals(records=i64[::1], layouts=int[::1], size=i64)
    cdef void grow(self) except *
    cdef void describe(self, i64 time, i64 limit) noexcept
    cdef bint answers(self, i64 record) noexcept
    cdef i64 find(self, i64 time, i64 limit) noexcept
    cdef void store(self, i64 time, i64 limit, i64 verdict) except *
    cdef i64 stir(self, i64 code, i64 word) noexcept
