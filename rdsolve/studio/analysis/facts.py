"""One position's shortest lines, each fact worked out once and within a shared time limit."""

from dataclasses import dataclass
from functools import cached_property

from rdsolve import engines
from rdsolve.engines import Kind, Listing
from rdsolve.errors import LimitError
from rdsolve.model.cards import card_order
from rdsolve.questions.answers import Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.scenarios import falls


@dataclass(frozen=True)
class LineFacts:
    """Any fact that can't be proven in time raises `LimitError`.

    With `explain`, the `solution` is the one that `solve` would show.
    """

    question: Question
    budget: Budget
    explain: bool = False

    @cached_property
    def solution(self) -> Solution:
        self.budget.poll()
        found = engines.solve(self.question, self.budget.child(), explain=self.explain)
        if found.status not in ("shortest", "none"):
            raise LimitError(found.reason)
        return found

    @cached_property
    def explained(self) -> Solution:
        """The same answer with its variations, of a question that has a line."""
        if self.explain:
            return self.solution
        shown = engines.solve(self.question.within(self.solution.length or 0), self.budget.child())
        if shown.status != "shortest":
            raise LimitError(shown.reason)
        return shown

    @cached_property
    def can_list(self) -> bool:
        return engines.can_list(self.question)

    def _lines(self, kind: Kind) -> Listing:
        assert self.solution.length is not None
        self.budget.poll()
        part = self.budget.child()
        return engines.shortest_lines(self.question, self.solution.length, kind, part)

    @cached_property
    def programs(self) -> Listing:
        return self._lines("programs")

    @cached_property
    def routes(self) -> Listing:
        return self._lines("routes")

    @property
    def needs(self) -> list[str]:
        """The cards that every shortest line plays."""
        cards = {action.card for action in self.solution.actions}
        return sorted(filter(self.programs.always_holds, cards), key=card_order)

    @cached_property
    def needs_fall(self) -> bool:
        """Not asked of a duel, where it may take long."""
        return not self.question.is_duel and self.always_falls

    @property
    def always_falls(self) -> bool:
        return not falls.some_line(self.question, self.solution, False, self.budget)

    @property
    def may_fall(self) -> bool:
        return falls.some_line(self.question, self.solution, True, self.budget)
