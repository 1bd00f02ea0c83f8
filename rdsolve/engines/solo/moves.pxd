cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.ordering cimport Ordering
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.path_bound cimport PathBound

cdef i64 CANCEL, CREDIT, DRAGON, FALL, FLOAT, FLOATING, HOP, IDLE, JUMP, KIND_SHIFT, LAY, LOSE
cdef i64 NO_CARD, OPEN, PLANK2, PROMISE, REMOVE, SCORE_SHIFT, STEP, STONE, STONE2, TAKE, UNCREDIT
cdef i64 UNSTONE, X_SHIFT, Y_SHIFT, MOST_LOOSE, FORFEIT, MOVE2, STONE1, STONE_CARDS, FIRST

@cython.final
cdef class Moves:
    cdef SoloState state
    cdef PathBound bound
    cdef readonly Ordering ordering
    cdef object budget
    cdef i64[::1] allowed, wanted, cancelled, ordered, live
    cdef readonly i64[::1] stack
    cdef bint jump_on_same_stone, jump_from_village, move2_may_stay, optional_remove
    cdef bint remove_loses_turn, loses_any, loses_last
    cdef public bint roomy, every_card
    cdef public i64 top
    cdef i64 card, want

    cdef i64 cards(self) noexcept
    cdef bint may_reorder(self) noexcept
    cdef i64 cards_in_order(self) noexcept
    cdef bint stones_come_first(self) noexcept
    cdef i64 forgone(self, i64 move) noexcept
    @cython.locals(spare=i64, card=i64)
    cdef bint needs_stone_cards(self) noexcept
    cpdef void push(self, bint sketch)
    cdef void push_cards(self, i64 cards, bint sketch)
    cdef void push_card(self, bint sketch)
    @cython.locals(possible=i64)
    cdef void push_written(self)
    cdef void push_stones(self, bint sketch)
    cdef void push_planks(self, bint sketch)
    cdef bint can_take(self, i64 plank) noexcept
    @cython.locals(laid=i64, loose=i64, idles=i64)
    cdef void push_removals(self, bint sketch)
    cdef void push_steps(self)
    cdef bint leads_on(self, i64 first) noexcept
    @cython.locals(starts=bint)
    cdef void push_jumps(self)
    cdef bint may_hop(self, i64 over, i64 land) noexcept
    cdef void add(self, i64 kind, i64 x, i64 y)
    cdef i64 pick(self, i64 index, i64 end) noexcept
