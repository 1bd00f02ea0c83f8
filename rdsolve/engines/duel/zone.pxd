cimport cython

from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.common.memo cimport i64

cdef i64 WORD, JUMP, MOVE1, NOTHING

@cython.final
cdef class Zone:
    cdef Pieces pieces
    cdef i64 words, top, blank
    cdef i64[::1] word, bit, frames, under

    cdef i64 push(self) noexcept
    cdef void pop(self, i64 frame) noexcept
    cdef void clear(self, i64 frame) noexcept
    cdef void copy(self, i64 frame, i64 source) noexcept
    cdef void merge(self, i64 frame, i64 source) noexcept
    cdef bint has(self, i64 frame, i64 fact) noexcept
    cdef bint has_span(self, i64 frame, i64 span) noexcept
    cdef bint has_reserve(self, i64 frame, i64 player) noexcept
    cdef void add(self, i64 frame, i64 fact) noexcept
    cdef void add_span(self, i64 frame, i64 span) noexcept
    cdef void add_reserve(self, i64 frame, i64 player) noexcept
    cdef void add_spans(self, i64 frame) noexcept
    cdef void add_everything(self, i64 frame) noexcept
    cdef void add_touching(self, i64 frame, i64 support) noexcept
    cdef void add_place(self, i64 frame, i64 place) noexcept
    cdef void settle_put(self, i64 frame, i64 island) noexcept
    cdef void settle_lay(self, i64 frame, i64 span) noexcept
    cdef void settle_take_stone(self, i64 frame, i64 island) noexcept
    cdef void settle_take_plank(self, i64 frame, i64 player, i64 plank) noexcept
    cdef void settle_walks(self, i64 frame, i64 player, i64 card) noexcept
