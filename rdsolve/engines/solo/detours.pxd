cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.span_costs cimport SpanCosts

cdef i64 BARRED, FAR, LAID

@cython.final
cdef class Detours:
    cdef SoloState state
    cdef SpanCosts costs
    cdef i64[::1] path, edges, ring, spare, marked

    cdef void mark_path(self, i64 depth) noexcept
    cdef void allow(self, i64 depth, i64 distance) noexcept
    cdef i64 strays(self, i64 depth) noexcept
    cdef i64 furthest_stray(self, i64 depth) noexcept
    @cython.locals(one_way=i64)
    cdef i64 steps_to(self, i64 distance, i64 falls) noexcept
    cdef void raise_around(self, i64[::1] levels, i64 depth, i64 level) noexcept
    @cython.locals(level=i64)
    cdef void spread(self, i64[::1] levels) noexcept
    cdef void mark_spare(self) noexcept
    @cython.locals(broken=i64)
    cdef bint promises_are_among(self, bytes spans) except -1
    cdef void mark_only(self, bytes spans)
    cdef void mark_all(self, i64 value) noexcept
