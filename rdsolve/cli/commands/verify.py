from collections import Counter
from functools import partial
from typing import Any

import click

from rdsolve.cli import batches, options, output
from rdsolve.files.house_rules import read_rules
from rdsolve.files.writing import write_atomic
from rdsolve.questions.budget import Budget
from rdsolve.scenarios.verify import STATUSES, Verdict, verify_files, worst

_CODES = {"passed": output.YES, "failed": output.NO, "undecided": output.UNDECIDED}


@click.command("verify")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--junit", metavar="OUT", help="Also save the results as JUnit XML.")
@options.rules
@options.hero
@options.as_json
@options.time_limit
@options.memory_limit
@options.jobs
@batches.scheduler
@batches.journal
def command(
    paths: tuple[str, ...],
    junit: str | None,
    rules: dict[str, str],
    hero: str | None,
    as_json: bool,
    time_limit: float | None,
    memory_mb: int,
    **workers: Any,
) -> int:
    """Check scenarios against their [expect] tables.

    Folders are searched for .toml and .json files. The time limit is for each scenario.
    """
    _check_rules(rules)
    new_budget, ticker = partial(Budget, time_limit, memory_mb), output.Ticker()
    verdicts = []
    for verdict in verify_files(paths, rules=rules, hero=hero, new_budget=new_budget, **workers):
        verdicts.append(verdict)
        output.warn(verdict.warnings)
        if verdict.status == "error":
            output.note(f"rdsolve: {verdict.file}: {'; '.join(verdict.failures)}")
        if as_json:
            ticker.tell(f"{len(verdicts):,} files verified")
        else:
            output.say(_text(verdict))
    if junit is not None:
        from rdsolve.scenarios.junit import junit_xml

        write_atomic(junit, junit_xml(verdicts))
    status = worst(verdict.status for verdict in verdicts)
    if as_json:
        results = [_record(verdict) for verdict in verdicts if verdict.status != "skipped"]
        skipped = [verdict.file for verdict in verdicts if verdict.status == "skipped"]
        output.say_json({"passed": status == "passed", "results": results, "skipped": skipped})
    else:
        counts = Counter(verdict.status for verdict in verdicts)
        output.say("\n" + ", ".join(f"{counts[name]} {name}" for name in STATUSES if counts[name]))
    return _CODES.get(status, output.BAD_INPUT)


def _check_rules(rules: dict[str, str]) -> None:
    """A --rule that suits neither game is one error, not one for each file."""
    if options.chosen_game(None, rules) == "bridges" or rules.keys() & {"pawns", "cards"}:
        from rdsolve.bridges import files

        files.read_rules(None, rules)
    else:
        read_rules(None, rules)


def _text(verdict: Verdict) -> str:
    status = verdict.status if verdict.status in ("passed", "skipped") else verdict.status.upper()
    remark = " (no [expect] table)" if verdict.status == "skipped" else ""
    details = () if verdict.status == "error" else verdict.failures  # Errors go to stderr.
    return "\n    ".join([f"{status:<9} {verdict.file}{remark}", *details])


def _record(verdict: Verdict) -> dict[str, object]:
    keys = ("file", "passed", "status", "failures", "scenarios")
    return {key: getattr(verdict, key) for key in keys}
