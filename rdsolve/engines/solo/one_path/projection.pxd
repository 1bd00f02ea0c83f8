cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.one_path.state cimport PathState
from rdsolve.engines.solo.state cimport SoloState

cdef i64 ANY_SIZE, COUNTED, DUMPED, FEW_PLANKS, FLOATING, FOREIGN, IN, LOOSE, ON
cdef i64 PLENTY, SIZED, SOME_PLANK, TETHERED_TWICE, WALKING

@cython.final
cdef class Projection:
    cdef PathState now
    cdef SoloState state
    cdef PathFacts facts
    cdef i64[::1] in_play, left
    cdef bint counts_located

    cdef void count_sizes(self) noexcept
    cdef void project(self, bint falls, bint scarce) noexcept
    @cython.locals(retraces=bint, steps=i64)
    cdef i64 first_mode(self, bint falls) noexcept
    @cython.locals(sizes=i64, size=i64)
    cdef void put_off_sizes(self)
    cdef void locate_pawn(self)
    cdef void drop_detail(self)
    @cython.locals(last=bint)
    cdef bint drops_location(self) noexcept
    @cython.locals(i=i64)
    cdef void forget_location(self)
    @cython.locals(others=i64)
    cdef void fit_pattern(self) noexcept
    @cython.locals(i=i64)
    cdef void allow_any_size(self) noexcept
    cdef void only_count(self) noexcept
    @cython.locals(left=i64)
    cdef bint has_planks(self) noexcept
    @cython.locals(longer=i64, i=i64)
    cdef bint has_sizes(self) noexcept
    cdef void only_walk(self)
