cimport cython

from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.zone cimport Zone

cdef i64 NOTHING, STUCK, READ, LABEL, WORTH, FACTS, MISSED, NODE, FIRST_CAPACITY

@cython.final
cdef class Transpositions:
    cdef Pieces pieces
    cdef Script script
    cdef Zone zone
    cdef Memo headings
    cdef bint hasty
    cdef i64 width, room, count, capacity, mask, era
    cdef i64[::1] records, trie, indexed, changed

    @cython.locals(program=i64)
    cdef i64 heading(self, i64 time, i64 limit, i64 mode)
    @cython.locals(signature=i64, facts=i64, mask=i64)
    cdef i64 signature(self, i64 heading, i64 record) noexcept
    cdef i64 stir(self, i64 code) noexcept
    cdef i64 node(self, i64 heading, i64 bits) noexcept
    cdef bint agrees(self, i64 heading, i64 record) noexcept
    cdef i64 find(self, i64 heading) noexcept
    @cython.locals(before=i64, children=i64, bit=i64, record=i64)
    cdef i64 search(self, i64 heading, i64 bits, i64 rest) noexcept
    cdef void store(self, i64 heading, i64 verdict, i64 nodes) except *
    cdef i64 write(self, i64 label, i64 worth) noexcept
    @cython.locals(bits=i64, bit=i64, rest=i64)
    cdef void index(self, i64 record) noexcept
    cdef void index_all(self) noexcept
    cdef i64 room_left(self) noexcept
    @cython.locals(records=i64[::1], capacity=i64)
    cdef bint grow(self)
    @cython.locals(least=i64, kept=i64, label=i64)
    cdef bint thin_out(self) noexcept
