"""Reading a bridges puzzle from a file's data, and writing one back."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from rdsolve.bridges import notation, schema
from rdsolve.bridges.expectations import Expect, read_expect
from rdsolve.bridges.layout import MAX_SEED, random_bridges
from rdsolve.bridges.model import CARDS, OPEN, PASS, Bridge, Player, Position, River, bridge_order
from rdsolve.errors import InputError
from rdsolve.files import boards, house_rules, writing
from rdsolve.files.fields import Field, quoted
from rdsolve.files.notation import parse_colour
from rdsolve.files.positions import MAX_PLAYERS, parse_player
from rdsolve.files.puzzles import MAX_TWINS, Document, Overrides, parse_document, read_document
from rdsolve.files.schema import FORMAT, TEXT_KEYS
from rdsolve.model.board import Board
from rdsolve.model.pieces import support_order

MAX_BRIDGES = 500
MAX_PAWNS = 12
MAX_EACH = 20
MAX_CARDS = len(CARDS) * MAX_EACH


@dataclass(frozen=True)
class Puzzle:
    """A position and the player whose win is sought. It may be illegal: see `check`."""

    position: Position
    hero: str
    title: str = ""
    author: str = ""
    description: str = ""
    hint: str = ""
    warnings: tuple[str, ...] = field(default=(), compare=False)
    document: Document = field(default=Document({}, "puzzle"), compare=False, repr=False)

    @property
    def source(self) -> str:
        return self.document.source

    @cached_property
    def expect(self) -> Expect | None:
        table = self.document.fields.get("expect")
        return read_expect(table, self.position) if table else None

    @cached_property
    def twins(self) -> tuple[Puzzle, ...]:
        return tuple(map(build, _twins(self.document)))

    def moved(self, position: Position) -> Puzzle:
        """The same puzzle later on, without the expectations and twins of the old position."""
        return replace(self, position=position, warnings=(), document=Document({}, self.source))


def _twins(document: Document) -> list[Document]:
    """Each key of a twin replaces the file's key whole."""
    if (listed := document.fields.get("twin")) is None:
        return []
    if isinstance(listed.value, Mapping):
        raise listed.error("needs double brackets: write [[twin]]")
    twins = []
    for number, item in enumerate(listed.items(MAX_TWINS), 1):
        source = f"{document.source}: twin {number}"
        own = schema.table(Field(item.value, source), schema.TWIN_KEYS)
        dropped = ("twin", "title", *(("bridges", "seed") if {"bridges", "seed"} & {*own} else ()))
        kept = {
            k: replace(f, source=source) for k, f in document.fields.items() if k not in dropped
        }
        twins.append(replace(document, fields={**kept, **own}, source=source, text=None))
    return twins


def read_rules(table: Field | None, overrides: Overrides) -> dict[str, int]:
    """How many `pawns`, and how many `cards` of each kind, a player starts with."""
    for given in filter(None, [table, Field(overrides or {}, "--rule")]):
        schema.table(given, schema.RULE_KEYS)
    fields = house_rules.rule_fields(table, overrides)
    if "game" in fields and house_rules.read_game(fields) != schema.GAME:
        raise fields["game"].error(f'must be "{schema.GAME}" here')
    ranges = {"pawns": (1, MAX_PAWNS), "cards": (0, MAX_EACH)}
    return {key: fields[key].whole(*ranges[key]) if key in fields else 2 for key in ranges}


def _player(colour: str, table: Field, board: Board, rules: Mapping[str, int]) -> Player:
    fields = schema.table(table, schema.PLAYER_KEYS)

    def cards(key: str) -> list[str]:
        return [item.read(notation.parse_card) for item in fields[key].items(MAX_CARDS)]

    pawns = [colour] * rules["pawns"]
    if "pawns" in fields:
        pawns = [f.read(notation.parse_place, board) for f in fields["pawns"].items(MAX_PAWNS)]
        if not pawns:
            raise fields["pawns"].error(f'needs a place for each pawn, as in ["{colour}", 6]')
    played = cards("played") if "played" in fields else []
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
        tuple(fields["program"].read_all(notation.parse_entry, board))
        if "program" in fields
        else (),
        OPEN if then == OPEN else PASS,
    )


