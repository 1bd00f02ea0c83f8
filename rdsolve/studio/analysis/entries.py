"""Checking a puzzle before it is printed, and gathering what its pages need."""

from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from rdsolve.errors import InputError, LimitError
from rdsolve.files.expectations import Expect
from rdsolve.files.puzzles import Puzzle
from rdsolve.jobs.journal import Record
from rdsolve.questions.answers import Variation
from rdsolve.questions.budget import Budget
from rdsolve.questions.goals import terms
from rdsolve.questions.lines import LineError, played
from rdsolve.questions.question import Question
from rdsolve.rules.turns import Step
from rdsolve.scenarios.dragons import DragonsScenario
from rdsolve.scenarios.verify import verify_puzzle
from rdsolve.studio.analysis.difficulty import difficulty
from rdsolve.studio.analysis.facts import LineFacts
from rdsolve.studio.analysis.readings import reliance


@dataclass(frozen=True)
class BookletEntry:
    """A verified puzzle. A `length` of None is a proof that nothing wins within `max_turns`.

    For a forced win, `program` is the key, and `steps` are those of the plan of its `variations`.
    `relies_on` are the unset readings that its length depends on: all, if `readings_settled`.
    """

    puzzle: Puzzle
    max_turns: int
    length: int | None = None
    steps: tuple[Step, ...] = ()
    is_duel: bool = False
    needs: tuple[str, ...] = ()
    score: float = inf
    grade: str = "a riddle"
    program: tuple[str, ...] = ()
    variations: tuple[Variation, ...] = ()
    relies_on: tuple[str, ...] = ()
    readings_settled: bool = True


def _entry(puzzle: Puzzle, facts: LineFacts) -> BookletEntry:
    entry = BookletEntry(puzzle, facts.question.max_turns, is_duel=facts.question.is_duel)
    if facts.solution.length is None:
        return entry
    shown = facts.explained
    steps = shown.variations[-1].steps if shown.variations else shown.steps
    entry = replace(entry, program=shown.program, variations=shown.variations)
    if puzzle.expect and puzzle.expect.solution and not facts.question.is_duel:
        with suppress(LineError):
            steps = played(facts.question, puzzle.expect.solution)
    needs = tuple(facts.needs) if facts.can_list else ()
    graded = difficulty(facts)
    length, score, grade = facts.solution.length, graded["estimate"], graded["grade"]
    return replace(entry, length=length, steps=steps, needs=needs, score=score, grade=grade)


def verified_entry(puzzle: Puzzle, time_limit: float | None = None) -> Record:
    """`status` is sound, with an `entry`; or unsound or undecided, with a `reason`."""

    def refusal(status: str, reason: str) -> Record:
        return {"file": puzzle.source, "status": status, "reason": reason}

    expect, said = puzzle.expect or Expect(), terms(puzzle.goal)
    facts = LineFacts(Question.of(puzzle, expect.max_turns), Budget(time_limit))
    try:
        length = facts.solution.length
        verdict = verify_puzzle(puzzle, lambda each: DragonsScenario(each, facts.budget.child()))
        reason = "; ".join(verdict.failures)
        if verdict.status == "error":
            raise InputError(reason)
        if verdict.failures:
            status = "unsound" if verdict.status == "failed" else "undecided"
            return refusal(status, reason.removeprefix("undecided: "))
        if length == 0:
            return refusal("unsound", f"{puzzle.hero} has already {said.won}")
        if length is None and expect.solvable is not False:
            return refusal("unsound", f"no line {said.wins} within {expect.max_turns} turn(s)")
        entry, found = _entry(puzzle, facts), reliance(puzzle, expect.max_turns, facts.budget)
        keys, settled = tuple(found["depends_on"]), not found["unsettled_count"]
        entry = replace(entry, relies_on=keys, readings_settled=settled)
        return {"file": puzzle.source, "status": "sound", "entry": entry}
    except LimitError as error:
        return refusal("undecided", str(error))
