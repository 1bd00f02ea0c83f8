cimport cython

from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.duel.script cimport Script

cdef i64 DRAGON, JUMP, MOVE1, MOVE2, PLANK1, PLANK2, REMOVE, STONE1, STONE2, OPEN, STUCK
cdef i64 CLEARS, DEFENCES, FALLS, FETCHES, HELD, MOST, NO_JUMPS, NO_WAY, PLANKS, ROAM, STONES
cdef i64 SHUNNED, NO_GIFTS, BASIC, ANY_CARD, NEW_TURN, GIFTS, FIRST_KEPT, MOST_KEPT, MOST_LINKS
cdef i64 SHORT_JUMPS, PATIENCE, PLENTY, NOTHING, ANSWER_BITS, FULL

@cython.final
cdef class CardBound:
    cdef readonly Script script
    cdef Memo links
    cdef object budget
    cdef i64 patience
    cdef readonly i64 stones, mask, misses, runner, resisting, limit, link, spare, dragons, defences
    cdef readonly i64[::1] laid, later_laid, later_stones, known, later, later_reach, reach, gifts, victims, fillers

    cdef void plan(self, i64 limit, i64 now) except *
    @cython.locals(ahead=i64)
    cdef i64 chain(self, i64 code, i64 rest)
    @cython.locals(live=i64, dead=i64)
    cdef void look_from(self, i64 now, i64 start, i64 defence) except *
    cdef i64 cards_at(self, i64 now, i64 time) noexcept
    @cython.locals(free=i64, wanted=i64, card=i64, barred=bint, strikes=bint)
    cdef void count_gifts(self, i64 player, i64 now, i64 start, i64 stop, i64 defence) noexcept
    cdef void give(self, i64 player, i64 time, i64 card) noexcept
    @cython.locals(rank=i64)
    cdef void offer(self, i64 player, i64 time, i64 shift, i64 count) noexcept
    @cython.locals(chooses=bint)
    cdef bint can_stay(self, i64 player, i64 time, i64 card) noexcept
    cdef i64 steps(self, i64 needs) noexcept
    cdef i64 key_of(self, i64 link, i64 spare, i64 needs) noexcept
    cdef i64 simplest(self, i64 link, i64 needs) noexcept
    @cython.locals(key=i64, code=i64)
    cdef i64 recall(self, i64 link, i64 spare, i64 needs) noexcept
    @cython.locals(key=i64, code=i64)
    cdef void remember(self, i64 link, i64 spare, i64 needs, i64 steps) noexcept
    @cython.locals(code=i64)
    cdef i64 place_of(self, i64 key) noexcept
    cdef i64 lessen(self, i64 needs, i64 stones, i64 planks, i64 removals) noexcept
    @cython.locals(best=i64, stones=i64, planks=i64, given=i64)
    cdef i64 most(self, i64 link, i64 spare, i64 needs) noexcept
    @cython.locals(unused=i64, cards=i64)
    cdef i64 best_card(self, i64 code, i64 rest, i64 spare, i64 needs) noexcept
    @cython.locals(best=i64, steps=i64, most=i64)
    cdef i64 after_jump(self, i64 rest, i64 spare, i64 needs) noexcept
    @cython.locals(steps=i64)
    cdef i64 after(self, i64 card, i64 rest, i64 spare, i64 needs) noexcept
