"""Points for a route's new stones, or proof that there are none.

Each stone starts with boxes that hold every point of the board. Boxes that can't be part of a
layout are dropped, the rest are quartered, and their middles are tried. Nothing is ever dropped
for want of a fine enough grid: running out of boxes is a proof.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.free import boxes
from rdsolve.engines.free.initial import Capsule, InitialPieces
from rdsolve.model import geometry
from rdsolve.model.geometry import Point
from rdsolve.questions.budget import Budget

MAX_BOXES = 12_000

Link = tuple[int, int]
"""A new plank, by the supports at its ends."""


class Terms(NamedTuple):
    """A size for each link, and a mask of obstacles for each link and then each new stone."""

    sizes: tuple[int, ...]
    masks: tuple[int, ...]

    def meets(self, sizes: Sequence[int], present: Sequence[int]) -> bool:
        """Whether a layout with these needs can do with those sizes among those obstacles."""
        return all(map(int.__le__, self.sizes, sizes)) and not any(
            map(int.__and__, self.masks, present)
        )


class Layout(NamedTuple):
    """The new stones' points, with the sizes that they need and the obstacles in their way."""

    points: tuple[Point, ...]
    needs: Terms


class TooFineError(Exception):
    """The boxes grew too many before a layout or a proof turned up."""


class _Joint(NamedTuple):
    a: int
    b: int
    shapes: array[int]
    least: int
    most: int


def _flat(shapes: Iterable[tuple[int, Capsule]], present: int) -> array[int]:
    return numbers(chain.from_iterable(s for bit, s in shapes if not bit or bit & present))


def _copy(domains: dict[int, array[int]]) -> dict[int, array[int]]:
    return {support: domain[:] for support, domain in domains.items()}


