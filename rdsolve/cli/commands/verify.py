from collections import Counter
from functools import partial
from typing import Any

import click

from rdsolve import rulesets
from rdsolve.cli import options, output, saving
from rdsolve.files.outputs import JUNIT, Output
from rdsolve.scenarios.verify import STATUSES, Verdict, verify_files, worst


@click.command("verify")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--junit", metavar="OUT", help="Also save the results as JUnit XML.")
@saving.force
@options.batch
@options.memory_limit
@options.journal
def command(
    paths: tuple[str, ...],
    junit: str | None,
    force: bool,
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
    report = None if junit is None else Output(junit, JUNIT, force)
    scenario = partial(rulesets.scenario, time_limit=time_limit, memory_mb=memory_mb)
    verdicts, ticker = [], output.Ticker()
    for verdict in verify_files(paths, rulesets.load, scenario, rules=rules, hero=hero, **workers):
        verdicts.append(verdict)
        output.warn(verdict.warnings)
        if verdict.status == "error":
            output.note(f"rdsolve: {verdict.file}: {'; '.join(verdict.failures)}")
        if as_json:
            ticker.tell(f"{len(verdicts):,} files verified")
        else:
            output.say(_text(verdict))
    if report:
        from rdsolve.scenarios.junit import junit_xml

        report.save(junit_xml(verdicts))
    status = worst(verdict.status for verdict in verdicts)
    if as_json:
        results = [_record(verdict) for verdict in verdicts if verdict.status != "skipped"]
        skipped = [verdict.file for verdict in verdicts if verdict.status == "skipped"]
        output.say_json({"passed": status == "passed", "results": results, "skipped": skipped})
    else:
        counts = Counter(verdict.status for verdict in verdicts)
        output.say("\n" + ", ".join(f"{counts[name]} {name}" for name in STATUSES if counts[name]))
    return output.CODES[status]


def _check_rules(rules: dict[str, str]) -> None:
    """A --rule that suits neither game is one error, not one for each file."""
    if "game" in rules:
        options.chosen_game(None, rules).rule_values(rules)
    elif rules:
        knowing = max(rulesets.every(), key=lambda each: len(each.rule_values({}).keys() & rules))
        knowing.rule_values(rules)


def _text(verdict: Verdict) -> str:
    status = verdict.status if verdict.status in ("passed", "skipped") else verdict.status.upper()
    remark = " (no [expect] table)" if verdict.status == "skipped" else ""
    details = () if verdict.status == "error" else verdict.failures  # Errors go to stderr.
    return "\n    ".join([f"{status:<9} {verdict.file}{remark}", *details])


def _record(verdict: Verdict) -> dict[str, object]:
    keys = ("file", "passed", "status", "failures", "scenarios")
    return {key: getattr(verdict, key) for key in keys}
