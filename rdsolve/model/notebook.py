"""How a notebook gets an object's picture, without the object knowing how pictures are drawn."""

from collections.abc import Callable
from typing import ClassVar


class Pictured:
    """The package's `__init__` sets `draw`."""

    __slots__ = ()
    draw: ClassVar[Callable[[object], str | None]]

    def _repr_svg_(self) -> str | None:
        return Pictured.draw(self)
