import gc
from typing import Any

import click

from rdsolve.api.generating import KINDS, MAX_COUNT, MAX_LENGTH, MAX_PLAYERS, generate
from rdsolve.cli import options, output
from rdsolve.rules.messages import counted
from rdsolve.studio.generator.request import GOALS


@click.command("generate")
@click.option(
    "--length", type=click.IntRange(1, MAX_LENGTH), required=True, help="Slots in a shortest line."
)
@click.option(
    "--count", type=click.IntRange(1, MAX_COUNT), default=1, help="How many puzzles to make."
)
@click.option("--seed", type=int, default=0, help="The same seed gives the same puzzles.")
@click.option("--out", metavar="DIR", required=True, help="The folder to fill.")
@click.option(
    "--unique",
    type=click.Choice(list(KINDS), case_sensitive=False),
    multiple=True,
    help="All shortest lines have the same one.",
)
@click.option(
    "--needs", metavar="CARD", multiple=True, help="Every shortest line plays it; or `fall`."
)
@click.option("--forbids", metavar="CARD", multiple=True, help="No shortest line plays it.")
@click.option(
    "--players", type=click.IntRange(1, MAX_PLAYERS), help="Seat exactly this many players."
)
@click.option("--duel", is_flag=True, help="Opponents play any cards; the win must be forced.")
@click.option(
    "--goal",
    type=click.Choice(["win", *GOALS], case_sensitive=False),
    help="In place of the win: hold out, make an opponent fall, or win with help.",
)
@click.option("--full-hand", is_flag=True, help="Never withhold cards to make a program unique.")
@click.option(
    "--every-reading", is_flag=True, help="As asked however the rulebook is read, but for --rule."
)
@click.option("--board", metavar="FILE", default="standard", help="A board file.")
@click.option("--name", help="What the files' names start with.")
@click.option("--force", is_flag=True, help="Start afresh, and replace files of the same names.")
@options.batch
def command(count: int, out: str, as_json: bool, **asked: Any) -> int:
    """Make minimal puzzles to order, each with its [expect] table.

    Run the same command again to resume it, or with a higher --count to get more.
    """
    gc.set_threshold(700)  # Start-up's high threshold would let a long run's garbage pile up.
    made = generate(count=count, out=out, progress=output.Ticker().tell, **asked)
    summary = f"{len(made.files):,} of {counted(count, 'puzzle')} in {out}"
    summary += f" ({made.resumed:,} from an earlier run)" * bool(made.resumed)
    if made.status == "impossible":
        output.note(f"rdsolve: no puzzle can be as asked: {made.reason}")
    elif made.reason:
        advice = "ask for less, or run it again with a longer --time-limit to resume"
        output.note(f"rdsolve: {summary}: {made.reason}; {advice}")
    if as_json:
        output.say_json({k: getattr(made, k) for k in ("status", "files", "resumed", "reason")})
    elif made.files:
        output.say("\n".join(made.files), summary)
    return output.CODES[made.status]
