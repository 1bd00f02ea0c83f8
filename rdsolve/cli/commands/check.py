from typing import Any

import click

from rdsolve import api
from rdsolve.cli import options, output
from rdsolve.files.puzzles import Puzzle


@click.command("check")
@options.puzzle_file
@click.option("--try", "action", metavar="ACTION", help='Judge an action, such as "stone1 12".')
@options.time_limit
def command(puzzle: Puzzle, as_json: bool, action: str | None, time_limit: float | None) -> int:
    """List every rule that a position or an action breaks."""
    report = api.check(puzzle, action, time_limit=time_limit)
    repair = report.repair
    if action is not None and (winner := puzzle.position.winner):
        output.warn([f"{puzzle.source}: {winner} has won, so this action would never resolve"])
    if as_json:
        record: dict[str, Any] = {
            "legal": report.legal,
            "violations": output.violation_records(report.violations),
            "subject": "action" if report.of_action else "position",
            "repair": None,
        }
        if repair:
            record["repair"] = {
                "message": repair.message,
                "remove": list(map(str, repair.remove)),
                "action": repair.action and str(repair.action),
            }
            if repair.shift:
                record["repair"]["move"] = repair.shift._asdict()
        output.say_json(record)
    else:
        subject = f'"{action}"' if report.of_action else "The position"
        lines = [f"{subject} is {'legal.' if report.legal else 'illegal:'}"]
        lines += [f"  {violation}" for violation in report.violations]
        lines += [f"Smallest repair: {repair.message}"] if repair else []
        if action is not None and not report.of_action:
            lines.append("The action can be judged once the position is legal.")
        output.say("" if report.of_action else api.picture(puzzle), "\n".join(lines))
    return output.YES if report.legal else output.NO
