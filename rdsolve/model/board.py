"""A board: its villages, islands and measurements, and what follows from them alone."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import isqrt, prod
from typing import Literal, NamedTuple

from rdsolve.model import geometry
from rdsolve.model.geometry import Point
from rdsolve.model.pieces import Plank, Span, is_point

Naming = Literal["islands", "either", "points", "aliases"]
"""How written stones are read: as islands only; as islands or points; as points only; or as
points, with an island's number standing for the point at its centre."""


class Village(NamedTuple):
    colour: str
    at: Point
    goal: str


class Island(NamedTuple):
    name: str
    at: Point


class _Points(dict[str, Point]):
    """Named centres. A free stone's name is its point, so it needs no entry."""

    def __missing__(self, name: str) -> Point:
        if not is_point(name):
            raise KeyError(name)
        x, y = name.split(",")
        return int(x), int(y)


@dataclass(frozen=True)
class Board:
    """Lengths are in millimetres, and y grows downwards.

    `plank_lengths` never falls from one size to the next. `spans` overrides reach: it gives the
    smallest size that fits a span, or 0 for none. `naming` is for the notation alone: no rule
    depends on it.
    """

    size: Point
    stone_radius: int
    village_radius: int
    island_radius: int
    plank_width: int
    bearing: int
    plank_lengths: tuple[int, ...]
    villages: tuple[Village, ...]
    islands: tuple[Island, ...]
    spans: tuple[tuple[Span, int], ...] = ()
    naming: Naming = field(default="islands", compare=False)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Numbers only: the cached value must stay right in a process that unpickles it.
        return hash((self.size, self.plank_lengths, *self.points.values()))

    @cached_property
    def points(self) -> dict[str, Point]:
        """The centre of each village and island. Indexing it by a free stone's name works too."""
        return _Points(
            [*((village.colour, village.at) for village in self.villages), *self.islands]
        )

    @cached_property
    def centres(self) -> dict[Point, str]:
        """The island whose centre each point is."""
        return {island.at: island.name for island in self.islands}

    @property
    def rim(self) -> int:
        """How far from an island's centre an off-centre stone may stand."""
        return max(self.island_radius - self.stone_radius, 0)

    def islands_under(self, stone: str) -> list[str]:
        """The islands within whose rim a stone stands: several only where islands overlap."""
        at = self.points[stone]
        return [name for name, centre in self.islands if geometry.within(at, centre, self.rim)]

    @cached_property
    def goals(self) -> dict[str, str]:
        """Each village's goal village."""
        return {village.colour: village.goal for village in self.villages}

    @cached_property
    def seats(self) -> tuple[str, ...]:
        """The villages clockwise round the board's centre, from twelve o'clock."""

        def offset(village: Village) -> Point:
            return 2 * village.at[0] - self.size[0], self.size[1] - 2 * village.at[1]

        unit = prod(abs(right) + abs(up) or 1 for right, up in map(offset, self.villages))

        def angle(village: Village) -> tuple[int, str]:
            right, up = offset(village)
            # Falls from `unit` to `-unit` down either side, as the cosine does, but is exact.
            height = up * unit // (abs(right) + abs(up) or 1)
            return (unit - height if right >= 0 else 3 * unit + height), village.colour

        return tuple(village.colour for village in sorted(self.villages, key=angle))

    @cached_property
    def _overrides(self) -> dict[Span, int]:
        return dict(self.spans)

    @property
    def sizes(self) -> range:
        return range(1, len(self.plank_lengths) + 1)

    def planks_of(self, colour: str) -> tuple[Plank, ...]:
        return tuple(Plank(colour, size) for size in self.sizes)

    def is_village(self, name: object) -> bool:
        return name in self.goals

    def is_island(self, name: object) -> bool:
        return name in self.points and name not in self.goals

    def radius(self, support: str) -> int:
        return self.village_radius if support in self.goals else self.stone_radius

    def reach(self, size: int, span: Span) -> int:
        """How far apart the span's ends may be for a plank of this size."""
        ends = self.radius(span.a) + self.radius(span.b)
        return self.plank_lengths[size - 1] + ends - 2 * self.bearing

    def size_needed(self, span: Span) -> int | None:
        """The smallest size of plank that reaches across the span, if any does."""
        if span in self._overrides:
            return self._overrides[span] or None
        apart = geometry.distance_squared(self.points[span.a], self.points[span.b])
        rounded_up = isqrt(apart - 1) + 1 if apart else 0
        ends = self.reach(1, span) - self.plank_lengths[0]
        too_short = bisect_left(self.plank_lengths, rounded_up - ends)
        return too_short + 1 if too_short < len(self.plank_lengths) else None

    def crosses(self, one: Span, other: Span) -> bool:
        if one.a in other or one.b in other:
            return False
        at = self.points
        return geometry.segments_cross(at[one.a], at[one.b], at[other.a], at[other.b])

    def box(self, span: Span, margin: int = 0) -> tuple[int, int, int, int]:
        """The left, right, top and bottom of a span, moved out by a margin."""
        (ax, ay), (bx, by) = self.points[span.a], self.points[span.b]
        left, right = (ax, bx) if ax < bx else (bx, ax)
        top, bottom = (ay, by) if ay < by else (by, ay)
        return left - margin, right + margin, top - margin, bottom + margin

    def obstructing(self, supports: Iterable[str], span: Span) -> Iterator[str]:
        """Those of the supports that would be under a plank on the span."""
        margin = max(self.stone_radius, self.village_radius) + self.plank_width
        left, right, top, bottom = self.box(span, margin)
        points = self.points
        for support in supports:
            x, y = points[support]
            if x < left or x > right or y < top or y > bottom:
                continue
            if support not in span and self.obstructs(support, span):
                yield support

    def obstructs(self, support: str, span: Span) -> bool:
        """Whether a support that is not one of the span's ends would be under a plank on it."""
        at = self.points
        return support not in span and not geometry.clears(
            at[span.a], at[span.b], self.plank_width, at[support], self.radius(support)
        )
