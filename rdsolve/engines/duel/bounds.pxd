cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.goal cimport GoalTest
from rdsolve.engines.duel.path_bound cimport PathBound
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.shortlist cimport Shortlist
from rdsolve.engines.duel.static_win cimport StaticWin
from rdsolve.engines.duel.zone cimport Zone

cdef i64 JUMP, MOVE1, PLANK1, STONE1, NOTHING, OPEN, STUCK, BASIC, BUILDING
cdef i64 VISITS_PER_NODE

@cython.final
cdef class Bounds:
    cdef Pieces pieces
    cdef Script script
    cdef Zone zone
    cdef GoalTest goal
    cdef StaticWin static_win
    cdef readonly list needed, feared
    cdef i64 limit
    cdef bint surviving

    @cython.locals(resisting=i64)
    cdef void add_path_bounds(self, budget) except *
    @cython.locals(bound=PathBound)
    cdef void plan(self, i64 limit, i64 now, bint hasty) except *
    @cython.locals(bound=PathBound)
    cdef bint hopeless(self, i64 time)
    @cython.locals(bound=PathBound, nodes=i64)
    cdef i64 effort(self)
    @cython.locals(bound=PathBound)
    cdef void weigh(self, i64 time, Shortlist shortlist) except *
    cdef bint certain(self, i64 time)
    @cython.locals(safe=bint, bound=PathBound)
    cdef bint none_arrives(self, list bounds, i64 time)
    @cython.locals(needed=i64)
    cdef bint plays_on(self, i64 now) noexcept
    @cython.locals(missing=i64)
    cdef bint lacks_pieces(self, i64 time) noexcept
    cdef bint lacks_falls(self, i64 time) noexcept
    @cython.locals(resists=bint, count=i64, others=i64, barred=bint)
    cdef i64 walks(self, i64 player, i64 now) noexcept
