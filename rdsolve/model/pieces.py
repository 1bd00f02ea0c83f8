"""Names for planks, supports, spans and places.

A support is named by a string: a village by its colour, a stone by its island's number.
"""

from typing import NamedTuple


class Plank(NamedTuple):
    """A plank, named by colour and size: `red3`."""

    colour: str
    size: int

    def __str__(self) -> str:
        return f"{self.colour}{self.size}"


def support_order(name: str) -> tuple[bool, int, str]:
    """A sort key: villages by name, then islands by number."""
    is_island = name[:1].isdigit()
    return is_island, len(name) if is_island else 0, name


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
