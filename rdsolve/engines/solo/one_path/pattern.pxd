cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.state cimport SoloState

cdef i64 FEW_PLANKS, MAX_LEGS

@cython.final
cdef class Pattern:
    cdef SoloState state
    cdef PathFacts facts
    cdef i64[::1] name, far_ends
    cdef i64 whole_name, blockers, remote
    cdef bint has_lengths
    cdef public bint is_shared

    @cython.locals(name=i64, takeable=i64, i=i64, k=i64, stone=i64)
    cdef void set(self)
    @cython.locals(code=i64)
    cdef i64 stop(self, i64 k) noexcept
    cdef void set_far_ends(self, i64 k) noexcept
