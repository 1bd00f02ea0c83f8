cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.card_bound cimport CardBound
from rdsolve.engines.solo.one_path.state cimport PathState

cdef i64 AHEAD, AWAY, IN, LOOSE, MAX_LEGS, NEVER, ON, TETHERED, MOST_FREED, LAST_FREED

@cython.final
cdef class Work:
    cdef PathState now
    cdef CardBound card_bound
    cdef i64[::1] wanting, tails, on_blockers, on_legs
    cdef i64 fewest

    @cython.locals(crossers=i64, jumps=i64, crowding=i64, ahead=i64, bare=i64, hops=i64, falls=i64,
                   steps=i64, tail=i64, planks=i64, lacking=i64, fetches=i64, size=i64,
                   long_planks=i64, long_tail=i64, wanted=i64, nearest=i64)
    cdef bint in_time(self)
    cdef bint long_legs_in_time(self, i64 planks, i64 tail, i64 fetches)
    @cython.locals(far=bint)
    cdef i64 steps_back(self) noexcept
    @cython.locals(later=bint, count=i64)
    cdef i64 lifts(self) noexcept
    @cython.locals(i=i64)
    cdef void choose(self, i64 among, i64 wanted, i64 blockers, i64 legs) noexcept
