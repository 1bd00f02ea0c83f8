cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.state cimport SoloState

cdef i64 FEW_PLANKS, FEW_STONES, MOST_FOLLOWED, MOST_LOCATED, MOST_PLANKS

@cython.final
cdef class Supply:
    cdef SoloState state
    cdef i64 size, stones_a_turn
    cdef public i64 few_stones
    cdef bint few, plenty, hard, always_locates
    cdef public bint follows_more

    @cython.locals(credits=i64, most=i64, time=i64, slow=bint, followed=bint, fits=bint, wanted=bint)
    cdef void set(self, i64 deadline, bint hard) noexcept
