"""How far a position is from what was asked, within a fixed amount of search."""

from dataclasses import dataclass
from itertools import pairwise
from math import inf, log2
from time import monotonic

from rdsolve.design.batch import OutOfTimeError
from rdsolve.design.generator.request import FALL, Kind, Request
from rdsolve.errors import LimitError
from rdsolve.model.position import Position
from rdsolve.rules.answer import Solution
from rdsolve.search.duel import solver as duel
from rdsolve.search.listing import Listing
from rdsolve.search.solo import Solo

MAX_ROUTES_READ = 200
PER_SLOT = 1.0


class _LateError(Exception):
    """The run's time has passed. No solver catches it, since it says nothing of a position."""


class _Allowance(duel.Effort):
    """Stops a search at a count of nodes, or once it is past the longest length of interest."""

    def __init__(self, nodes: int, longest: int, deadline: float) -> None:
        super().__init__(node_limit=nodes)
        self.longest, self.deadline = longest, deadline

    def poll(self, nodes: int = 0) -> None:
        if monotonic() > self.deadline:
            raise _LateError
        super().poll(nodes)
        if self.lower_bound > self.longest:
            raise LimitError("the line is too long")


@dataclass(frozen=True)
class Mark:
    """A `distance` of 0 is as asked. Without `certain`, the search ran out before it could tell."""

    position: Position
    distance: float
    solution: Solution | None = None
    certain: bool = True


def must_fall(position: Position, hero: str, routes: Listing) -> bool:
    """Whether every route comes home from a plank that no step or jump joins to home."""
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


class Judge:
    """`spent` counts the work done so far, in a way that doesn't depend on the machine."""

    def __init__(self, request: Request, hero: str, deadline: float = inf) -> None:
        self.request, self.hero, self.deadline = request, hero, deadline
        self.spent = 0

    def _solve(self, position: Position, limits: _Allowance) -> Solution:
        turns = position.turns_spanned(limits.longest)
        if self.request.duel:
            return duel.solve(position, self.hero, turns, limits, duel.Wanted(explain=False))
        return Solo(position, self.hero, turns, limits).solve(all_lines=False)

    def _lines(self, position: Position, length: int, kind: Kind, limits: _Allowance) -> Listing:
        if self.request.duel:
            return duel.listing(position, self.hero, length, kind, limits)
        return Solo(position, self.hero, position.turns_spanned(length), limits).listing(
            length, kind
        )

    def _flaws(self, position: Position, length: int, kind: Kind, limits: _Allowance) -> float:
        request = self.request
        falls = kind == "routes" and FALL in request.needs
        cards = (*request.cards, *request.forbids) if kind == "programs" else ()
        if not (kind in request.unique or falls or cards):
            return 0
        lines = self._lines(position, length, kind, limits)
        flaws = log2(lines.count) if kind in request.unique else 0
        flaws += 3 * (falls and not must_fall(position, self.hero, lines))
        for card in cards:
            share = lines.ever_holds(card) + lines.always_holds(card)
            flaws += 1.5 * (share if card in request.forbids else 2 - share)
        return flaws

    def mark(self, position: Position, nodes: int, bar: float = inf) -> Mark:
        """A distance above `bar` is not worked out in full."""
        wanted = self.request.length
        limits = _Allowance(nodes, wanted + int(min(bar / PER_SLOT, 2)), self.deadline)
        try:
            limits.poll()
            solution = self._solve(position, limits)
            if not solution.length:
                certain = solution.status != "undecided" or solution.lower_bound > wanted
                return Mark(position, inf, certain=certain)
            distance = PER_SLOT * abs(solution.length - wanted)
            for kind in ("routes", "programs"):
                if distance <= bar:
                    distance += self._flaws(position, solution.length, kind, limits)
            return Mark(position, distance, solution)
        except _LateError:
            raise OutOfTimeError("the time limit was reached") from None
        except LimitError:
            return Mark(position, inf, certain=False)
        finally:
            self.spent += limits.nodes + 500
