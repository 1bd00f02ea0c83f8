"""One position's shortest lines, each fact worked out once and within a shared time limit."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf
from time import monotonic
from typing import Literal

from rdsolve.errors import LimitError
from rdsolve.model.cards import card_order
from rdsolve.model.position import Position
from rdsolve.rules.answer import Solution
from rdsolve.search import solver
from rdsolve.search.listing import Listing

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
class Study:
    """Any fact that can't be proven in time raises `LimitError`."""

    position: Position
    hero: str
    max_turns: int
    deadline: float = inf

    def _seconds(self) -> float | None:
        if (left := self.deadline - monotonic()) <= 0:
            raise LimitError("the time limit was reached")
        return None if left == inf else left

    @cached_property
    def solution(self) -> Solution:
        found = solver.solve(
            self.position,
            self.hero,
            max_turns=self.max_turns,
            time_limit=self._seconds(),
            explain=False,
        )
        if found.status not in ("shortest", "none"):
            late = monotonic() >= self.deadline
            raise LimitError("the time limit was reached" if late else found.reason)
        return found

    @property
    def is_duel(self) -> bool:
        return solver.is_duel(self.position, self.hero, self.max_turns)

    def _lines(self, kind: Literal["programs", "routes"]) -> Listing:
        length = self.solution.length
        assert length is not None
        return solver.shortest_lines(
            self.position, self.hero, length, kind=kind, time_limit=self._seconds()
        )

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
        return falls and not self.is_duel and must_fall(self.position, self.hero, self.routes)
