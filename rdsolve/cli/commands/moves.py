import click

from rdsolve import rulesets
from rdsolve.cli import options, output
from rdsolve.files.puzzles import BasePuzzle


@click.command("moves")
@options.puzzle_file
@click.argument("card")
def command(puzzle: BasePuzzle, as_json: bool, card: str) -> int:
    """List the hero's legal actions with one card.

    There is one action for each distinct position that the card can lead to. Where free stones
    leave too many, it describes the legal points and gives examples.
    """
    record, text = rulesets.of(puzzle).describe.choices(puzzle, card)
    output.answer(as_json, record, text)
    return output.YES if record["choices"] else output.NO
