from typing import Any

import click

import rdsolve
from rdsolve import rulesets
from rdsolve.cli import options, output
from rdsolve.files.puzzles import Puzzle
from rdsolve.report.answers import replay_ending, replay_record
from rdsolve.report.dragons import goal_reached


@click.command("replay")
@options.game_file
@options.stop
def command(puzzle: Any, as_json: bool, turn: int | None, slot: int | None) -> int:
    """Play a game record, or every player's program, card by card."""
    result, describe = rdsolve.replay(puzzle, turn=turn, slot=slot), rulesets.of(puzzle).describe
    if result.stopped:
        output.note(f"rdsolve: {puzzle.source}: {result.stopped}")
    line, end = describe.line_text(result.steps), rdsolve.picture(result.puzzle)
    is_paused = turn is not None or puzzle.document.lines is not None
    goal, told = goal_reached(puzzle, result.steps) if isinstance(puzzle, Puzzle) else ({}, "")
    paragraphs = puzzle.title, line, end, replay_ending(result, is_paused), told
    output.answer(as_json, replay_record(result, describe) | goal, *paragraphs)
    return output.NO if result.stopped else output.YES
