cimport cython
from rdsolve.search.memo cimport i64
from rdsolve.search.solo.moves cimport Moves
from rdsolve.search.solo.state cimport State
from rdsolve.search.solo.survey cimport Survey
from rdsolve.search.solo.verdicts cimport Verdicts

cdef i64 MOVE2, PLANK1, PLANK2, POLL_EVERY, PAVE_AFTER

@cython.final
cdef class Kernel:
    cdef readonly object limits
    cdef object task
    cdef readonly Kernel paved
    cdef readonly State state
    cdef readonly Survey survey
    cdef readonly Moves moves
    cdef readonly Verdicts positions, sketches
    cdef i64[::1] phase, line
    cdef i64 line_length, nodes, effort
    cdef public i64 deadline, pave_after
    cdef public bint use_survey, use_sketches

    cdef bint wins(self)
    cpdef bint sketch_wins(self)
    cdef bint wins_if_paved(self)
    cpdef void pave(self)
    cdef i64 expand(self, bint sketch)
    cdef void poll(self)
