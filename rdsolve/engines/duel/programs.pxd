cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.written cimport Written

cdef i64 BASIC, DRAGON, JUMP, MOVE1, MOVE2, PLANK1, PLANK2, REMOVE, STONE1, STONE2
cdef i64 BEGUN, IDLE, NO_DEADLINE, OPEN, PICKED, STUCK, POLL_EVERY, FIRST_ALLOWANCE, GROWTH
cdef i64 OWN_ALLOWANCE, OWN_GROWTH

cdef class Programs(Written):
    cdef object budget
    cdef bint plain, listing, racing, hasty, has_credit
    cdef i64[::1] killers, order
    cdef i64 limit, nodes, polled, deadline, lazy_until

    cdef bint hopeful(self, i64 time)
    cdef i64 look_up(self, i64 time, i64 rank, i64 stage, i64 stop)
    cdef bint has_lost(self, i64 time, i64 rank, i64 stage)
    cdef void poll(self) except *
    cdef void poll_if_due(self) except *
    cdef bint has_open(self, i64 time) noexcept
    cdef bint is_lazy(self, i64 time) noexcept
    cdef i64 begin(self, i64 time, i64 rank)
    cdef i64 commit(self, i64 time, i64 rank, i64 stop)
    @cython.locals(verdict=i64)
    cdef i64 pick(self, i64 time, i64 rank, i64 target, i64 stop)
    @cython.locals(again=bint)
    cdef i64 put(self, i64 time, i64 rank, i64 player, i64 left)
    @cython.locals(begun=bint)
    cdef i64 put_on_credit(self, i64 time, i64 rank, i64 left)
    @cython.locals(lost=bint)
    cdef bint has_lost_with_two(self, i64 time, i64 rank)
    cdef i64 fall(self, i64 time, i64 rank, i64 player)
    cdef i64 worth_trying(self, i64 time, i64 target) noexcept
    @cython.locals(cards=i64, later=i64)
    cdef bint passes(self, i64 time, i64 target) noexcept
    @cython.locals(useful=i64, player=i64, card=i64)
    cdef i64 for_a_pass(self, i64 target, i64 cards) noexcept
    @cython.locals(verdict=i64)
    cdef bint wins_lazily(self, i64 time, i64 rank)
    @cython.locals(player=i64, cell=i64)
    cdef i64 reveal(self, i64 time, i64 rank, i64 chooser)
    @cython.locals(own=i64, row=i64, wanted=i64, allowance=i64, share=i64, card=i64, first=bint, settled=bint, shares=bint)
    cdef i64 some_card(self, i64 time, i64 rank, i64 player, i64 target, i64 cards, i64 onward)
    @cython.locals(at_home=bint, early=bint)
    cdef i64 row_of_order(self, i64 player, i64 target) noexcept
    @cython.locals(passes=bint)
    cdef i64 with_card(self, i64 time, i64 rank, i64 player, i64 target, i64 card, i64 onward)
