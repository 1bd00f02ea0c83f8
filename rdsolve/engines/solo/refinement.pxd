cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.moves cimport Moves
from rdsolve.engines.solo.one_path.plan cimport Plan
from rdsolve.engines.solo.state cimport SoloState

cdef i64 MOST_POSITIONS, NO_CARD

@cython.final
cdef class Refinement:
    cdef Plan plan
    cdef Moves moves
    cdef SoloState state
    cdef i64[::1] line
    cdef Memo seen
    cdef object budget
    cdef i64 length, deadline
    cdef bint by_slot

    @cython.locals(found=bint, is_whole=bint)
    cdef bint succeeds(self, i64 deadline) except -1
    cdef bint follows(self, bint by_slot) except -1
    @cython.locals(found=bint, index=i64)
    cdef bint wins(self, i64 row) except -1
    @cython.locals(due=i64, is_due=bint)
    cdef bint goes_on(self, i64 row) except -1
