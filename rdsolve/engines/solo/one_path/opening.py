"""The fewest planks to take to free some stones, when the supply is empty.

Counting the planks on them is too generous. The reserve must make room for those that it takes, and
what it lays has only the stones that stand to rest on, so it may hold one of them down. Until a
stone is bare that is a small game, and the same for every path: the *opening*. So it is searched
exactly, except that the pawn is on no plank and the cards never run out. From there on, each plank
that lies on the stones is counted.
"""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import GONE, IN_RESERVE, MOST_FREED, NEVER
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget

# The search looks for no more planks than this beyond the count, and expands no more positions.
MOST_EXTRA, MOST_POSITIONS = 2, 20_000


class Opening:
    """After `update`, `lifts[n]` is for n of the stones that stand now. One must be freed before
    any other can be put down, so `lifts[0]` is `lifts[1]`.

    As the search moves the state's planks, `resting` has a bit for each that is on a support, and
    `counted[n]` is the least number of them on n stones. Only a path that is to be located is held
    to its opening, so the planks are few enough for one word.
    """

    def __init__(self, task: Task, state: SoloState, budget: Budget) -> None:
        self.state = state
        self.budget = budget
        self.loses_any = task.rules.lose_plank == "any"
        self.seen = Memo(state.key_width, budget)
        self.lifts = zeros(MOST_FREED + 1)
        self.counted = zeros(MOST_FREED + 1)
        self.resting = zeros(state.supports)
        self.layout = 0

    def applies(self) -> bool:
        return self.state.stones == self.state.supply and not self.state.floating

    def update(self) -> None:
        state = self.state
        if self.layout == state.layout:
            return
        self.layout = 0  # The budget may cut the search short.
        self.count()
        for stones in range(1, MOST_FREED + 1):
            self.lifts[stones] = self.counted[stones] + MOST_EXTRA
        self.seen.clear()
        self.search(0)
        self.lifts[0] = self.lifts[1]
        self.layout = state.layout
        self.budget.poll(self.seen.count)

    def search(self, taken: int) -> None:
        """No line from here frees stones with fewer planks than lie on them now."""
        self.count()
        ends = not self.counted[1] or self.seen.count >= MOST_POSITIONS
        hopeful = False
        for stones in range(1, MOST_FREED + 1):
            if self.counted[stones] < NEVER and taken + self.counted[stones] < self.lifts[stones]:
                hopeful = True
                self.lifts[stones] = taken + self.counted[stones] if ends else self.lifts[stones]
        known = self.seen.count
        self.state.write_pieces(self.seen, taken)
        if hopeful and not ends and self.seen.entry(0) == known:
            self.try_moves(taken)

    def try_moves(self, taken: int) -> None:
        state = self.state
        for plank in range(state.movable):
            if state.where[plank] >= 0 and state.can_hold(plank):
                self.try_moving(plank, IN_RESERVE, taken + 1)
        for plank in range(state.movable):
            if state.where[plank] != IN_RESERVE:
                continue
            fits = False
            for span in range(state.spans):
                if state.need[span] <= state.size[plank] and state.can_lay(span):
                    fits = True
                    self.try_moving(plank, span, taken)
            if self.loses_any or not fits:
                self.try_moving(plank, GONE, taken)

    def try_moving(self, plank: int, where: int, taken: int) -> None:
        state = self.state
        before, promised = state.where[plank], state.promised[plank]
        state.put(plank, where, 0)
        try:
            self.search(taken)
        finally:
            state.put(plank, before, promised)

    def count(self) -> None:
        """A stone under a held plank is never freed, so it is left out, as -1."""
        state = self.state
        for support in range(state.supports):
            self.resting[support] = 0
        for plank in range(state.planks):
            span = state.where[plank]
            if span >= 0:
                bit = state.bit[plank] if plank < state.movable else -1
                self.resting[state.end_a[span]] |= bit
                self.resting[state.end_b[span]] |= bit
        for stones in range(1, MOST_FREED + 1):
            self.counted[stones] = NEVER
        self.choose(state.villages, 1, 0, 0)

    def choose(self, first: int, stones: int, planks: int, count: int) -> None:
        """Add a stone from the `first` island on, to make so many. The others have `planks`."""
        for island in range(first, self.state.supports):
            if not self.state.firm[island] or self.resting[island] < 0:
                continue
            more = count
            others = self.resting[island] & ~planks
            while others:
                others &= others - 1
                more += 1
            self.counted[stones] = min(self.counted[stones], more)
            if stones < MOST_FREED and more < self.counted[MOST_FREED]:
                self.choose(island + 1, stones + 1, planks | self.resting[island], more)
