cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.moves cimport Moves
from rdsolve.engines.solo.path_bound cimport PathBound
from rdsolve.engines.solo.state cimport SoloState

cdef i64 MOVE2, PLANK1, PLANK2, POLL_EVERY

cdef class Search:
    cdef readonly object budget
    cdef readonly SoloState state
    cdef readonly PathBound bound
    cdef readonly Moves moves
    cdef i64[::1] phase
    cdef i64 nodes, effort
    cdef public i64 deadline
    cdef public bint use_path_bound

    @cython.locals(promises=bint)
    cdef bint is_hopeful(self, bint sketch) except -1
    cdef void poll(self)
