"""Reading a bridges file's `[expect]` table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rdsolve.bridges import notation, schema
from rdsolve.bridges.catalogue import RULE_IDS
from rdsolve.bridges.model import KINDS, Position, Turn
from rdsolve.files.expectations import keyed
from rdsolve.files.fields import Field
from rdsolve.files.positions import parse_player


@dataclass(frozen=True)
class Expect:
    """None stands for a key that is left out. `after` has dotted keys, such as `pawns.pink`."""

    length: int | None = None
    cards: int | None = None
    solvable: bool | None = None
    solution: list[Turn] | None = None
    needs: list[str] | None = None
    max_turns: int | None = None
    legal: list[Turn] | None = None
    illegal: dict[Turn, set[str]] | None = None
    choices: dict[str, list[Turn]] | None = None
    violations: set[str] | None = None
    after: dict[str, list[str]] | None = None


def _rule_ids(field: Field) -> set[str]:
    return set(field.read_all(notation.parse_word, RULE_IDS, "rule"))


def _after(field: Field, position: Position) -> dict[str, list[str]]:
    place = (notation.parse_place, position.board)
    readers: dict[str, Any] = {
        "winners": (parse_player, position.colours),
        "whirlpools": place,
        "pawns": place,
        "hands": (notation.parse_card,),
    }
    wanted = {}
    for key, entry in schema.table(field, schema.AFTER_KEYS).items():
        if key in ("winners", "whirlpools"):
            wanted[key] = entry.read_all(*readers[key])
            continue
        for colour, listed in keyed(entry, lambda f: f, parse_player, position.colours).items():
            wanted[f"{key}.{colour}"] = listed.read_all(*readers[key])
    if not wanted:
        raise field.error(f"names nothing; its keys are {', '.join(schema.AFTER_KEYS)}")
    return wanted


def read_expect(table: Field, position: Position) -> Expect:
    board = position.board

    def turns(field: Field) -> list[Turn]:
        return field.read_all(notation.parse_turn, board)

    readers: dict[str, Callable[[Field], object]] = {
        "length": lambda field: field.whole(0, 10**6),
        "cards": lambda field: field.whole(0, 10**6),
        "max_turns": lambda field: field.whole(1, 10**6),
        "solvable": Field.flag,
        "solution": turns,
        "legal": turns,
        "needs": lambda field: field.read_all(notation.parse_card),
        "violations": _rule_ids,
        "after": lambda field: _after(field, position),
        "illegal": lambda field: keyed(field, _rule_ids, notation.parse_turn, board),
        "choices": lambda field: keyed(field, turns, notation.parse_word, KINDS, "action"),
    }
    fields = schema.table(table, schema.EXPECT_KEYS)
    values: dict[str, Any] = {key: readers[key](field) for key, field in fields.items()}
    for key in ("legal", "illegal", "choices", "needs"):
        if key in values and not values[key]:
            raise fields[key].error("is empty, so it could never fail; fill it or remove it")
    if not values.keys() - {"max_turns"}:
        raise table.error("expects nothing; add a key such as length = 5")
    return Expect(**values)
