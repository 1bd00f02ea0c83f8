"""The verdict and the zone of an ending: a turn from which on no opponent acts."""

from rdsolve.engines.duel.codes import NO_DEADLINE, NOTHING, REPLAYED
from rdsolve.engines.duel.endings import Endings
from rdsolve.engines.duel.goal import GoalTest
from rdsolve.engines.duel.programs import Programs
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.zone import Zone
from rdsolve.model.actions import Action
from rdsolve.questions.budget import Budget

SOLO_NODE = 8
"""About how many of this kernel's nodes take as long as one of the solo kernel's."""
ALLOWANCE = 500
IN_VAIN, TRY_EVERY = 4, 16
"""Where that has not been enough so many times running, it is given only so often."""
SET_UP = 8000
"""Further nodes for a rare ending. Its solo kernel is slow to make, and may serve no other."""


class EndingSearch(Programs):
    """An ending is first searched here for `ending_allowance` nodes. The tests may set it to 0."""

    def __init__(
        self,
        endings: Endings,
        script: Script,
        zone: Zone,
        goal: GoalTest,
        budget: Budget,
        plain: bool,
    ) -> None:
        Programs.__init__(self, script, zone, goal, budget, plain)
        self.endings, self.ending_allowance, self.endings_in_vain = endings, ALLOWANCE, 0
        self.replaying = False

    def ending(self, time: int) -> int:
        """The solo engine is the stronger, but gives no zone. So a short search here comes first.

        Failing that, a line that the solo engine finds is played through, for the sake of its zone.
        """
        deadline = self.deadline
        self.endings_in_vain += 1
        if self.endings_in_vain <= IN_VAIN or self.endings_in_vain % TRY_EVERY == 0:
            verdict = self.within(time, self.ending_allowance)
            if verdict == NOTHING and self.ending_allowance and self.endings.is_rare(time):
                verdict = self.within(time, SET_UP)
            if verdict != NOTHING:
                self.endings_in_vain = 0
                return verdict
        if self.nodes > deadline:
            return 0
        line = self.endings.line(time, self.limit, (deadline - self.nodes) // SOLO_NODE)
        self.nodes += SOLO_NODE * (self.endings.effort() + 1)
        if line is None:
            self.nodes = max(self.nodes, deadline + 1)
            return 0
        if not line:
            return self.lost_ending(time)
        self.deadline = NO_DEADLINE
        self.replay(time, line)
        self.deadline = deadline
        return 1

    def within(self, time: int, nodes: int) -> int:
        """This search's verdict, or NOTHING if so many nodes don't settle it."""
        deadline = self.deadline
        self.deadline = min(deadline, self.nodes + nodes)
        verdict = self.begin(time, 0)
        settled = self.nodes <= self.deadline
        self.deadline = deadline
        return verdict if settled else NOTHING

    def lost_ending(self, time: int) -> int:
        """Its zone is the whole position, or all but the stones if those make no difference.

        If they may, a stone on credit might win.
        """
        self.zone.add_everything(0)
        if self.narrow or self.nodes > self.deadline:
            return 0
        matter = self.endings.stones_matter(time, self.limit)
        self.nodes += SOLO_NODE * self.endings.effort()
        for island in range(self.pieces.villages, 0 if matter else self.pieces.supports):
            self.zone.drop(0, island)
        return matter and self.zone.credits > 0

    def replay(self, time: int, line: tuple[Action, ...]) -> None:
        script = self.script
        first = time * script.players + self.hero
        cells = range(first, first + len(line) * script.players, script.players)
        kept = [(script.card[cell], script.written[cell]) for cell in cells]
        for k in range(len(line)):
            if not kept[k][1]:
                script.write(cells[k], line[k])
                script.written[cells[k]] *= REPLAYED
        self.replaying = True
        if not self.act(time, 0):
            raise AssertionError("the two kernels disagree on a line")
        self.replaying = False
        for k in range(len(line)):
            script.card[cells[k]], script.written[cells[k]] = kept[k]
