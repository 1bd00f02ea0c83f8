from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.zone cimport Zone
from rdsolve.engines.common.memo cimport i64

cdef i64 NOTHING

cdef class Choices:
    cdef Pieces pieces
    cdef Zone zone
    cdef i64 hero, top
    cdef i64[::1] walks

    cdef i64 act(self, i64 time, i64 rank)
    cdef i64 put(self, i64 time, i64 rank, i64 player, i64 left)
    cdef i64 conclude(self, i64 verdict, i64 inside, i64 total, bint cornered) noexcept
    cdef i64 lay(self, i64 time, i64 rank, i64 player, i64 left)
    cdef i64 laid(self, i64 player, i64 span, i64 frame) noexcept
    cdef i64 take(self, i64 time, i64 rank, i64 player)
    cdef void take_absent(self, i64 time, i64 rank, i64 player, i64 total) except *
    cdef i64 walk(self, i64 time, i64 rank, i64 player, i64 card)
    cdef i64 enter(self, i64 time, i64 rank, i64 player, i64 place)
