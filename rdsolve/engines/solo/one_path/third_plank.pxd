cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.state cimport PathState

@cython.final
cdef class ThirdPlank:
    cdef PathState now
    cdef i64 plank, stone

    @cython.locals(stops=i64, k=i64, lacks_stone=bint)
    cdef void set(self) noexcept
    @cython.locals(size=i64, empty=i64)
    cdef bint lacks_stone(self, i64 k) noexcept
    @cython.locals(parallel=i64)
    cdef bint may_be_laid(self, i64 k) noexcept
