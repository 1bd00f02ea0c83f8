cimport cython
from rdsolve.search.memo cimport i64
from rdsolve.search.solo.detours cimport Detours
from rdsolve.search.solo.rehearsal cimport Rehearsal
from rdsolve.search.solo.scene cimport Scene
from rdsolve.search.solo.schedule cimport Schedule
from rdsolve.search.solo.state cimport State
from rdsolve.search.solo.terrain cimport Terrain

cdef i64 BARRED, HELD, LAID, NEVER, NEW, NO_CARD, EFFORT_TO_MARK, EFFORT_TO_REFUTE, FAR

@cython.final
cdef class Survey:
    cdef State state
    cdef readonly Schedule schedule
    cdef readonly Terrain terrain
    cdef Scene scene
    cdef Detours detours
    cdef object limits
    cdef readonly Rehearsal rehearsal
    cdef public bint use_rehearsals
    cdef i64[::1] path, edges, walks, visited, on_path, cut, lacking, excess
    cdef readonly i64[::1] best_span, best_support
    cdef readonly i64 hint, best_stones, best_planks, best_falls, deadline, effort, falls
    cdef bint marking, found, has_covers

    cpdef bint passes(self, i64 deadline, bint marking)
    cdef bint gives_up(self) noexcept
    cdef void set_out(self, i64 falls)
    cdef void start(self, i64 support, i64 behind, i64 steps)
    @cython.locals(rank=i64)
    cdef void extend(self, i64 depth, i64 stones, i64 planks, i64 steps, i64 cuts, i64 fetches,
                     i64 jumps)
    cdef i64 cross(self, i64 span, i64 sign) noexcept
    cdef i64 demand(self, i64 need, i64 sign) noexcept
    cdef i64 finish(self, i64 stones, i64 planks, i64 steps, i64 clears, i64 fetches, i64 jumps,
                    i64 falls)
    @cython.locals(tail=i64, walked=i64, hops=i64)
    cdef void judge(self, i64 depth, i64 stones, i64 planks, i64 steps, i64 cuts, i64 fetches,
                    i64 jumps)
    @cython.locals(on_plank=i64)
    cdef bint rehearse(self, i64 depth, bint scarce)
    @cython.locals(total=i64, worst=i64, excess=i64)
    cdef i64 crowding(self, i64 depth) noexcept
    cdef void keep_best(self, i64 depth, i64 stones, i64 planks) noexcept
