cimport cython
from rdsolve.search.memo cimport i64
from rdsolve.search.outline cimport Outline
from rdsolve.search.scene cimport Scene
from rdsolve.search.schedule cimport Schedule
from rdsolve.search.state cimport State
from rdsolve.search.verdicts cimport Verdicts

cdef i64 ASIDE, BACK_JUMP, BACK_STEP, CANCEL, CREDIT, DRAGON, FALL, FLOAT, IDLE, IN, JUMP
cdef i64 KIND_SHIFT, LAY, LOOSE, MOVE2, NO_CARD, ON, PLANK2, REMOVE, SOME_PLANK, START, STEP
cdef i64 STONE2, TAKE, TETHERED, X_SHIFT, Y_SHIFT, MOVE1, PLANK1, STONE1, STONE_CARDS

@cython.final
cdef class Rehearsal:
    cdef State state
    cdef Scene scene
    cdef Schedule schedule
    cdef object limits
    cdef Outline now
    cdef readonly Verdicts verdicts
    cdef i64[::1] phase, allowed, cancelled, ordered, live, order, wanting
    cdef bint jump_on_same_stone
    cdef i64 deadline, hint, nodes, most_verdicts

    cdef bint succeeds(self, i64 deadline, bint falls, bint scarce)
    cdef bint can_walk(self)
    @cython.locals(found=i64)
    cdef bint wins(self)
    @cython.locals(crossers=i64, jumps=i64, crowding=i64, ahead=i64)
    cdef i64 earliest(self)
    cdef bint try_cards(self)
    cdef bint try_any_order(self)
    @cython.locals(wanted=i64)
    cdef bint try_best_order(self)
    cdef bint try_card(self, i64 card)
    @cython.locals(first=i64)
    cdef bint then(self, i64 card, i64 kind, i64 x, i64 y)
    cdef bint is_easy(self) noexcept
    cdef bint try_planks(self, i64 card)
    @cython.locals(underfoot=i64, k=i64, last=i64)
    cdef bint try_removals(self)
    cdef bint then_hold(self, i64 size, i64 colour, i64 span)
    cdef bint try_falling(self, i64 card)
    cdef bint has_side(self) noexcept
    cdef bint has_fixed_side(self) noexcept
    cdef bint then_stand(self, i64 card, i64 mode)
    cdef bint then_advance(self, i64 card)
    @cython.locals(ahead=i64, behind=i64, gate=i64)
    cdef bint try_steps(self, i64 card)
    @cython.locals(gate=i64, touches=i64, onward=i64, inward=i64)
    cdef bint try_jumps(self)
    cdef bint has_other_plank(self) noexcept
    @cython.locals(gate=i64)
    cdef bint try_landings(self)
