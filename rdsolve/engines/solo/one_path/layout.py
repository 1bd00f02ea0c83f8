"""Where each piece lies around one path, for the path states in which the pawn is `located`."""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import GONE, MAX_BLOCKERS, MAX_LEGS, MOST_OWN
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.state import SoloState


class Layout:
    """| array         | for each | gives                                                       |
    |---------------|----------|-------------------------------------------------------------|
    | `blockers_on` | span     | a bit for each blocker on it                                |
    | `blockers_at` | support  | a bit for each blocker on it                                |
    | `legs_at`     | support  | a bit for each leg on it                                    |
    | `stop`        | support  | its number as a stop, or as the pawn's other end; or -1     |
    | `stone`       | support  | a bit for its number as a stone, if that can come and go    |
    | `colours_of`  | size     | a bit for each colour of a plank that is not in `OwnPlanks` |

    `name` is equal only for the same path among the same pieces.
    """

    def __init__(self, state: SoloState, facts: PathFacts) -> None:
        self.state = state
        self.facts = facts
        self.blockers_on = zeros(state.spans)
        self.blockers_at = zeros(state.supports)
        self.legs_at = zeros(state.supports)
        self.stop = zeros(state.supports)
        self.stone = zeros(state.supports)
        self.colours_of = zeros(state.sizes + 1)
        self.name = 0

    def applies(self) -> bool:
        state = self.state
        fits = state.supports < MAX_LEGS and state.spans < 255 and state.movable <= MAX_BLOCKERS
        wanted = self.facts.supply.few or self.facts.supply.always_locates
        return fits and wanted and self.facts.short > 0

    def set(self) -> None:
        """Number the islands and the planks that `PathFacts.set` has left out."""
        state = self.state
        facts = self.facts
        named = facts.blockers
        for span in range(state.spans):
            self.blockers_on[span] = 0
        self.name = facts.whole_name
        for support in range(state.supports):
            self.blockers_at[support] = self.legs_at[support] = self.stone[support] = 0
            self.stop[support] = -1
            if support < state.villages or facts.costs.held_load[support]:
                continue
            numbered = facts.comes_before(support, facts.stones)
            if state.firm[support] and not numbered:  # It stays: see `PathFacts.set_stones`.
                self.name = facts.intern(self.name, 1, support, 8)
                continue
            if not numbered:
                facts.add_stone(support)
            self.stone[support] = state.bit[facts.stop_on[support]]
        for k in range(1, facts.legs + 2):
            self.add_leg(k)
        for k in range(facts.legs + 1):
            self.stop[facts.support[k]] = k
        for stone in range(facts.stones):
            if stone <= facts.legs + 1 or facts.spare >> stone & 1:
                self.name = facts.intern(self.name, 1, facts.support[stone] + 1, 3)
        for plank in range(state.movable):
            if state.where[plank] >= 0 and facts.enlist(plank):
                self.add_blocker(facts.number[plank], state.where[plank])
        # A state that gives up its location keeps the new blockers, with their sizes and colours.
        for i in range(named, facts.blockers):
            facts.whole_name = facts.name_blocker(facts.whole_name, i)
        self.set_colours()

    def stones(self, span: int) -> int:
        return self.stone[self.state.end_a[span]] | self.stone[self.state.end_b[span]]

    def set_colours(self) -> None:
        state = self.state
        for size in range(state.sizes + 1):
            self.colours_of[size] = 0
        for plank in range(state.movable):
            size = state.size[plank]
            own = state.reserve[size] == plank and state.colour[plank] == state.home
            if state.where[plank] != GONE and not (own and state.sizes <= MOST_OWN):
                self.colours_of[size] |= state.bit[state.colour[plank]]
        for size in range(1, state.sizes + 1):
            self.name = self.facts.intern(self.name, 1, self.colours_of[size], 6)

    def add_leg(self, k: int) -> None:
        state = self.state
        span = self.facts.span[k]
        if span >= 0:
            self.legs_at[state.end_a[span]] |= state.bit[k]
            self.legs_at[state.end_b[span]] |= state.bit[k]
            self.stop[state.end_a[span]] = self.stop[state.end_b[span]] = k
        if k > self.facts.legs:
            self.name = self.facts.intern(self.name, 1, span + 1, 4)

    def add_blocker(self, i: int, span: int) -> None:
        state = self.state
        self.blockers_on[span] |= state.bit[i]
        self.blockers_at[state.end_a[span]] |= state.bit[i]
        self.blockers_at[state.end_b[span]] |= state.bit[i]
        self.name = self.facts.intern(self.facts.name_blocker(self.name, i), 1, span * 64 + i, 5)
