from typing import Any

import click

import rdsolve
from rdsolve.api.solving import advise
from rdsolve.cli import options, output
from rdsolve.files.puzzles import Puzzle
from rdsolve.play.advice import DEFAULT_SAMPLES, MAX_SAMPLES
from rdsolve.report.advice import advice_record, advice_text


@click.command("advise")
@options.puzzle_file
@options.time_limit
@click.option("--seed", type=int, default=0, show_default=True, help="Seeds the sampled games.")
@click.option(
    "--samples",
    type=click.IntRange(1, MAX_SAMPLES),
    metavar="N",
    default=DEFAULT_SAMPLES,
    show_default=True,
    help="Games sampled for each program shown; the best gets more.",
)
@click.option("--program", metavar="CARD,CARD,...", help="Rate this program of your own too.")
def command(puzzle: Puzzle, as_json: bool, **settings: Any) -> int:
    """Name the threats, and say what to play in this turn of a real game."""
    tell = output.Ticker().tell
    found = advise(puzzle, progress=lambda _: tell("trying programs in sampled games"), **settings)
    paragraphs = puzzle.title, rdsolve.picture(puzzle), *advice_text(puzzle.hero, found)
    output.answer(as_json, advice_record(puzzle.hero, found), *paragraphs)
    return output.YES
