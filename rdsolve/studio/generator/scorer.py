"""How far a position is from what was asked, within a fixed amount of search."""

from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import inf, log2

from rdsolve import engines
from rdsolve.engines import Kind, Listing
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from rdsolve.questions.goals import WIN, Goal
from rdsolve.questions.question import Question
from rdsolve.scenarios.falls import comes_home_from_afar, may_jump_home
from rdsolve.studio.generator.request import FALL, Request
from rdsolve.studio.generator.stipulations import stipulation

PER_SLOT = 0.75
"""Less than a second line costs, so that a line that grows tends to stay unique."""
PER_LATE_FORK = 0.2
"""A line is easily changed at its start, so a second program costs more the later it forks."""
SET_UP = 200
"""What it costs to start a search, in nodes."""
DUEL_NODES = 20
"""How many of the duel solver's nodes take about as long as one of the solo solver's."""


@dataclass(frozen=True)
class Score:
    """A `distance` of 0 is as asked. Without `certain`, the search ran out before it could tell.

    `forks` are slots in which two shortest programs differ.
    """

    position: Position
    distance: float
    actions: tuple[Action, ...] = ()
    forks: tuple[int, ...] = ()
    certain: bool = True
    goal: Goal = WIN


def _forks(programs: Listing) -> tuple[int, ...]:
    slots = zip(*islice(programs, 8), strict=True)
    return tuple(slot for slot, cards in enumerate(slots) if len(set(cards)) > 1)


_MAX_ROUTES_READ = 200


def _must_fall(position: Position, hero: str, routes: Listing) -> bool:
    """A quick test, which errs only towards False."""
    if routes.count > _MAX_ROUTES_READ or may_jump_home(position, hero):
        return False
    return all(comes_home_from_afar(position, hero, route) for route in routes)


def _can_meet(budget: Budget, question: Question) -> bool:
    return engines.engine_for(question, budget).can_meet()


class Scorer:
    """`spent` counts the work done so far, in a way that doesn't depend on the machine."""

    def __init__(self, request: Request, hero: str, budget: Budget) -> None:
        self.request, self.hero, self.budget = request, hero, budget
        self.spent, self._rate = 0, DUEL_NODES if request.duel else 1
        self.stipulation = stipulation(request, hero)

    def _lists(self, kind: Kind) -> bool:
        request = self.request
        asked = FALL in request.needs if kind == "routes" else request.cards or request.forbids
        return kind in request.unique or bool(asked)

    def _flaws(self, position: Position, lines: Listing, kind: Kind) -> float:
        request = self.request
        flaws = log2(lines.count) if kind in request.unique else 0
        if kind == "routes":
            return flaws + 5 * (
                FALL in request.needs and not _must_fall(position, self.hero, lines)
            )
        for card in (*request.cards, *request.forbids):
            share = lines.ever_holds(card) + lines.always_holds(card)
            flaws += 1.5 * (share if card in request.forbids else 2 - share)
        return flaws

    def score(self, position: Position, nodes: int, bar: float = inf) -> Score:
        """The position must be legal. A distance above `bar` is not worked out in full."""
        wanted = self.request.length
        longest = wanted + int(min(bar / PER_SLOT, 2))
        if self.request.duel:  # One more turn of open play costs far too much.
            longest = min(longest, position.slots_within(position.turns_spanned(wanted)))
        if (goal := self.stipulation.goal(position)) is None:
            return Score(position, inf)
        if goal.survive or goal.fell:  # Nothing after the wanted slot can meet these.
            longest = wanted
        part = self.budget.child(nodes=nodes * self._rate)
        try:
            part.poll()
            search = engines.engine_for(Question(position, self.hero, longest, goal), part)
            length, actions = search.shortest()
            if not actions:
                return Score(position, inf)
            distance = PER_SLOT * abs(length - wanted)
            if distance <= bar:
                distance += PER_SLOT * self.stipulation.ease(position, partial(_can_meet, part))
            forks: tuple[int, ...] = ()
            for kind in ("routes", "programs"):
                if distance <= bar and self._lists(kind):
                    lines = search.lines(length, kind)
                    distance += self._flaws(position, lines, kind)
                    forks = _forks(lines) if kind == "programs" else ()
            if forks and "programs" in self.request.unique:
                distance += PER_LATE_FORK * forks[-1]
            return Score(position, distance, actions, forks, goal=goal)
        except LimitError:
            self.budget.poll()  # The end of the run's time says nothing of a position.
            return Score(position, inf, certain=False)
        finally:
            self.spent += part.nodes // self._rate + SET_UP
