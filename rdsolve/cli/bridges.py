"""The commands, for the bridges game.

Each function takes the options that apply to it, and gets only those that the user gave. A command
or option that is not here is refused.
"""

from collections.abc import Callable
from dataclasses import replace
from inspect import signature
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from rdsolve import bridges
from rdsolve.bridges import files, words, writing
from rdsolve.bridges.api import has_finished
from rdsolve.bridges.model import CARDS
from rdsolve.bridges.play import outcome
from rdsolve.bridges.words import counted
from rdsolve.cli import options, output, saving
from rdsolve.errors import UnsupportedError
from rdsolve.files.fields import normal
from rdsolve.files.puzzles import Document
from rdsolve.questions.answers import Progress


def _picture(puzzle: bridges.Puzzle) -> str:
    return words.picture(puzzle.position, puzzle.hero)


def _winners(winners: tuple[str, ...]) -> dict[str, Any]:
    return {"winner": winners[0] if len(winners) == 1 else None, "winners": winners}


def _check(
    puzzle: bridges.Puzzle,
    as_json: bool,
    action: str | None = None,
    time_limit: float | None = None,
) -> int:
    """Nothing is searched, so any `time_limit` is kept."""
    report = bridges.check(puzzle, action)
    if report.of_action and has_finished(puzzle):
        output.warn([f"{puzzle.source}: a pawn has arrived, and {puzzle.hero} has no more turns"])
    if as_json:
        output.say_json(
            {
                "legal": report.legal,
                "violations": output.violation_records(report.violations),
                "subject": "action" if report.of_action else "position",
                "repair": None,
            }
        )
    else:
        subject = f'"{action}"' if report.of_action else "The position"
        lines = [f"{subject} is {'legal.' if report.legal else 'illegal:'}"]
        lines += [f"  {violation}" for violation in report.violations]
        if action is not None and not report.of_action:
            lines.append("The action can be judged once the position is legal.")
        output.say("" if report.of_action else _picture(puzzle), "\n".join(lines))
    return output.YES if report.legal else output.NO


def _moves(puzzle: bridges.Puzzle, as_json: bool, card: str) -> int:
    hero, card = puzzle.hero, normal(card)
    turns, reason = bridges.legal_actions(puzzle, card), ""
    if has_finished(puzzle):
        reason = "a pawn has arrived, and it has no more turns"
    elif card in CARDS and card not in puzzle.position.player(hero).hand:
        reason = f"[card-hand] it holds no {card} card"
    elif not turns:
        reason = "no such turn is legal here"
    if as_json:
        choices = list(map(str, turns))
        output.say_json({"card": card, "choices": choices, "reason": reason, "complete": True})
    elif turns:
        position, width = puzzle.position.facing(hero), max(len(str(turn)) for turn in turns)
        rows = (f"  {turn!s:<{width}}  {words.describe(position, turn)}" for turn in turns)
        output.say("\n".join([f"{hero} has {counted(len(turns), 'choice')}:", *rows]))
    else:
        output.say(f"{hero} has no choice of {card}: {reason}")
    return output.YES if turns else output.NO


def _apply(
    puzzle: bridges.Puzzle, as_json: bool, actions: tuple[str, ...], out: str | None = None
) -> int:
    # --as says who acts. The hero stays the file's own, if it names one.
    actor, document = puzzle.hero, puzzle.document
    if document.hero is not None and "hero" in document.fields:
        puzzle = files.build(replace(document, hero=None))
    result = bridges.apply(puzzle, *actions, colour=actor)
    if dropped := [f"[{key}]" for key in ("expect", "twin") if key in document.fields]:
        output.note(f"note: left out {' and '.join(dropped)}, which described the old position")
    if result.position.winners:
        output.note(outcome(result.position))
    text = writing.rewrite(puzzle, result, Path(out).parent if out and out != "-" else None)
    saving.deliver(text, bridges.to_dict(result), out, as_json, **_winners(result.position.winners))
    return output.YES


