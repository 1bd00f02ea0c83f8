cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.dominance cimport Dominance
from rdsolve.engines.solo.search cimport Search
from rdsolve.engines.solo.state cimport SoloState

cdef i64 CANCEL, DRAGON, KIND_SHIFT, MOVE2, NEVER, NO_CARD, PLANK1, PLANK2, STONE_CARDS

@cython.final
cdef class RelaxedGame(Search):
    cdef readonly Dominance verdicts
    cdef bint roomy

    cdef bint wins_from(self, SoloState sketch, i64 deadline) except -1
    @cython.locals(found=bint)
    cdef bint wins(self, i64 before) except -1
    cdef bint try_idling(self, i64 slots, i64 before) except -1
    @cython.locals(found=bint, hinted=bint, again=i64)
    cdef bint try_moves(self, i64 before) except -1
