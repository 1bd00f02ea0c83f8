import click

from rdsolve import api
from rdsolve.cli import options, output, saving
from rdsolve.files.editing import rewrite
from rdsolve.files.puzzles import puzzle_from_text
from rdsolve.files.template import SEATINGS, new_game_text


@click.command("new")
@click.option(
    "--players",
    type=click.IntRange(1, len(SEATINGS)),
    metavar="N",
    default=2,
    show_default=True,
    help="How many play.",
)
@options.game
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    metavar="S",
    help="Which random bridges the bridges game gets.  [default: 1]",
)
@saving.out
@click.option("--force", is_flag=True, help="Replace the --out file if it exists.")
@options.rules
@options.hero
@options.as_json
def command(
    players: int,
    game: str | None,
    seed: int | None,
    out: str | None,
    force: bool,
    rules: dict[str, str],
    hero: str | None,
    as_json: bool,
) -> int:
    """Write a starting position to edit."""
    saving.refuse_to_replace(out, force)
    if options.chosen_game(game, rules) == "bridges":
        from rdsolve.cli import bridges

        return bridges.new(players, 1 if seed is None else seed, out, rules, hero, as_json)
    if seed is not None:
        raise click.UsageError("--seed applies to the bridges game only; add --game bridges")
    text = new_game_text(players)
    puzzle = puzzle_from_text(text, source="new", rules=rules, hero=hero)
    if rules or hero:
        text = rewrite(puzzle, puzzle)
    saving.deliver(text, api.to_dict(puzzle), out, as_json)
    return output.YES
