"""What a house rule changes: in the game as a whole, and in the answers to given puzzles."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple

from rdsolve import engines
from rdsolve.errors import IllegalPositionError, InputError, LimitError, UnsupportedError
from rdsolve.files import schema
from rdsolve.files.folders import find_files
from rdsolve.files.puzzles import build, read_document
from rdsolve.files.writing import position_to_dict
from rdsolve.logic.formulas import DECLARATION
from rdsolve.logic.session import Session
from rdsolve.model.board import Board
from rdsolve.model.position import Position, Rules
from rdsolve.prover.difference import find_difference
from rdsolve.prover.induction import described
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


def _settings(rules: Rules, other: Rules) -> str:
    theirs = asdict(other)
    changed = ((key, value) for key, value in asdict(rules).items() if value != theirs[key])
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


def compare_rules(
    board: Board,
    one: Rules,
    other: Rules,
    *,
    time_limit: float | None = None,
    progress: Callable[[], None] | None = None,
) -> Comparison:
    budget = Budget(time_limit, progress=progress and (lambda _: progress()))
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
    loose, strict = (other, one) if found.broken(one) else (one, other)
    program = found.position.player(found.hero).program
    subject = (
        f"{found.hero}'s program {', '.join(map(str, program))}" if program else "the position"
    )
    subject = f'{found.hero}\'s "{found.action}"' if found.action else subject
    detail = (
        f"with {described(found.position)}, {subject} is legal under {_settings(loose, strict)}, "
        f"and breaks {listed(found.broken(strict))} under {_settings(strict, loose)}"
        + ("" if found.is_smallest else " (a smaller position may exist)")
    )
    data = found.scenario(one, other)
    text = {"title": "Where two sets of rules differ", "description": f"W{detail[1:]}."}
    scenario = {"format": data["format"], **text, **data}
    return Comparison("differ", detail, str(found.action) if found.action else None, scenario)


class Answer(NamedTuple):
    """`status` is one of `solve`'s, or `illegal` for a position that breaks the rules."""

    status: str
    length: int | None = None
    reason: str = ""


class FileComparison(NamedTuple):
    file: str
    status: Outcome
    rule: Answer
    against: Answer


def compare_files(
    paths: Iterable[str | os.PathLike[str]],
    rules: Mapping[str, object],
    against: Mapping[str, object],
    *,
    hero: str | None = None,
    max_turns: int,
    time_limit: float | None = None,
    progress: Callable[[], None] | None = None,
) -> Iterator[FileComparison]:
    """Solve each puzzle under both sets of overrides. `time_limit` is for all the work."""
    budget = Budget(time_limit, progress=progress and (lambda _: progress()))

    def answer(name: str, overrides: Mapping[str, object]) -> Answer:
        document = read_document(name, rules=overrides, hero=hero)
        try:
            puzzle = build(document)
        except UnsupportedError:
            raise
        except InputError as error:
            build(read_document(name, hero=hero))  # A fault of the file itself is bad input.
            return Answer("illegal", None, str(error).removeprefix(f"{name}: "))
        try:
            question = Question.ask(puzzle.position, puzzle.hero, max_turns)
            solution = engines.solve(question, budget.child())
        except IllegalPositionError as error:
            return Answer("illegal", None, "; ".join(map(str, error.violations)))
        except InputError as error:
            raise type(error)(f"{name}: {error}") from None
        return Answer(solution.status, solution.length, solution.reason)

    compared = False
    for name, named in find_files(paths).items():
        if name == "-":
            raise InputError("compare reads each file twice, so it can't take standard input")
        if named or _is_puzzle(name):
            compared = True
            one, other = answer(name, rules), answer(name, against)
            yield FileComparison(name, _outcome(one, other), one, other)
    if not compared:
        raise InputError("there is no puzzle to compare in the folders given")


def _is_puzzle(name: str) -> bool:
    document = read_document(name)
    has_position = document.fields.keys() & {*schema.POSITION_KEYS} - {"board"}
    return bool(has_position) and document.game != "bridges"


def _outcome(one: Answer, other: Answer) -> Outcome:
    statuses = {one.status, other.status}
    if statuses & {"found", "undecided"}:
        return "differ" if "illegal" in statuses or statuses == {"found", "none"} else "undecided"
    return "same" if one[:2] == other[:2] else "differ"
