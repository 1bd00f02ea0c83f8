cimport cython

from rdsolve.search.duel.budget cimport Budget
from rdsolve.search.duel.cache cimport Cache
from rdsolve.search.duel.finish cimport Finish
from rdsolve.search.duel.pieces cimport Pieces
from rdsolve.search.duel.reach cimport Reach
from rdsolve.search.duel.script cimport Script
from rdsolve.search.duel.written cimport Written
from rdsolve.search.duel.zone cimport Zone
from rdsolve.search.memo cimport i64

cdef i64 DRAGON, IDLE, MOVE1, NOTHING, OPEN, PLANK1, REMOVE, STONE1, STUCK, ILLEGAL, POLL_EVERY
cdef i64 FIRST_ALLOWANCE, GROWTH, NO_DEADLINE

cdef class Kernel(Written):
    cdef object limits
    cdef bint plain
    cdef Budget budget
    cdef Reach reach
    cdef Finish finish
    cdef Cache cache
    cdef i64[::1] killers, order
    cdef i64 limit, nodes, polled, deadline, resist

    cdef void poll(self) except *
    cdef bint hopeful(self, i64 time) noexcept
    cdef i64 slot(self, i64 time)
    cdef i64 begin(self, i64 time)
    cdef i64 commit(self, i64 time, i64 rank, i64 stop)
    cdef i64 reveal(self, i64 time, i64 rank, i64 chooser)
    @cython.locals(settled=bint)
    cdef i64 best_card(self, i64 time, i64 rank, i64 chooser, i64 cards)
    cdef i64 act(self, i64 time, i64 rank)
    cdef i64 choose(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 follow(self, i64 time, i64 rank, i64 player, i64 card)
