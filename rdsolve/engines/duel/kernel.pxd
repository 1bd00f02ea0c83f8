cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.bounds cimport Bounds
from rdsolve.engines.duel.endings cimport Endings
from rdsolve.engines.duel.transpositions cimport Transpositions
from rdsolve.engines.duel.written cimport Written

cdef i64 DRAGON, JUMP, MOVE1, MOVE2, PLANK1, PLANK2, REMOVE, STONE1, STONE2
cdef i64 PASS, IDLE, ILLEGAL, NOTHING, OPEN, STUCK
cdef i64 POLL_EVERY, FIRST_ALLOWANCE, GROWTH, NO_DEADLINE, SOLO_NODE, ZONE_ALLOWANCE
cdef i64 LAZY_ALLOWANCE, LAZY_SHARE
cdef i64 OWN_ALLOWANCE, OWN_GROWTH, WIDTH, SHORTLIST_NODES, SLOT, PICKED, DUE, BEGUN

cdef class Kernel(Written):
    cdef object budget
    cdef bint plain, listing, replaying, racing, by_stages
    cdef Bounds bounds
    cdef Endings endings
    cdef Transpositions cache
    cdef i64[::1] killers, order, most_stones, lazy_allowance
    cdef i64 limit, nodes, polled, deadline, lazy_until, mode, hinting

    cdef void use_bounds(self, Bounds bounds) except *
    cdef void poll(self) except *
    @cython.locals(hopeful=bint)
    cdef bint hopeful(self, i64 time)
    cdef bint has_open(self, i64 time) noexcept
    cdef i64 slot(self, i64 time)
    @cython.locals(lazy=bint, hopeful=bint, mode=i64, verdict=i64)
    cdef i64 look_up(self, i64 time, i64 rank, i64 stage, i64 stop)
    cdef bint is_staged(self, i64 time, i64 rank) noexcept
    @cython.locals(hopeful=bint)
    cdef bint hopeful_at(self, i64 time, i64 rank, bint begun)
    cdef void set_stage(self, i64 rank, bint begun) noexcept
    @cython.locals(hopeless=bint)
    cdef i64 go_on(self, i64 time, i64 rank, i64 stage, i64 stop)
    cdef i64 judge(self, i64 time)
    cdef i64 ending(self, i64 time)
    cdef void replay(self, i64 time, line) except *
    cdef i64 begin(self, i64 time, i64 rank)
    @cython.locals(verdict=i64)
    cdef i64 commit(self, i64 time, i64 rank, i64 stop)
    cdef i64 worth_trying(self, i64 time, i64 target) noexcept
    @cython.locals(assumed=bint)
    cdef bint wins_lazily(self, i64 time, i64 rank)
    @cython.locals(player=i64, cell=i64)
    cdef i64 reveal(self, i64 time, i64 rank, i64 chooser)
    @cython.locals(own=i64, wanted=i64, allowance=i64, card=i64, first=bint, settled=bint, shares=bint)
    cdef i64 some_card(self, i64 time, i64 rank, i64 player, i64 target, i64 cards, i64 onward)
    cdef i64 with_card(self, i64 time, i64 rank, i64 player, i64 target, i64 card, i64 onward)
    cdef i64 act(self, i64 time, i64 rank)
    @cython.locals(last=bint, resolved=i64, own_dragon=bint)
    cdef i64 resolve(self, i64 time, i64 rank)
    cdef i64 card_due(self, i64 time, i64 rank, i64 resolved)
    cdef i64 next_slot(self, i64 time)
    cdef i64 choose(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 try_choices(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 after_part(self, i64 time, i64 rank, i64 left)
    cdef i64 last_part(self, i64 time, i64 rank)
    cdef i64 best_places(self, i64 time, i64 rank, i64 left, i64 size)
    cdef i64 follow(self, i64 time, i64 rank, i64 player, i64 card)
