"""Whether the readings matter to a puzzle, an action or a placement. Runs in a worker."""

from dataclasses import replace

import rdsolve
from rdsolve.files import notation
from rdsolve.files.puzzles import Puzzle
from rdsolve.model.actions import Action
from rdsolve.questions.answers import ProgressCallback
from rdsolve.report.readings import readings_summary
from rdsolve.web import answers, documents, edits, views
from rdsolve.web.request import Json, Posted


def _as_action(puzzle: Puzzle, edit: Posted) -> tuple[Puzzle, Action]:
    """An editor's placement as the hero's action, in a puzzle where only its place is at issue."""
    position, hero = edits.without_cards(puzzle.position), puzzle.hero
    if edit["op"].one_of(("stone", "plank")) == "stone":
        action = Action("stone1", (edit["name"].read(notation.parse_support, position.board),))
    else:
        laid = edit["name"].read(notation.parse_laid, position.board)
        position = edits.off_the_board(position, laid.plank).with_reserve(hero, [laid.plank])
        action = Action("plank1", (laid,))
    return replace(puzzle, position=position), action


def settle(request: Posted, progress: ProgressCallback) -> Json:
    puzzle, action = documents.load_interactive(request["text"].text()), None
    if "edit" in request:
        puzzle, action = _as_action(puzzle, request.table("edit"))
    elif "action" in request:
        action = request["action"].read(notation.parse_full_action, puzzle.position.board)
    found = rdsolve.readings(puzzle, action, **answers.limits(request, puzzle))
    summary = readings_summary(puzzle, found)
    items = [
        told
        | {
            "film": views.film(puzzle, each.steps) if each.steps else None,
            "rules": each.rules or None,
        }
        for told, each in zip(summary.pop("answers"), found.answers, strict=True)
    ]
    sections = views.sections({} if found.settled else {"The answers": items})
    film = next((item["film"] for item in items[:1]), None)
    return summary | {"status": found.status, "film": film, "sections": sections}
