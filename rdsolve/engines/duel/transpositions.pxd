cimport cython

from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.zone cimport Zone

cdef i64 NOTHING, STUCK, NEXT, LABEL, FACTS, MISSED, EITHER, BIT, NODE, LEAF, FIRST_CAPACITY, ROOT, LAST, WORTH, STRIDE
cdef i64 LEAST, CREDITS, HEADING

@cython.final
cdef class Transpositions:
    cdef Pieces pieces
    cdef Script script
    cdef Zone zone
    cdef Memo headings
    cdef bint hasty
    cdef i64 width, room, count, capacity, top, era, reserve
    cdef i64[::1] records, nodes

    @cython.locals(program=i64)
    cdef i64 heading(self, i64 time, i64 limit, i64 mode, i64 settled)
    @cython.locals(label=i64, more=i64)
    cdef inline bint agrees(self, i64 record) noexcept
    @cython.locals(spare=i64, size=i64, held=i64)
    cdef inline bint has_shorter_planks(self, i64 record) noexcept
    cdef inline i64 least_size(self, i64 record) noexcept
    cdef i64 find(self, i64 heading) noexcept
    @cython.locals(record=i64, either=i64)
    cdef i64 search(self, i64 branch) noexcept
    @cython.locals(least=i64, fact=i64, label=i64)
    cdef void store(self, i64 heading, i64 verdict, i64 nodes) except *
    cdef inline i64 side(self, i64 record, i64 bit) noexcept
    @cython.locals(at=i64, length=i64, later=i64)
    cdef void index(self, i64 record) noexcept
    cdef void prepend(self, i64 record, i64 at) noexcept
    cdef void split(self, i64 at) noexcept
    @cython.locals(best=i64, most=i64, differing=i64, minded=i64, score=i64, bits=i64, bit=i64, record=i64)
    cdef i64 best_bit(self, i64 first) noexcept
    @cython.locals(need_set=i64, need_clear=i64, are_set=i64, are_clear=i64)
    cdef i64 score(self, i64 record, i64 bit) noexcept
    cdef void index_all(self) noexcept
    cdef i64 room_left(self) noexcept
    @cython.locals(records=i64[::1], capacity=i64)
    cdef bint grow(self)
    @cython.locals(least=i64, kept=i64)
    cdef bint thin_out(self) noexcept
