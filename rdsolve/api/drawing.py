"""Pictures and puzzle books."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from rdsolve import rulesets
from rdsolve.api.solving import USUAL_TURNS, solve
from rdsolve.draw.markup import svg_text
from rdsolve.errors import InputError, LimitError
from rdsolve.files.documents import Overrides
from rdsolve.files.puzzles import Puzzle
from rdsolve.questions.answers import Solution, Teller
from rdsolve.questions.goals import WIN, terms

if TYPE_CHECKING:
    from rdsolve import bridges
    from rdsolve.api import AnySubject, Subject


def no_line(solution: Solution | bridges.Solution) -> InputError | LimitError:
    said = terms(solution.goal if isinstance(solution, Solution) else WIN)
    cause = solution.reason or f"none {said.wins} within {solution.max_turns} turn(s)"
    error = InputError if solution.status == "none" else LimitError
    return error(f"there is no line to draw: {cause}")


def render(
    puzzle: AnySubject,
    *,
    solution: Solution | bridges.Solution | bool = False,
    animate: bool = False,
    board_only: bool = False,
    max_turns: int = USUAL_TURNS,
    time_limit: float | None = None,
) -> str:
    """The position as SVG; or a solution's line, with a panel for each slot or as an animation.

    Unless it is given a solution, it solves the puzzle for that, within the limits.
    """
    draw = rulesets.of(asked := rulesets.as_puzzle(puzzle)).draw
    position, hero, title = asked.position, asked.hero, asked.title
    aim: dict[str, Any] = {"goal": asked.goal} if isinstance(asked, Puzzle) else {}
    if not (solution or animate):
        return svg_text(draw.picture(position, hero, title=title, board_only=board_only, **aim))
    if board_only:
        raise InputError("--board-only draws a position, and not a solution")
    found: Any = solution
    if isinstance(found, bool):
        found = solve(puzzle, max_turns=max_turns, time_limit=time_limit)
    if found.length is None:
        raise no_line(found)
    if isinstance(found, Solution) and found.forced:
        aim["key"] = found.program
    if not (isinstance(found, Solution) and found.variations):
        film = draw.film(position, found.steps, hero, **aim)
    elif animate:
        longest = max(found.variations, key=lambda each: each.length)
        film = draw.film(position, longest.steps, hero, **aim)
    else:
        film = draw.film(position, found.variations[-1].steps, hero, found.variations, **aim)
    return svg_text((film.animation if animate else film.storyboard)(title))


def notebook_picture(subject: Any) -> str | None:
    """None, for an answer without a line, makes the notebook show its text."""
    if not isinstance(subject, Solution):
        return render(subject)
    if not (steps := subject.steps):
        return None
    hero = subject.hero or str(steps[-1].after.winner)
    return render(Puzzle(steps[0].before, hero, goal=subject.goal), solution=subject)


@dataclass(frozen=True)
class Booklet:
    """There is no `html` if any puzzle is `refused`, and `status` is then the worst of theirs.

    `puzzles` has each one's `file`, `length` and `grade`, in the order printed. Those `refused`
    and `skipped` have a `file`, a `status` and a `reason`.
    """

    status: Literal["sound", "undecided", "unsound", "error"]
    html: str | None = field(repr=False)
    puzzles: list[dict[str, Any]]
    refused: list[dict[str, Any]]
    skipped: list[dict[str, Any]]

    def __bool__(self) -> bool:
        return self.status == "sound"


def booklet(
    *puzzles: Subject | str | os.PathLike[str],
    title: str = "River Dragons puzzles",
    rules: Overrides = None,
    hero: str | None = None,
    time_limit: float | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Teller = None,
) -> Booklet:
    """A printable book of puzzles, files and folders, easiest first, each of them verified."""
    from rdsolve.api.analysing import puzzle_files
    from rdsolve.draw.booklet import booklet_html
    from rdsolve.jobs.batch import Workers
    from rdsolve.studio.analysis.entries import verified_entry

    files, workers = puzzle_files(puzzles, "booklet", rules, hero), Workers(jobs, scheduler)
    work = partial(verified_entry, time_limit=time_limit)
    records = files.records(work, workers, "booklet", progress)
    skipped = [record for record in records if record["status"] == "skipped"]
    refused = [record for record in records if record["status"] not in ("sound", "skipped")]
    if refused:
        worst = min((r["status"] for r in refused), key=("error", "unsound", "undecided").index)
        return Booklet(worst, None, [], refused, skipped)
    entries = sorted((r["entry"] for r in records if "entry" in r), key=lambda entry: entry.score)
    printed = [{"file": e.puzzle.source, "length": e.length, "grade": e.grade} for e in entries]
    return Booklet("sound", booklet_html(title, entries), printed, [], skipped)
