"""The options that commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from math import isfinite
from typing import Any

import click

from rdsolve.cli import output
from rdsolve.errors import IllegalPositionError, InputError
from rdsolve.files.house_rules import GAMES, parse_overrides, read_game, rule_fields
from rdsolve.files.puzzles import Document, Puzzle, build, read_document
from rdsolve.questions.answers import DEFAULT_MEMORY_MB, DEFAULT_TURNS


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
    default=DEFAULT_TURNS,
    show_default=True,
    help="How many turns to look ahead, counting the present one.",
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


@contextmanager
def about(puzzle: Puzzle | Document) -> Iterator[None]:
    """Put the puzzle's file name into complaints from code that knows only its position."""
    try:
        yield
    except IllegalPositionError as error:
        raise IllegalPositionError(f"{puzzle.source}: {error.subject}", error.violations) from None
    except InputError as error:
        if str(error).startswith(f"{puzzle.source}: "):
            raise
        raise type(error)(f"{puzzle.source}: {error}") from None


def chosen_game(game: str | None, rules: dict[str, str]) -> str:
    """The game that --game or --rule names, for a command that has no file."""
    ruled = read_game(rule_fields(None, rules))
    if "game" in rules and game not in (None, ruled):
        raise click.UsageError(f"--game says {game}, but --rule says {ruled}; keep one")
    return game or ruled


def run_bridges(document: Document) -> int:
    """Hand the current command over to the bridges game, which may refuse it."""
    from rdsolve.cli import bridges

    return bridges.run(document)


def puzzle_file(command: Callable[..., int]) -> Callable[..., int]:
    """Add FILE, --rule, --as and --json. The command gets the loaded `puzzle`, and `as_json`."""

    @wraps(command)
    def load_and_run(file: str, rules: dict[str, str], hero: str | None, **others: Any) -> int:
        document = read_document(file, rules=rules, hero=hero)
        if document.game == "bridges":
            return run_bridges(document)
        puzzle = build(document)
        output.warn(puzzle.warnings)
        with about(puzzle):
            return command(puzzle=puzzle, **others)

    return click.argument("file")(rules(hero(as_json(load_and_run))))
