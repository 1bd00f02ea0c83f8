"""What a reserve that may hold only one colour adds to a path's work.

A plank of another colour is *locked*: it can be taken only once the reserve is empty. So is a stone
under such a plank. The work that has to wait for them begins late, and with no plank in hand.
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
        self.empty_reserve(now.bits_in(now.longest_reserve()) - (now.pending == PLANK2))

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

    def in_time(self, stones: int, lifts: int) -> bool:
        """For so many locked stones, with so many locked planks on them. As many of the path's
        stones are put down after that, and each plank on those must be fetched.

        The card bound must have the `tail` and the jumps of the stage.
        """
        bound = self.card_bound
        planks = stones + 1
        bound.refills = lifts >= planks
        clears = max(lifts, planks) + stones
        return bound.in_time(
            self.time, self.used, NO_CARD, stones, planks, 0, clears, planks, bound.late_jumps, 0
        )
