"""What a house rule changes: in the game as a whole, and in the answers to given puzzles."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple

from rdsolve import engines
from rdsolve.errors import (
    IllegalPositionError,
    InputError,
    LimitError,
    OtherGameError,
    UnsupportedError,
    about,
)
from rdsolve.files.documents import find_files, read_document
from rdsolve.files.puzzles import Puzzle, load_puzzle
from rdsolve.files.writing import position_to_dict
from rdsolve.logic.formulas import DECLARATION
from rdsolve.logic.host import using_z3
from rdsolve.logic.session import Session
from rdsolve.model.board import Board
from rdsolve.model.position import Position, Rules
from rdsolve.prover.difference import find_difference
from rdsolve.prover.induction import described
from rdsolve.questions.assumptions import assumed, assumptions
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.rules.messages import listed

COMPARE = replace(DECLARATION, name="compare without files")

Outcome = Literal["same", "differ", "undecided"]


@dataclass(frozen=True)
class Comparison:
    """`same` is proven for every position of the board. `scenario` is a puzzle file's data."""

    status: Outcome
    detail: str
    action: str | None = None
    scenario: dict[str, Any] | None = None
    spans: list[dict[str, Any]] | None = None
    empty_board: list[dict[str, Any]] | None = None

    def __bool__(self) -> bool:
        return self.status == "same"


def _settings(rules: Rules, other: Rules) -> str:
    changed = (pair for pair in asdict(rules).items() if pair not in asdict(other).items())
    return listed(f"{key}={str(value).lower()}" for key, value in changed)


def _compare_placements(board: Board, one: Rules, other: Rules, budget: Budget) -> Comparison:
    from rdsolve.engines.free import smaller_planks
    from rdsolve.prover import placements

    if not (telling := placements.telling_stone(board, one, other)):
        return Comparison("undecided", "both allow the same first stones; no more was compared")
    action, loose = telling
    strict = other if loose is one else one
    detail = (
        f'"{action}" is legal under {_settings(loose, strict)}, '
        f"and not under {_settings(strict, loose)}"
    )
    spans = lines = None
    try:
        if {one.stone_placement, other.stone_placement} == {"centre", "island"}:
            spans = list(smaller_planks(board, budget))
            new = sum(span["centre"] is None for span in spans)
            detail += (
                f"; off centre, {len(spans) - new} span(s) take a smaller plank, "
                f"and {new} more come within reach"
            )
        lines = placements.empty_board_lines(board, one, other, budget)
        detail += f"; {placements.lines_in_words(lines, one, other)}"
    except LimitError as error:
        detail += f"; the rest is undecided: {error}"
    start = Position.start(board, board.seats[:1], loose)
    expect = {"legal": [str(action)]}
    scenario = position_to_dict(start, start.first, title="A stone's placement", expect=expect)
    return Comparison("differ", detail, str(action), scenario, spans, lines)


@using_z3()
def compare_rules(board: Board, one: Rules, other: Rules, budget: Budget) -> Comparison:
    if one.stone_placement != other.stone_placement:
        return _compare_placements(board, one, other, budget)
    for rules in (one, other):
        COMPARE.require(rules)
    try:
        found = find_difference(Session(budget), board, one, other)
    except LimitError as error:
        return Comparison("undecided", str(error))
    if found is None:
        allow = "both allow the same programs, positions and actions on this board"
        return Comparison("same", "they are the same rules" if one == other else allow)
    loose, strict = found.loose_and_strict(one, other)
    program = found.position.player(found.hero).program
    subject = (
        f"{found.hero}'s program {', '.join(map(str, program))}" if program else "the position"
    )
    subject = f'{found.hero}\'s "{found.action}"' if found.action else subject
    if found.forfeits:
        allowed, barred = "costs only its card", "forfeits the rest of the turn"
    else:
        allowed, barred = "is legal", f"breaks {listed(found.broken(strict))}"
    detail = (
        f"with {described(found.position)}, {subject} {allowed} under {_settings(loose, strict)}, "
        f"and {barred} under {_settings(strict, loose)}"
        + ("" if found.is_smallest else " (a smaller position may exist)")
    )
    data = found.scenario(one, other)
    text = {"title": "Where two sets of rules differ", "description": f"W{detail[1:]}."}
    scenario = {"format": data["format"], **text, **data}
    return Comparison("differ", detail, str(found.action) if found.action else None, scenario)


class Answer(NamedTuple):
    """`status` is one of `solve`'s, or `illegal` for a position that breaks the rules.

    `assumed` is what the opponents were taken to do, if there are any.
    """

    status: str
    length: int | None = None
    reason: str = ""
    assumed: str = ""


class FileComparison(NamedTuple):
    file: str
    status: Outcome
    rule: Answer
    against: Answer


def compare_files(
    paths: Iterable[str | os.PathLike[str]],
    rules: Mapping[str, object],
    against: Mapping[str, object],
    hero: str | None,
    max_turns: int,
    budget: Budget,
) -> Iterator[FileComparison]:
    """Solve each puzzle under both sets of overrides. The budget is for all the work."""

    def answer(name: str, overrides: Mapping[str, object]) -> Answer:
        document = read_document(name, rules=overrides, hero=hero)
        try:
            puzzle = Puzzle.from_document(document)
        except UnsupportedError:
            raise
        except InputError as error:
            load_puzzle(name, hero=hero)  # A fault of the file itself is bad input.
            return Answer("illegal", None, str(error).removeprefix(f"{name}: "))
        try:
            with about(name):
                question = Question.of(puzzle, max_turns)
                solution = engines.solve(question, budget.child(), explain=False)
        except IllegalPositionError as error:
            return Answer("illegal", None, "; ".join(map(str, error.violations)))
        opponents = assumed(assumptions(puzzle.position, puzzle.hero))
        return Answer(solution.status, solution.length, solution.reason, opponents)

    compared = False
    for name, named in find_files(paths).items():
        if name == "-":
            raise InputError("compare reads each file twice, so it can't take standard input")
        if named or not read_document(name).is_other_data:
            # A folder may hold another game's puzzles too.
            with nullcontext() if named else suppress(OtherGameError):
                one, other = answer(name, rules), answer(name, against)
                compared = True
                yield FileComparison(name, _outcome(one, other), one, other)
    if not compared:
        raise InputError("there is no puzzle to compare in the folders given")


def _outcome(one: Answer, other: Answer) -> Outcome:
    statuses = {one.status, other.status}
    if statuses & {"found", "undecided"}:
        return "differ" if "illegal" in statuses or statuses == {"found", "none"} else "undecided"
    return "same" if one[:2] == other[:2] else "differ"
