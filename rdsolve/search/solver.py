"""The search's front door: each question goes to the solver that suits it."""

from collections.abc import Sequence

from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.rules.answer import (
    DEFAULT_MEMORY_MB,
    DEFAULT_TURNS,
    MAX_SLOTS,
    ProgressCallback,
    Solution,
)
from rdsolve.rules.question import active_entry, require_centred, validate
from rdsolve.search.limits import Limits
from rdsolve.search.listing import Listing
from rdsolve.search.solo import Kind, Solo, is_compiled

__all__ = ["Listing", "is_compiled", "is_duel", "shortest_lines", "solve"]


def is_duel(position: Position, hero: str, max_turns: int) -> bool:
    """Whether some opponent does more than wait or play a written dragon."""
    # The horizon is cut so that an absurd one is refused at once, by whichever solver gets it.
    return active_entry(position, hero, min(max_turns, MAX_SLOTS)) is not None


def solve(
    position: Position,
    hero: str,
    *,
    max_turns: int = DEFAULT_TURNS,
    time_limit: float | None = None,
    memory_mb: float = DEFAULT_MEMORY_MB,
    all_lines: bool = False,
    progress: ProgressCallback | None = None,
    tries: bool = False,
    program: Sequence[Action] | None = None,
    strategy: bool = False,
    explain: bool = True,
) -> Solution:
    """The hero's shortest win. A limit that is reached gives the status `undecided`.

    The last four are for forced wins: see `duel.solver.Wanted`.
    """
    if position.rules.free_stones:
        from rdsolve.search.free import solver as free

        validate(position, hero, max_turns, free_stones=True)
        if not strategy and (centred := free.as_centred(position, hero, max_turns)):
            solution = solve(
                centred,
                hero,
                max_turns=max_turns,
                time_limit=time_limit,
                memory_mb=memory_mb,
                all_lines=all_lines,
                progress=progress,
                tries=tries,
                program=program,
                explain=explain,
            )
            return free.on_own_board(solution, position)
        if all_lines:
            require_centred(position, "listing all shortest lines")
        if tries or strategy or program is not None:
            require_centred(position, "judging programs against opponents")
        return free.solve(position, hero, max_turns, Limits(time_limit, memory_mb, progress))
    if tries or program is not None or is_duel(position, hero, max_turns):
        from rdsolve.search.duel import solver as duel

        effort = duel.Effort(time_limit, memory_mb, progress)
        wanted = duel.Wanted(all_lines, tries, program, strategy, explain)
        return duel.solve(position, hero, max_turns, effort, wanted)
    limits = Limits(time_limit, memory_mb, progress)
    solution = Solo(position, hero, max_turns, limits).solve(all_lines)
    if strategy:
        from rdsolve.search.duel.strategy import with_line_as_strategy

        return with_line_as_strategy(position, hero, solution)
    return solution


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
    if position.rules.free_stones:
        from rdsolve.search.free import solver as free

        position = free.as_centred(position, hero, position.turns_spanned(length)) or position
        require_centred(position, "listing all shortest lines")
    limits = Limits(time_limit, memory_mb)
    if is_duel(position, hero, position.turns_spanned(length)):
        from rdsolve.search.duel import solver as duel

        return duel.listing(position, hero, length, kind, limits)
    return Solo(position, hero, max(position.turns_spanned(length), 1), limits).listing(
        length, kind
    )
