"""The planks that must come off the board to make way for a stage's legs, while stones are short.

A plank across a leg must go. So must some of those on a stop with too little room, but not the leg
that the pawn leaves it by: see `PathBound.crowding`. Each of those is a *demand* for so many planks
out of a set. No two of the sets that are kept share a plank, so their demands add up; and a plank
that is taken to free a stone meets only a demand whose set has it.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import MAX_LEGS
from rdsolve.engines.solo.one_path.state import PathState


class Crowding:
    """Each demand is for `excess` planks, of its `blockers` and its `legs`. The spurs are numbered
    after the legs.
    """

    def __init__(self, now: PathState) -> None:
        self.now = now
        self.excess = zeros(MAX_LEGS + 2)
        self.blockers = zeros(MAX_LEGS + 2)
        self.legs = zeros(MAX_LEGS + 2)
        self.count = self.all_blockers = self.all_legs = 0

    def set(self, last: int) -> None:
        """For the bare legs from the pawn's to that one."""
        now = self.now
        facts = now.facts
        bare = facts.to_build[now.at] & ~now.laid & -now.state.bit[last]
        self.count = self.all_blockers = self.all_legs = crossers = 0
        for k in range(last, now.at + 1):
            crossers |= facts.crossers[k] & now.blockers if bare >> k & 1 else 0
        self.add(now.bits_in(crossers), crossers, 0)
        for k in range(last - 1, now.at + 1):
            if bare >> k & 3 and (facts.cramped[k] or now.spurs):
                # The stage may end before the pawn needs the next leg, and a jump needs none.
                legs = now.state.bit[k] * (3 if k < last or facts.held[k] else 2)
                if now.spurs:
                    legs |= now.spurs_at(facts.support[k]) << MAX_LEGS + 2
                excess = now.bits_in(bare >> k & 3) - now.room(k)
                self.add(excess, facts.resting[k] & now.blockers, legs)

    def add(self, excess: int, blockers: int, legs: int) -> None:
        if excess > 0 and not (blockers & self.all_blockers or legs & self.all_legs):
            self.excess[self.count] = excess
            self.blockers[self.count] = blockers
            self.legs[self.count] = legs
            self.all_blockers |= blockers
            self.all_legs |= legs
            self.count += 1

    def beyond(self, blockers: int, legs: int) -> int:
        """How many planks must be taken beside those."""
        now = self.now
        more = 0
        for i in range(self.count):
            taken = now.bits_in(blockers & self.blockers[i]) + now.bits_in(legs & self.legs[i])
            more += max(self.excess[i] - taken, 0)
        return more
