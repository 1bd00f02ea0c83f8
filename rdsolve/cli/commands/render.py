from typing import Any

import click

from rdsolve import api
from rdsolve.cli import options, pictures
from rdsolve.cli.rendering import Game
from rdsolve.draw import story, svg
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
def command(puzzle: Puzzle, as_json: bool, **asked: Any) -> int:
    """Draw a position, or its solution, as SVG.

    An illegal position is drawn too, with the broken rules marked on its pieces.
    """
    return Game(api.solve, svg.picture, story.film).render(puzzle, as_json, **asked)
