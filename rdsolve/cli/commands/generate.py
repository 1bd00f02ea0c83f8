import gc
import re
from dataclasses import replace
from typing import Any

import click

from rdsolve.cli import batches, options, output
from rdsolve.engines import Kind
from rdsolve.errors import InputError
from rdsolve.files import notation
from rdsolve.files.fields import Field, normal
from rdsolve.files.house_rules import read_rules
from rdsolve.jobs.batch import Workers
from rdsolve.model.board import Board
from rdsolve.model.cards import card_order
from rdsolve.report.lines import counted
from rdsolve.studio.generator.request import FALL, GENERATOR, Request
from rdsolve.studio.generator.run import Order, default_name

_CODES = {"done": output.YES, "impossible": output.NO, "undecided": output.UNDECIDED}
_KINDS: dict[str, Kind] = {"program": "programs", "route": "routes"}


def _cards(option: str, values: tuple[str, ...], board: Board) -> tuple[str, ...]:
    words = [normal(word) for value in values for word in value.split(",")]
    cards = {
        word
        if (option, word) == ("--needs", FALL)
        else Field(word, option).read(notation.parse_card, board)
        for word in words
    }
    return tuple(sorted(cards, key=card_order))


def _request(asked: dict[str, Any]) -> Request:
    rules = read_rules(None, asked["rules"])
    board = batches.named_board(asked["board"], "--board")
    GENERATOR.require(rules)
    request = Request(
        board,
        rules,
        asked["length"],
        tuple(sorted({_KINDS[word] for word in asked["unique"]})),
        _cards("--needs", asked["needs"], board),
        _cards("--forbids", asked["forbids"], board),
        asked["players"],
        asked["duel"],
        full_hand=asked["full_hand"],
    )
    if asked["hero"] is None:
        return request
    return replace(request, hero=Field(asked["hero"], "--as").read(notation.parse_colour, board))


@click.command("generate")
@click.option(
    "--length", type=click.IntRange(1, 100), required=True, help="Slots in a shortest line."
)
@click.option("--count", type=click.IntRange(1, 10**6), default=1, help="How many puzzles to make.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same puzzles.")
@click.option("--out", metavar="DIR", required=True, help="The folder to fill.")
@click.option(
    "--unique",
    type=click.Choice(list(_KINDS), case_sensitive=False),
    multiple=True,
    help="All shortest lines have the same one.",
)
@click.option(
    "--needs", metavar="CARD", multiple=True, help="Every shortest line plays it; or `fall`."
)
@click.option("--forbids", metavar="CARD", multiple=True, help="No shortest line plays it.")
@click.option("--players", type=click.IntRange(1, 12), help="Seat exactly this many players.")
@click.option("--duel", is_flag=True, help="Opponents play any cards; the win must be forced.")
@click.option("--full-hand", is_flag=True, help="Never withhold cards to make a program unique.")
@click.option("--board", metavar="FILE", default="standard", help="A board file.")
@click.option("--name", help="What the files' names start with.")
@click.option("--force", is_flag=True, help="Start afresh, and replace files of the same names.")
@options.rules
@options.hero
@options.as_json
@options.time_limit
@options.jobs
@batches.scheduler
def command(
    count: int, seed: int, out: str, name: str | None, force: bool, as_json: bool, **asked: Any
) -> int:
    """Make minimal puzzles to order, each with its [expect] table.

    Run the same command again to resume it, or with a higher --count to get more.
    """
    if name is not None and not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError("--name: use up to 100 letters, digits, dots and dashes")
    gc.set_threshold(700)  # Start-up's high threshold would let a long run's garbage pile up.
    request, ticker = _request(asked), output.Ticker()
    outcome = Order(request, seed, count, out, name or default_name(request, seed)).fill(
        Workers(asked["jobs"], asked["scheduler"]),
        time_limit=asked["time_limit"],
        force=force,
        progress=lambda made, tried: ticker.tell(f"{made:,} of {count:,}; {tried:,} attempts"),
    )
    summary = f"{len(outcome.files):,} of {counted(count, 'puzzle')} in {out}"
    summary += f" ({outcome.resumed:,} from an earlier run)" * bool(outcome.resumed)
    if outcome.status == "impossible":
        output.note(f"rdsolve: no puzzle can be as asked: {outcome.reason}")
    elif outcome.reason:
        advice = "ask for less, or run it again with a longer --time-limit to resume"
        output.note(f"rdsolve: {summary}: {outcome.reason}; {advice}")
    if as_json:
        output.say_json(vars(outcome))
    elif outcome.files:
        output.say("\n".join(outcome.files), summary)
    return _CODES[outcome.status]
