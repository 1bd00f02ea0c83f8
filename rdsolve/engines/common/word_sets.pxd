cimport cython
from rdsolve.engines.common.memo cimport Memo, i64

cdef i64 PAST_ALL_LABELS, EMPTY, EVERY, UNION, DIFFERENCE

@cython.final
cdef class WordSets:
    cdef object budget
    cdef Memo nodes, results

    cpdef i64 label(self, i64 words) noexcept
    cpdef i64 child(self, i64 words) noexcept
    cpdef i64 rest(self, i64 words) noexcept
    cdef i64 leaf(self, i64 words) noexcept
    cpdef i64 node(self, i64 label, i64 child, i64 rest)
    cpdef i64 after(self, i64 words, i64 label) noexcept
    cpdef i64 combine(self, i64 how, i64 one, i64 other)
