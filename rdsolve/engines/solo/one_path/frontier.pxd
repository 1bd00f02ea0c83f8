cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.dominance cimport Dominance
from rdsolve.engines.solo.one_path.plan cimport Plan
from rdsolve.engines.solo.one_path.state cimport PathState

cdef i64 STOP_SLOTS, LEG_SLOTS, STONE_SLOTS, NEXT, ENTRY, RECORD, TIME, CARDS, OWN, AGES, HINT
cdef i64 PARENT, FIELDS

@cython.final
cdef class Frontier:
    cdef PathState now
    cdef Dominance verdicts
    cdef object budget
    cdef Memo outlines
    cdef Plan plan
    cdef i64[::1] items, heads
    cdef i64 lowest, ranks, count, current

    cdef void push(self, i64 entry, i64 cards, i64 hint)
    @cython.locals(rank=i64)
    cdef i64 rank(self) noexcept
    cdef void write_outline(self) noexcept
    cdef void keep_outline(self) except *
    cdef i64 pop(self) noexcept
    cdef void load(self, i64 item) noexcept
    @cython.locals(item=i64)
    cdef void note_win(self, i64 deadline)
    @cython.locals(number=i64)
    cdef void clear(self, bint lost) noexcept
