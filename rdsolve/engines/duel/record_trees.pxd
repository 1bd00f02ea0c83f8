cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces

cdef i64 NOTHING, FACTS, EITHER, BIT, NODE, LEAF, SAMPLE, BLOCKER, NEXT, NO_BLOCKER, PRIME

cdef class RecordTrees:
    cdef Pieces pieces
    cdef i64 width, capacity, free, top
    cdef i64[::1] records, links, nodes, roots, sample, place_of

    cdef bint applies(self, i64 record) noexcept
    cdef void resize(self, i64 capacity) except *
    @cython.final
    @cython.locals(k=i64, at=i64, wrong=i64, blocker=i64)
    cdef bint agrees(self, i64 record) noexcept
    @cython.final
    cdef inline i64 value(self, i64 bit) noexcept
    @cython.final
    @cython.locals(record=i64, either=i64, link=i64)
    cdef i64 search(self, i64 branch) noexcept
    @cython.final
    cdef inline i64 side(self, i64 record, i64 bit) noexcept
    @cython.locals(at=i64, count=i64)
    cdef void add(self, i64 tree, i64 record) noexcept
    cdef void add_later(self, i64 tree, i64 record) noexcept
    cdef void clear(self) except *
    @cython.locals(at=i64)
    cdef void build_all(self) noexcept
    @cython.final
    cdef inline i64 prepend(self, i64 record, i64 first) noexcept
    @cython.locals(later=i64, side=i64)
    cdef i64 gather(self, i64 branch, i64 first) noexcept
    @cython.locals(length=i64, record=i64, later=i64, at=i64, node=i64)
    cdef i64 build(self, i64 first) noexcept
    @cython.locals(node=i64)
    cdef i64 new_node(self, i64 bit) noexcept
    @cython.locals(best=i64, most=i64, differing=i64, minded=i64, score=i64, bits=i64, k=i64, i=i64)
    cdef i64 best_bit(self, i64 record, i64 length) noexcept
    @cython.final
    @cython.locals(need=i64, need_set=i64, are_set=i64, i=i64)
    cdef inline i64 score(self, i64 word, i64 place) noexcept