def _players(listed: Field, board: Board, rules: Mapping[str, int]) -> list[Player]:
    """In seat order."""
    if not isinstance(listed.value, Mapping):
        raise listed.error("must be one table for each player, as in [players.pink]")
    tables: dict[object, object] = {c: {} if t is None else t for c, t in listed.value.items()}
    entries = replace(listed, value=tables).entries()
    for colour, entry in sorted(entries.items()):
        if colour in schema.HOMES and not board.is_village(colour):
            raise entry.error(f'misplaced key; "{colour}" belongs {schema.HOMES[colour]}')
        replace(entry, value=colour).read(parse_colour, board)
    if not 1 <= len(entries) <= MAX_PLAYERS:
        raise listed.error(f"a game has 1 to {MAX_PLAYERS} players, not {len(entries)}")
    return [_player(c, entries[c], board, rules) for c in board.seats if c in entries]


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
    try:
        return random_bridges(board, colours, number)
    except InputError as error:
        raise seed.error(str(error)) from None


def build(document: Document) -> Puzzle:
    """The puzzle that a document describes."""
    fields, source = document.fields, document.source
    if "format" in fields and (number := fields["format"].whole(1, 10**9)) > FORMAT:
        raise fields["format"].error(
            f"{number} is newer than this version's format, {FORMAT}; upgrade rdsolve"
        )
    rules = read_rules(fields.get("rules"), document.rules)
    whole = Field({key: entry.value for key, entry in fields.items()}, source)
    schema.table(whole, schema.PUZZLE_KEYS)
    # A key such as `whirlpools` that has slipped under one of these would change the puzzle.
    if "expect" in fields:
        schema.table(fields["expect"], schema.EXPECT_KEYS)
    _twins(document)
    if "players" not in fields:
        raise whole.error("there are no players; add a table such as [players.pink]")
    board = boards.read_board(fields.get("board"), document.folder)
    players = _players(fields["players"], board, rules)
    colours = [player.colour for player in players]
    asking = None if document.hero is None else Field(document.hero, source, "--as")
    heroes = [f.read(parse_player, colours) for f in (fields.get("hero"), asking) if f]
    if not heroes and len(colours) > 1:
        raise replace(whole, key="hero").error(
            f'is required with more than one player; add hero = "{colours[0]}" at the top'
        )
    heroes = heroes or colours
    first = fields["first"].read(parse_player, colours) if "first" in fields else heroes[0]
    start = colours.index(first)
    pools = fields.get("whirlpools", Field([], source)).read_all(notation.parse_place, board)
    position = Position(
        River(board, _bridges(document, board, colours)),
        (*players[start:], *players[:start]),
        tuple(sorted(pools)),
    )
    if "next" in fields:
        position = position.facing(fields["next"].read(parse_player, colours))
    return Puzzle(
        position,
        heroes[-1],
        warnings=tuple(f"{source}: {warning}" for warning in boards.board_warnings(board)),
        document=document,
        **{key: fields[key].text() for key in TEXT_KEYS if key in fields},
    )


def load_puzzle(
    path: str | os.PathLike[str], *, rules: Overrides = None, hero: str | None = None
) -> Puzzle:
    """Read a TOML or JSON file, or a shipped puzzle. `rules` and `hero` override its own."""
    return build(read_document(path, rules=rules, hero=hero))


def puzzle_from_text(
    written: str,
    *,
    source: str = "puzzle",
    folder: Path | None = None,
    rules: Overrides = None,
    hero: str | None = None,
) -> Puzzle:
    """Read TOML or JSON. Without a `folder`, the puzzle may not name a board file."""
    return build(parse_document(written, source, folder, rules, hero))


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


def to_dict(puzzle: Puzzle) -> dict[str, Any]:
    """The position and its free text as a file's data, ready for JSON."""
    position, board = puzzle.position, puzzle.position.board
    return {
        "format": FORMAT,
        **{key: getattr(puzzle, key) for key in TEXT_KEYS if getattr(puzzle, key)},
        "board": "standard" if board == boards.standard_board() else writing.board_to_dict(board),
        "hero": puzzle.hero,
        "first": position.colours[0],
        "next": position.mover.colour,
        "bridges": list(map(str, position.bridges)),
        "whirlpools": _places(position.whirlpools),
        "rules": {"game": schema.GAME},
        "players": {player.colour: _player_to_dict(player) for player in position.players},
    }
