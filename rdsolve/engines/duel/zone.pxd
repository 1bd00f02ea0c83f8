cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.pieces cimport Pieces

cdef i64 JUMP, MOVE1, NOTHING, ROOM

@cython.final
cdef class Zone:
    cdef readonly Pieces pieces
    cdef i64 most_stones, removals, credits, bare_marks, pawns, bottom
    cdef bint counts_room, orders_sizes
    cdef readonly i64 words, top, whole, blank
    cdef readonly i64[::1] word, unit, field, frames, under, first_colours

    cdef i64 push(self) noexcept
    cdef i64 keep(self) noexcept
    cdef void pop(self, i64 frame) noexcept
    cdef void clear(self, i64 frame) noexcept
    cdef void copy(self, i64 frame, i64 source) noexcept
    cdef void merge(self, i64 frame, i64 source) noexcept
    cdef bint has(self, i64 frame, i64 fact) noexcept
    cdef bint has_span(self, i64 frame, i64 span) noexcept
    cdef bint has_pawn(self, i64 frame, i64 span) noexcept
    cdef bint has_size(self, i64 frame, i64 player, i64 size) noexcept
    cdef bint has_plank(self, i64 frame, i64 plank) noexcept
    cdef bint is_bare(self, i64 frame, i64 island) noexcept
    cdef bint minds(self, i64 frame, i64 player, i64 plank) noexcept
    cdef bint follows(self, i64 frame, i64 plank) noexcept
    cdef bint watches(self, i64 frame, i64 plank) noexcept
    cdef bint keeps_off(self, i64 frame, i64 plank, i64 span) noexcept
    cdef i64 next_span(self, i64 frame, i64 span) noexcept
    @cython.locals(count=i64)
    cdef bint leaves_island(self, i64 frame) noexcept
    cdef void add(self, i64 frame, i64 fact) noexcept
    cdef void add_island(self, i64 frame, i64 island) noexcept
    cdef void drop(self, i64 frame, i64 fact) noexcept
    cdef void add_span(self, i64 frame, i64 span) noexcept
    cdef void add_pawn(self, i64 frame, i64 span) noexcept
    cdef void add_size(self, i64 frame, i64 player, i64 size) noexcept
    cdef void add_plank(self, i64 frame, i64 plank) noexcept
    cdef void add_plank_and_pawn(self, i64 frame, i64 plank) noexcept
    cdef void add_apart(self, i64 frame, i64 plank, i64 place) noexcept
    cdef void add_watched(self, i64 frame, i64 player) noexcept
    cdef void add_lacking(self, i64 frame, i64 player, i64 least) noexcept
    cdef void mark_sizes(self, i64 frame) noexcept
    cdef bint holds_for_shorter(self, i64 frame) noexcept
    @cython.locals(size=i64)
    cdef i64 shortest_lacking(self, i64 frame, i64 player) noexcept
    cdef void add_everything(self, i64 frame) noexcept
    cdef void add_touching(self, i64 frame, i64 support) noexcept
    @cython.locals(bits=i64, room=i64)
    cdef i64 room(self, i64 frame, i64 support) noexcept
    cdef void add_room(self, i64 frame, i64 support, i64 room) noexcept
    cdef bint is_tight(self, i64 frame, i64 support) noexcept
    cdef bint sees_plank(self, i64 frame, i64 span) noexcept
    cdef void before_plank(self, i64 frame, i64 span, i64 change) noexcept
    cdef void before_pass(self, i64 frame, i64 size) noexcept
    cdef void add_place(self, i64 frame, i64 place) noexcept
    cdef void settle_put(self, i64 frame, i64 island) noexcept
    cdef void settle_lay(self, i64 frame, i64 span) noexcept
    cdef void settle_laid(self, i64 frame, i64 span) noexcept
    cdef void settle_obstacle(self, i64 frame, i64 span) noexcept
    cdef void settle_fit(self, i64 frame, i64 player, i64 size) noexcept
    cdef void settle_take_stone(self, i64 frame, i64 island) noexcept
    cdef void settle_take_any_stone(self, i64 frame, i64 island) noexcept
    cdef void settle_take_plank(self, i64 frame, i64 player, i64 plank) noexcept
    @cython.locals(colours=i64, fits=bint)
    cdef void settle_hold(self, i64 frame, i64 player, i64 plank) noexcept
    cdef void settle_takes(self, i64 frame, i64 player) noexcept
    cdef void settle_take_anywhere(self, i64 frame, i64 player, i64 plank) noexcept
    cdef void settle_walks(self, i64 frame, i64 player, i64 card) noexcept
    cdef void settle_steps(self, i64 frame, i64 place, bint jumps) noexcept
    cdef void settle_step(self, i64 frame, i64 span, bint jumps) noexcept
