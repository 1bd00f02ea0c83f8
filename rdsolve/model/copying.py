"""Changed copies of positions and players, of which every move makes several."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

Record = TypeVar("Record")


@cache
def _layout(kind: Any) -> tuple[Callable[[Any], tuple[Any, ...]], dict[str, int]]:
    names = [each.name for each in fields(kind)]
    return attrgetter(*names), {name: place for place, name in enumerate(names)}


def replace(record: Record, **changes: Any) -> Record:
    """As `dataclasses.replace`, in half the time, for a class whose fields are all arguments."""
    kind: Any = type(record)
    read, places = _layout(kind)
    values = [*read(record)]
    for name, value in changes.items():
        values[places[name]] = value
    copy: Record = kind(*values)
    return copy
