"""The errors that rdsolve raises on purpose. Anything else is a fault of ours."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Violation(NamedTuple):
    """One broken rule: its id, a sentence with the figures, and the pieces that break it."""

    rule: str
    message: str
    pieces: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"[{self.rule}] {self.message}"


class RdsolveError(Exception):
    """The base of every error below."""


class InputError(RdsolveError, ValueError):
    """A file, action or option is malformed. The message gives the cause and a likely fix."""


class UnsupportedError(InputError):
    """The input is well formed, but asks something that this version can't answer."""


class OtherGameError(UnsupportedError):
    """A file is for another game than the one that it is being read for."""


class SaveError(InputError):
    """A file can't be saved at a path. The message starts with that path, and needs no other."""


class RuleError(RdsolveError):
    """Something well formed breaks the rules of the game; `violations` lists every one."""

    def __init__(self, subject: str, violations: Iterable[Violation]) -> None:
        self.subject = subject
        self.violations = tuple(violations)
        super().__init__(subject, self.violations)

    def __str__(self) -> str:
        return f"{self.subject} is illegal: " + "; ".join(map(str, self.violations))


class IllegalActionError(RuleError):
    """An action can't be taken in this position."""


class IllegalPositionError(RuleError):
    """A position breaks the rules, so no question about it has an answer."""


class OpenChoiceError(RdsolveError):
    """Play can't go on, because a program leaves a card or its choices open."""


class GameOverError(RdsolveError):
    """Play can't go on, because a pawn has reached its goal."""


class LimitError(RdsolveError):
    """A time, memory or size limit ended the work before it had an answer."""


@contextmanager
def about(source: str) -> Iterator[None]:
    """Put a file's name into complaints from code that knows only its content."""
    try:
        yield
    except IllegalPositionError as error:
        raise IllegalPositionError(f"{source}: {error.subject}", error.violations) from None
    except InputError as error:
        if isinstance(error, SaveError) or str(error).startswith(f"{source}: "):
            raise
        raise type(error)(f"{source}: {error}") from None


def explained(error: BaseException) -> str:
    """The one message that a front shows for an error."""
    if isinstance(error, LimitError | MemoryError):
        return f"undecided: {str(error) or 'the machine ran out of memory'}"
    if isinstance(error, RdsolveError):
        return str(error)
    return (
        f"a fault in rdsolve, not in your file: {type(error).__name__}: {error} "
        "(set RDSOLVE_DEBUG=1 to see where)"
    )
