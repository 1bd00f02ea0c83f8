"""Which deadlines to put to the kernel, and in what order.

An easy question is settled by asking for 1, 2, 3... slots. In a hard one each refutation costs
nearly as much as the next, and a limit would leave nothing to show. So the search then works from
both ends: a win with slots to spare is usually quick to find, and one refutation just below the
best line settles every deadline under it. The two ends take turns, with ever more nodes. The
kernel's tables keep what an unfinished attempt has learnt.

A path that wins mostly does so within a few hundred states, and one that loses may take a hundred
thousand to refute. So the search from above skips the slow paths at first, and grows more patient
only when that finds nothing (iterative broadening). What it has then failed to win is most likely
lost, so refuting that gets the larger share.
"""

from math import inf

from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action

FIRST_ALLOWANCE = 40_000
PATIENCE = (500, 4000, 0)  # states for each path, in each round from above; 0 is no limit
_NEAR = 5  # With more slots to spare than this, a search may wander far before it wins.
_USED_UP = "the allowance is used up"


class Deadlines:
    """No line has fewer actions than `lower`. `best` is the shortest found, if any is.

    `waited` is what the question adds to a line's length. With the patience of this `round`, no
    line was found within `missed` slots. After a `slow_win`, which no hasty round found, a miss by
    those rounds is no sign that the next length is lost.
    """

    def __init__(self, task: Task, kernel: Kernel, last: int, waited: int = 0) -> None:
        self.task, self.kernel, self.budget = task, kernel, kernel.budget
        self.last, self.waited = last, waited
        self.lower = 1
        self.round = self.missed = 0
        self.slow_win = False
        self.best: tuple[Action, ...] = ()

    @property
    def upper(self) -> int:
        """The latest deadline that is still worth asking for."""
        return len(self.best) - 1 if self.best else self.last

    def settle(self, allowance: float = FIRST_ALLOWANCE) -> tuple[Action, ...]:
        """A shortest line, or none. After a `LimitError`, `lower` and `best` still hold."""
        first = allowance
        self._work(allowance, from_above=False)
        while self.lower <= self.upper:
            self.kernel.bound.count_whole_moves()
            near = self.upper - self.lower <= _NEAR
            self._work(allowance * (1 if near else 0.5), from_above=True)
            below = 3 * allowance
            if self.kernel.bound.skipped:
                self._work(3 * (allowance if self.round else first), from_above=True)
                below = allowance
            self._work(below if self.lower < self.upper else inf, from_above=False)
            allowance *= 2
        return self.best

    def _work(self, allowance: float, from_above: bool) -> None:
        try:
            with self.budget.capped(_USED_UP, nodes=allowance):
                while self._has_work(from_above):
                    self.budget.lower_bound = self.lower + self.waited
                    if from_above:
                        self._ask_above()
                    else:
                        self._ask(self.lower)
        except LimitError as error:
            if str(error) != _USED_UP:
                raise
            self.kernel.rewind()

    def _has_work(self, from_above: bool) -> bool:
        """A search that is cut short loses some work, so the last proof is left to one call."""
        proves = from_above and not PATIENCE[self.round]
        return self.lower < self.upper if proves else self.lower <= self.upper

    def _ask_above(self) -> None:
        patience, low = PATIENCE[self.round], max(self.lower, self.missed + 1)
        hopeful = self.best or (self.kernel.bound.skipped and not self.round)
        bisects = hopeful if patience else self.slow_win
        deadline = (low + self.upper) // 2 if bisects and self.upper - low > _NEAR else self.upper
        self._ask(deadline, patience)
        if self.lower <= deadline < self.upper:
            self.missed = deadline
        elif self.lower <= deadline == self.upper:
            self.round, self.missed = self.round + 1, 0

    def _ask(self, deadline: int, patience: int = 0) -> None:
        skipped = self.kernel.bound.skipped
        line = self.kernel.search(deadline, patience)
        if line is None:
            if skipped == self.kernel.bound.skipped:
                self.lower = deadline + 1
            return
        self.slow_win = not patience
        self.best, self.round, self.missed = self.task.actions(line), 0, 0
        if len(self.best) < self.lower:
            raise AssertionError(f"the search missed a line of {len(self.best)} actions")
