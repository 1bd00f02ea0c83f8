cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.moves cimport Moves
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.path_bound cimport PathBound
from rdsolve.engines.solo.verdicts cimport Verdicts

cdef i64 MOVE2, PLANK1, PLANK2, POLL_EVERY, RELAX_AFTER, FEW_STONES, MOST_SIZES

@cython.final
cdef class Kernel:
    cdef readonly object budget
    cdef object task
    cdef readonly Kernel relaxed
    cdef readonly SoloState state
    cdef readonly PathBound bound
    cdef readonly Moves moves
    cdef readonly Verdicts positions, sketches
    cdef i64[::1] phase, line
    cdef i64 line_length, nodes, effort
    cdef public i64 deadline, relax_after
    cdef public bint use_path_bound, use_sketches, use_order

    cdef bint wins(self) except -1
    cpdef bint sketch_wins(self) except -1
    cdef bint wins_if_relaxed(self) except -1
    cpdef void relax(self)
    cdef i64 expand(self, bint sketch)
    @cython.locals(promises=bint)
    cdef bint is_hopeful(self, bint sketch) except -1
    cdef void poll(self)
