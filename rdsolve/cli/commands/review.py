from typing import Any

import click

from rdsolve.api.reviewing import review
from rdsolve.cli import options, output
from rdsolve.files.puzzles import Puzzle
from rdsolve.report.review import review_record, review_text


@click.command("review")
@options.game_file
@options.time_limit
@click.option("--seed", type=int, default=0, show_default=True, help="Seeds the sampled games.")
def command(puzzle: Puzzle, as_json: bool, **settings: Any) -> int:
    """List the moments that decided a game, each with a better play.

    FILE is a game record, or any file that `replay` plays. With --as, only that player's moments
    are listed.
    """
    tell = output.Ticker().tell
    colour = puzzle.document.hero
    found = review(puzzle, colour=colour, progress=lambda _: tell("judging decisions"), **settings)
    output.answer(as_json, review_record(found), puzzle.title, *review_text(found))
    return output.CODES[found.status]
