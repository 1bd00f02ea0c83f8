cimport cython

from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.duel.record_trees cimport RecordTrees
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.zone cimport Zone

cdef i64 NOTHING, STUCK, LABEL, FACTS, MISSED, FIRST_CAPACITY, ROOTS, WORTH, LEAST, CREDITS, HEADING

cdef class Transpositions(RecordTrees):
    cdef Script script
    cdef Zone zone
    cdef Memo headings
    cdef bint hasty
    cdef i64 room, count, era, reserve

    @cython.locals(program=i64)
    cdef i64 heading(self, i64 time, i64 limit, i64 mode, i64 settled)
    @cython.locals(label=i64, more=i64)
    cdef bint applies(self, i64 record) noexcept
    @cython.locals(spare=i64, size=i64, held=i64)
    @cython.final
    cdef inline bint has_shorter_planks(self, i64 record) noexcept
    @cython.final
    cdef inline i64 least_size(self, i64 record) noexcept
    @cython.locals(record=i64)
    cdef i64 find(self, i64 heading) noexcept
    @cython.locals(least=i64, fact=i64, label=i64)
    cdef void store(self, i64 heading, i64 verdict, i64 nodes) except *
    cdef i64 enter(self, i64 record) noexcept
    cdef i64 room_left(self) noexcept
    @cython.locals(capacity=i64)
    cdef bint grow(self)
    @cython.locals(least=i64, kept=i64)
    cdef bint thin_out(self)
