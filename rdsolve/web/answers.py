"""A posted puzzle's solution, odds, replay and repair. Runs in a worker."""

from collections.abc import Iterable, Sequence
from typing import Any

import rdsolve
from rdsolve import rulesets
from rdsolve.engines.duel import DuelEngine
from rdsolve.files.puzzles import BasePuzzle, Puzzle
from rdsolve.questions.answers import MAX_SLOTS, ProgressCallback, Refutation, Variation
from rdsolve.report.variations import closing, heading, reply_text
from rdsolve.rules.messages import counted
from rdsolve.web import documents, views
from rdsolve.web.request import Json, Posted

MAX_SECONDS = 86_400


def limits(request: Posted, puzzle: BasePuzzle) -> dict[str, Any]:
    """The horizon and time limit that were asked for, as a solver's arguments."""
    ruleset = rulesets.of(puzzle)
    most = MAX_SLOTS // (puzzle.position.rules.slots if ruleset.is_interactive else 1)
    least = 1
    if isinstance(puzzle, Puzzle):
        least = puzzle.position.turns_spanned(puzzle.goal.survive or 1)
    turns = request.get("turns", min(max(ruleset.default_turns, least), most)).whole(least, most)
    asked = {"max_turns": turns}
    if "seconds" in request:
        asked["time_limit"] = request["seconds"].whole(1, MAX_SECONDS)
    return asked


def _variations(puzzle: BasePuzzle, variations: Sequence[Variation]) -> list[Json]:
    """The plan, and then each defence that bites. Its film opens where it leaves its parent."""
    items = []
    for number, each in enumerate((*variations[-1:], *variations[:-1])):
        film, start = views.film(puzzle, each.steps), each.shared
        items.append(
            {
                "say": f"{number}. " * bool(number) + heading(each),
                "more": f"{reply_text(each, puzzle.hero)} ({counted(each.length, 'slot')})",
                "film": film,
                "frame": sum(entry["index"] < start for entry in film["entries"]),
            }
        )
    return [*items, {"say": "", "more": closing(variations, puzzle.hero)}] if items else []


def _refutations(puzzle: BasePuzzle, refutations: Iterable[Refutation]) -> list[Json]:
    return [
        {
            "say": f"{', '.join(each.program)}: {each.verdict}",
            "film": views.film(puzzle, each.steps) if each.steps else None,
        }
        for each in refutations
    ]


def solve(request: Posted, progress: ProgressCallback) -> Json:
    puzzle = documents.load(request["text"].text())
    solution = rdsolve.solve(puzzle, progress=progress, **limits(request, puzzle))
    defended = isinstance(puzzle, Puzzle) and solution.forced and not puzzle.goal.help
    variations = _variations(puzzle, solution.variations if defended else ())
    quickest = _refutations(puzzle, (each for each in solution.refutations if not each.final))
    later = _refutations(puzzle, (each for each in solution.refutations if each.final))
    probed = defended and solution.length and DuelEngine.declaration.supports(puzzle.position.rules)
    return rulesets.of(puzzle).describe.summary(puzzle, solution) | {
        "status": solution.status,
        "length": solution.length,
        "film": variations[0]["film"] if variations else views.film(puzzle, solution.steps),
        "defences": bool(probed),
        "refutations": quickest + later,
        "sections": views.sections(
            {
                "Variations": variations,
                "The quickest threats, and what stops them": quickest,
                "Playing on fails too": later,
            }
        ),
    }


def odds(request: Posted, progress: ProgressCallback) -> Json:
    """The chance within this turn, when neither side sees the other's cards."""
    from rdsolve.report.odds import odds_summary

    puzzle = documents.load_interactive(request["text"].text())
    seconds = limits(request, puzzle).get("time_limit")
    found = rdsolve.odds(puzzle, time_limit=seconds, progress=progress)
    summary = odds_summary(puzzle, found)
    mixes = {
        heading: [{"say": each["weight"], "cards": each["program"]} for each in mix]
        for heading, mix in summary.pop("mixes").items()
    }
    return summary | {"status": found.status, "film": None, "sections": views.sections(mixes)}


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
