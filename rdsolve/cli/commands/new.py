from typing import Any

import click

from rdsolve.cli import options, output, saving
from rdsolve.files.documents import parse_document
from rdsolve.files.outputs import START
from rdsolve.files.template import SEATINGS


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
@saving.force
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
    target = saving.target(out, START, force)
    ruleset = options.chosen_game(game, rules)
    if seed is not None and ruleset.default_seed is None:
        raise click.UsageError("--seed applies to the bridges game only; add --game bridges")
    seed = ruleset.default_seed if seed is None else seed
    text = ruleset.new_text(players, seed, rules, hero)
    data = ruleset.load(parse_document(text)).to_dict()
    extra: dict[str, Any] = {} if seed is None else {"seed": seed}
    saving.deliver_puzzle(text, data, target, as_json, **extra)
    return output.YES
