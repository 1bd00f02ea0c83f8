"""Exact plane geometry on whole millimetres. No test here uses a float."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, product
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from fractions import Fraction

Point = tuple[int, int]
Item = TypeVar("Item")


def distance_squared(a: Point, b: Point) -> int:
    x, y = a[0] - b[0], a[1] - b[1]
    return x * x + y * y


def within(a: Point, b: Point, reach: int) -> bool:
    """Whether two points are at most `reach` apart."""
    return reach >= 0 and distance_squared(a, b) <= reach * reach


def side(a: Point, b: Point, point: Point) -> int:
    """Positive on one side of the line a-b, negative on the other, zero on it."""
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def segments_cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether each segment's ends lie strictly on opposite sides of the other's line."""
    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def _gap(a: Point, b: Point, point: Point) -> tuple[int, int]:
    """The squared distance from a point to the segment a-b, as numerator and denominator."""
    along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])
    length = distance_squared(a, b)
    if along <= 0:
        return distance_squared(a, point), 1
    if along >= length:
        return distance_squared(b, point), 1
    return side(a, b, point) ** 2, length


def gap_squared(a: Point, b: Point, point: Point) -> Fraction:
    """The squared distance from a point to the segment a-b."""
    from fractions import Fraction

    return Fraction(*_gap(a, b, point))


def clears(a: Point, b: Point, width: int, centre: Point, radius: int) -> bool:
    """Whether a plank of `width` on a-b stays off a disc. Touching is allowed."""
    numerator, denominator = _gap(a, b, centre)
    return 4 * numerator >= (2 * radius + width) ** 2 * denominator


def closer(a: Point, b: Point, point: Point, limit: int) -> bool:
    """Whether four times the squared distance from a point to the segment a-b is below a limit."""
    numerator, denominator = _gap(a, b, point)
    return 4 * numerator < limit * denominator


class Grid(Generic[Item]):
    """Items filed by the square cells that their boxes touch, to find neighbours in linear time."""

    def __init__(self, cell: int) -> None:
        self._cell = max(cell, 1)
        self._cells: dict[Point, list[Item]] = defaultdict(list)

    def _touched(self, points: Iterable[Point], margin: int) -> Iterator[Point]:
        (xs, ys), cell = zip(*points, strict=True), self._cell
        columns = range((min(xs) - margin) // cell, (max(xs) + margin) // cell + 1)
        return product(columns, range((min(ys) - margin) // cell, (max(ys) + margin) // cell + 1))

    def add(self, item: Item, *points: Point) -> None:
        for cell in self._touched(points, 0):
            self._cells[cell].append(item)

    def near(self, *points: Point, margin: int = 0) -> list[Item]:
        """Every item whose box comes within `margin` of the points' box, and some others."""
        filed = filter(None, map(self._cells.get, self._touched(points, margin)))
        return list(dict.fromkeys(chain.from_iterable(filed)))
