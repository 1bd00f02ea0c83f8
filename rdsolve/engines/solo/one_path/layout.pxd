cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.state cimport SoloState

cdef i64 GONE, MAX_BLOCKERS, MAX_LEGS, MOST_OWN

@cython.final
cdef class Layout:
    cdef SoloState state
    cdef PathFacts facts
    cdef i64[::1] blockers_on, blockers_at, legs_at, stop, stone, colours_of
    cdef i64 name

    @cython.locals(fits=bint, wanted=bint)
    cdef bint applies(self) noexcept
    @cython.locals(numbered=bint)
    cdef void set(self)
    cdef i64 stones(self, i64 span) noexcept
    @cython.locals(own=bint, size=i64)
    cdef void set_colours(self)
    cdef void add_leg(self, i64 k)
    cdef void add_blocker(self, i64 i, i64 span)
