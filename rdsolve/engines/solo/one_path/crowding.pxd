cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.state cimport PathState

cdef i64 MAX_LEGS

@cython.final
cdef class Crowding:
    cdef PathState now
    cdef i64[::1] excess, blockers, legs
    cdef i64 count, all_blockers, all_legs

    @cython.locals(bare=i64, crossers=i64, k=i64, legs=i64, excess=i64)
    cdef void set(self, i64 last) noexcept
    cdef void add(self, i64 excess, i64 blockers, i64 legs) noexcept
    @cython.locals(more=i64, taken=i64, i=i64)
    cdef i64 beyond(self, i64 blockers, i64 legs) noexcept
