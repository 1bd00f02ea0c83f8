import os

import click

from rdsolve import api
from rdsolve.cli import options, output, pictures
from rdsolve.draw import story, svg
from rdsolve.draw.markup import svg_text
from rdsolve.errors import InputError
from rdsolve.files.puzzles import Puzzle


@click.command("render")
@options.puzzle_file
@click.option("--out", metavar="OUT.svg", help="Save the picture here, instead of printing it.")
@click.option("--solution", is_flag=True, help="Draw a shortest line, one panel for each slot.")
@click.option("--animate", is_flag=True, help="Draw a shortest line as one animated picture.")
@click.option("--board-only", is_flag=True, help="Leave out the title and the reserves.")
@pictures.force
@options.max_turns
@options.time_limit
def command(
    puzzle: Puzzle,
    as_json: bool,
    out: str | None,
    solution: bool,
    animate: bool,
    board_only: bool,
    force: bool,
    max_turns: int,
    time_limit: float | None,
) -> int:
    """Draw a position, or its solution, as SVG.

    An illegal position is drawn too, with the broken rules marked on its pieces.
    """
    out = None if out == "-" else out
    if out is not None and os.path.splitext(out)[1].lower() in (".png", ".pdf", ".jpg", ".jpeg"):
        raise InputError(f"--out {out}: the picture is SVG; give a name that ends in .svg")
    if board_only and (solution or animate):
        raise click.UsageError("--board-only draws a position, and not a solution")
    pictures.check_target(out, force)
    position, hero, code = puzzle.position, puzzle.hero, output.YES
    if solution or animate:
        found = api.solve(puzzle, max_turns=max_turns, time_limit=time_limit)
        code = {"shortest": output.YES, "none": output.NO}.get(found.status, output.UNDECIDED)
        if found.length is None:
            cause = found.reason or f"none wins within {max_turns} turn(s)"
            output.note(f"rdsolve: {puzzle.source}: there is no line to draw: {cause}")
            if as_json:
                output.say_json({"file": None, "status": found.status})
            return code
        if code:
            output.note(f"warning: the line wins, but is not proven shortest: {found.reason}")
        draw = story.animation if animate else story.storyboard
        picture = draw(position, found.steps, hero, puzzle.title)
    else:
        picture = svg.picture(position, hero, title=puzzle.title, board_only=board_only)
    text = svg_text(picture)
    if out is not None:
        pictures.save(out, text)
    if as_json:
        output.say_json({"file": out} if out else {"file": None, "svg": text})
    elif out is None:
        output.say_file(text)
    else:
        output.note(f"wrote {out}")
    return code
