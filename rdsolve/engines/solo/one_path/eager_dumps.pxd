cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.layout cimport Layout
from rdsolve.engines.solo.one_path.located_moves cimport LocatedMoves
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.span_costs cimport SpanCosts
from rdsolve.engines.solo.state cimport SoloState

cdef i64 FLOAT, LAY, MOST_SPURS, NO_CARD, PLANK2, ON_LEG, OWN, RESERVED, UNSEEN

cdef class EagerDumps(LocatedMoves):
    cdef i64 first_spur

    @cython.locals(span=i64, fits=bint)
    cdef bint try_dumps_in_place(self, i64 card, i64 first) except -1
    cdef bint is_vacant(self, i64 span) noexcept
    @cython.locals(shortest=i64, span=i64)
    cdef i64 shortest_fit(self) noexcept
    cdef bint is_surely_open(self, i64 span) noexcept
    @cython.locals(planks=i64, sizes=i64, size=i64)
    cdef bint try_losing(self, i64 card, i64 fit) except -1
    @cython.locals(size=i64)
    cdef bint try_laying_spur(self, i64 card, i64 span) except -1
    cdef bint then_lay_spur(self, i64 card, i64 span, i64 size, i64 colour) except -1
    cdef bint then_be_rid(self, i64 card, i64 kind, i64 size, i64 span) except -1
