"""A position as one path sees it: small enough that thousands of sketches share one path state."""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import (
    AHEAD,
    COUNTED,
    DUMPED,
    EAGER,
    FOREIGN,
    FRESH_STOPS,
    IN,
    LAZY,
    LOOSE,
    ON_LEG,
    OWN,
    PASSED,
    PLENTY,
    SETTLED,
    SIZED,
    SOME_PLANK,
    SPARE_STONES,
    TETHERED,
    TETHERED_TWICE,
    UNSEEN,
    WALKING,
)
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.one_path.fields import PathFields
from rdsolve.engines.solo.one_path.own_planks import ONES
from rdsolve.engines.solo.state import SoloState
from rdsolve.questions.budget import Budget


class PathState(PathFields):
    def __init__(self, state: SoloState, facts: PathFacts, plies: int, budget: Budget) -> None:
        super().__init__(state, facts, plies, budget)
        self.ones = ONES
        self.colours_of = zeros(state.sizes + 1)
        self.ample = 0
        for plank in range(state.movable):
            self.colours_of[state.size[plank]] |= state.bit[state.colour[plank]]
            self.ample |= PLENTY << 2 * state.size[plank]
        self.every_size = state.bit[state.sizes + 1] - 2

    def is_home(self) -> bool:
        """There a pawn card may do nothing: the pawn may wander off, and fall back."""
        return self.mode == IN and self.at == self.facts.legs and self.facts.from_home

    def falls(self) -> bool:
        return self.mode == LOOSE or self.is_tethered()

    def is_tethered(self) -> bool:
        return self.mode in (TETHERED, TETHERED_TWICE)

    def place(self) -> int:
        """That of a located pawn."""
        if self.spot:
            return self.spot - 1
        if self.mode == IN:
            return self.facts.support[self.at]
        return self.state.villages + self.facts.span[self.at + (self.mode != AHEAD)]

    def planks_on(self, span: int) -> int:
        """How many are sure to be there."""
        planks = self.laid >> self.facts.leg_on[span] & 1
        if self.layout.blockers_on[span]:
            planks += self.bits_in(self.layout.blockers_on[span] & self.blockers)
        for i in range(self.count_spurs()):
            planks += self.spur(i) == span
        return planks

    def leg(self, k: int) -> int:
        """The size of the plank on a leg: 0 for none, OWN, FOREIGN or SOME_PLANK."""
        return self.lying[k // 15] >> 4 * (k % 15) & 15

    def set_leg(self, k: int, size: int) -> None:
        self.lying[k // 15] += (size - self.leg(k)) * self.state.bit[4 * (k % 15)]
        self.laid = self.laid | self.state.bit[k] if size else self.laid & ~self.state.bit[k]

    def last_leg(self) -> int:
        """The last leg that is remembered."""
        return self.facts.legs + 1 if self.short else self.at + 1

    def lay(self, k: int, size: int) -> None:
        """Nothing is gained by taking back a plank that the pool has plenty of, unless to clear."""
        matters = self.detail == SIZED and (not self.abounds(size) or self.may_be_in_the_way(k))
        self.set_leg(k, size if matters else SOME_PLANK)

    def lay_own(self, k: int, i: int, need: int) -> None:
        matters = self.pool != self.ample or self.may_be_in_the_way(k)
        place = ON_LEG + k if matters else UNSEEN
        self.own = self.own_planks.moved(self.own, i, place, -self.state.bit[need])
        self.set_leg(k, OWN if matters else SOME_PLANK)

    def shift_own(self, start: int, end: int) -> bool:
        """Move the plank of the hero's own that is in one place, if there is one."""
        i = self.own_planks.find(self.own, start) if self.own else -1
        if i >= 0:
            end = UNSEEN if end == PASSED and self.pool == self.ample else end
            self.own = self.own_planks.moved(self.own, i, end, -1)
        return i >= 0

    def may_be_in_the_way(self, k: int) -> bool:
        """Whether a leg may have to come off, to free a stone or to make room on one."""
        return self.short > 0 or self.is_tight(k - 1) or (k <= self.at and self.is_tight(k))

    def is_tight(self, k: int) -> bool:
        """Whether a stop lacks room for a leg on each side."""
        legs = 1 + (k > 0 and self.facts.need[k] > 0)
        return self.bits_in(self.facts.resting[k] & self.blockers) + legs > self.facts.room[k]

    def room(self, k: int) -> int:
        """How many more planks a stop can carry."""
        known = (self.laid >> k & 1) + (self.laid >> k + 1 & 1)
        if self.spurs:
            known += self.ones[self.spurs_at(self.facts.support[k])]
        return self.facts.room[k] - self.bits_in(self.facts.resting[k] & self.blockers) - known

    def has_room_for_dump(self) -> bool:
        """Unless stones are short, a plank whose size is not followed may have gone unseen."""
        if self.short:
            return self.room(self.at) > 0
        unseen = (self.leg(self.at) == SOME_PLANK) + (self.leg(self.at + 1) == SOME_PLANK)
        return self.detail != SIZED or self.room(self.at) + unseen > 0

    def sides(self, k: int) -> int:
        """How many planks, legs and dumped ones aside, a stop may offer the pawn."""
        if self.detail == WALKING:
            return 2
        return self.facts.side[k] + self.bits_in(self.facts.resting[k] & self.blockers)

    def in_pool(self, size: int) -> int:
        return self.pool >> 2 * size & 3

    def abounds(self, size: int) -> bool:
        return self.in_pool(size) == PLENTY

    def add_to_pool(self, size: int) -> None:
        if size != SOME_PLANK and size and not self.abounds(size):
            self.pool += 1 << 2 * size

    def take_from_pool(self, size: int) -> None:
        if not self.abounds(size):
            self.pool -= 1 << 2 * size
            if not self.in_pool(size) and self.dumped >> size & 1:
                self.dumped -= 1 << size
                self.count_dump_gone()

    def dump(self, size: int) -> None:
        self.add_to_pool(size)
        if self.detail != SIZED:
            self.dumped = self.every_size
        elif self.pool == self.ample:
            self.dumped |= (2 << size) - 2  # A longer plank can do all that a shorter one can.
        else:
            self.dumped |= 1 << size
        self.dumps = min(self.dumps + 1, PLENTY)

    def longest_reserve(self) -> int:
        return self.reserve | (self.own_planks.longest_reserve(self.own) if self.own else 0)

    def longest_dump(self) -> int:
        """The greatest size that a dumped plank may have, or 0."""
        sizes = self.dumped | self.own_planks.dumped_sizes(self.own) if self.own else self.dumped
        size = 0
        while sizes >> size > 1:
            size += 1
        return size

    def place_dump(self, size: int) -> None:
        """A dumped plank turns out to lie in a known place, and so leaves the pool."""
        if self.in_pool(size) == 1:
            self.take_from_pool(size)
        else:
            self.pool -= 0 if self.abounds(size) else 1 << 2 * size
            self.count_dump_gone()

    def count_dump_gone(self) -> None:
        self.dumps -= self.dumps < PLENTY
        if not (self.dumps and self.dumped):
            self.dumps = self.dumped = 0

    def settle(self, size: int, own: int) -> None:
        """A dumped plank turns out to lie on this stop. One that did so before is dumped again.

        `own` is its number if it is one of the hero's own, which has that size at least; or -1.
        """
        earlier = self.settled
        self.settled = size
        if own >= 0:
            self.own = self.own_planks.moved(self.own, own, ON_LEG, -self.state.bit[size])
        else:
            self.place_dump(size)
        if earlier and not self.shift_own(SETTLED, DUMPED):
            self.dump(earlier)
        self.shift_own(ON_LEG, SETTLED)  # There is no leg 0, so it kept the two apart.

    def always_reaches(self, row: int, size: int) -> bool:
        """Whether a dumped plank is granted a support at its far end, whichever stones stand.

        A pattern doesn't tell the other islands apart, so a stone on any of them will do.
        """
        if self.short and self.sees_only_pattern():
            others = self.spare >> self.facts.standing
            return row & 1 > 0 or others > 0 or self.pattern.far_ends[self.at] < 0
        return not self.short or size >= self.facts.anchor[row]

    def in_reach(self, size: int) -> int:
        """A bit for each stone that a dumped plank on the stop could rest on."""
        if self.sees_only_pattern():
            return self.pattern.far_ends[self.at]
        return self.facts.in_reach(2 * self.at, size)

    def is_anchored(self, size: int, without: int) -> bool:
        """Whether a dumped plank's far end may be a village, or some stone but the one named."""
        if not size or self.always_reaches(2 * self.at, size):
            return size > 0
        stones = self.in_reach(size) & ~self.absent()
        if self.leg(self.at + 1) and not self.state.parallel:
            stones &= ~self.state.bit[self.at + 1]
        return stones & ~self.state.bit[without] > 0

    def may_land_on_dump(self) -> bool:
        """Whether one may lie beyond a pawn beside the stop, with a support at its far end."""
        facts = self.facts
        row = 2 * self.at + 1
        size = self.state.sizes if self.trail else self.longest_dump()
        if self.always_reaches(row, size):
            return size >= facts.landing[self.at]
        return facts.in_reach(row, size) & (-1 if self.credits else ~self.absent()) > 0

    def far_ends(self, size: int) -> int:
        """A bit for each stone that a credit may turn out to be, under a dumped plank's far end."""
        if not self.credits or self.always_reaches(2 * self.at, size):
            return 0
        return self.in_reach(size) & self.absent()

    def spend_credit(self, bit: int) -> None:
        """One turns out to be that stone."""
        self.credits -= 1
        if bit & self.missing:
            self.missing -= bit
        else:
            self.short += 1
            self.spare |= bit

    def set_spur(self, i: int, span: int, size: int, colour: int) -> None:
        k = self.spur_leg(i)
        self.set_spur_code(i, span, colour)
        self.set_leg(k, size)
        self.laid &= ~self.state.bit[k]

    def move_spur(self, start: int, end: int) -> None:
        size = self.leg(self.spur_leg(start))
        self.set_spur(end, self.spur(start), size, self.spur_colour(start))
        if size == OWN:
            self.shift_own(ON_LEG + self.spur_leg(start), ON_LEG + self.spur_leg(end))

    def add_spur(self, span: int, size: int, colour: int) -> None:
        """If it is one of the hero's own planks, that waits on leg 0, which no path has."""
        i = self.count_spurs()
        while i and self.spur(i - 1) > span:
            self.move_spur(i - 1, i)
            i -= 1
        self.set_spur(i, span, size, colour)
        if size == OWN:
            self.shift_own(ON_LEG, ON_LEG + self.spur_leg(i))
        self.put_old_stone(self.layout.stone[self.state.end_a[span]])
        self.put_old_stone(self.layout.stone[self.state.end_b[span]])

    def delete_spur(self, i: int) -> None:
        last = self.count_spurs() - 1
        for later in range(i, last):
            self.move_spur(later + 1, later)
        self.set_spur(last, -1, 0, 0)

    def forget_spurs(self, most: int) -> None:
        """Let some that the pawn is not on count as dumped, until no more than these are left.

        An eager state first forgets those that hold no stone down, since that gains it the least.
        """
        for may_hold in range(0 if self.eager and most else 1, 2):
            for i in range(self.count_spurs() - 1, -1, -1):
                if self.count_spurs() <= most:
                    return
                if not self.is_on_spur(i) and (may_hold or not self.layout.stones(self.spur(i))):
                    if not self.shift_own(ON_LEG + self.spur_leg(i), DUMPED):
                        self.dump(self.leg(self.spur_leg(i)))
                    self.delete_spur(i)

    def absent(self) -> int:
        """A bit for each numbered island that has no stone, unless that is one of the credits."""
        return self.missing | self.facts.takeable & ~self.spare & -self.state.bit[self.at + 1]

    def put_stones(self, stops: int) -> None:
        """Credits turn out to be the missing stones of a leg. Any of them may be an old one."""
        self.credits -= self.bits_in(stops)
        self.missing -= stops
        if self.located > self.eager and not self.old_credits and self.longest_dump():
            self.fresh |= stops & FRESH_STOPS
        self.old_credits = min(self.old_credits, self.credits)

    def put_old_stone(self, bit: int) -> None:
        """See that there is a stone under a spur's end."""
        if bit & self.absent():
            self.spend_credit(bit)
            self.old_credits -= self.old_credits > 0

    def is_easy(self) -> bool:
        """Whether no plank need be removed but to supply one, and any size can be had."""
        if self.pool != self.ample or self.short:
            return False
        for k in range(self.at + 1):
            if self.facts.crossers[k] & self.blockers or self.is_tight(k):
                return False
        return True

    def level(self) -> int:
        return self.detail + (EAGER if self.eager else LAZY * self.located)

    def longest_lacking(self) -> int:
        """The longest size in play that the reserve may have no plank of, or 0."""
        size = self.state.sizes
        while size and (self.reserve >> size & 1 or not self.colours_of[size]):
            size -= 1
        return size

    def known_colours(self) -> int:
        """A bit for each colour that the reserve is known to have."""
        known = self.state.bit[self.state.home] if self.longest_reserve() != self.reserve else 0
        colours = self.colours
        while colours:
            known |= self.state.bit[colours & 15] >> 1
            colours >>= 4
        return known

    def possible_colours(self, size: int) -> int:
        """A bit for each that a plank of this size may have, if it is not one of `OwnPlanks`.

        A located state takes each blocker when a real line does, so it is none that is still there.
        """
        others = self.located and self.own and self.pool != self.ample
        colours = self.layout.colours_of[size] if others else self.colours_of[size]
        for i in range(self.facts.blockers if self.located else 0):
            plank = self.facts.blocker[i]
            if self.blockers >> i & 1 and self.state.size[plank] == size:
                colours &= ~self.state.bit[self.state.colour[plank]]
        for k in range(1, self.facts.legs + 2 if self.located else 0):
            plank = self.facts.foreign[k]
            if self.leg(k) == FOREIGN and self.state.size[plank] == size:
                colours &= ~self.state.bit[self.state.colour[plank]]
        return colours

    def can_hold(self, colours: int) -> bool:
        """Whether the reserve might take a plank that has one of these colours."""
        known = self.known_colours()
        return known & colours > 0 or self.bits_in(known) < self.state.colour_limit

    def hold(self, size: int, colour: int) -> None:
        self.reserve |= 1 << size
        if self.detail == SIZED:
            if not colour and self.bits_in(self.possible_colours(size)) == 1:
                colour = self.bits_in(self.possible_colours(size) - 1) + 1
            self.colours |= colour << 4 * size

    def colour(self, size: int) -> int:
        """1 plus that of the reserve's plank, or 0 if it is not known."""
        return self.colours >> 4 * size & 15

    def release(self, size: int) -> None:
        self.reserve -= 1 << size
        self.colours -= self.colour(size) << 4 * size

    def margin(self) -> int:
        return SPARE_STONES + self.located * self.facts.offset

    def supply(self) -> int:
        """How many stones a stone card could put down now, of those that may be wanted."""
        over = self.margin() - self.short if self.short else 0
        return self.bits_in(self.missing) + over - self.credits

    def may_take_stones(self) -> bool:
        """With a stone for every island, none is worth taking."""
        return self.short > 0 and not self.facts.supply.plenty

    def is_bare(self, stone: int) -> bool:
        """Whether no plank is known to rest on a stone. The settled one needs two supports."""
        if self.settled and (stone == self.at or not self.is_anchored(self.settled, stone)):
            return False
        if self.spurs_at(self.facts.support[stone]):
            return False
        planks = self.facts.resting[stone] & self.blockers
        return stone != self.laden and planks + (self.laid >> stone & 3) == 0

    def take_stone(self, stone: int) -> None:
        """One that the path has yet to use is only borrowed."""
        self.fresh &= ~self.state.bit[stone]
        if stone <= self.at:
            self.missing |= self.state.bit[stone]
            return
        self.spare -= self.state.bit[stone]
        if self.short == 1:
            self.forget_stones()
        else:
            self.short -= 1

    def forget_stones(self) -> None:
        if self.short:
            self.short = self.spare = self.laden = 0
            self.credits = min(self.credits, self.bits_in(self.missing))
            for k in range(1, self.facts.legs + 2):
                if self.leg(k) == FOREIGN:
                    size = self.state.size[self.facts.foreign[k]]
                    self.set_leg(k, size if self.detail == SIZED else SOME_PLANK)
            self.pool_passed(self.facts.legs + 1, self.facts.blockers)

    def pass_stop(self) -> None:
        """Leave a stop for good. A dumped plank on it is of no more use, unless it is a chord."""
        facts = self.facts
        if self.settled >= facts.chord[self.at]:
            if not self.shift_own(SETTLED, DUMPED):
                self.dump(self.settled)
        elif self.settled:
            self.trail = self.detail != COUNTED
            if not self.shift_own(SETTLED, PASSED):
                self.add_to_pool(self.settled)
        self.settled = 0
        self.at -= 1
        if self.short:
            self.spare |= facts.takeable & self.state.bit[self.at + 1]
        else:
            self.pool_passed(self.at + 2, facts.kept[self.at + 1])

    def pool_passed(self, last_leg: int, blockers: int) -> None:
        """The legs and the blockers that the pawn has left behind join the pool."""
        for k in range(self.at + 2, last_leg + 1):
            if self.leg(k) == OWN:
                self.shift_own(ON_LEG + k, PASSED)
            else:
                self.add_to_pool(self.leg(k))
            self.set_leg(k, 0)
        for i in range(self.facts.kept[self.at], blockers):
            if self.blockers >> i & 1:
                self.blockers -= self.state.bit[i]
                self.add_to_pool(self.state.size[self.facts.blocker[i]])

    def bits_in(self, mask: int) -> int:
        count = self.ones[mask & 2047]
        while mask > 2047:
            mask >>= 11
            count += self.ones[mask & 2047]
        return count
