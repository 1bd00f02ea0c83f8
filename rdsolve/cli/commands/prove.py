from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from textwrap import fill
from typing import Any

import click

import rdsolve
from rdsolve.cli import options, output, saving
from rdsolve.errors import InputError
from rdsolve.files.outputs import COUNTEREXAMPLE, Output
from rdsolve.files.writing import dict_to_toml, obstacle


@click.command("prove")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--list", "only_list", is_flag=True, help="List the claims, and prove nothing.")
@click.option("--board", metavar="FILE", help="A board file, in place of the standard board.")
@options.rules
@click.option(
    "--out",
    metavar="DIR",
    default="counterexamples",
    show_default=True,
    help="Where each counterexample is saved, as NAME.toml.",
)
@saving.force
@options.time_limit
@options.as_json
def command(
    names: tuple[str, ...], only_list: bool, out: str, force: bool, as_json: bool, **settings: Any
) -> int:
    """Prove or refute claims about the rules.

    A NAME is a shipped claim, or a file or folder of your own. With none, every shipped claim is
    run, and those that are known to be false are expected to be refuted.
    """
    if only_list:
        return _list(names, as_json)
    if cause := obstacle(Path(out, "counterexample.toml")):
        output.warn([f"{out}: no counterexample can be saved there: {cause}"])
    ticker = output.Ticker()
    records, codes = [], [output.YES]
    for result in rdsolve.prove(
        *names, progress=lambda name: ticker.tell(f"proving {name}"), **settings
    ):
        file = _save(result, Path(out), force)
        records.append(
            {**asdict(result), "seconds": round(result.seconds, 3), "counterexample": file}
        )
        if result.status == "undecided":
            codes.append(output.UNDECIDED)
        elif not result and (names or result.status != result.expected):
            codes.append(output.NO)
        if not as_json:
            output.say(_text(result, file) + "\n")
    if as_json:
        output.say_json({"results": records})
    elif len(records) > 1:
        output.say(_summary(records))
    return output.NO if output.NO in codes else max(codes)


def _list(names: tuple[str, ...], as_json: bool) -> int:
    from rdsolve.prover.theorems import claims

    listed = [
        {"name": c.name, "statement": c.statement, "expected": c.expect, "file": c.source}
        for c in claims(names)
    ]
    mark = {"proved": "", "refuted": " (false)"}
    rows = (f"{c['name']}{mark[c['expected']]}\n{_indented(c['statement'])}" for c in listed)
    output.answer(as_json, {"theorems": listed}, "\n".join(rows))
    return output.YES


def _save(result: rdsolve.ClaimResult, folder: Path, force: bool) -> str | None:
    """A folder that can't be written must not cost the results."""
    if not result.scenario:
        return None
    path = folder / f"{result.name}.toml"
    try:
        Output(path, COUNTEREXAMPLE, force).save(dict_to_toml(result.scenario))
    except (InputError, OSError) as error:
        output.warn([f"{error}. The counterexample is: {json.dumps(result.scenario)}"])
        return None
    return str(path)


def _indented(text: str) -> str:
    return fill(text, 96, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)


def _text(result: rdsolve.ClaimResult, file: str | None) -> str:
    known = ", as expected" if result.status == result.expected == "refuted" else ""
    if result.surprise:
        known = ', but its file has expect = "refuted"'
    lines = [result.statement, *(f"Claim: {each}" for each in result.expressions)]
    lines.append(f"Scope: {result.scope}.")
    lines += [f"Finding: {result.detail}."] if result.detail else []
    game = [f"      {step}" for step in result.game]
    game[-1:] = [f"{step}  <- fails here" for step in game[-1:]]
    saved = [f"    Counterexample: {file}"] if file else []
    head = f"{result.name}: {result.status}{known} ({result.seconds:.1f} s)"
    return "\n".join([head, *map(_indented, lines), *game, *saved])


def _summary(records: list[dict[str, Any]]) -> str:
    def kind(record: dict[str, Any]) -> str:
        if record["status"] == record["expected"] == "refuted":
            return "refuted as expected"
        return "proved against expectation" if record["surprise"] else str(record["status"])

    kinds = list(map(kind, records))
    order = ("proved", "refuted as expected", "proved against expectation", "refuted", "undecided")
    return ", ".join(f"{kinds.count(kind)} {kind}" for kind in order if kind in kinds) + "."
