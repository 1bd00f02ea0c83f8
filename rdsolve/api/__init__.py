"""The public functions, which `rdsolve` exports. Each does what one command does.

A `Position` does wherever a `Puzzle` does, with the player who resolves next as its hero.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar, overload

if TYPE_CHECKING:
    from rdsolve import bridges
    from rdsolve.files.puzzles import Puzzle
    from rdsolve.model.position import Position

    Subject = Puzzle | Position
    BridgesSubject = bridges.Puzzle | bridges.Position
    AnySubject = Subject | BridgesSubject

Rest = ParamSpec("Rest")
Found = TypeVar("Found", covariant=True)


class _Verb(Protocol[Rest, Found]):
    @overload
    def __call__(self, puzzle: Subject, *args: Rest.args, **kwargs: Rest.kwargs) -> Found: ...
    @overload
    def __call__(self, puzzle: BridgesSubject, *args: Rest.args, **kwargs: Rest.kwargs) -> Any: ...


def either_game(verb: Callable[Concatenate[Any, Rest], Found]) -> _Verb[Rest, Found]:
    """Tells a type checker that a bridges puzzle gets that game's result, not the one annotated."""
    return verb  # type: ignore[return-value]
