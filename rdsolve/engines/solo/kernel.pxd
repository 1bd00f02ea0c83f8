cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.refinement cimport Refinement
from rdsolve.engines.solo.relaxed cimport RelaxedGame
from rdsolve.engines.solo.search cimport Search
from rdsolve.engines.solo.verdicts cimport Verdicts

@cython.final
cdef class Kernel(Search):
    cdef object task
    cdef readonly RelaxedGame relaxed
    cdef readonly Verdicts positions, sketches
    cdef i64[::1] line
    cdef i64 line_length
    cdef Refinement refinement
    cdef bint has_stone2
    cdef public i64 relax_after
    cdef public bint use_sketches, use_order

    @cython.locals(eager=bint, has_plan=bint, found=bint)
    cdef bint wins(self) except -1
    cpdef bint follows_plan(self, i64 deadline) except -1
    cdef bint some_move_wins(self, i64 start, i64 end) except -1
    cpdef bint sketch_wins(self) except -1
    @cython.locals(missed=bint)
    cdef bint fails(self, Verdicts table, i64 entry) noexcept
    cdef void note(self, Verdicts table, i64 entry, bint found, i64 skipped) noexcept
    @cython.locals(hard=bint, relaxed=RelaxedGame)
    cdef bint wins_if_relaxed(self) except -1
    cdef RelaxedGame relaxed_game(self, bint roomy)
    cdef i64 expand(self, bint sketch)
