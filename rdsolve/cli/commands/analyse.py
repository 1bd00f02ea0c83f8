import os
from typing import Any

import click

from rdsolve.api.analysing import DEFAULT_GAMES, FORMS, MAX_GAMES, analyse
from rdsolve.cli import options, output, saving
from rdsolve.files.house_rules import parse_overrides
from rdsolve.files.outputs import REPORTS


@click.command("analyse")
@click.argument("paths", metavar="PATH...", nargs=-1)
@click.option(
    "--board", metavar="FILE", help="Analyse this board, or this puzzle's board and rules."
)
@click.option(
    "--against",
    metavar="BOARD|KEY=VALUE",
    multiple=True,
    help="Set another board, or other rules, beside the first; may be repeated.",
)
@click.option(
    "--games",
    type=click.IntRange(0, MAX_GAMES),
    help=f"Games of self-play.  [default: {DEFAULT_GAMES}]",
)
@click.option("--seed", type=int, help="The same seed gives the same games.")
@click.option(
    "--policy",
    metavar="NAME",
    help="How every seat plays: habit, advice, racer, random, or your own, as FILE.py:CLASS or "
    "MODULE:CLASS.  [default: habit]",
)
@click.option(
    "--players", type=click.IntRange(1, 12), help="Players in a game; by default, every seat."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMS, case_sensitive=False),
    help="By default, what OUT ends in, or text.",
)
@click.option("--out", metavar="OUT", help="Save the report here, instead of printing it.")
@click.option(
    "--max-turns",
    type=click.IntRange(min=1),
    metavar="N",
    help="The horizon; by default the file's, or 6.",
)
@saving.force
@options.batch
@options.journal
def command(
    paths: tuple[str, ...],
    against: tuple[str, ...],
    form: str | None,
    out: str | None,
    force: bool,
    as_json: bool,
    **asked: Any,
) -> int:
    """Find the flaws of scenarios, or the biases of a board.

    PATH is a scenario, a folder of them, a board file, or the word "standard". The time limit is
    for each scenario or crossing, and is two minutes unless given.
    """
    out = None if out == "-" else out
    ending = os.path.splitext(out or "")[1].lower()[1:]
    ending = "html" if ending == "htm" else ending
    form = form or (ending if ending in FORMS else "json" if as_json and not out else "text")
    if as_json and not out and form != "json":
        raise click.UsageError(f"--json and --format {form} both want standard output; add --out")
    target = saving.target(out, REPORTS[form], force)
    settings = [word for word in against if "=" in word and not os.path.exists(word)]
    boards = [word for word in against if word not in settings]
    if len(boards) > 1:
        raise click.UsageError("--against takes one board, and any number of KEY=VALUE rules")
    asked |= {"against": parse_overrides(settings), "against_board": boards[0] if boards else None}
    found = analyse(*paths, progress=output.Ticker().tell, **asked)
    for record in found.results:
        if record["status"] == "error":
            output.note(f"rdsolve: {record['file']}: {record['reason']}")
    if target:
        report = found.report(form)
        target.save(report if report.endswith("\n") else report + "\n")
        output.note(f"wrote {out}")
    if as_json or (form == "json" and not out):
        output.say_json(found.to_dict() | ({"file": out} if out else {}))
    elif not out:
        (output.say if form == "text" else output.say_file)(found.report(form))
    return output.CODES[found.status]
