import os
from typing import Any

import click

import rdsolve
from rdsolve.api.drawing import no_line
from rdsolve.cli import options, output, saving
from rdsolve.errors import InputError
from rdsolve.files.outputs import PICTURE


@click.command("render")
@options.puzzle_file
@click.option("--out", metavar="OUT.svg", help="Save the picture here, instead of printing it.")
@click.option("--solution", is_flag=True, help="Draw a shortest line, one panel for each slot.")
@click.option("--animate", is_flag=True, help="Draw a shortest line as one animated picture.")
@click.option("--board-only", is_flag=True, help="Leave out the title and the reserves.")
@saving.force
@options.max_turns
@options.time_limit
def command(
    puzzle: Any,
    as_json: bool,
    out: str | None,
    solution: bool,
    animate: bool,
    board_only: bool,
    force: bool,
    **limits: Any,
) -> int:
    """Draw a position, or its solution, as SVG.

    An illegal position is drawn too, with the broken rules marked on its pieces.
    """
    out = None if out == "-" else out
    if out and os.path.splitext(out)[1].lower() in (".png", ".pdf", ".jpg", ".jpeg"):
        raise InputError(f"--out {out}: the picture is SVG; give a name that ends in .svg")
    if board_only and (solution or animate):
        raise click.UsageError("--board-only draws a position, and not a solution")
    target = saving.target(out, PICTURE, force)
    found = rdsolve.solve(puzzle, **limits) if solution or animate else None
    code = output.CODES[found.status] if found else output.YES
    if found and found.length is None:
        output.note(f"rdsolve: {puzzle.source}: {no_line(found)}")
        if as_json:
            output.say_json({"file": None, "status": found.status})
        return code
    if found and code:
        output.note(f"warning: the line wins, but is not proven shortest: {found.reason}")
    text = rdsolve.render(puzzle, solution=found or False, animate=animate, board_only=board_only)
    saving.deliver(text, target, as_json, **({} if out else {"svg": text}))
    return code
