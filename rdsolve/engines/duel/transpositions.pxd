cimport cython

from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.zone cimport Zone

cdef i64 NOTHING, STUCK, READ, FIRST_CAPACITY

@cython.final
cdef class Transpositions:
    cdef Pieces pieces
    cdef Script script
    cdef Zone zone
    cdef Memo headings
    cdef i64 width, room, count, capacity, era
    cdef i64[::1] records, by_position

    @cython.locals(program=i64)
    cdef i64 heading(self, i64 time, i64 limit, i64 mode)
    cdef i64 place_of(self, i64 heading) noexcept
    cdef bint agrees(self, i64 record) noexcept
    cdef i64 recall(self, i64 record) noexcept
    @cython.locals(before=i64)
    cdef i64 find(self, i64 heading) noexcept
    cdef void store(self, i64 heading, i64 verdict) except *
    @cython.locals(records=i64[::1], by_position=i64[::1])
    cdef bint grow(self)
