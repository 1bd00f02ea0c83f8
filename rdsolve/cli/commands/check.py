from typing import Any

import click

import rdsolve
from rdsolve.cli import options, output
from rdsolve.report.answers import check_record, check_text


@click.command("check")
@options.puzzle_file
@click.option("--try", "action", metavar="ACTION", help='Judge an action, such as "stone1 12".')
@options.time_limit
def command(puzzle: Any, as_json: bool, action: str | None, time_limit: float | None) -> int:
    """List every rule that a position or an action breaks."""
    report = rdsolve.check(puzzle, action, time_limit=time_limit)
    picture = "" if report.of_action or as_json else rdsolve.picture(puzzle)
    output.answer(as_json, check_record(report), picture, check_text(report, action))
    return output.YES if report.legal else output.NO
