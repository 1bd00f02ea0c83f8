cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.kernel cimport Kernel
from rdsolve.engines.duel.path_bound cimport PathBound

cdef i64 DRAGON, ILLEGAL, MOVE1, NEVER, NOTHING, OPEN, REMOVE, STAMP_SHIFT, STUCK
cdef i64 PLAYS, STANDS, PLANK, NO_PLANK, LIES, STONE, NO_STONE

cdef class Follower(Kernel):
    cdef object colours
    cdef public i64 line
    cdef readonly i64 trusted
    cdef i64 stamp
    cdef readonly list depths
    cdef readonly set adapted
    cdef list parents, stamps, programs, actions, branches, feared

    @cython.locals(bound=PathBound)
    cdef void plan_bounds(self, i64 now) except *
    cdef i64 wanted(self, i64 player) noexcept
    @cython.locals(stamp=i64)
    cdef i64 slot(self, i64 time)
    cdef i64 judge(self, i64 time)
    cdef bint is_safe(self, i64 now)
    cdef i64 begin(self, i64 time, i64 rank)
    cdef i64 resolve(self, i64 time, i64 rank)
    @cython.locals(verdict=i64)
    cdef i64 decide(self, i64 time, i64 rank, bint commits)
    @cython.locals(kind=i64, who=i64, what=i64, holds=bint)
    cdef bint all_hold(self, i64 time, facts, i64 frame)
    cdef i64 commit_line(self, i64 time, i64 rank, i64 first)
    @cython.locals(as_shown=bint)
    cdef i64 choose(self, i64 time, i64 rank, i64 player, i64 card)
    @cython.locals(span=i64, plank=i64, action=list)
    cdef bint write_choices(self, i64 time, i64 card, i64 frame)