def _replay(puzzle: bridges.Puzzle, as_json: bool) -> int:
    result = bridges.replay(puzzle)
    if result.stopped:
        output.note(f"rdsolve: {puzzle.source}: {result.stopped}")
    if as_json:
        output.say_json(
            {
                "steps": words.step_records(result.steps),
                **_winners(result.winners),
                "position": bridges.to_dict(result.puzzle),
                "stopped": result.stopped and str(result.stopped),
                "violations": output.violation_records(getattr(result.stopped, "violations", ())),
            }
        )
    else:
        if result.winners:
            ending = f"{outcome(result.puzzle.position)}."
        elif result.stopped:
            ending = "The replay stops here."
        elif result.steps:
            ending = "Every program has ended, and nobody has won."
        else:
            ending = "There is nothing to replay: no player has a `program`."
        output.say(puzzle.title, words.line_text(result.steps), _picture(result.puzzle), ending)
    return output.NO if result.stopped else output.YES


def _solve(puzzle: bridges.Puzzle, as_json: bool, engine: str = "search", **limits: Any) -> int:
    if engine != "search":
        raise UnsupportedError(f"--engine {engine} doesn't apply to the bridges game")
    ticker = output.Ticker()

    def progress(now: Progress) -> None:
        ticker.tell(f"no line is shorter than {now.lower_bound}; {now.nodes:,} positions searched")

    solution = bridges.solve(puzzle, progress=progress, **limits)
    if as_json:
        output.say_json(words.solution_record(solution, puzzle.hero))
    else:
        paragraphs = [words.verdict(solution, puzzle.hero), words.line_text(solution.steps)]
        output.say(puzzle.title, _picture(puzzle), *paragraphs, *solution.notes)
    return {"shortest": output.YES, "none": output.NO}.get(solution.status, output.UNDECIDED)


def _puzzles(puzzle: bridges.Puzzle, as_json: bool, name: str, hint: bool = False) -> int:
    clue = f"Hint: {puzzle.hint}" if hint and puzzle.hint else ""
    output.say(puzzle.title, _picture(puzzle), puzzle.description.strip(), clue)
    return output.YES


def _render(puzzle: bridges.Puzzle, as_json: bool, **asked: Any) -> int:
    from rdsolve.cli.rendering import Game
    from rdsolve.draw import bridges as drawing

    return Game(bridges.solve, drawing.picture, drawing.film).render(puzzle, as_json, **asked)


_COMMANDS: dict[str | None, Callable[..., int]] = {
    "apply": _apply,
    "check": _check,
    "moves": _moves,
    "puzzles": _puzzles,
    "render": _render,
    "replay": _replay,
    "solve": _solve,
}
_LOADING = ("file", "rules", "hero", "as_json")
_LIMITS = ("max_turns", "time_limit", "memory_mb")


def run(document: Document) -> int:
    """Run the current command on a bridges file."""
    context = click.get_current_context()
    if (command := _COMMANDS.get(context.command.name)) is None:
        raise UnsupportedError(
            f"{document.source}: `rdsolve {context.command.name}` doesn't apply to the bridges "
            "game; check, moves, apply, replay, render, solve and verify do"
        )
    taken = (*signature(command).parameters, *(_LIMITS if command is _solve else ()))
    given = {}
    for option in context.command.params:
        name = option.name or ""
        if (
            context.get_parameter_source(name) is ParameterSource.COMMANDLINE
            and name not in _LOADING
        ):
            if name not in taken and command is not _render:
                message = f"{document.source}: {option.opts[0]} doesn't apply to the bridges game"
                raise UnsupportedError(message)
            given[name] = context.params[name]
    puzzle = files.build(document)
    output.warn(puzzle.warnings)
    with options.about(document):
        return command(puzzle, context.params["as_json"], **given)


def new(
    players: int, seed: int, out: str | None, rules: dict[str, str], hero: str | None, as_json: bool
) -> int:
    text = writing.new_game_text(players, seed, rules, hero)
    saving.deliver(text, bridges.to_dict(bridges.puzzle_from_text(text)), out, as_json, seed=seed)
    return output.YES
