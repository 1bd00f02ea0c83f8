from typing import Any

import click

import rdsolve
from rdsolve.cli import options, output, saving
from rdsolve.exports.formats import FORMATS
from rdsolve.files.puzzles import Puzzle


@click.command("export")
@click.argument("form", metavar="|".join(FORMATS), type=click.Choice(FORMATS, case_sensitive=False))
@options.puzzle_file
@click.option("--out", metavar="DIR", required=True, help="The folder to write into.")
@options.max_turns
@click.option(
    "--length",
    type=click.IntRange(min=0),
    metavar="SLOTS",
    help="For smt2: ask for a win within this many slots, in place of --max-turns.",
)
@saving.force
def command(form: str, puzzle: Puzzle, out: str, as_json: bool, **asked: Any) -> int:
    """Write a puzzle out for another tool."""
    files = list(map(str, rdsolve.export(puzzle, form, out, **asked)))
    output.answer(as_json, {"files": files}, "\n".join(files))
    return output.YES
