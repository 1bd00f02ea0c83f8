"""Moves stones to where they have most room, so that a line can be built by hand.

This is the one place that measures in floats. It only proposes points; the reference judges them.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import combinations
from math import dist, exp, hypot, inf
from typing import NamedTuple

from rdsolve.model import geometry
from rdsolve.model.geometry import Point
from rdsolve.model.position import Position

_DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Snapshot(NamedTuple):
    """Stones and planks that are on the board together. A plank is its size and its two ends."""

    stones: Iterable[str]
    planks: Iterable[tuple[int, str, str]]


class _Test(NamedTuple):
    names: tuple[str, ...]
    margin: Callable[..., float]


def _gap(a: Point, b: Point, point: Point) -> float:
    dx, dy, px, py = b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]
    along = min(max((px * dx + py * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return hypot(px - along * dx, py - along * dy)


def _uncrossed(a: Point, b: Point, c: Point, d: Point) -> float:
    """Planks that don't cross are as far apart as their ends' clearance already says."""
    if not geometry.segments_cross(a, b, c, d):
        return inf
    return -100 - min(_gap(a, b, c), _gap(a, b, d), _gap(c, d, a), _gap(c, d, b))


class Room:
    """Every measurement that involves one of the `new` stones, as millimetres to spare."""

    def __init__(
        self, position: Position, snapshots: Iterable[Snapshot], new: Mapping[str, Point]
    ) -> None:
        self.board = board = position.board
        self.at = {name: board.points[name] for name in board.seats + position.stones} | dict(new)
        self._new = new
        self._tests: dict[tuple[object, ...], _Test] = {}
        water = position.rules.stone_placement == "water"
        for name in new:
            self._add("stands", (name,), self._afloat if water else self._ashore(new[name]))
        for snapshot in snapshots:
            supports, planks = [*board.seats, *snapshot.stones], list(snapshot.planks)
            for a, b in combinations(supports, 2) if water else ():
                self._apart(a, b)
            for size, a, b in planks:
                self._reaches(size, a, b)
                for other in supports:
                    if other not in (a, b):
                        self._clears(a, b, other)
            for (_, a, b), (_, c, d) in combinations(planks, 2):
                if len({a, b, c, d}) == 4:
                    self._add("crossing", (a, b, c, d), _uncrossed)

    def _add(self, rule: object, names: tuple[str, ...], margin: Callable[..., float]) -> None:
        if any(name in self._new for name in names):
            self._tests[rule, names] = _Test(names, margin)

    def _afloat(self, point: Point) -> float:
        width, height = self.board.size
        return min(*point, width - point[0], height - point[1]) - self.board.stone_radius

    def _ashore(self, start: Point) -> Callable[[Point], float]:
        centre = min(self.board.centres, key=lambda at: dist(at, start))
        return lambda point: self.board.rim - dist(point, centre)

    def _apart(self, a: str, b: str) -> None:
        least = max(self.board.radius(a) + self.board.radius(b), 1)
        self._add("spacing", (a, b), lambda one, other: dist(one, other) - least)

    def _reaches(self, size: int, a: str, b: str) -> None:
        board = self.board
        most = board.plank_lengths[size - 1] + board.radius(a) + board.radius(b) - 2 * board.bearing
        self._add(size, (a, b), lambda one, other: most - dist(one, other))

    def _clears(self, a: str, b: str, other: str) -> None:
        least = self.board.radius(other) + self.board.plank_width / 2
        self._add("clearance", (a, b, other), lambda *points: _gap(*points) - least)

    def _margin(self, test: _Test) -> float:
        return test.margin(*[self.at[name] for name in test.names])

    def slack(self) -> float:
        """The least that any measurement has to spare: negative if a rule is broken."""
        return min(map(self._margin, self._tests.values()), default=inf)

    def widen(self, movable: Iterable[str], enough: float = inf) -> dict[str, Point]:
        """Climb towards the most slack, or until there is `enough`, and give the best points.

        The climb is on a smooth stand-in for the least margin, which sharpens as the steps shrink:
        on the least margin itself, a chain of taut planks would leave no single stone a move.
        """
        names = list(movable)
        best, best_points = self.slack(), dict(self.at)
        unit = max(self.board.plank_lengths[-1] // 85, 1)
        for stride, softness in ((8, 4.0), (4, 2.0), (2, 1.0), (1, 1.0), (1, 0.4)):
            for _ in range(12):
                if best >= enough:
                    break
                moved = [self._nudge(name, stride * unit, softness * unit) for name in names]
                if (now := self.slack()) > best:
                    best, best_points = now, dict(self.at)
                if not any(moved):
                    break
        self.at = best_points
        return {name: self.at[name] for name in self._new}

    def _nudge(self, name: str, stride: int, softness: float) -> bool:
        margins = [(self._margin(t), t) for t in self._tests.values() if name in t.names]
        least = min(margin for margin, _ in margins)
        tests = [t for margin, t in margins if margin < least + 3 * stride + 6 * softness]
        x, y = start = self.at[name]

        def strain(point: Point) -> float:
            self.at[name] = point
            return sum(exp(min((least - self._margin(t)) / softness, 50)) for t in tests)

        points = [start, *((x + dx * stride, y + dy * stride) for dx, dy in _DIRECTIONS)]
        self.at[name] = min(points, key=lambda point: round(strain(point), 6))
        return self.at[name] != start
