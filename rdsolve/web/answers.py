"""Solving, replaying and repairing a posted puzzle. Runs in a worker."""

from typing import Any

import rdsolve
from rdsolve import rulesets
from rdsolve.engines.duel import DuelEngine
from rdsolve.files.puzzles import BasePuzzle
from rdsolve.questions.answers import MAX_SLOTS, ProgressCallback
from rdsolve.rules.messages import counted
from rdsolve.web import documents, views
from rdsolve.web.request import Json, Posted

MAX_SECONDS = 86_400


def limits(request: Posted, puzzle: BasePuzzle) -> dict[str, Any]:
    """The horizon and time limit that were asked for, as a solver's arguments."""
    ruleset = rulesets.of(puzzle)
    most = MAX_SLOTS // (puzzle.position.rules.slots if ruleset.is_interactive else 1)
    turns = request.get("turns", min(ruleset.default_turns, most)).whole(1, most)
    asked = {"max_turns": turns}
    if "seconds" in request:
        asked["time_limit"] = request["seconds"].whole(1, MAX_SECONDS)
    return asked


def solve(request: Posted, progress: ProgressCallback) -> Json:
    puzzle = documents.load(request["text"].text())
    ruleset = rulesets.of(puzzle)
    solution = rdsolve.solve(puzzle, progress=progress, **limits(request, puzzle))
    defensible = ruleset.is_interactive and DuelEngine.declaration.supports(puzzle.position.rules)
    return ruleset.describe.summary(puzzle, solution) | {
        "status": solution.status,
        "length": solution.length,
        "film": views.film(puzzle, solution.steps),
        "defences": bool(defensible and solution.forced and solution.length),
        "refutations": [
            {
                "say": f"{', '.join(each.program)}: {each.verdict}",
                "film": views.film(puzzle, each.steps) if each.steps else None,
            }
            for each in solution.refutations
        ],
    }


def replay(request: Posted, progress: ProgressCallback) -> Json:
    """Play out the programs that the file gives."""
    puzzle = documents.load(request["text"].text())
    played = rdsolve.replay(puzzle)
    film, stopped, winners = views.film(puzzle, played.steps), played.stopped, played.winners
    ending = f"Won by {' and '.join(winners)}." if winners else "Nobody has won."
    told = f"Played {counted(len(film['entries']), 'action')}. {ending}"
    return {
        "status": "stopped" if stopped else "replayed",
        "verdict": told if film["entries"] or stopped else "No player has a program to replay.",
        "notes": [f"Stopped: {stopped}."] if stopped else [],
        "film": film,
    }


def repair(request: Posted, progress: ProgressCallback) -> Json:
    """The checker's smallest repair of an illegal position."""
    report = rdsolve.check(documents.load_interactive(request["text"].text()))
    if report.legal:
        return {"say": "The position is legal."}
    if report.repair is None:
        return {"say": "No repair was found among the pieces alone."}
    return {"say": f"Smallest repair: {report.repair.message}."}
