cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.one_path.eager_dumps cimport EagerDumps
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.state cimport SoloState

cdef i64 AHEAD, COUNTED, DUMP, DUMPED, EMPTIED, FLOAT, FOREIGN, IDLE, LAY, ON, ON_LEG, OWN
cdef i64 NO_CARD, PASSED, REMOVE, RESERVED, SETTLED, SIDE, SIZED, SOME_PLANK, TAKE
cdef i64 UNSTONE

cdef class PieceMoves(EagerDumps):
    @cython.locals(k=i64, fits=bint, ages=bint, last=bint)
    cdef bint try_planks(self, i64 card) except -1
    @cython.locals(need=i64)
    cdef bint try_laying(self, i64 card, i64 k) except -1
    cdef bint then_lay(self, i64 card, i64 k, i64 size) except -1
    @cython.locals(size=i64)
    cdef bint try_dumps(self, i64 card) except -1
    cdef bint then_dump(self, i64 card, i64 size) except -1
    @cython.locals(best=i64, last=bint)
    cdef bint try_removals(self) except -1
    @cython.locals(stone=i64, remote=i64)
    cdef bint try_taking_stones(self) except -1
    @cython.locals(sized=bint, alone=bint, underfoot=i64, k=i64, doubled=bint, takes=i64, i=i64)
    cdef bint try_taking_listed(self, i64 best) except -1
    @cython.locals(size=i64)
    cdef bint try_taking_blocker(self, i64 i, i64 best) except -1
    @cython.locals(colour=i64, size=i64, taken=bint)
    cdef bint take_leg(self, i64 k, i64 best) except -1
    cdef bint try_replacing_leg(self, i64 k) except -1
    @cython.locals(named=bint, need=i64, size=i64, i=i64)
    cdef bint try_doubles(self, i64 k) except -1
    cdef bint try_settled_as_leg(self, i64 k, i64 need) except -1
    @cython.locals(longest=i64, alike=bint, size=i64, takes=bint)
    cdef bint try_taking_settled(self, i64 best) except -1
    cdef bint then_unsettle(self, i64 size) except -1
    @cython.locals(size=i64)
    cdef bint try_taking_from_pool(self, i64 best) except -1
    @cython.locals(colours=i64)
    cdef bint take(self, i64 size, i64 colour) except -1
    cdef bint try_taking_own(self, i64 place) except -1
    cdef bint take_own(self, i64 i) except -1
    cdef bint take_with(self, i64 own) noexcept
