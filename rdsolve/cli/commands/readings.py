from typing import Any

import click

import rdsolve
from rdsolve.cli import options, output
from rdsolve.files.puzzles import Puzzle
from rdsolve.report.readings import readings_record, readings_text


@click.command("readings")
@options.puzzle_file
@click.option("--try", "action", metavar="ACTION", help='Judge an action, such as "move2 stays".')
@options.max_turns
@options.time_limit
@options.memory_limit
def command(puzzle: Puzzle, as_json: bool, action: str | None, **limits: Any) -> int:
    """Does it matter how the rulebook is read?

    Finds the shortest win, or judges an action, under every combination of the readings that
    FILE and --rule leave unset. Exits with 0 if they all agree.
    """
    found = rdsolve.readings(puzzle, action, progress=output.Ticker().tell, **limits)
    text = readings_text(puzzle, found)
    output.answer(as_json, readings_record(puzzle, found), puzzle.title, *text)
    return output.CODES[found.status]
