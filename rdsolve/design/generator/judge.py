"""How far a position is from what was asked, within a fixed amount of search."""

from dataclasses import dataclass
from itertools import islice
from math import inf, log2
from time import monotonic

from rdsolve.design.analysis.study import must_fall
from rdsolve.design.batch import OutOfTimeError
from rdsolve.design.generator.request import FALL, Kind, Request
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.rules import question
from rdsolve.search.duel import solver as duel
from rdsolve.search.listing import Listing
from rdsolve.search.solo.collector import Collector
from rdsolve.search.solo.kernel import Kernel
from rdsolve.search.solo.task import Task

PER_SLOT = 0.75
"""Less than a second line costs, so that a line that grows tends to stay unique."""
PER_LATE_FORK = 0.2
"""A line is easily changed at its start, so a second program costs more the later it forks."""
SET_UP = 200
"""What it costs to start a search, in nodes."""
DUEL_NODES = 20
"""How many of the duel solver's nodes take about as long as one of the solo solver's."""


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


class _SoloSearch:
    """One kernel for the line and its listings, without `Solo`'s checks before and after.

    The walk has checked the position, and the reference replays the line that is kept.
    """

    def __init__(self, position: Position, hero: str, limits: _Allowance) -> None:
        slots = question.hero_slots(position, hero, position.turns_spanned(limits.longest))
        self.task, self.limits = Task(position, hero, slots), limits
        self.kernel = Kernel(self.task, limits)

    def shortest(self) -> tuple[Action, ...]:
        for length in range(1, min(self.task.horizon, self.limits.longest) + 1):
            self.limits.lower_bound = length
            if (line := self.kernel.search(length)) is not None:
                return self.task.actions(line)
        return ()

    def lines(self, length: int, kind: Kind) -> Listing:
        collector, tables = Collector(self.kernel, kind == "routes"), self.task.tables
        words = collector.collect(length)
        places = [*tables.supports[: tables.villages], *map(str, tables.spans)]
        return Listing(collector.sets, words, places if kind == "routes" else self.task.cards)


class _DuelSearch:
    def __init__(self, position: Position, hero: str, limits: _Allowance) -> None:
        self.position, self.hero, self.limits = position, hero, limits

    def shortest(self) -> tuple[Action, ...]:
        turns = self.position.turns_spanned(self.limits.longest)
        found = duel.solve(self.position, self.hero, turns, self.limits, duel.Wanted(explain=False))
        if found.status == "undecided" and found.lower_bound <= self.limits.longest:
            raise LimitError(found.reason)
        return found.actions if found.status == "shortest" else ()

    def lines(self, length: int, kind: Kind) -> Listing:
        self.limits.longest = max(self.limits.longest, length)
        return duel.listing(self.position, self.hero, length, kind, self.limits)


@dataclass(frozen=True)
class Mark:
    """A `distance` of 0 is as asked. Without `certain`, the search ran out before it could tell.

    `forks` are slots in which two shortest programs differ.
    """

    position: Position
    distance: float
    actions: tuple[Action, ...] = ()
    forks: tuple[int, ...] = ()
    certain: bool = True


def _forks(programs: Listing) -> tuple[int, ...]:
    slots = zip(*islice(programs, 8), strict=True)
    return tuple(slot for slot, cards in enumerate(slots) if len(set(cards)) > 1)


class Judge:
    """`spent` counts the work done so far, in a way that doesn't depend on the machine."""

    def __init__(self, request: Request, hero: str, deadline: float = inf) -> None:
        self.request, self.hero, self.deadline = request, hero, deadline
        self.spent, self._rate = 0, DUEL_NODES if request.duel else 1

    def _lists(self, kind: Kind) -> bool:
        request = self.request
        asked = FALL in request.needs if kind == "routes" else request.cards or request.forbids
        return kind in request.unique or bool(asked)

    def _flaws(self, position: Position, lines: Listing, kind: Kind) -> float:
        request = self.request
        flaws = log2(lines.count) if kind in request.unique else 0
        if kind == "routes":
            return flaws + 5 * (FALL in request.needs and not must_fall(position, self.hero, lines))
        for card in (*request.cards, *request.forbids):
            share = lines.ever_holds(card) + lines.always_holds(card)
            flaws += 1.5 * (share if card in request.forbids else 2 - share)
        return flaws

    def mark(self, position: Position, nodes: int, bar: float = inf) -> Mark:
        """The position must be legal. A distance above `bar` is not worked out in full."""
        wanted = self.request.length
        longest = wanted + int(min(bar / PER_SLOT, 2))
        if self.request.duel:  # One more turn of open play costs far too much.
            longest = min(longest, position.slots_within(position.turns_spanned(wanted)))
        limits = _Allowance(nodes * self._rate, longest, self.deadline)
        try:
            limits.poll()
            search = (_DuelSearch if self.request.duel else _SoloSearch)(
                position, self.hero, limits
            )
            if not (actions := search.shortest()):
                return Mark(position, inf)
            distance = PER_SLOT * abs(len(actions) - wanted)
            forks: tuple[int, ...] = ()
            for kind in ("routes", "programs"):
                if distance <= bar and self._lists(kind):
                    lines = search.lines(len(actions), kind)
                    distance += self._flaws(position, lines, kind)
                    forks = _forks(lines) if kind == "programs" else ()
            if forks and "programs" in self.request.unique:
                distance += PER_LATE_FORK * forks[-1]
            return Mark(position, distance, actions, forks)
        except _LateError:
            raise OutOfTimeError("the time limit was reached") from None
        except LimitError:
            return Mark(position, inf, certain=False)
        finally:
            self.spent += limits.nodes // self._rate + SET_UP
