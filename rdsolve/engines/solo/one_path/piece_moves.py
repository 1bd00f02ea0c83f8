"""The plank cards and `remove` in a one-path search.

Each move is tried with the planks whose sizes are known, and with the hero's `OwnPlanks`.
"""

from rdsolve.engines.common.cards import REMOVE
from rdsolve.engines.solo.codes import (
    AHEAD,
    COUNTED,
    DUMP,
    DUMPED,
    EMPTIED,
    FLOAT,
    FOREIGN,
    IDLE,
    LAY,
    NO_CARD,
    ON,
    ON_LEG,
    OWN,
    PASSED,
    RESERVED,
    SETTLED,
    SIDE,
    SIZED,
    SOME_PLANK,
    TAKE,
    UNSTONE,
)
from rdsolve.engines.solo.one_path.eager_dumps import EagerDumps


class PieceMoves(EagerDumps):
    """A `take` method puts a plank in the reserve, or says that it can't and changes nothing."""

    def try_planks(self, card: int) -> bool:
        now = self.now
        facts = self.facts
        first = self.first_spur
        self.first_spur = 0
        if not now.longest_reserve():
            return self.then(card, IDLE, 0, 0)
        if first:
            return self.try_dumps_in_place(card, first - 1)
        for k in range(now.at, 0, -1):
            if now.leg(k) or not facts.need[k] or facts.crossers[k] & now.blockers:
                continue
            stones = now.bits_in(now.missing >> k - 1 & 3)
            fits = stones <= now.credits and now.room(k) > 0 and now.room(k - 1) > 0
            fits = fits and not (now.located and self.is_crossed(facts.span[k]))
            if fits and self.try_laying(card, k):
                return True
        if now.eager:
            return self.try_dumps_in_place(card, 0)
        if now.detail != COUNTED:
            return self.try_dumps(card)
        ages = now.located and (now.fresh or now.old_credits < now.credits)
        last = not (ages or self.ordered[now.time]) and now.pending == NO_CARD
        return not last and self.then_dump(card, 0)

    def try_laying(self, card: int, k: int) -> bool:
        now = self.now
        need = 1 if now.detail == COUNTED else self.facts.need[k]
        planks = self.choices(RESERVED, need, False)
        while planks:
            now.lay_own(k, planks % 8 - 1, need)
            if self.then_lay(card, k, 0):
                return True
            planks >>= 3
        for size in range(need, self.state.sizes + 1):
            if now.reserve >> size & 1:
                now.release(size)
                now.lay(k, size)
                if self.then_lay(card, k, size):
                    return True
                if now.detail != SIZED:
                    break
        return False

    def then_lay(self, card: int, k: int, size: int) -> bool:
        now = self.now
        now.put_stones(now.missing & 3 * self.state.bit[k - 1])
        return self.then(card, LAY, size, self.facts.span[k] + 1)

    def try_dumps(self, card: int) -> bool:
        now = self.now
        planks = self.choices(RESERVED, 1, False)
        while planks:
            now.own = now.own_planks.moved(now.own, planks % 8 - 1, DUMPED, -1)
            if self.then_dump(card, 0):
                return True
            planks >>= 3
        for size in range(1, self.state.sizes + 1):
            if now.reserve >> size & 1:
                now.release(size)
                now.dump(size)
                if self.then_dump(card, size):
                    return True
                if now.detail != SIZED:
                    break
        return False

    def then_dump(self, card: int, size: int) -> bool:
        now = self.now
        now.old_credits = now.credits * (now.located - now.eager)
        now.fresh = 0
        return self.then(card, FLOAT, size, 0)

    def try_removals(self) -> bool:
        now = self.now
        if now.may_take_stones() and self.try_taking_stones():
            return True
        best = now.longest_lacking() or (self.state.sizes if now.detail == COUNTED else 0)
        if best and (self.try_taking_listed(best) or self.try_taking_from_pool(best)):
            return True
        last = not self.ordered[now.time] and not now.is_tethered()
        return not last and self.then(REMOVE, IDLE, 0, 0)

    def try_taking_stones(self) -> bool:
        """Spare stones that no dumped plank could reach are alike, and better than any other."""
        now = self.now
        stones = self.facts.takeable & ~now.absent()
        remote = self.facts.copies if now.located else self.facts.remote
        if now.sees_only_pattern():
            remote = now.pattern.remote & -self.state.bit[now.at + 1]
        for stone in range(self.facts.stones - 1, 0, -1):
            if stones >> stone & 1 and now.is_bare(stone):
                now.take_stone(stone)
                if self.then(REMOVE, UNSTONE, 0, 0):
                    return True
                if remote >> stone & 1:
                    break
        return False

    def try_taking_listed(self, best: int) -> bool:
        """Take a plank whose place is known. With ANY_SIZE, it has the `best` size."""
        now = self.now
        facts = self.facts
        sized = now.detail == SIZED
        if not sized and now.is_easy():
            return False
        alone = now.mode == SIDE and now.sides(now.at) == 1 and not now.located
        blockers = now.blockers & ~(facts.resting[now.at] if alone else 0)
        for i in range(facts.blockers):
            if blockers >> i & 1 and self.try_taking_blocker(i, best):
                return True
        underfoot = now.at + 1 if now.mode == ON else now.at if now.mode == AHEAD else 0
        for k in range(now.last_leg(), 0, -1):
            # A leg with two planks doesn't become bare: see `try_replacing_leg`.
            doubled = now.located and k <= now.at and now.planks_on(facts.span[k]) > 1
            takes = k != underfoot and now.leg(k) and not doubled and self.take_leg(k, best)
            if takes and self.then(REMOVE, TAKE, 0, facts.span[k] + 1):
                return True
        for k in range(now.at + 1 if sized and self.state.parallel else 0, 0, -1):
            if now.leg(k) and self.try_replacing_leg(k):
                return True
        for i in range(now.count_spurs()):
            span = now.spur(i)
            if self.take_leg(now.spur_leg(i), best):
                now.delete_spur(i)
                if self.then(REMOVE, TAKE, 0, span + 1):
                    return True
        return now.settled > 0 and now.mode != DUMP and self.try_taking_settled(best)

    def try_taking_blocker(self, i: int, best: int) -> bool:
        now = self.now
        state = self.state
        plank = self.facts.blocker[i]
        size = state.size[plank] if now.detail == SIZED else best
        if not self.take(size, state.colour[plank] + 1):
            return False
        now.blockers -= state.bit[i]
        return self.then(REMOVE, TAKE, size, state.where[plank] + 1)

    def take_leg(self, k: int, best: int) -> bool:
        now = self.now
        state = self.state
        size = now.leg(k)
        colour = now.spur_colour(k - now.spur_leg(0)) if k >= now.spur_leg(0) else 0
        if size == FOREIGN:
            size = state.size[self.facts.foreign[k]]
            colour = state.colour[self.facts.foreign[k]] + 1
        if now.detail != SIZED:
            size = best
        if size == OWN:
            taken = self.take_own(now.own_planks.find(now.own, ON_LEG + k))
        else:
            taken = size != SOME_PLANK and self.take(size, colour)
        if taken:
            now.set_leg(k, 0)
        return taken

    def try_replacing_leg(self, k: int) -> bool:
        """Take a leg's plank, even from under the pawn, and leave a parallel one in its place.

        Further behind the pawn, or without sizes, it does as well to take the leg or a plank from
        the pool.
        """
        now = self.now
        if not self.take_leg(k, 0):
            return False
        now.laden = 0
        now.save()
        found = self.try_doubles(k)
        now.forget()
        now.restore()
        return found

    def try_doubles(self, k: int) -> bool:
        """The leg turns out to have another plank: a blocker there, or a dumped one that fits."""
        now = self.now
        facts = self.facts
        span = facts.span[k]
        for i in range(facts.blockers):
            if now.blockers >> i & 1 and self.state.where[facts.blocker[i]] == span:
                now.blockers -= self.state.bit[i]
                now.lay(k, self.state.size[facts.blocker[i]])
                if self.then(REMOVE, TAKE, 0, span + 1):
                    return True
        for i in range(now.count_spurs()):
            if now.spur(i) == span:
                now.set_leg(k, now.leg(now.spur_leg(i)))
                now.shift_own(ON_LEG + now.spur_leg(i), ON_LEG + k)
                now.delete_spur(i)
                if self.then(REMOVE, TAKE, 0, span + 1):
                    return True
        named = k <= now.at or (now.short and k <= facts.legs)
        need = facts.need[k] if named else facts.shortest[now.at]
        if k >= now.at and now.settled and self.try_settled_as_leg(k, need):
            return True
        planks = self.choices(DUMPED, need, False)
        while planks:
            now.lay_own(k, planks % 8 - 1, need)
            if self.then(REMOVE, TAKE, 0, span + 1):
                return True
            planks >>= 3
        for size in range(need, self.state.sizes + 1):
            if now.dumped >> size & 1 and now.in_pool(size):
                now.place_dump(size)
                now.lay(k, size)
                if self.then(REMOVE, TAKE, 0, span + 1):
                    return True
        return False

    def try_settled_as_leg(self, k: int, need: int) -> bool:
        now = self.now
        if self.choices(SETTLED, need, False):
            now.lay_own(k, now.own_planks.find(now.own, SETTLED), need)
        elif now.settled >= need:
            now.lay(k, now.settled)
        else:
            return False
        now.settled = 0
        if now.mode == DUMP:
            now.mode = AHEAD if k == now.at else ON
        return self.then(REMOVE, TAKE, 0, self.facts.span[k] + 1)

    def try_taking_settled(self, best: int) -> bool:
        """One of a size that never runs out may stand for a shorter one: see `try_dumped`."""
        now = self.now
        own = now.own_planks.find(now.own, SETTLED)
        if own >= 0:
            return self.take_own(own) and self.then_unsettle(0)
        longest = now.settled if now.detail == SIZED else best
        alike = now.detail == SIZED and now.abounds(longest)
        for size in range(longest, 0 if alike else longest - 1, -1):
            takes = (size == longest or now.abounds(size)) and self.take(size, 0)
            if takes and self.then_unsettle(size):
                return True
        return False

    def then_unsettle(self, size: int) -> bool:
        self.now.settled = self.now.laden = 0
        return self.then(REMOVE, TAKE, size, 0)

    def try_taking_from_pool(self, best: int) -> bool:
        """An ample pool has a copy of each of the hero's own planks, so those may stay."""
        now = self.now
        if self.try_taking_own(PASSED) or (now.pool != now.ample and self.try_taking_own(DUMPED)):
            return True
        for size in range(best, 0 if now.detail == SIZED else best - 1, -1):
            if now.in_pool(size) and self.take(size, 0):
                now.take_from_pool(size)
                now.laden = 0
                if self.then(REMOVE, TAKE, size, 0):
                    return True
        return False

    def try_taking_own(self, place: int) -> bool:
        planks = self.choices(place, 1, True)
        while planks:
            if self.take_own(planks % 8 - 1):
                self.now.laden = 0
                if self.then(REMOVE, TAKE, 0, 0):
                    return True
            planks >>= 3
        return False

    def take(self, size: int, colour: int) -> bool:
        """`colour` is 1 plus the plank's, or 0 if that is not known."""
        now = self.now
        if now.detail == COUNTED:  # Planks that the reserve seems to hold may have been dumped.
            now.reserve |= 1 << size
            return True
        colours = now.possible_colours(size) if now.detail == SIZED else -1
        if colour:
            colours = self.state.bit[colour - 1]
        if now.reserve >> size & 1 or not now.can_hold(colours):
            return False
        if not self.take_with(now.own_planks.lacking(now.own, size) if now.own else 0):
            return False
        now.hold(size, colour)
        return True

    def take_own(self, i: int) -> bool:
        now = self.now
        if not now.can_hold(self.state.bit[self.state.home]):
            return False
        return self.take_with(now.own_planks.moved(now.own, i, RESERVED, ~now.reserve))

    def take_with(self, own: int) -> bool:
        """Given what becomes of the hero's own planks."""
        now = self.now
        if own < 0:
            return False
        if not (now.longest_reserve() or self.ordered[now.time]):
            now.used |= EMPTIED
        now.own = own
        return True
