"""Reading the `[rules]` table, and overrides of it."""

from collections.abc import Iterable, Mapping
from typing import Any

from rdsolve.errors import InputError, UnsupportedError
from rdsolve.files import schema
from rdsolve.files.fields import Field, normal, quoted, suggestion
from rdsolve.model.position import Rules

MAIN_GAME = "dragons"

_RANGES = {"slots": (1, 50)}
_ANY_COUNT = (0, 1_000_000)
# The first value of each is the default.
MODES = {"game": (MAIN_GAME, "bridges"), "stone_placement": ("centre", "island", "water")}


def parse_overrides(settings: Iterable[str]) -> dict[str, str]:
    """`KEY=VALUE` settings as a table. A later one wins."""
    overrides = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"--rule: {quoted(setting)} must be KEY=VALUE, as in stone_limit=2")
        overrides[normal(key).replace("-", "_")] = value.strip().strip("\"'")
    return overrides


def rule_fields(table: Field | None, overrides: Mapping[str, object] | None) -> dict[str, Field]:
    """A file's rules with the overrides on top, their keys not yet checked."""
    return (table.entries() if table else {}) | Field(overrides or {}, "--rule").entries()


def read_mode(fields: Mapping[str, Field], key: str) -> str:
    """The value of `game` or `stone_placement`."""
    known = MODES[key]
    word = fields[key].word().replace("center", "centre") if key in fields else known[0]
    if word not in known:
        raise fields[key].error(f"can't be {quoted(word)}; {suggestion(word, known, 'values')}")
    return word


def read_rules(table: Field | None, overrides: Mapping[str, object] | None = None) -> Rules:
    fields = rule_fields(table, overrides)
    if (game := read_mode(fields, "game")) != MAIN_GAME:
        message = (
            f"this doesn't apply to the {game} game, which has the commands check, moves, apply, "
            f"replay, render, solve and verify, and in Python the module rdsolve.{game}"
        )
        raise fields["game"].error(message, UnsupportedError)
    if table:
        table.table(schema.RULE_KEYS, schema.HOMES)
    Field(overrides or {}, "--rule").table(schema.RULE_KEYS, schema.OTHER_RULES)
    values: dict[str, Any] = {"stone_placement": read_mode(fields, "stone_placement")}
    for key in sorted(fields.keys() - MODES.keys()):
        if isinstance(getattr(Rules(), key), bool):
            values[key] = fields[key].flag()
        else:
            values[key] = fields[key].whole(*_RANGES.get(key, _ANY_COUNT))
    return Rules(**values)
