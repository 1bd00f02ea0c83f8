"""Solving, replaying and repairing a posted puzzle. Runs in a worker."""

from typing import Any

from rdsolve import api, bridges
from rdsolve.bridges import words
from rdsolve.files.puzzles import Puzzle
from rdsolve.questions.answers import MAX_SLOTS, ProgressCallback, Solution
from rdsolve.questions.spare_cards import spare_cards
from rdsolve.report.duels import duel_verdict
from rdsolve.report.lines import counted, solo_verdict
from rdsolve.web import documents, views
from rdsolve.web.request import Json, Posted

MAX_SECONDS = 86_400


def limits(request: Posted, puzzle: documents.AnyPuzzle) -> dict[str, Any]:
    """The horizon and time limit that were asked for, as a solver's arguments."""
    turns = request.get("turns", views.default_turns(puzzle)).whole(1, MAX_SLOTS)
    asked = {"max_turns": turns}
    if "seconds" in request:
        asked["time_limit"] = request["seconds"].whole(1, MAX_SECONDS)
    return asked


def verdict_of(hero: str, solution: Solution) -> str:
    forced = solution.forced and duel_verdict(hero, solution, given_program=False)
    return forced or solo_verdict(hero, solution)


def solve(request: Posted, progress: ProgressCallback) -> Json:
    puzzle = documents.load(request["text"].text())
    if not isinstance(puzzle, Puzzle):
        found = bridges.solve(puzzle, progress=progress, **limits(request, puzzle))
        return {
            "status": found.status,
            "length": found.length,
            "verdict": words.verdict(found, puzzle.hero),
            "notes": list(found.notes),
            "film": views.bridges_film(puzzle.position, found.steps, puzzle.hero),
        }
    solution = api.solve(puzzle, progress=progress, **limits(request, puzzle))
    hero, position = puzzle.hero, puzzle.position
    notes = [f"Note: {note}." for note in solution.notes]
    if solution.forced and solution.program:
        notes.insert(0, f"Commit now: {', '.join(solution.program)}.")
    if spare := spare_cards(solution, hero):
        notes.append(f"Any cards can fill the last turn, such as {', '.join(spare)}.")
    if solution.slack is not None:
        notes.append(
            f"Every measurement of a new stone has {solution.slack:g} mm or more to spare."
        )
    return {
        "status": solution.status,
        "length": solution.length,
        "verdict": verdict_of(hero, solution),
        "notes": notes,
        "film": views.film(position, solution.steps, hero),
        "defences": bool(solution.forced and solution.length and not position.rules.free_stones),
        "refutations": [
            {
                "say": f"{', '.join(each.program)}: {each.verdict}",
                "film": views.film(position, each.steps, hero) if each.steps else None,
            }
            for each in solution.refutations
        ],
    }


def replay(request: Posted, progress: ProgressCallback) -> Json:
    """Play out the programs that the file gives."""
    puzzle = documents.load(request["text"].text())
    if isinstance(puzzle, Puzzle):
        played = api.replay(puzzle)
        film = views.film(puzzle.position, played.steps, puzzle.hero)
        stopped, winners = played.stopped, [played.winner] if played.winner else []
    else:
        crossed = bridges.replay(puzzle)
        film = views.bridges_film(puzzle.position, crossed.steps, puzzle.hero)
        stopped, winners = crossed.stopped, list(crossed.winners)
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
    report = api.check(documents.load_dragons(request["text"].text()))
    if report.legal:
        return {"say": "The position is legal."}
    if report.repair is None:
        return {"say": "No repair was found among the pieces alone."}
    return {"say": f"Smallest repair: {report.repair.message}."}
