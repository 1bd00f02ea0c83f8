cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.bounds cimport Bounds
from rdsolve.engines.duel.ending_search cimport EndingSearch
from rdsolve.engines.duel.transpositions cimport Transpositions

cdef i64 DRAGON, MOVE1, PLANK1, REMOVE, STONE1, STONE2
cdef i64 PASS, IDLE, ILLEGAL, NOTHING, OPEN, STUCK, SLOT, PICKED, DUE, BEGUN, NO_DEADLINE
cdef i64 IN_VAIN, ASK_EVERY, SHORTLIST_NODES

cdef class Kernel(EndingSearch):
    cdef bint by_stages
    cdef readonly Bounds bounds
    cdef Transpositions cache
    cdef i64[::1] most_stones, asked_in_vain
    cdef i64 mode, hinting

    cdef bint has_strange_reserve(self, i64 now) noexcept
    cdef void use_bounds(self, Bounds bounds) except *
    @cython.locals(hopeful=bint)
    cdef bint hopeful(self, i64 time)
    cdef i64 slot(self, i64 time)
    @cython.locals(hopeful=bint, verdict=i64)
    cdef i64 look_up(self, i64 time, i64 rank, i64 stage, i64 stop)
    @cython.locals(lazy=bint, mode=i64, settled=i64)
    cdef i64 heading(self, i64 time, i64 rank, i64 stage)
    cdef bint has_lost(self, i64 time, i64 rank, i64 stage)
    cdef bint is_staged(self, i64 time, i64 rank) noexcept
    @cython.locals(hopeful=bint)
    cdef bint hopeful_at(self, i64 time, i64 rank, bint begun)
    cdef void set_stage(self, i64 rank, bint begun) noexcept
    @cython.locals(hopeless=bint)
    cdef i64 go_on(self, i64 time, i64 rank, i64 stage, i64 stop)
    cdef i64 try_credits(self, i64 time, i64 rank, i64 stage)
    cdef i64 judge(self, i64 time)
    cdef i64 act(self, i64 time, i64 rank)
    @cython.locals(last=bint, staged=bint, own_dragon=bint)
    cdef i64 resolve(self, i64 time, i64 rank)
    cdef i64 next_slot(self, i64 time)
    cdef i64 choose(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 try_choices(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 after_part(self, i64 time, i64 rank, i64 left)
    cdef i64 last_part(self, i64 time, i64 rank)
    cdef i64 best_places(self, i64 time, i64 rank, i64 left, i64 size)
    cdef void spare_written(self, i64 time, i64 rank) noexcept
    cdef i64 follow(self, i64 time, i64 rank, i64 player, i64 card)
