"""Writing a puzzle out for other tools. `FORMATS` has one entry for each."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from rdsolve.errors import InputError
from rdsolve.files import outputs
from rdsolve.files.fields import quoted, suggestion
from rdsolve.files.puzzles import Puzzle
from rdsolve.questions.answers import MAX_SLOTS
from rdsolve.questions.question import Question


def _smt2(puzzle: Puzzle, max_turns: int, length: int | None) -> dict[str, str]:
    from rdsolve.exports.smtlib import smt2_text

    position = puzzle.position
    if length is not None and not 0 <= length <= MAX_SLOTS:
        raise InputError(f"the length must be from 0 to {MAX_SLOTS} slots, not {length}")
    turns = (
        max_turns
        if length is None
        else position.turns_spanned(max(length, puzzle.goal.survive or 1))
    )
    question = Question.of(puzzle, turns)
    return {"puzzle.smt2": smt2_text(question if length is None else question.within(length))}


def _pddl(puzzle: Puzzle, max_turns: int, length: int | None) -> dict[str, str]:
    from rdsolve.exports.pddl import pddl_files

    if length is not None:
        raise InputError("a length is for smt2 only; bound a PDDL task with --max-turns")
    return pddl_files(puzzle.position, puzzle.hero, max_turns, puzzle.goal)


def _graphml(puzzle: Puzzle, max_turns: int, length: int | None) -> dict[str, str]:
    from rdsolve.exports.graphml import graphml_files

    if length is not None:
        raise InputError("a length is for smt2 only; a graph has no horizon")
    return graphml_files(puzzle.position)


class Format(NamedTuple):
    """`make` gives each file's text by name. A length, in slots, comes before a number of turns."""

    make: Callable[[Puzzle, int, int | None], dict[str, str]]
    files: dict[str, outputs.Kind]


FORMATS = {
    "pddl": Format(
        _pddl, {"domain.pddl": outputs.PDDL_DOMAIN, "problem.pddl": outputs.PDDL_PROBLEM}
    ),
    "smt2": Format(_smt2, {"puzzle.smt2": outputs.SMT2}),
    "graphml": Format(
        _graphml, {"spans.graphml": outputs.SPAN_GRAPH, "places.graphml": outputs.PLACE_GRAPH}
    ),
}


def export(
    puzzle: Puzzle, form: str, out: str | os.PathLike[str], force: bool, *horizon: Any
) -> list[Path]:
    """Write the files into the folder `out`, once all of them have been made."""
    if form not in FORMATS:
        raise InputError(
            f"there is no format {quoted(form)}; {suggestion(form, FORMATS, 'formats')}"
        )
    make, kinds = FORMATS[form]
    targets = {name: outputs.Output(Path(out, name), kind, force) for name, kind in kinds.items()}
    texts = make(puzzle, *horizon)
    for name, text in texts.items():
        targets[name].save(text)
    return [Path(out, name) for name in texts]
