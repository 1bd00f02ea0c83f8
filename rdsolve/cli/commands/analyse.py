import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import click

from rdsolve.cli import batches, options, output, pictures, saving
from rdsolve.errors import InputError
from rdsolve.files.house_rules import parse_overrides, read_rules
from rdsolve.files.puzzles import load_puzzle, read_document
from rdsolve.files.writing import write_atomic
from rdsolve.jobs.batch import Workers
from rdsolve.jobs.journal import Record
from rdsolve.questions.answers import DEFAULT_TURNS
from rdsolve.scenarios.verify import is_other_data
from rdsolve.studio.analysis.scenario import DEFAULT_SECONDS, analyse_scenario

DEFAULT_GAMES = 240
_FORMATS = ("text", "json", "csv", "html")
# The first that any file has gives the exit code.
_CODES = {"error": output.BAD_INPUT, "flawed": output.NO, "undecided": output.UNDECIDED}
_BOARD_OPTIONS = ("against", "games", "seed", "policy", "players")

Writers = Mapping[str, Callable[[], str]]


def _is_board(path: str) -> bool:
    if path == "standard" and not os.path.exists(path):
        return True
    try:
        document = read_document(path) if os.path.isfile(path) else None
    except InputError:
        return False
    return bool(document and document.fields and is_other_data(document))


def _board_of(path: str, rules: dict[str, str]) -> tuple[Any, Any]:
    """The board and rules of a board file, or those that a puzzle is played with."""
    if _is_board(path):
        return batches.named_board(path, "PATH"), read_rules(None, rules)
    position = load_puzzle(path, rules=rules).position
    return position.board, position.rules


def _boards(path: str, asked: dict[str, Any], workers: Workers) -> tuple[Record, Writers, int]:
    from rdsolve.draw import fairness, maps
    from rdsolve.studio.analysis.board import Trial, analyse_board

    sides = [(path, asked["rules"])]
    if against := asked["against"]:
        settings = [word for word in against if "=" in word and not os.path.exists(word)]
        others = [word for word in against if word not in settings]
        if len(others) > 1:
            raise click.UsageError("--against takes one board, and any number of KEY=VALUE rules")
        sides.append((others[0] if others else path, asked["rules"] | parse_overrides(settings)))
    loaded = [_board_of(*side) for side in sides]
    trial = Trial(
        DEFAULT_GAMES if asked["games"] is None else asked["games"],
        asked["seed"] or 0,
        asked["policy"] or "habit",
        asked["players"],
        asked["max_turns"] or DEFAULT_TURNS,
        asked["time_limit"],
    )
    ticker, records = output.Ticker(), []
    for (name, rules), (board, house_rules) in zip(sides, loaded, strict=True):
        name = " ".join([name, *(f"{key}={value}" for key, value in rules.items())])
        progress = partial(lambda name, n, of: ticker.tell(f"{name}: {n} of {of} jobs"), name)
        records.append(analyse_board(name, board, house_rules, trial, workers, progress))
    writers = {
        "text": lambda: "\n\n".join(table.text() for table in fairness.board_tables(records)),
        "csv": lambda: fairness.boards_csv(records),
        "html": lambda: fairness.boards_html(records, [maps.span_map(b) for b, _ in loaded]),
    }
    undecided = any(record["status"] == "undecided" for record in records)
    return {"boards": records}, writers, output.UNDECIDED if undecided else output.YES


def _scenarios(
    paths: tuple[str, ...], asked: dict[str, Any], workers: Workers
) -> tuple[Record, Writers, int]:
    from rdsolve.draw import findings, svg
    from rdsolve.studio.analysis.folders import PuzzleFiles

    def picture(record: Record) -> Element | None:
        puzzle = found_files.puzzles.get(record["file"])
        return svg.picture(puzzle.position, puzzle.hero) if puzzle else None

    def text() -> str:
        tables = [*map(findings.scenario_table, records), *findings.folder_tables(records, same)]
        return "\n\n".join(table.text() for table in tables)

    read_rules(None, asked["rules"])  # A bad --rule is one error, not one for each file.
    work = partial(analyse_scenario, max_turns=asked["max_turns"], time_limit=asked["time_limit"])
    found_files, ticker, records = (
        PuzzleFiles(paths, asked["rules"], asked["hero"]),
        output.Ticker(),
        [],
    )
    for record in found_files.records(work, workers, ("analyse", asked["max_turns"])):
        records.append(record)
        ticker.tell(f"{len(records):,} files analysed")
        if record["status"] == "error":
            output.note(f"rdsolve: {record['file']}: {record['reason']}")
    same, statuses = found_files.duplicates(), {record["status"] for record in records}
    writers = {
        "text": text,
        "csv": lambda: findings.scenarios_csv(records, same),
        "html": lambda: findings.scenarios_html(records, same, list(map(picture, records))),
    }
    statuses |= {"flawed"} if same else set()
    code = next((code for status, code in _CODES.items() if status in statuses), output.YES)
    return {"results": records, "duplicates": same}, writers, code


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
    type=click.IntRange(0, 10**5),
    help=f"Games of self-play.  [default: {DEFAULT_GAMES}]",
)
@click.option("--seed", type=int, help="The same seed gives the same games.")
@click.option(
    "--policy",
    type=click.Choice(["habit", "advice", "racer", "random"], case_sensitive=False),
    help="How every seat plays.  [default: habit]",
)
@click.option(
    "--players", type=click.IntRange(1, 12), help="Players in a game; by default, every seat."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="By default, what OUT ends in, or text.",
)
@click.option("--out", metavar="OUT", help="Save the report here, instead of printing it.")
@click.option(
    "--max-turns",
    type=click.IntRange(min=1),
    metavar="N",
    help="The horizon; by default the file's, or 6.",
)
@pictures.force
@options.rules
@options.hero
@options.as_json
@options.time_limit
@options.jobs
@batches.scheduler
@batches.journal
def command(
    paths: tuple[str, ...],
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
    form = form or (ending if ending in _FORMATS else "json" if as_json and not out else "text")
    if as_json and not out and form != "json":
        raise click.UsageError(f"--json and --format {form} both want standard output; add --out")
    (pictures.check_target if form == "html" else saving.refuse_to_replace)(out, force)
    asked["time_limit"] = DEFAULT_SECONDS if asked["time_limit"] is None else asked["time_limit"]
    workers = Workers(asked["jobs"], asked["scheduler"], asked["journal"])
    of_board = asked["board"] or any(asked[key] not in (None, ()) for key in _BOARD_OPTIONS)
    if of_board or any(map(_is_board, paths)):
        named = [*paths, *filter(None, [asked["board"]])] or ["standard"]
        if len(named) > 1:
            raise click.UsageError("a board is analysed on its own; name a second with --against")
        data, writers, code = _boards(named[0], asked, workers)
    elif paths:
        data, writers, code = _scenarios(paths, asked, workers)
    else:
        raise click.UsageError('name a scenario, a folder, a board file or "standard"')
    if out:
        report = json.dumps(data, indent=2) if form == "json" else writers[form]()
        save = pictures.save if form == "html" else write_atomic
        save(out, report if report.endswith("\n") else report + "\n")
        output.note(f"wrote {out}")
    if as_json or (form == "json" and not out):
        output.say_json(data | ({"file": out} if out else {}))
    elif not out:
        (output.say if form == "text" else output.say_file)(writers[form]())
    return code
