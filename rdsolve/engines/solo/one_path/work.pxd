cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.card_bound cimport CardBound
from rdsolve.engines.solo.one_path.colour_lock cimport ColourLock
from rdsolve.engines.solo.one_path.crowding cimport Crowding
from rdsolve.engines.solo.one_path.opening cimport Opening
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.one_path.third_plank cimport ThirdPlank

cdef i64 AHEAD, AWAY, IN, MAX_LEGS, NEVER, ON, MOST_FREED

@cython.final
cdef class Work:
    cdef PathState now
    cdef CardBound card_bound
    cdef i64[::1] lacking, last, clears, fetches, on_blockers, on_legs, fewest, fewest_locked
    cdef i64[::1] fewest_in_all
    cdef ColourLock lock
    cdef Crowding crowding
    cdef ThirdPlank third
    cdef Opening opening
    cdef i64 stages, steps, falls, standing
    cdef bint opens
    cdef public bint use_stages, use_lock, use_crowding, use_third_plank

    @cython.locals(stage=i64)
    cdef bint in_time(self, bint opens) except -1
    @cython.locals(crossers=i64, clears=i64, fetches=i64, size=i64, k=i64)
    cdef void count_stages(self) noexcept
    @cython.locals(fetches=i64, size=i64)
    cdef i64 demand(self, i64 need) noexcept
    cdef bint may_be_later(self, i64 stage, i64 checked) noexcept
    @cython.locals(owed=i64)
    cdef i64 owed_by(self, i64 k) noexcept
    cdef bint stage_in_time(self, i64 stage) except -1
    @cython.locals(locked=i64)
    cdef bint count_in_time(self, i64 stage, i64 k, i64 owed, i64 lent) except -1
    @cython.locals(early=bint)
    cdef bint cards_in_time(self, i64 stage, i64 k, i64 owed, i64 lifts, i64 planks,
                            i64 more) except -1
    cdef bint removals_in_time(self, i64 stage, i64 k, i64 removals, bint refills) except -1
    @cython.locals(far=bint)
    cdef i64 steps_back(self) noexcept
    @cython.locals(count=i64, stone=i64, legs=i64, locked=i64)
    cdef void count_lifts(self, i64 k, i64 owed, i64 lent) noexcept
    @cython.locals(i=i64, more=i64, late=i64, opened=i64, both=i64)
    cdef void choose(self, i64 among, i64 wanted, i64 chosen, i64 blockers, i64 legs, i64 planks,
                     i64 locked) noexcept
    @cython.locals(later=i64)
    cdef i64 opened(self, i64 chosen, i64 legs) noexcept

@cython.locals(count=i64)
cdef i64 few_bits_in(i64 mask) noexcept