class StoneGroup:
    """New stones that hang together, and their links. Remembers what it has settled."""

    def __init__(self, initial: InitialPieces, links: tuple[Link, ...], budget: Budget) -> None:
        self.initial, self.links, self.budget = initial, links, budget
        self.stones = sorted({end for link in links for end in link if end >= initial.anchors})
        self._stone_shapes = list(initial.stone_shapes())
        self._plank_shapes = [list(initial.plank_shapes(*link)) for link in links]
        self._centres = numbers(chain.from_iterable(at for _, at in initial.board.islands))
        self._found: list[Layout] = []
        self._refuted: list[Terms] = []
        self._too_fine: set[Terms] = set()
        # A stone that a link rests on is there until the link is laid, and so before that too.
        self._beside = [
            sum({initial.stone_bit(end) for link in links if stone in link for end in link})
            for stone in self.stones
        ]

    def layout(self, terms: Terms) -> Layout | None:
        """A layout with at most these sizes, and these obstacles present."""
        self.budget.spend(5 + len(self._found) + len(self._refuted))
        for found in self._found:
            if found.needs.meets(*terms):
                return found
        for sizes, present in self._refuted:
            fewer = (mask & ~now for mask, now in zip(present, terms.masks, strict=True))
            if all(map(int.__le__, terms.sizes, sizes)) and not any(fewer):
                return None
        if terms in self._too_fine:
            raise TooFineError
        self.budget.spend(200, 600)
        try:
            points = self._search(terms)
        except TooFineError:
            self._too_fine.add(terms)
            raise
        if points is None:
            self._refuted.append(terms)
            return None
        self._found.append(Layout(tuple(points[s] for s in self.stones), self._needs(points)))
        return self._found[-1]

    def _needs(self, points: dict[int, Point]) -> Terms:
        initial = self.initial
        sizes, masks = [], []
        for (a, b), shapes in zip(self.links, self._plank_shapes, strict=True):
            sizes.append(initial.size_for(a, b, points[a], points[b]))
            hit = {bit for bit, shape in shapes if _in_way(shape, points[a], points[b])}
            masks.append(initial.with_planks(sum(hit)))
        for stone in self.stones:
            hit = {
                bit
                for bit, (ax, ay, bx, by, limit) in self._stone_shapes
                if geometry.closer((ax, ay), (bx, by), points[stone], limit)
            }
            masks.append(initial.with_planks(sum(hit)))
        self.budget.spend(len(masks) * len(self._stone_shapes))
        return Terms(tuple(sizes), tuple(masks))

    def _everywhere(self) -> array[int]:
        board = self.initial.board
        if self.initial.water:
            edge, (width, height) = board.stone_radius, board.size
            fits = min(width, height) >= 2 * edge
            return array("q", [edge, edge, width - edge, height - edge, -1] if fits else [])
        rim = board.rim
        squares = (
            (max(x - rim, 0), max(y - rim, 0), x + rim, y + rim, i)
            for i, (_, (x, y)) in enumerate(board.islands)
        )
        return array("q", chain.from_iterable(squares))

    def _search(self, terms: Terms) -> dict[int, Point] | None:
        initial, count = self.initial, len(self.links)
        present = [initial.with_stones(mask) for mask in terms.masks]
        joints = []
        for i, (a, b) in enumerate(self.links):
            least = max(initial.radius(a) + initial.radius(b), 1) if initial.water else 0
            most = initial.length(terms.sizes[i]) + initial.margin(a, b)
            if most < least:
                return None
            joints.append(_Joint(a, b, _flat(self._plank_shapes[i], present[i]), least, most))
        shapes = {
            stone: _flat(self._stone_shapes, present[count + i] | self._beside[i])
            for i, stone in enumerate(self.stones)
        }
        domains = {stone: self._everywhere() for stone in self.stones}
        for end in chain.from_iterable(self.links):
            if end < initial.anchors:
                domains[end] = array("q", [*initial.points[end], *initial.points[end], -1])
        while self._stand(domains, shapes) and self._join(domains, joints):
            middles = _copy(domains)
            wide = [boxes.shrink(middles[s], len(middles[s]) // 5) for s in self.stones]
            if self._stand(middles, shapes) and (points := self._pick(middles, joints)):
                return points
            if not any(wide) or max(map(len, domains.values())) > 5 * MAX_BOXES // 4:
                raise TooFineError
            for stone in self.stones:
                # One box more than needed, since `halve` writes a quarter before it judges it.
                finer = zeros(4 * len(domains[stone]) + 5)
                made = boxes.halve(domains[stone], len(domains[stone]) // 5, finer)
                domains[stone] = finer[: 5 * made]
        return None

    def _stand(self, domains: dict[int, array[int]], shapes: dict[int, array[int]]) -> bool:
        for stone in self.stones:
            if not (domain := domains[stone]):
                return False
            self.budget.spend(3 + len(domain) * len(shapes[stone]) // 4000)
            rim = self.initial.board.rim
            kept = boxes.keep_standing(domain, len(domain) // 5, shapes[stone], self._centres, rim)
            del domain[5 * kept :]
            if not kept:
                return False
        return True

    def _join(self, domains: dict[int, array[int]], joints: list[_Joint]) -> bool:
        """Drop boxes until each has a partner along every link. False if a stone has none left."""
        arcs = [(j.a, j.b, j) for j in joints] + [(j.b, j.a, j) for j in joints]
        arcs = [arc for arc in arcs if arc[0] >= self.initial.anchors]
        waiting = list(range(len(arcs)))
        while waiting:
            # The fewer boxes there are at the far end, the cheaper and the sharper the test.
            waiting.remove(chosen := min(waiting, key=lambda n: len(domains[arcs[n][1]])))
            here, there, joint = arcs[chosen]
            domain, others, work = domains[here], domains[there], zeros(1)
            kept = boxes.keep_linked(
                domain, len(domain) // 5, others, len(others) // 5, *joint[2:], work
            )
            self.budget.spend(6 + work[0] // 300)
            if not kept:
                return False
            if 5 * kept < len(domain):
                del domain[5 * kept :]
                waiting += [
                    n
                    for n, arc in enumerate(arcs)
                    if arc[1] == here and arc[2] is not joint and n not in waiting
                ]
        return True

    def _pick(self, points: dict[int, array[int]], joints: list[_Joint]) -> dict[int, Point] | None:
        """One point for each stone. Unless the links form a ring, no choice is a dead end."""
        for stone in self.stones:
            if not self._join(points, joints):
                return None
            domain = points[stone]
            count = len(domain) // 5
            middle = sum(domain[0::5]) // count, sum(domain[1::5]) // count
            spots = list(zip(domain[0::5], domain[1::5], strict=True))
            i = 5 * spots.index(min(spots, key=lambda at: geometry.distance_squared(at, middle)))
            points[stone] = domain[i : i + 5]
        if not self._join(points, joints):
            return None
        return {support: (domain[0], domain[1]) for support, domain in points.items()}


def _in_way(shape: Capsule, a: Point, b: Point) -> bool:
    one, other, limit = shape[:2], shape[2:4], shape[4]
    if limit < 0:
        return geometry.segments_cross(a, b, one, other)
    return geometry.closer(a, b, one, limit)


class RoutePart(NamedTuple):
    """A group within a route: the route's numbers for its links and its new stones."""

    group: StoneGroup
    links: tuple[int, ...]
    stones: tuple[int, ...]


class Layouts:
    """Splits routes into groups, which many routes share."""

    def __init__(self, initial: InitialPieces, budget: Budget) -> None:
        self.initial, self.budget = initial, budget
        self._groups: dict[tuple[Link, ...], StoneGroup] = {}

    def parts(self, links: Sequence[Link]) -> list[RoutePart]:
        anchors = self.initial.anchors
        groups: list[set[int]] = []
        for link in links:
            if joined := {end for end in link if end >= anchors}:
                met = [group for group in groups if group & joined]
                groups = [group for group in groups if group not in met] + [joined.union(*met)]
        parts = []
        for group in groups:
            local = {stone: anchors + i for i, stone in enumerate(sorted(group))}
            own = tuple(i for i, link in enumerate(links) if not group.isdisjoint(link))
            key = tuple((local.get(a, a), local.get(b, b)) for a, b in (links[i] for i in own))
            if key not in self._groups:
                self.budget.spend(60 * len(key), 250 * len(key) * (self.initial.obstacles + 10))
                self._groups[key] = StoneGroup(self.initial, key, self.budget)
            parts.append(RoutePart(self._groups[key], own, tuple(s - anchors for s in local)))
        return parts
