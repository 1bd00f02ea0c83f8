cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.state cimport SoloState

cdef i64 BARRED, HELD, LAID, NEVER, NEW, SHARED

@cython.final
cdef class SpanCosts:
    cdef SoloState state
    cdef i64 longest, second
    cdef i64 layout
    cdef bint jumps
    cdef i64[::1] queue, queued, loads
    cdef readonly i64[::1] held_load, capacity, barred
    cdef readonly i64[::1] kind, held, closed, awkward, steps, walks, planks, stones, clears, lifts

    @cython.locals(joins=i64, walked=i64, jumped=i64)
    cdef void close_supports(self, bint walks) noexcept
    cpdef bint is_impassable(self, i64 support) noexcept
    cdef void bar_spans(self) noexcept
    cdef void bar_support(self, i64 support) noexcept
    cdef i64 toll(self, i64 support) noexcept
    @cython.locals(gate=i64, onto=i64)
    cdef i64 walked(self, i64 start, i64 span) noexcept
    cpdef void update(self) noexcept
    @cython.locals(freed=i64, ends=i64, planks=i64, later=i64, stones=i64, _=i64)
    cdef void count_lifts(self) noexcept
    @cython.locals(steps=i64, planks=i64)
    cdef void measure(self) noexcept
