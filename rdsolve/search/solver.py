"""The search's front door: each question goes to the solver that suits it."""

from rdsolve.model.position import Position
from rdsolve.rules.answer import DEFAULT_MEMORY_MB, DEFAULT_TURNS, ProgressCallback, Solution
from rdsolve.search.limits import Limits
from rdsolve.search.listing import Listing
from rdsolve.search.solo import Kind, Solo, is_compiled

__all__ = ["Listing", "is_compiled", "shortest_lines", "solve"]


def solve(
    position: Position,
    hero: str,
    *,
    max_turns: int = DEFAULT_TURNS,
    time_limit: float | None = None,
    memory_mb: float = DEFAULT_MEMORY_MB,
    all_lines: bool = False,
    progress: ProgressCallback | None = None,
) -> Solution:
    """The hero's shortest win. A limit that is reached gives the status `undecided`."""
    limits = Limits(time_limit, memory_mb, progress)
    return Solo(position, hero, max_turns, limits).solve(all_lines)


def shortest_lines(
    position: Position,
    hero: str,
    length: int,
    *,
    kind: Kind,
    time_limit: float | None = None,
    memory_mb: float = DEFAULT_MEMORY_MB,
) -> Listing:
    """The programs or routes of all shortest lines, whose `length` comes from `solve`.

    Raises `LimitError` at a limit.
    """
    limits = Limits(time_limit, memory_mb)
    return Solo(position, hero, max(position.turns_spanned(length), 1), limits).listing(
        length, kind
    )
