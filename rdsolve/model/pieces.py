"""Names for planks, supports, spans and places.

A support is named by a string: a village by its colour, a stone by its island's number, and a
free stone that stands anywhere else by its point, `120,85`.
"""

from typing import NamedTuple


class Plank(NamedTuple):
    """A plank, named by colour and size: `red3`."""

    colour: str
    size: int

    def __str__(self) -> str:
        return f"{self.colour}{self.size}"


def is_point(name: str) -> bool:
    return "," in name


def point_name(point: tuple[int, int]) -> str:
    return f"{point[0]},{point[1]}"


def support_order(name: str) -> tuple[bool, int, str]:
    """A sort key: villages by name, then islands by number, then points."""
    is_island = name[:1].isdigit()
    return is_island, len(name) + 100 * ("," in name) if is_island else 0, name


class Span(NamedTuple):
    """The segment between two supports. Build it with `between`, which fixes the ends' order."""

    a: str
    b: str

    @classmethod
    def between(cls, one: str, other: str) -> "Span":
        return cls(one, other) if support_order(one) <= support_order(other) else cls(other, one)

    def __str__(self) -> str:
        return f"{self.a}-{self.b}"


class Laid(NamedTuple):
    """A plank on the board."""

    plank: Plank
    span: Span

    def __str__(self) -> str:
        return f"{self.plank} {self.span}"


Place = Plank | str
"""Where a pawn can stand: a plank, or a village's colour."""
