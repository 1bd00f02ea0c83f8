from collections.abc import Callable
from functools import wraps
from typing import Any

import click

import rdsolve
from rdsolve.cli import options, output
from rdsolve.errors import IllegalPositionError
from rdsolve.report.answers import check_record, check_text, illegal_game_record


def _judging_games(load_and_run: Callable[..., int]) -> Callable[..., int]:
    """A game with an illegal entry leads to no position to load. Here that is the answer."""

    @wraps(load_and_run)
    def judge(**settings: Any) -> int:
        try:
            return load_and_run(**settings)
        except IllegalPositionError as error:
            output.answer(settings["as_json"], illegal_game_record(error), str(error))
            return output.NO

    return judge


@click.command("check")
@_judging_games
@options.puzzle_file
@click.option("--try", "action", metavar="ACTION", help='Judge an action, such as "stone1 12".')
@options.time_limit
def command(puzzle: Any, as_json: bool, action: str | None, time_limit: float | None) -> int:
    """List every rule that a position, an action or a game record breaks."""
    report = rdsolve.check(puzzle, action, time_limit=time_limit)
    picture = "" if report.of_action or as_json else rdsolve.picture(puzzle)
    output.answer(as_json, check_record(report), picture, check_text(report, action))
    return output.YES if report.legal else output.NO
