cimport cython
from rdsolve.engines.solo.kernel cimport Kernel
from rdsolve.engines.common.word_sets cimport WordSets
from rdsolve.engines.common.memo cimport Memo, i64

cdef i64 DIFFERENCE, EMPTY, END, EVERY, FALL, HOP, INTERSECTION, KIND_SHIFT, NO_CARD, STEP, UNION
cdef i64 X_SHIFT

@cython.final
cdef class Collector:
    cdef Kernel kernel
    cdef bint routes
    cdef readonly WordSets sets
    cdef readonly Memo known

    @cython.locals(on_time=i64)
    cdef i64 winning(self, i64 wanted, bint sketch)
    cdef i64 explore(self, i64 missing, bint sketch)
    cdef i64 label(self, i64 move) noexcept
