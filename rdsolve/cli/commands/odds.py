from typing import Any

import click

import rdsolve
from rdsolve.api.solving import odds
from rdsolve.cli import options, output
from rdsolve.files.puzzles import Puzzle
from rdsolve.report.odds import odds_record, odds_text


@click.command("odds")
@options.puzzle_file
@options.time_limit
@options.memory_limit
def command(puzzle: Puzzle, as_json: bool, **limits: Any) -> int:
    """The exact chance of a win in this turn, with cards secret, and each side's best mix.

    Every card that the file does not name is secret. One opponent may have such cards.
    """
    tell = output.Ticker().tell
    found = odds(puzzle, progress=lambda _: tell("seeking each side's best replies"), **limits)
    paragraphs = puzzle.title, rdsolve.picture(puzzle), *odds_text(puzzle, found)
    output.answer(as_json, odds_record(puzzle, found), *paragraphs)
    return output.YES if found else output.UNDECIDED
