"""What a reserve that may hold only one colour adds to a path's work.

A plank of another colour is *locked*: it can be taken only once the reserve is empty. So is a stone
under such a plank. The work that has to wait for them begins late, and with no plank in hand.
If every stone is locked and the supply has none, so are the planks on the stones to be put down.
"""

from rdsolve.engines.common.cards import PLANK1, PLANK2
from rdsolve.engines.solo.card_bound import CardBound
from rdsolve.engines.solo.codes import FOREIGN, NO_CARD, PLANK_CARDS
from rdsolve.engines.solo.one_path.state import PathState


class ColourLock:
    """`blockers` and `legs` have a bit for each that is locked. The reserve is empty no sooner than
    at `time`, and if in that turn, then with the `used` cards played, or better ones.
    """

    def __init__(self, now: PathState, card_bound: CardBound) -> None:
        self.now = now
        self.card_bound = card_bound
        self.blockers = self.legs = self.time = self.used = 0

    def set(self) -> None:
        now = self.now
        state = now.state
        facts = now.facts
        self.blockers = self.legs = 0
        held = now.known_colours() if state.colour_limit == 1 else 0
        if not held:
            return
        for i in range(facts.blockers):
            plank = facts.blocker[i]
            # One that doubles a leg may stand for the leg's own plank.
            if not (held >> state.colour[plank] & 1 or facts.leg_on[state.where[plank]]):
                self.blockers |= now.blockers & state.bit[i]
        for k in range(1, facts.legs + 2):
            if now.leg(k) == FOREIGN and not held >> state.colour[facts.foreign[k]] & 1:
                self.legs |= state.bit[k]
        if not (now.credits or now.supply() or self.unlocked(facts.takeable & ~now.absent())):
            self.legs |= now.missing * 2 | now.missing
        self.empty_reserve(now.bits_in(now.longest_reserve()) - (now.pending == PLANK2))

    def unlocked(self, stones: int) -> int:
        """Those of the stones that have no locked plank on them."""
        facts = self.now.facts
        for k in range(facts.stones):
            if facts.resting[k] & self.blockers or self.legs >> k & 3:
                stones &= ~self.now.state.bit[k]
        return stones

    def empty_reserve(self, planks: int) -> None:
        """Play the plank cards as early as can be, and spare `plank2` if one plank is left."""
        now = self.now
        bound = self.card_bound
        self.time = now.time
        self.used = now.used & 255
        if now.pending != NO_CARD:
            self.pass_slot()
        while planks > 0 and self.time < bound.deadline and not bound.ordered[self.time]:
            cards = bound.allowed[self.time] & ~self.used & PLANK_CARDS
            if cards and not bound.cancelled[self.time]:
                two = cards == 1 << PLANK2 or (cards == PLANK_CARDS and planks > 1)
                self.used |= 1 << PLANK1 + two
                planks -= 1 + two
            self.pass_slot()

    def pass_slot(self) -> None:
        self.used = 0 if self.card_bound.ends_turn[self.time] else self.used
        self.time += 1

    def planks_under(self, stones: int, last: int) -> int:
        """The fewest legs on so many stops, of those up to the `last` that may have no stone when
        the reserve is first empty. Each row of them has one leg more than it has stones.
        """
        now = self.now
        stops = now.missing | self.unlocked(now.facts.takeable)
        stops &= now.state.bit[now.at + 1] - now.state.bit[last]
        planks = stones
        while stones > 0 and stops:
            row = longest_row(stops)
            stops -= row
            stones -= now.bits_in(row)
            planks += 1
        return planks

    def in_time(self, stones: int, lifts: int, planks: int) -> bool:
        """For so many locked stones, with so many locked planks on them. As many of the path's
        stones are put down after that, and each of the `planks` on those must be fetched.

        The card bound must have the `tail` and the jumps of the stage.
        """
        bound = self.card_bound
        bound.refills = lifts >= planks
        clears = max(lifts, planks) + stones
        return bound.in_time(
            self.time, self.used, NO_CARD, stones, planks, 0, clears, planks, bound.late_jumps, 0
        )


def longest_row(mask: int) -> int:
    """A run of its bits that is as long as any."""
    length = starts = 0
    while mask:
        starts = mask
        mask &= mask >> 1
        length += 1
    first = starts & -starts
    return (first << length) - first
