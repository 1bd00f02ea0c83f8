cimport cython
from rdsolve.engines.common.memo cimport Memo, i64

@cython.final
cdef class Verdicts:
    cdef readonly Memo memo

    cdef i64 entry(self)
    cdef bint loses(self, i64 entry, i64 slots) noexcept
    cdef bint wins(self, i64 entry, i64 slots) noexcept
    cdef void note(self, i64 entry, i64 slots, bint won) noexcept
    cdef bint was_missed(self, i64 entry, i64 slots, i64 patience) noexcept
    cdef void note_miss(self, i64 entry, i64 slots, i64 patience) noexcept
