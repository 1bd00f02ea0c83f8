"""The points where a free stone may be put down, found exactly, one row of the board at a time.

Every shape that allows or forbids a stone is convex, so it meets a row in one run of points.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt

from rdsolve.model import geometry
from rdsolve.model.board import Board
from rdsolve.model.geometry import Point
from rdsolve.model.position import Position

Run = tuple[int, int]
"""The first and last x of a run of points in one row."""


def in_water(board: Board, point: Point) -> bool:
    """Whether a stone's disc lies inside the board."""
    edge = board.stone_radius
    return all(edge <= at <= size - edge for at, size in zip(point, board.size, strict=True))


def overlap(board: Board, stone: str, other: str) -> bool:
    """Whether two supports overlap. They may touch, but never share a point."""
    apart = geometry.distance_squared(board.points[stone], board.points[other])
    return apart < max(board.radius(stone) + board.radius(other), 1) ** 2


def _disc(centre: Point, squared: int, y: int) -> list[Run]:
    """The points of a row whose squared distance from the centre is at most `squared`."""
    if (room := squared - (y - centre[1]) ** 2) < 0:
        return []
    return [(centre[0] - isqrt(room), centre[0] + isqrt(room))]


def _under(board: Board, a: Point, b: Point, y: int) -> list[Run]:
    """The points of a row where a stone would be under a plank on a-b."""
    margin = board.stone_radius + board.plank_width
    (ax, ay), (bx, by) = sorted((a, b), key=lambda point: point[1])
    if not ay - margin <= y <= by + margin:
        return []

    def covered(x: int) -> bool:
        return not geometry.clears(a, b, board.plank_width, (x, y), board.stone_radius)

    def last(inside: int, outside: int) -> int:
        while abs(outside - inside) > 1:
            middle = (inside + outside) // 2
            inside, outside = (middle, outside) if covered(middle) else (inside, middle)
        return inside

    # The row comes nearest to the plank between this x and the next.
    nearest = ax if y <= ay else bx if y >= by else ax + (bx - ax) * (y - ay) // (by - ay)
    for x in (nearest, nearest + 1):
        if covered(x):
            return [(last(x, min(ax, bx) - margin - 1), last(x, max(ax, bx) + margin + 1))]
    return []


def _without(allowed: list[Run], forbidden: list[Run]) -> list[Run]:
    runs: list[Run] = []
    forbidden = sorted(forbidden)
    for start, end in sorted(allowed):
        start = max(start, runs[-1][1] + 1) if runs else start
        for low, high in forbidden:
            if start < low <= end:
                runs.append((start, low - 1))
            if low <= end:
                start = max(start, high + 1)
        if start <= end:
            runs.append((start, end))
    return runs


@dataclass(frozen=True)
class Region:
    """Where the next stone may stand, under `island` or `water` placement."""

    position: Position

    def __iter__(self) -> Iterator[Point]:
        for y in self.rows():
            for start, end in self.runs(y):
                yield from ((x, y) for x in range(start, end + 1))

    def rows(self) -> range:
        """The rows that may hold a legal point. With no stone in the supply there are none."""
        position, board = self.position, self.position.board
        if len(position.stones) >= position.rules.stone_supply:
            return range(0)
        if position.rules.stone_placement == "water":
            return range(board.stone_radius, board.size[1] - board.stone_radius + 1)
        ys = [island.at[1] for island in board.islands]
        return range(max(min(ys) - board.rim, 0), max(ys) + board.rim + 1) if ys else range(0)

    def runs(self, y: int) -> list[Run]:
        """The legal points of one of `rows`, from left to right."""
        position, board = self.position, self.position.board
        at = board.points
        forbidden: list[Run] = []
        if position.rules.stone_placement == "water":
            allowed = [(board.stone_radius, board.size[0] - board.stone_radius)]
            for name in board.seats + position.stones:
                apart = max(board.stone_radius + board.radius(name), 1)
                forbidden += _disc(at[name], apart**2 - 1, y)
        else:
            allowed = []
            for _, centre in board.islands:
                if run := _disc(centre, board.rim**2, y):
                    taken = any(geometry.within(centre, at[s], board.rim) for s in position.stones)
                    (forbidden if taken else allowed).append((max(run[0][0], 0), run[0][1]))
        for laid in position.planks if allowed else ():
            forbidden += _under(board, at[laid.span.a], at[laid.span.b], y)
        return _without(allowed, forbidden)

    def count(self) -> int:
        return sum(end - start + 1 for y in self.rows() for start, end in self.runs(y))

    def nearest(self, point: Point) -> Point | None:
        """The legal point nearest to this one; of several, the topmost, then the leftmost."""
        best: tuple[int, int, int] | None = None
        for y in sorted(self.rows(), key=lambda y: abs(y - point[1])):
            if best and (y - point[1]) ** 2 > best[0]:
                break
            for start, end in self.runs(y):
                x = min(max(point[0], start), end)
                found = geometry.distance_squared(point, (x, y)), y, x
                best = min(best or found, found)
        return (best[2], best[1]) if best else None
