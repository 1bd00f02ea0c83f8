cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.state cimport SoloState

cdef i64 GONE, IN_RESERVE, MOST_FREED, NEVER, MOST_EXTRA, MOST_POSITIONS

@cython.final
cdef class Opening:
    cdef SoloState state
    cdef object budget
    cdef bint loses_any
    cdef Memo seen
    cdef readonly i64[::1] lifts
    cdef i64[::1] counted, resting
    cdef i64 layout

    cdef bint applies(self) noexcept
    @cython.locals(stones=i64)
    cpdef void update(self)
    @cython.locals(ends=bint, hopeful=bint, stones=i64)
    cdef void search(self, i64 taken)
    @cython.locals(plank=i64, span=i64, fits=bint)
    cdef void try_moves(self, i64 taken)
    @cython.locals(before=i64, promised=i64)
    cdef void try_moving(self, i64 plank, i64 where, i64 taken)
    @cython.locals(support=i64, plank=i64, bit=i64, stones=i64)
    cdef void count(self) noexcept
    @cython.locals(island=i64, more=i64, others=i64)
    cdef void choose(self, i64 first, i64 stones, i64 planks, i64 count) noexcept
