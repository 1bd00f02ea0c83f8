"""One position's shortest lines, each fact worked out once and within a shared time limit."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rdsolve import engines
from rdsolve.engines import Kind, Listing
from rdsolve.errors import LimitError
from rdsolve.model.cards import card_order
from rdsolve.model.position import Position
from rdsolve.questions.answers import Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question

MAX_ROUTES_READ = 200


def must_fall(position: Position, hero: str, routes: Listing) -> bool:
    """Whether every route comes home from a plank that no step or jump joins to home.

    This errs only towards False. It takes the opponents' pawns to stay where they are.
    """
    if routes.count > MAX_ROUTES_READ:
        return False
    spans = [position.span_of(p.pawn) for p in position.players if p.colour != hero]
    if any(span and hero in span for span in spans):
        return False
    start = str(position.span_of(position.player(hero).pawn) or hero)
    return all(
        any(b == hero and hero not in a.split("-") for a, b in pairwise((start, *route)))
        for route in routes
    )


@dataclass(frozen=True)
class LineFacts:
    """Any fact that can't be proven in time raises `LimitError`."""

    question: Question
    budget: Budget

    @cached_property
    def solution(self) -> Solution:
        self.budget.poll()
        found = engines.solve(self.question, self.budget.child(), explain=False)
        if found.status not in ("shortest", "none"):
            raise LimitError(found.reason)
        return found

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

    @property
    def needs_fall(self) -> bool:
        falls = any(action.outcome == "falls" for action in self.solution.actions)
        position, hero = self.question.position, self.question.hero
        return falls and not self.question.is_duel and must_fall(position, hero, self.routes)
