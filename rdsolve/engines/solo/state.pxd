cimport cython
from rdsolve.engines.common.memo cimport Memo, i64

cdef i64 CANCEL, CREDIT, DRAGON, FALL, FLOAT, FLOATING, GONE, HOP, IN_RESERVE, KIND_SHIFT, LAY
cdef i64 LOSE, MOVE2, NO_CARD, PLANK2, PROMISE, STEP, STONE, STONE2, TAKE, UNCREDIT, UNSTONE
cdef i64 FORFEIT, IDLE, X_SHIFT, Y_SHIFT, RECORD, ALL_DRAGONS

@cython.final
cdef class SoloState:
    cdef readonly bint plenty
    cdef readonly i64 villages, supports, spans, planks, movable, sizes, home, goal, supply, colour_limit
    cdef readonly bint parallel, across_village, win_mid_move, u_turn, forfeited
    cdef readonly i64[::1] end_a, end_b, need, touching, crossing, covers, size, colour, bit
    cdef readonly i64[::1] written, dragon_limit, ends_turn, shut
    cdef readonly i64[::1] where, promised, reserve, firm, room, load, under, laid, crossed
    cdef readonly i64[::1] stone_bits, history
    cdef readonly i64 key_width, ply, time, pending, origin
    cdef readonly i64 used, dragons, pawn, stones, credits, floating, promises, in_reserve, layout, layouts

    @cython.locals(sizes=i64)
    cdef void round_needs(self, i64[::1] need) noexcept
    cpdef bint won(self) noexcept
    cpdef i64 place(self) noexcept
    cdef bint can_put_stone(self, i64 island) noexcept
    cdef bint can_lay(self, i64 span) noexcept
    cdef bint is_clear(self, i64 span) noexcept
    cdef bint can_hold(self, i64 plank) noexcept
    cdef bint rests_on(self, i64 place, i64 support) noexcept
    @cython.locals(joins=i64)
    cdef bint adjacent(self, i64 one, i64 other) noexcept
    cdef bint can_step(self, i64 start, i64 place) noexcept
    cpdef void play(self, i64 move) noexcept
    cdef void advance(self, i64 card, bint may_go_on) noexcept
    cdef void forgo(self, i64 cards) noexcept
    cdef void copy_all_but_stones(self, SoloState other) noexcept
    cdef void copy_stones(self, i64[::1] firm, i64 credits) noexcept
    cpdef void start_from(self, i64[::1] where, i64[::1] firm, i64 pawn) noexcept
    cdef void remember(self) noexcept
    cpdef void undo(self) noexcept
    cdef void spend_credit(self, i64 support, i64 cell) noexcept
    cdef void flip_stone(self, i64 island, i64 cell) noexcept
    cdef void shift(self, i64 plank, i64 where, i64 promised) noexcept
    cpdef void set_stone(self, i64 island, i64 present) noexcept
    cdef void put(self, i64 plank, i64 where, i64 promised) noexcept
    cdef void count(self, i64 plank, i64 sign) noexcept
    cdef void write_key(self, Memo memo, i64 time) noexcept
    @cython.locals(plank=i64)
    cdef void write_pieces(self, Memo memo, i64 cards) noexcept
