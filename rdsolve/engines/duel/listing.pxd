cimport cython

from rdsolve.engines.duel.bounds cimport Bounds
from rdsolve.engines.duel.kernel cimport Kernel
from rdsolve.engines.common.memo cimport i64

cdef i64 JUMP, MOVE1, MOVE2, NOTHING, OPEN, PLANK1, REMOVE, STONE1

cdef class Lister(Kernel):
    cdef Bounds in_time, sooner
    cdef set found
    cdef dict known, recent
    cdef i64 via, claimed

    cdef i64 slot(self, i64 time)
    @cython.locals(zone=tuple, facts=tuple, mask=i64, fact=i64, word=i64)
    cdef recall(self, list recent)
    cdef set set_aside(self)
    cdef i64 reveal(self, i64 time, i64 rank, i64 chooser)
    @cython.locals(lacks_card=bint)
    cdef i64 act(self, i64 time, i64 rank)
    cdef bint is_settled(self, i64 time, i64 rank) noexcept
    cdef i64 forced(self, i64 time, i64 rank, i64 limit, i64 total)
    cdef i64 try_choices(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 take_or_pass(self, i64 time, i64 rank, i64 player)
    @cython.locals(falls=bint)
    cdef void every_walk(self, i64 time, i64 rank, i64 player, i64 card) except *
    @cython.locals(walks=bint)
    cdef i64 enter(self, i64 time, i64 rank, i64 player, i64 place)
    cdef i64 name(self, i64 place) noexcept
    @cython.locals(optional=bint, longer=i64)
    cdef void every_part(self, i64 time, i64 rank, i64 player, i64 card, i64 left) except *
    @cython.locals(anywhere=bint, some_inside=bint, some_outside=bint, minded=bint,
        doubtful=bint)
    cdef void every_target(self, i64 time, i64 rank, i64 player, i64 card, i64 left, i64 plank, bint
        may_pass, i64 total) except *
    cdef void settle(self, i64 frame, i64 player, i64 card, i64 target) except *
