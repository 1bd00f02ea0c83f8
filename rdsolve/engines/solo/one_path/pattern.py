"""What is left of a path's facts when its lengths and distances are ignored.

Many paths have one *pattern*: as many legs, with pawns and planks at the same stops. A COUNTED
state whose pawn is not located reads nothing else. Any plank fits its legs, and a dumped plank
always finds a support for its far end. So its verdict is kept under the pattern's name, and serves
all those paths: a pattern database, filled as it is needed.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import FEW_PLANKS, MAX_LEGS
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.state import SoloState


class Pattern:
    """`name` and `whole_name` are like those of `PathFacts`. They cover its first `blockers`, and
    its `standing` stones. Without `is_shared`, no two paths that differ have one name.

    With few planks in the game, their sizes refute more than sharing saves. A pattern then
    `has_lengths`: those that the legs need, and those of the blockers.

    A pawn that comes to a stop over a held plank, and leaves it over another, needs a third plank
    there. So the pattern has that one's `far_ends`: a bit for each standing stone in its reach, and
    the next bit for any other island. They are -1 at other stops, and where a support always stays.
    `remote` has a bit for each stone that is the far end of no such plank.
    """

    def __init__(self, state: SoloState, facts: PathFacts) -> None:
        self.state = state
        self.facts = facts
        self.name = zeros(MAX_LEGS + 2)
        self.far_ends = zeros(MAX_LEGS + 2)
        self.whole_name = self.blockers = self.remote = 0
        self.is_shared = True
        self.has_lengths = state.movable <= FEW_PLANKS

    def set(self) -> None:
        facts = self.facts
        name = 0 if self.is_shared else facts.whole_name
        for k in range(facts.legs + 1):
            name = facts.intern(name, self.stop(k), facts.resting[k], facts.crossers[k])
            if facts.beyond[k]:
                name = facts.intern(name, 1, facts.beyond[k], 2)
            self.name[k] = name
        self.blockers = facts.blockers
        takeable = facts.takeable & self.state.bit[facts.standing] - 1
        name = facts.intern(name, 1, takeable, facts.blockers)
        for stone in range(facts.legs + 1, facts.standing):
            name = facts.intern(name, 1, facts.resting[stone], 0)
        self.remote = -1
        for k in range(facts.legs + 1):
            self.set_far_ends(k)
            if self.far_ends[k] >= 0:
                name = facts.intern(name, 1 + k, self.far_ends[k], 9)
        for i in range(facts.blockers if self.has_lengths else 0):
            name = facts.intern(name, 1, self.state.size[facts.blocker[i]], 7)
        self.whole_name = name

    def set_far_ends(self, k: int) -> None:
        facts = self.facts
        sizes = self.state.sizes
        self.far_ends[k] = -1
        if k < facts.legs and facts.held[k] and facts.held[k + 1] and facts.anchor[2 * k] > sizes:
            ends = facts.in_reach(2 * k, sizes)
            other = self.state.bit[facts.standing]
            self.far_ends[k] = ends & other - 1 | (other if ends >= other else 0)
            self.remote &= ~(ends | (-other if ends >= other else 0))

    def stop(self, k: int) -> int:
        """A stop's facts as a number, above any that `PathFacts` gives one."""
        facts = self.facts
        sizes = self.state.sizes
        code = 1 << 12 | facts.kept[k] << 2 | facts.cramped[k] << 1 | (facts.need[k] > 0)
        code = code * 16 + facts.need[k] * self.has_lengths
        code = code * 4 + (facts.shortest[k] > sizes) + (facts.shortest[k] > facts.costs.longest)
        code = code * 4 + (facts.landing[k] > sizes) + (facts.landing[k] > 0)
        return code * self.state.bit[24] + facts.surroundings(k)
