"""What playing out a file's programs comes to, in either game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from rdsolve.errors import IllegalActionError, OpenChoiceError
from rdsolve.files.puzzles import BasePuzzle

SomePuzzle = TypeVar("SomePuzzle", bound=BasePuzzle)
SomeStep = TypeVar("SomeStep")


@dataclass(frozen=True)
class Replay(Generic[SomePuzzle, SomeStep]):
    """The steps played and the puzzle that they lead to. `stopped` is what cut them short."""

    steps: tuple[SomeStep, ...]
    puzzle: SomePuzzle
    stopped: IllegalActionError | OpenChoiceError | None = None

    @classmethod
    def of(cls, puzzle: SomePuzzle, steps: Iterable[Any]) -> Self:
        played, stopped = [], None
        try:
            for step in steps:
                played.append(step)
        except (IllegalActionError, OpenChoiceError) as error:
            stopped = error
        end = played[-1].after if played else puzzle.position
        return cls(tuple(played), puzzle.moved(end, played), stopped)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self.puzzle.position.winners)

    @property
    def winner(self) -> str | None:
        """None if the win is shared."""
        return self.winners[0] if len(self.winners) == 1 else None
