"""The options that commands share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from math import isfinite
from typing import Any

import click

from rdsolve import rulesets
from rdsolve.api.solving import USUAL_TURNS
from rdsolve.cli import output
from rdsolve.errors import about
from rdsolve.files.documents import read_document
from rdsolve.files.house_rules import GAMES, parse_overrides, read_game, rule_fields
from rdsolve.questions.answers import DEFAULT_MEMORY_MB
from rdsolve.rulesets.ruleset import Ruleset


def _seconds(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not value >= 0:
        raise click.BadParameter("it must be a number of seconds, 0 or more")
    return value if value is None or (isfinite(value) and value < 1e6) else None


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
rules = click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="KEY=VALUE",
    callback=lambda context, option, settings: parse_overrides(settings),
    help="Override one of the file's [rules]; may be repeated.",
)
game = click.option(
    "--game",
    type=click.Choice(GAMES, case_sensitive=False),
    help="The rule set; by default the main game, dragons.",
)
hero = click.option("--as", "hero", metavar="COLOUR", help="Play as this colour, not the hero.")
max_turns = click.option(
    "--max-turns",
    type=click.IntRange(min=1),
    metavar="N",
    callback=lambda context, option, turns: turns or USUAL_TURNS,
    help=f"How many turns to look ahead, counting the present one.  [default: {USUAL_TURNS}]",
)
time_limit = click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    callback=_seconds,
    help="Stop as undecided after this long.",
)
memory_limit = click.option(
    "--memory-limit",
    "memory_mb",
    type=click.IntRange(1, 1_000_000),
    metavar="MB",
    default=DEFAULT_MEMORY_MB,
    show_default=True,
    help="Memory for the search's tables; needing more ends it as undecided.",
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Processes to use; by default, every core for a large batch.",
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the jobs on the Dask cluster at tcp://HOST:PORT."
)
journal = click.option(
    "--journal",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Keep each result here as it comes, and reuse those of an earlier run.",
)


def stop(command: Callable[..., int]) -> Callable[..., int]:
    """Add --turn and --slot."""
    number = partial(click.option, type=click.IntRange(min=1), metavar="N")
    turn = number("--turn", help="Play a game record only as far as the start of this turn.")
    return turn(number("--slot", help="With --turn: as far as the start of this slot.")(command))


def batch(command: Callable[..., int]) -> Callable[..., int]:
    """Add the options of a command that works through many puzzles."""
    return rules(hero(as_json(time_limit(jobs(scheduler(command))))))


def chosen_game(game: str | None, rules: dict[str, str]) -> Ruleset:
    """The game that --game or --rule names, for a command that has no file."""
    ruled = read_game(rule_fields(None, rules))
    if "game" in rules and game not in (None, ruled):
        raise click.UsageError(f"--game says {game}, but --rule says {ruled}; keep one")
    return rulesets.named(game or ruled)


def _loading(command: Callable[..., int], at_start: bool) -> Callable[..., int]:
    @wraps(command)
    def load_and_run(file: str, rules: dict[str, str], hero: str | None, **others: Any) -> int:
        document = read_document(file, rules=rules, hero=hero)
        if not at_start:
            document = replace(document, turn=others.pop("turn"), slot=others.pop("slot"))
        elif document.lines is not None:
            document = replace(document, turn=1)
        puzzle = rulesets.load(document)
        output.warn(puzzle.warnings)
        with about(puzzle.source):
            return command(puzzle=puzzle, **others)

    return click.argument("file")(rules(hero(as_json(load_and_run))))


def puzzle_file(command: Callable[..., int]) -> Callable[..., int]:
    """Add FILE, --rule, --as, --json, --turn and --slot.

    The command gets `as_json`, and the `puzzle`: a game as far as it has been played.
    """
    return stop(_loading(command, at_start=False))


def game_file(command: Callable[..., int]) -> Callable[..., int]:
    """Add FILE, --rule, --as and --json. The command gets a `puzzle` with its game unplayed."""
    return _loading(command, at_start=True)
