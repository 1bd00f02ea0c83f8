cimport cython

from rdsolve.engines.common.memo cimport i64

cdef i64 NOTHING, ROOM, MOVE1, MOVE2, JUMP

@cython.final
cdef class Pieces:
    cdef readonly object tables, names, plank_index
    cdef readonly i64 villages, supports, spans, players, planks, out, sizes
    cdef readonly i64 reserve_facts, plank_facts, room_facts, pawn_facts, marks, words, watched_count
    cdef readonly i64[::1] facts, word, unit, field, watch, watched
    cdef readonly bint mixed, holds_one, u_turn, may_stay, village_jump, optional_remove, forfeits
    cdef readonly bint lose_any, last_resort, move2_returns
    cdef readonly i64 supply, colour_limit, width, stones
    cdef readonly bint parallel, across, win_mid_move, same_stone
    cdef readonly i64[::1] end_a, end_b, need, touching, crossing, covers, size, colour, home, goal, limit
    cdef readonly i64[::1] where, held, pawn, stone, carried, resting, covered, laid, crossed, bare, near

    @cython.locals(number=i64)
    cpdef load(self, position)
    @cython.locals(bit=i64[::1], word=i64, shift=i64, most=i64, bits=i64)
    cdef void lay_out_facts(self) except *
    cdef void change(self, i64 fact, i64 by) noexcept
    @cython.locals(colours=i64)
    cpdef i64 colours(self, i64 player) noexcept
    cdef i64 longest(self, i64 player) noexcept
    @cython.locals(count=i64)
    cdef i64 count_held(self, i64 player) noexcept
    cdef bint can_lose(self, i64 player, i64 size) noexcept
    cdef bint can_take_any(self, i64 player) noexcept
    cdef void clear(self) noexcept
    cdef void set_stone(self, i64 island, i64 present) noexcept
    cdef void move(self, i64 player, i64 place) noexcept
    cdef void occupy(self, i64 place, i64 change) noexcept
    cdef void shift(self, i64 plank, i64 target) noexcept
    @cython.locals(room=i64)
    cdef void rest(self, i64 plank, i64 span, i64 change) noexcept
    cdef i64 size_fact(self, i64 player, i64 size) noexcept
    cdef i64 end_fact(self, i64 plank, i64 support) noexcept
    cdef i64 held_fact(self, i64 plank, i64 player) noexcept
    cdef bint rests_on(self, i64 plank, i64 support) noexcept
    cdef i64 holds(self, i64 player, i64 size) noexcept
    cdef i64 shortest_for(self, i64 player, i64 span) noexcept
    cdef bint can_put(self, i64 island) noexcept
    cdef i64 room_on(self, i64 support) noexcept
    cdef bint is_obstructed(self, i64 span) noexcept
    cdef bint can_lay(self, i64 size, i64 span) noexcept
    cdef bint can_lay_with(self, i64 size, i64 span, i64 credits) noexcept
    cdef i64 next_fit(self, i64 size, i64 span) noexcept
    cdef bint fits_somewhere(self, i64 size) noexcept
    cdef bint can_take_stone(self, i64 island) noexcept
    cdef bint can_take_plank(self, i64 player, i64 plank) noexcept
    cdef bint are_allowed(self, i64 colours, i64 more) noexcept
    cdef bint can_hold(self, i64 player, i64 plank) noexcept
    cdef bint taken(self, i64 place, i64 player) noexcept
    cdef i64 end(self, i64 place, i64 side) noexcept
    cdef i64 adjacent(self, i64 place, i64 top) noexcept
    @cython.locals(under_start=bint)
    cdef bint meet(self, i64 start, i64 over, i64 land) noexcept
    cdef i64 walks(self, i64 player, i64 card, i64 only, i64[::1] found, i64 start) noexcept
