cimport cython
from rdsolve.engines.common.memo cimport Memo, i64

cdef i64 DRAGON, JUMP, MOVE1, MOVE2, NEVER, NO_CARD, PLANK1, PLANK2, REMOVE, STONE1, STONE2

@cython.final
cdef class CardBound:
    cdef object budget
    cdef readonly Memo memo
    cdef i64 horizon, tail, hops
    cdef i64[::1] allowed, written, cancelled, ends_turn, ordered, order

    cdef i64 finish(self, i64 time, i64 used, i64 pending, i64 stones, i64 planks, i64 steps,
                    i64 clears, i64 fetches, i64 jumps, i64 falls)
    cdef i64 step_floor(self, i64 planks, i64 jumps) noexcept
    @cython.locals(s=i64, p=i64, m=i64, smaller=i64)
    cdef i64 search(self, i64 time, i64 used, i64 stones, i64 planks, i64 steps, i64 clears,
                    i64 fetches, i64 jumps, i64 falls)

cdef i64 plank_floor(i64 stones, i64 clears, i64 fetches) noexcept
