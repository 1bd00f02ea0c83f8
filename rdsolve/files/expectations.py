"""Reading a scenario's `[expect]` table."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rdsolve.errors import InputError
from rdsolve.files import notation, schema
from rdsolve.files.fields import Field, quoted, suggestion
from rdsolve.files.positions import parse_player
from rdsolve.model.actions import Action
from rdsolve.model.board import Board
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.model.position import Position
from rdsolve.questions.answers import DEFAULT_TURNS, MAX_SLOTS
from rdsolve.rules.catalogue import RULE_IDS

FALL = "fall"
"""Stands among the cards of `needs` and `forbids` for a deliberate fall."""
_MAX_COUNT = 2**63 - 1
_OF_EACH = ("needs", "forbids", "legal", "illegal", "choices")
"""These say something of each of their items, and so nothing if they have none."""


@dataclass(frozen=True)
class After:
    """What must be so after a replay. None is not asked; a `winner` of "none" is nobody."""

    pawns: Mapping[str, Place | Span] | None = None
    winner: str | None = None
    stones: frozenset[str] | None = None
    planks: frozenset[Laid | Plank] | None = None
    reserves: Mapping[str, frozenset[Plank]] | None = None
    fell: frozenset[str] | None = None
    cancelled: frozenset[str] | None = None


@dataclass(frozen=True)
class Expect:
    """The keys of `[expect]`. None is not asked."""

    max_turns: int = DEFAULT_TURNS
    length: int | None = None
    solvable: bool | None = None
    programs: int | None = None
    routes: int | None = None
    solution: tuple[Action, ...] | None = None
    needs: tuple[str, ...] | None = None
    forbids: tuple[str, ...] | None = None
    legal: tuple[Action, ...] | None = None
    illegal: Mapping[Action, frozenset[str]] | None = None
    choices: Mapping[str, tuple[Action, ...]] | None = None
    violations: frozenset[str] | None = None
    after: After | None = None
    odds: Fraction | None = None
    every_reading: bool = False


def _parse_rule(word: str) -> str:
    if (rule := word.strip("[]")) not in RULE_IDS:
        raise InputError(f"there is no rule {quoted(rule)}; {suggestion(rule, RULE_IDS, 'rules')}")
    return rule


def parse_card_or_fall(word: str, board: Board) -> str:
    return FALL if word in (FALL, "falls") else notation.parse_card(word, board)


def _parse_plank_or_laid(word: str, board: Board) -> Laid | Plank:
    return notation.parse_laid(word, board) if " " in word else notation.parse_plank(word, board)


def keyed(
    field: Field,
    read_value: Callable[[Field], Any],
    parse_key: Callable[..., Any],
    *context: object,
) -> dict[Any, Any]:
    """A table whose keys are parsed too."""
    table = {}
    for name, entry in sorted(field.entries().items()):
        key = replace(entry, value=name).read(parse_key, *context)
        if key in table:
            raise entry.error("is given twice, in different spellings; keep one")
        table[key] = read_value(entry)
    return table


def _after(field: Field, position: Position) -> After:
    board, colours = position.board, position.colours

    def set_of(parser: Callable[..., Any], context: object) -> Callable[[Field], frozenset[Any]]:
        return lambda f: frozenset(f.read_all(parser, context))

    def winner(f: Field) -> str:
        nobody = f.value is False or f.word() in ("", "none")
        return "none" if nobody else f.read(parse_player, colours)

    def place(f: Field) -> Place | Span:
        return f.read(notation.parse_place_or_span, board)

    readers: dict[str, Callable[[Field], Any]] = {
        "pawns": lambda f: keyed(f, place, parse_player, colours),
        "winner": winner,
        "stones": set_of(notation.parse_support, board),
        "planks": set_of(_parse_plank_or_laid, board),
        "reserves": lambda f: keyed(f, set_of(notation.parse_plank, board), parse_player, colours),
        "fell": set_of(parse_player, colours),
        "cancelled": set_of(parse_player, colours),
    }
    fields = field.table(schema.AFTER_KEYS, schema.HOMES)
    values = {key: readers[key](fields[key]) for key in sorted(fields)}
    if isinstance(field.value, Mapping) and field.value.get("winner", "") is None:
        values["winner"] = "none"  # As `replay --json` writes it.
    if all(value == {} for value in values.values()):
        raise field.error(f"names nothing to check; its keys are {', '.join(schema.AFTER_KEYS)}")
    return After(**values)


def _odds(field: Field) -> Fraction:
    """A decimal would seldom be exact, so only a fraction will do."""
    found = re.fullmatch(r"([0-9]{1,99})(?: ?/ ?([0-9]{1,99}))?", field.text().strip())
    top, bottom = (int(found[1]), int(found[2] or 1)) if found else (0, 0)
    if not bottom or top > bottom:
        given = quoted(field.value)
        raise field.error(f'must be a fraction from 0 to 1, such as "2/3", not {given}')
    return Fraction(top, bottom)


def read_expect(field: Field, position: Position) -> Expect:
    board = position.board

    def actions(f: Field) -> tuple[Action, ...]:
        return tuple(f.read_all(notation.parse_full_action, board))

    def cards(f: Field) -> tuple[str, ...]:
        return tuple(f.read_all(parse_card_or_fall, board))

    def rules(f: Field) -> frozenset[str]:
        return frozenset(f.read_all(_parse_rule))

    readers: dict[str, Callable[[Field], Any]] = {
        "max_turns": lambda f: f.whole(1, MAX_SLOTS // position.rules.slots),
        "length": lambda f: f.whole(0, MAX_SLOTS),
        "solvable": Field.flag,
        "programs": lambda f: f.whole(0, _MAX_COUNT),
        "routes": lambda f: f.whole(0, _MAX_COUNT),
        "solution": actions,
        "needs": cards,
        "forbids": cards,
        "legal": actions,
        "illegal": lambda f: keyed(f, rules, notation.parse_full_action, board),
        "choices": lambda f: keyed(f, actions, notation.parse_card, board),
        "violations": rules,
        "odds": _odds,
        "after": lambda f: _after(f, position),
        "every_reading": Field.flag,
    }
    fields = field.table(schema.EXPECT_KEYS, schema.HOMES)
    values = {key: readers[key](fields[key]) for key in sorted(fields)}
    empty = [key for key in values if key in _OF_EACH and not values[key]]
    if not values.keys() - {*schema.MODIFIERS, *empty}:
        why = f" (an empty `{empty[0]}` could never fail)" if empty else ""
        raise field.error(f"names nothing to check{why}; add a key such as length = 4")
    return Expect(**values)
