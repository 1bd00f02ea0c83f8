cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.verdicts cimport Verdicts

cdef i64 DRAGON, JUMP, MOVE1, MOVE2, NO_CARD, PLANK1, PLANK2, REMOVE, STONE1, STONE2

@cython.final
cdef class CardBound:
    cdef object budget
    cdef readonly Verdicts verdicts
    cdef i64 deadline, tail, late_jumps, hops, refills
    cdef i64[::1] phase, allowed, written, cancelled, ends_turn, ordered, order

    cdef bint in_time(self, i64 time, i64 used, i64 pending, i64 stones, i64 planks, i64 steps,
                      i64 clears, i64 fetches, i64 jumps, i64 falls) except -1
    cdef i64 stone_floor(self, i64 clears) noexcept
    cdef i64 step_floor(self, i64 planks, i64 jumps) noexcept
    @cython.locals(found=bint)
    cdef bint search(self, i64 time, i64 used, i64 stones, i64 planks, i64 steps, i64 clears,
                     i64 fetches, i64 jumps, i64 falls) except -1
    cdef bint parts_in_time(self, i64 time, i64 stones, i64 planks, i64 steps, i64 clears,
                            i64 fetches, i64 jumps) except -1
    @cython.locals(s=i64, p=i64, m=i64, smaller=i64)
    cdef bint try_cards(self, i64 time, i64 used, i64 stones, i64 planks, i64 steps, i64 clears,
                        i64 fetches, i64 jumps, i64 falls) except -1

cdef i64 plank_floor(i64 stones, i64 clears, i64 fetches) noexcept
