"""Certificates of solo answers, and their check by the reference and the SMT engine.

A certificate supplies a puzzle, a claim and a line, and nothing else in it is believed.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rdsolve.engines.smt import BoundedSearch
from rdsolve.errors import InputError, RdsolveError
from rdsolve.files import notation
from rdsolve.files.fields import Field
from rdsolve.files.puzzles import puzzle_from_dict
from rdsolve.files.writing import position_to_dict
from rdsolve.logic.formulas import DECLARATION
from rdsolve.logic.session import Session
from rdsolve.logic.unrolling import Unrolling
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.questions import lines
from rdsolve.questions.answers import MAX_SLOTS, Solution
from rdsolve.questions.assumptions import assumed, assumptions
from rdsolve.questions.goals import goal_to_dict, in_words, terms
from rdsolve.questions.question import Question
from rdsolve.rules.messages import counted

CERTIFICATES = replace(DECLARATION, name="a certificate", helpers=False)
FORMAT = 1
_KEYS = ("format", "kind", "puzzle", "max_turns", "length", "actions", "evidence", "sha256")
_METHOD = "bounded model checking"


class RejectedError(Exception):
    """A well-formed certificate doesn't show what it says."""


def digest(data: Mapping[str, Any]) -> str:
    """Of everything else in the certificate, however the file is laid out."""
    content = {key: value for key, value in data.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def certificate(question: Question, solution: Solution) -> dict[str, Any]:
    """The certificate of a `shortest` or a `none`."""
    if solution.status not in ("shortest", "none"):
        raise InputError(f'only a proven answer has a certificate, and this is "{solution.status}"')
    CERTIFICATES.require(question)
    position = question.position
    puzzle = position_to_dict(position, question.hero, goal=goal_to_dict(question.goal))
    bound = _bound(position, solution.max_turns, solution.length)
    values = (solution.status, puzzle, solution.max_turns, solution.length)
    evidence = {"method": _METHOD, "no_win_within": bound}
    content = (FORMAT, *values, list(map(str, solution.actions)), evidence)
    data = dict(zip(_KEYS, content, strict=False))
    return data | {"sha256": digest(data)}


def _bound(position: Position, max_turns: int, length: int | None) -> int:
    return position.slots_within(max_turns) if length is None else length - 1


def check_certificate(
    data: Mapping[str, Any], session: Session, progress: Callable[[str], None] = lambda _: None
) -> str:
    """What the certificate shows, in a sentence. Raises `RejectedError` if it doesn't."""
    whole = Field(data, "")
    fields = whole.table(_KEYS)
    is_win = data["kind"] == "shortest"
    if missing := [key for key in _KEYS if key not in fields and (is_win or key != "length")]:
        raise whole.error(f"{missing[0]} is missing; write the certificate again with `solve`")
    if fields["format"].whole(1, 10**9) > FORMAT:
        raise fields["format"].error(f"is newer than this version's, {FORMAT}; upgrade rdsolve")
    fields["puzzle"].entries()
    puzzle = puzzle_from_dict(data["puzzle"])
    position, hero = puzzle.position, puzzle.hero
    max_turns = fields["max_turns"].whole(1, MAX_SLOTS // position.rules.slots)
    length = fields["length"].whole(0, MAX_SLOTS) if "length" in fields else None
    line = fields["actions"].read_all(notation.parse_full_action, position.board)
    bound = _bound(position, max_turns, length)
    if fields["sha256"].text() != digest(data):
        raise RejectedError("it has been changed since it was written: its sha256 doesn't match")
    if data["evidence"] != {"method": _METHOD, "no_win_within": bound}:
        raise RejectedError(f"its evidence is not that no line wins within {bound} slots")
    try:
        question = Question.of(puzzle, max_turns)
        CERTIFICATES.require(question)
    except RdsolveError as error:
        raise RejectedError(f"its puzzle has no answer: {error}") from None
    if is_win:
        _replay(question, line, length or 0)
    elif line or length is not None:
        raise RejectedError("it says that nothing wins, yet holds a line or a length")
    if bound >= 0:
        _no_win_within(session, question, bound, progress)
    given = f", if {told}" if (told := assumed(assumptions(position, hero))) else ""
    words = terms(question.goal)
    aim = "" if question.goal.is_win else f". The goal is that {in_words(question.goal, hero)}"
    if is_win:
        slots = counted(length or 0, "slot")
        return f"{hero} {words.wins} in {slots}, and no shorter line {words.wins}{given}{aim}"
    return f"{hero} can't {words.win} within {counted(max_turns, 'turn')}{given}{aim}"


def _replay(question: Question, line: list[Action], length: int) -> None:
    if (slots := question.length_of(line)) != length:
        raise RejectedError(f"its line has length {slots}, not {length}")
    if length > question.horizon:
        raise RejectedError(f"its line is longer than its horizon of {question.max_turns} turns")
    if fault := lines.fault_of(question, line):
        raise RejectedError(fault)


def _no_win_within(
    session: Session, question: Question, bound: int, progress: Callable[[str], None]
) -> None:
    words = terms(question.goal)
    if question.goal.is_met(question.position, question.hero):
        raise RejectedError(f"{question.hero} has already {words.won}")
    search = BoundedSearch(Unrolling(session, question))
    for length in range(1, bound + 1):
        progress(f"no line is shorter than {length}, of {bound + 1}")
        if model := search.first_win(length):
            line = search.unrolling.actions(model)
            lines.replayed(question, line)
            shown = "; ".join(map(str, line))
            raise RejectedError(f"a line of length {length} {words.wins}: {shown}")
