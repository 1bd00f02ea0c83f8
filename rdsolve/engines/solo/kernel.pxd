cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.relaxed cimport RelaxedGame
from rdsolve.engines.solo.search cimport Search
from rdsolve.engines.solo.verdicts cimport Verdicts

cdef i64 SKETCHES_PER_POSITION

@cython.final
cdef class Kernel(Search):
    cdef object task
    cdef readonly RelaxedGame relaxed, nearly_exact
    cdef bint few_stones
    cdef readonly Verdicts positions, sketches
    cdef i64[::1] line
    cdef i64 line_length
    cdef public i64 relax_after
    cdef public bint use_sketches, use_order

    cdef bint wins(self) except -1
    cpdef bint sketch_wins(self) except -1
    cdef bint wins_if_relaxed(self) except -1
    cdef bint wins_if_nearly_exact(self) except -1
    cdef i64 expand(self, bint sketch)
