cimport cython
from rdsolve.search.memo cimport i64
from rdsolve.search.solo.footwork cimport Footwork
from rdsolve.search.solo.outline cimport Outline
from rdsolve.search.solo.scene cimport Scene
from rdsolve.search.solo.schedule cimport Schedule
from rdsolve.search.solo.state cimport State
from rdsolve.search.solo.verdicts cimport Verdicts

cdef i64 CANCEL, CREDIT, DRAGON, FALL, FLOAT, IDLE, IN, JUMP, KIND_SHIFT, LAY, LOOSE, MOVE1, MOVE2
cdef i64 NO_CARD, ON, PLANK1, PLANK2, REMOVE, SOME_PLANK, START, STONE1, STONE2, STONE_CARDS, TAKE
cdef i64 TETHERED, X_SHIFT, Y_SHIFT

cdef class Rehearsal(Footwork):
    cdef Schedule schedule
    cdef object limits
    cdef readonly Verdicts verdicts
    cdef i64[::1] phase, allowed, cancelled, ordered, live, order, wanting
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
