import click

import rdsolve
from rdsolve.cli import options, output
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
def command(
    form: str, puzzle: Puzzle, out: str, max_turns: int, length: int | None, as_json: bool
) -> int:
    """Write a puzzle out for another tool."""
    files = list(map(str, rdsolve.export(puzzle, form, out, max_turns=max_turns, length=length)))
    output.answer(as_json, {"files": files}, "\n".join(files))
    return output.YES
