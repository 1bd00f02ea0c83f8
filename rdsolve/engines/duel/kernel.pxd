cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.bounds cimport Bounds
from rdsolve.engines.duel.endings cimport Endings
from rdsolve.engines.duel.transpositions cimport Transpositions
from rdsolve.engines.duel.written cimport Written

cdef i64 DRAGON, JUMP, MOVE1, MOVE2, PLANK1, PLANK2, REMOVE, STONE1, STONE2
cdef i64 PASS, IDLE, ILLEGAL, NOTHING, OPEN, STUCK
cdef i64 POLL_EVERY, FIRST_ALLOWANCE, GROWTH, NO_DEADLINE, SOLO_NODE, ZONE_ALLOWANCE
cdef i64 OWN_ALLOWANCE, OWN_GROWTH

cdef class Kernel(Written):
    cdef object budget
    cdef bint plain, listing, replaying, racing
    cdef Bounds bounds
    cdef Endings endings
    cdef Transpositions cache
    cdef i64[::1] killers, order, own_killers, own_order, most_stones
    cdef i64 limit, nodes, polled, deadline, lazy_until, mode

    cdef void use_bounds(self, Bounds bounds) except *
    cdef void poll(self) except *
    cdef bint hopeful(self, i64 time)
    cdef bint has_open(self, i64 time) noexcept
    @cython.locals(lazy=bint)
    cdef i64 slot(self, i64 time)
    cdef i64 judge(self, i64 time)
    cdef i64 ending(self, i64 time)
    cdef void replay(self, i64 time, line) except *
    cdef i64 begin(self, i64 time, i64 rank)
    @cython.locals(verdict=i64)
    cdef i64 commit(self, i64 time, i64 rank, i64 stop)
    @cython.locals(verdict=i64, settled=bint, allowance=i64, card=i64)
    cdef i64 own_card(self, i64 time, i64 rank, i64 stop, i64 target, i64 cards)
    cdef i64 worth_trying(self, i64 time, i64 target) noexcept
    cdef bint wins_lazily(self, i64 time, i64 rank)
    @cython.locals(player=i64, cell=i64)
    cdef i64 reveal(self, i64 time, i64 rank, i64 chooser)
    @cython.locals(wanted=i64, settled=bint)
    cdef i64 best_card(self, i64 time, i64 rank, i64 chooser, i64 cards)
    cdef i64 act(self, i64 time, i64 rank)
    @cython.locals(last=bint, own_dragon=bint)
    cdef i64 resolve(self, i64 time, i64 rank)
    cdef i64 next_slot(self, i64 time)
    cdef i64 choose(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 try_choices(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 follow(self, i64 time, i64 rank, i64 player, i64 card)
