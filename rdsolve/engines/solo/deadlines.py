"""Which deadlines to put to the kernel, and in what order.

An easy question is settled by asking for 1, 2, 3... slots. In a hard one each refutation costs
nearly as much as the next, and a limit would leave nothing to show. So the search then works from
both ends: a win with slots to spare is usually quick to find, and one refutation just below the
best line settles every deadline under it. The two ends take turns, with ever more nodes. The
kernel's tables keep what an unfinished attempt has learnt.
"""

from math import inf

from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action

FIRST_ALLOWANCE = 40_000
_NEAR = 5  # With more slots to spare than this, a search may wander far before it wins.
_USED_UP = "the allowance is used up"


class Deadlines:
    """No line has fewer actions than `lower`. `best` is the shortest found, if any is.

    `waited` is what the question adds to a line's length.
    """

    def __init__(self, task: Task, kernel: Kernel, last: int, waited: int = 0) -> None:
        self.task, self.kernel, self.budget = task, kernel, kernel.budget
        self.last, self.waited = last, waited
        self.lower = 1
        self.best: tuple[Action, ...] = ()

    @property
    def upper(self) -> int:
        """The latest deadline that is still worth asking for."""
        return len(self.best) - 1 if self.best else self.last

    def settle(self, allowance: float = FIRST_ALLOWANCE) -> tuple[Action, ...]:
        """A shortest line, or none. After a `LimitError`, `lower` and `best` still hold."""
        self._work(allowance, from_above=False)
        while self.lower <= self.upper:
            near = self.upper - self.lower <= _NEAR
            self._work(allowance * (1 if near else 0.5), from_above=True)
            self._work(3 * allowance if self.lower < self.upper else inf, from_above=False)
            allowance *= 2
        return self.best

    def _work(self, allowance: float, from_above: bool) -> None:
        try:
            with self.budget.capped(_USED_UP, nodes=allowance):
                while self.lower <= self.upper:
                    self.budget.lower_bound = self.lower + self.waited
                    self._ask(self._high() if from_above else self.lower)
        except LimitError as error:
            if str(error) != _USED_UP:
                raise
            self.kernel.rewind()

    def _high(self) -> int:
        far = self.best and self.upper - self.lower > _NEAR
        return (self.lower + self.upper) // 2 if far else self.upper

    def _ask(self, deadline: int) -> None:
        line = self.kernel.search(deadline)
        if line is None:
            self.lower = deadline + 1
            return
        self.best = self.task.actions(line)
        if len(self.best) < self.lower:
            raise AssertionError(f"the search missed a line of {len(self.best)} actions")
