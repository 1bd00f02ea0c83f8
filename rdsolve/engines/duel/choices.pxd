cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.detours cimport Detours
from rdsolve.engines.duel.goal cimport GoalTest
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.shortlist cimport Shortlist
from rdsolve.engines.duel.zone cimport Zone

cdef i64 MOST_VOTES, NOTHING, PASS

cdef class Choices:
    cdef Pieces pieces
    cdef readonly Script script
    cdef readonly Zone zone
    cdef GoalTest goal
    cdef Detours detours
    cdef Shortlist shortlist
    cdef i64 hero, last_lay
    cdef bint narrow, hindering
    cdef i64[::1] chosen, usual, votes

    cdef i64 act(self, i64 time, i64 rank)
    cdef i64 after_part(self, i64 time, i64 rank, i64 left)
    cdef i64 best_places(self, i64 time, i64 rank, i64 left, i64 size)
    cdef bint is_lazy(self, i64 time) noexcept
    cdef i64 wanted(self, i64 player) noexcept
    cdef bint hinders(self, i64 player) noexcept
    cdef i64 last_choice(self, i64 time, i64 player, i64 left) noexcept
    cdef i64 choose_this(self, i64 time, i64 player, i64 left, i64 one, i64 other) noexcept
    cdef bint is_usual(self, i64 at) noexcept
    cdef i64 fail(self, i64 player, i64 first, i64 total) noexcept
    @cython.locals(listed=i64, likely=i64)
    cdef i64 put(self, i64 time, i64 rank, i64 player, i64 left)
    cdef bint puts(self, i64 time, i64 rank, i64 player, i64 left, i64 island)
    @cython.locals(within=bint)
    cdef bint can_pass_stone(self, i64 player) noexcept
