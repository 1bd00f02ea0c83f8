"""Reading the `[rules]` table, and overrides of it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rdsolve.errors import InputError, OtherGameError
from rdsolve.files import schema
from rdsolve.files.fields import Field, normal, quoted
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.model.position import Rules

GAMES = (schema.GAME, "bridges")


def not_for(game: str, what: str) -> str:
    """The refusal of something that only the main game has."""
    commands = "check, moves, apply, replay, render, solve and verify"
    return f"{what} doesn't apply to the {game} game, which has the commands {commands}"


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


def read_game(fields: Mapping[str, Field]) -> str:
    return fields["game"].one_of(GAMES) if "game" in fields else schema.GAME


def read_value(key: str, field: Field) -> Any:
    """The value of one key of the rule table."""
    default, values, *_ = RULE_KEYS[key]
    if isinstance(values, range):
        return field.whole(values[0], values[-1])
    if isinstance(default, bool):
        return field.flag()
    if not isinstance(field.value, str):
        raise field.error(f"must be one of {', '.join(map(quoted, values))}")
    return replace(field, value=field.word().replace("center", "centre")).one_of(values)


def read_rules(table: Field | None, overrides: Mapping[str, object] | None = None) -> Rules:
    fields = rule_fields(table, overrides)
    if (game := read_game(fields)) != schema.GAME:
        message = f"{not_for(game, 'this')}, and in Python the module rdsolve.{game}"
        raise fields["game"].error(message, OtherGameError)
    if table:
        table.table(schema.RULE_KEYS, schema.HOMES)
    Field(overrides or {}, "--rule").table(schema.RULE_KEYS, schema.OTHER_RULES)
    return Rules(**{key: read_value(key, fields[key]) for key in sorted(fields.keys() - {"game"})})
