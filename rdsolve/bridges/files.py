"""Reading a bridges puzzle from a file's data, and writing one back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from rdsolve.bridges import notation, schema
from rdsolve.bridges.expectations import Expect, read_expect
from rdsolve.bridges.layout import MAX_SEED, random_bridges
from rdsolve.bridges.model import CARDS, OPEN, PASS, Bridge, Player, Position, River, bridge_order
from rdsolve.files import house_rules, writing
from rdsolve.files.documents import Document, Overrides
from rdsolve.files.fields import Field, quoted
from rdsolve.files.positions import Seating, items_under, parse_player
from rdsolve.files.puzzles import BasePuzzle
from rdsolve.files.schema import Schema
from rdsolve.model.board import Board
from rdsolve.model.pieces import support_order

MAX_BRIDGES = 500
MAX_PAWNS = 12
MAX_EACH = 20
MAX_CARDS = len(CARDS) * MAX_EACH


def read_rules(table: Field | None, overrides: Overrides) -> dict[str, int]:
    """How many `pawns`, and how many `cards` of each kind, a player starts with."""
    for given in filter(None, [table, Field(overrides or {}, "--rule")]):
        schema.table(given, schema.RULE_KEYS)
    fields = house_rules.rule_fields(table, overrides)
    if "game" in fields and house_rules.read_game(fields) != schema.GAME:
        raise fields["game"].error(f'must be "{schema.GAME}" here')
    ranges = {"pawns": (1, MAX_PAWNS), "cards": (0, MAX_EACH)}
    return {key: fields[key].whole(*ranges[key]) if key in fields else 2 for key in ranges}


def _player(
    colour: str, fields: Mapping[str, Field], board: Board, rules: Mapping[str, int]
) -> Player:
    def cards(key: str) -> list[str]:
        return [item.read(notation.parse_card) for item in items_under(fields, key, MAX_CARDS)]

    pawns = [colour] * rules["pawns"]
    if "pawns" in fields:
        pawns = [f.read(notation.parse_place, board) for f in fields["pawns"].items(MAX_PAWNS)]
        if not pawns:
            raise fields["pawns"].error(f'needs a place for each pawn, as in ["{colour}", 6]')
    played = cards("played")
    dealt = Counter(CARDS * rules["cards"])
    if "hand" not in fields and (extra := Counter(played) - dealt):
        message = (
            f"has more {min(extra)} cards than the {rules['cards']} dealt; list the `hand` too"
        )
        raise fields["played"].error(message)
    hand = cards("hand") if "hand" in fields else (dealt - Counter(played)).elements()
    then = fields["then"].word() if "then" in fields else "pass"
    if then not in ("pass", "wait", OPEN):
        raise fields["then"].error(f'must be "pass" or "?", not {quoted(then)}')
    return Player(
        colour,
        tuple(sorted(pawns)),
        tuple(sorted(hand)),
        tuple(sorted(played)),
        fields["paid"].read(notation.parse_crossing, board) if "paid" in fields else None,
        tuple(item.read(notation.parse_entry, board) for item in items_under(fields, "program")),
        OPEN if then == OPEN else PASS,
    )


def _bridges(document: Document, board: Board, colours: list[str]) -> tuple[Bridge, ...]:
    listed, seed = document.fields.get("bridges"), document.fields.get("seed")
    if listed and seed:
        raise seed.error("lays bridges at random, but `bridges` lists them too; keep one")
    if listed:
        bridges = (item.read(notation.parse_bridge, board) for item in listed.items(MAX_BRIDGES))
        return tuple(sorted(bridges, key=bridge_order))
    if not seed:
        raise Field(None, document.source).error(
            f'there are no bridges; at the top, add bridges = ["{colours[0]} 6-11", ...], '
            "or seed = 1 to lay them at random"
        )
    number = seed.whole(0, MAX_SEED)
    with seed.blamed():
        return random_bridges(board, colours, number)


def _places(names: tuple[str, ...]) -> list[int | str]:
    return [int(name) if name.isdigit() else name for name in sorted(names, key=support_order)]


def _player_to_dict(player: Player) -> dict[str, Any]:
    optional = {
        "played": list(player.played),
        "paid": " ".join(player.paid or ()),
        "program": list(map(str, player.program)),
        "then": player.then == OPEN and OPEN,
    }
    always = {"pawns": _places(player.pawns), "hand": list(player.hand)}
    return always | {key: value for key, value in optional.items() if value}


class Puzzle(BasePuzzle):
    """A puzzle of the bridges game."""

    position: Position

    _schema: ClassVar[Schema] = schema
    _read_rules = staticmethod(read_rules)

    @staticmethod
    def _read_position(
        document: Document, board: Board, rules: Mapping[str, int], seating: Seating
    ) -> tuple[Position, list[str]]:
        fields, colours = document.fields, list(seating.tables)
        players = [_player(c, table, board, rules) for c, table in seating.tables.items()]
        start = colours.index(seating.first)
        pools = [f.read(notation.parse_place, board) for f in items_under(fields, "whirlpools")]
        position = Position(
            River(board, _bridges(document, board, colours)),
            (*players[start:], *players[:start]),
            tuple(sorted(pools)),
        )
        if "next" in fields:
            position = position.facing(fields["next"].read(parse_player, colours))
        return position, []

    def to_dict(self) -> dict[str, Any]:
        position = self.position
        return writing.heading(position.board, self.hero, vars(self)) | {
            "first": position.colours[0],
            "next": position.next,
            "bridges": list(map(str, position.bridges)),
            "whirlpools": _places(position.whirlpools),
            "rules": {"game": schema.GAME},
            "players": {player.colour: _player_to_dict(player) for player in position.players},
        }

    @cached_property
    def expect(self) -> Expect | None:
        table = self.document.fields.get("expect")
        return read_expect(table, self.position) if table else None

    @property
    def game_over(self) -> str:
        position = self.position
        waiting = position.colours[position.seat :] if position.seat else ()
        over = position.arrived and self.hero not in waiting
        return f"a pawn has arrived, and {self.hero} has no more turns" if over else ""


load_puzzle, puzzle_from_text = Puzzle.load_puzzle, Puzzle.puzzle_from_text


def to_dict(puzzle: Puzzle | Position) -> dict[str, Any]:
    """The position and its free text as a file's data, ready for JSON."""
    return Puzzle.of(puzzle).to_dict()
