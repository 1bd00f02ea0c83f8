cimport cython

from rdsolve.engines.duel.card_bound cimport CardBound
from rdsolve.engines.duel.transpositions cimport Transpositions
from rdsolve.engines.duel.static_win cimport StaticWin
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.path_bound cimport PathBound
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.written cimport Written
from rdsolve.engines.duel.zone cimport Zone
from rdsolve.engines.common.memo cimport i64

cdef i64 DRAGON, IDLE, MOVE1, NOTHING, OPEN, PLANK1, REMOVE, STONE1, STUCK, ILLEGAL, POLL_EVERY
cdef i64 FIRST_ALLOWANCE, GROWTH, NO_DEADLINE

cdef class Kernel(Written):
    cdef object budget
    cdef bint plain
    cdef CardBound card_bound
    cdef PathBound path_bound
    cdef StaticWin static_win
    cdef Transpositions cache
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
