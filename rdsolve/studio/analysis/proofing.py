"""Checking a puzzle before it is printed, and gathering what its pages need."""

from contextlib import suppress
from dataclasses import dataclass
from math import inf

from rdsolve.errors import InputError, LimitError, OpenChoiceError
from rdsolve.files.expectations import Expect
from rdsolve.files.puzzles import Puzzle
from rdsolve.jobs.journal import Record
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.rules.turns import Step, play_line
from rdsolve.scenarios.verify import verify_puzzle
from rdsolve.studio.analysis.difficulty import difficulty
from rdsolve.studio.analysis.study import Study


@dataclass(frozen=True)
class Entry:
    """A verified puzzle. A `length` of None is a proof that nothing wins within `max_turns`."""

    puzzle: Puzzle
    max_turns: int
    length: int | None = None
    steps: tuple[Step, ...] = ()
    is_duel: bool = False
    needs: tuple[str, ...] = ()
    score: float = inf
    grade: str = "a riddle"


def _entry(puzzle: Puzzle, study: Study) -> Entry:
    if study.solution.length is None:
        return Entry(puzzle, study.question.max_turns, is_duel=study.question.is_duel)
    steps = study.solution.steps
    if puzzle.expect and puzzle.expect.solution and not study.question.is_duel:
        with suppress(OpenChoiceError):
            steps = tuple(play_line(puzzle.position, puzzle.hero, puzzle.expect.solution))
    needs = tuple(study.needs) if study.can_list else ()
    graded = difficulty(study)
    length, score, grade = study.solution.length, graded["estimate"], graded["grade"]
    return Entry(
        puzzle, study.question.max_turns, length, steps, study.question.is_duel, needs, score, grade
    )


def proof(puzzle: Puzzle, time_limit: float | None = None) -> Record:
    """`status` is sound, with an `entry`; or unsound or undecided, with a `reason`."""

    def refusal(status: str, reason: str) -> Record:
        return {"file": puzzle.source, "status": status, "reason": reason}

    expect = puzzle.expect or Expect()
    study = Study(Question.ask(puzzle.position, puzzle.hero, expect.max_turns), Budget(time_limit))
    try:
        length = study.solution.length
        verdict = verify_puzzle(puzzle, study.budget.child)
        reason = "; ".join(verdict.failures)
        if verdict.status == "error":
            raise InputError(reason)
        if verdict.failures:
            return refusal("unsound" if verdict.status == "failed" else "undecided", reason)
        if length == 0:
            return refusal("unsound", f"{puzzle.hero} has already won")
        if length is None and expect.solvable is not False:
            return refusal("unsound", f"no line wins within {expect.max_turns} turn(s)")
        return {"file": puzzle.source, "status": "sound", "entry": _entry(puzzle, study)}
    except LimitError as error:
        return refusal("undecided", str(error))
