from __future__ import annotations

from dataclasses import asdict
from functools import partial
from textwrap import fill
from typing import TYPE_CHECKING

import click

import rdsolve
from rdsolve.cli import options, output, saving
from rdsolve.errors import InputError
from rdsolve.files.house_rules import parse_overrides, read_rules
from rdsolve.files.outputs import DIFFERENCE
from rdsolve.files.writing import dict_to_toml
from rdsolve.questions.budget import Budget

if TYPE_CHECKING:
    from rdsolve.prover.comparison import Answer, FileComparison

_ASSUMED = (
    "Assumed: opponents play only what their file gives them, and otherwise wait. "
    'For a win against any play, write then = "?" for each.'
)
_HEADS = {"same": "Proven the same", "differ": "They differ", "undecided": "Undecided"}


@click.command("compare")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@options.rules
@click.option(
    "--against",
    multiple=True,
    metavar="KEY=VALUE",
    callback=lambda context, option, settings: parse_overrides(settings),
    help="The rules to compare with; by default the usual ones, or each file's own.",
)
@click.option("--board", metavar="FILE", help="Without files: a board other than the standard.")
@click.option("--out", metavar="FILE", help="Without files: save the scenario here.")
@saving.force
@options.hero
@options.max_turns
@options.time_limit
@options.as_json
def command(
    files: tuple[str, ...],
    rules: dict[str, str],
    against: dict[str, str],
    board: str | None,
    out: str | None,
    force: bool,
    hero: str | None,
    max_turns: int,
    time_limit: float | None,
    as_json: bool,
) -> int:
    """Show what a house rule changes.

    Alone, it finds the smallest position and action on which two sets of rules differ, or proves
    that there is none. With files or folders, it says whose answers change. It exits with 0 if
    nothing differs, and with 1 if something does.
    """
    if not rules and not against:
        raise InputError("there is nothing to compare; add a rule, as in --rule stone_limit=2")
    ticker = output.Ticker()
    if files:
        if board or out:
            raise InputError("--board and --out are for a comparison without files")
        from rdsolve.prover.comparison import compare_files

        for overrides in (rules, against):
            read_rules(None, overrides)
        budget = Budget(time_limit, progress=lambda _: ticker.tell("solving"))
        found = compare_files(files, rules, against, hero, max_turns, budget)
        return _report_files(list(found), rules, against, as_json)
    out = None if out == "-" else out
    target = saving.target(out, DIFFERENCE, force)
    progress = partial(ticker.tell, "comparing")
    result = rdsolve.compare(rules, against, board=board, time_limit=time_limit, progress=progress)
    text = dict_to_toml(result.scenario) if result.scenario else ""
    if target and text:
        target.save(text)
    if as_json:
        output.say_json({**asdict(result), "file": out if text else None})
    else:
        verdict = fill(f"{_HEADS[result.status]}: {result.detail}.", 96, break_on_hyphens=False)
        if result.spans:
            rows = [("span", "centre", "off centre", "for example")]
            rows += [(s["span"], s["centre"] or "-", s["island"], s["at"]) for s in result.spans]
            verdict += "\n\n" + "\n".join("{:<12} {:<7} {:<11} {}".format(*row) for row in rows)
        output.say(verdict, f"Scenario: {out}" if out and text else text.rstrip())
    return output.CODES[result.status]


def _words(answer: Answer) -> str:
    words = {"shortest": f"length {answer.length}", "found": f"length {answer.length} or less"}
    return (words | {"none": "no win"}).get(answer.status, f"{answer.status} ({answer.reason})")


def _report_files(
    found: list[FileComparison], rules: dict[str, str], against: dict[str, str], as_json: bool
) -> int:
    statuses = [each.status for each in found]
    status = next(name for name in ("differ", "undecided", "same") if name in statuses)
    if as_json:
        results = [
            {**each._asdict(), "rule": each.rule._asdict(), "against": each.against._asdict()}
            | {"changed": None if each.status == "undecided" else each.status == "differ"}
            for each in found
        ]
        output.say_json({"status": status, "results": results})
        return output.CODES[status]
    old, new = (
        " ".join(f"{key}={value}" for key, value in each.items()) or "each file's own rules"
        for each in (against, rules)
    )
    rows = [
        f"{each.file}: {_words(each.against)} -> {_words(each.rule)}"
        for each in found
        if each.status != "same"
    ]
    undecided = f", {statuses.count('undecided')} undecided" if "undecided" in statuses else ""
    summary = f"From {old} to {new}: {statuses.count('differ')} of {len(found)} changed{undecided}."
    if any(each.rule.assumed or each.against.assumed for each in found):
        summary += f"\n{_ASSUMED}"
    output.say("\n".join(rows), summary)
    return output.CODES[status]
