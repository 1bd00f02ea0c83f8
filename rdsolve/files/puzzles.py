"""Loading a puzzle from a file, from text or from plain data."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rdsolve.errors import InputError
from rdsolve.files import boards, house_rules, points, positions, schema, shipped, text
from rdsolve.files.fields import Field
from rdsolve.model.notebook import Pictured
from rdsolve.model.position import Position

if TYPE_CHECKING:
    from rdsolve.files.expectations import Expect

MAX_TWINS = 200

Overrides = Mapping[str, object] | None


@dataclass(frozen=True)
class Document:
    """A file's data before it is understood, with the overrides that it is to be read under.

    A board's path starts at `folder`, and None refuses paths. `text` is the file as written.
    """

    fields: Mapping[str, Field]
    source: str
    folder: Path | None = None
    text: str | None = None
    rules: Overrides = None
    hero: str | None = None

    @property
    def game(self) -> str:
        """Which rule set it is for. `build` reads the main game, and refuses any other."""
        rules = house_rules.rule_fields(self.fields.get("rules"), self.rules)
        return house_rules.read_game(rules)


@dataclass(frozen=True)
class Puzzle(Pictured):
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
        """The file's name, for messages."""
        return self.document.source

    @cached_property
    def expect(self) -> Expect | None:
        """The `[expect]` table. Its values are read only now, since only `verify` needs them."""
        from rdsolve.files.expectations import read_expect

        table = self.document.fields.get("expect")
        return read_expect(table, self.position) if table else None

    @cached_property
    def twins(self) -> tuple[Puzzle, ...]:
        """The `[[twin]]` variants. Each key of a twin replaces the file's key whole."""
        base = {key: value for key, value in self.document.fields.items() if key != "twin"}
        twins = []
        for source, own in _twin_tables(self.document):
            kept = {key: replace(value, source=source) for key, value in base.items()}
            kept.pop("title", None)
            twins.append(build(replace(self.document, fields=kept | own, source=source, text=None)))
        return tuple(twins)


def _twin_tables(document: Document) -> list[tuple[str, dict[str, Field]]]:
    if (listed := document.fields.get("twin")) is None:
        return []
    if isinstance(listed.value, Mapping):
        raise listed.error("needs double brackets: write [[twin]]")
    tables = []
    for number, item in enumerate(listed.items(MAX_TWINS), 1):
        source = f"{document.source}: twin {number}"
        tables.append((source, Field(item.value, source).table(schema.TWIN_KEYS, schema.HOMES)))
    return tables


def build(document: Document) -> Puzzle:
    """The puzzle that a document describes."""
    fields, source = document.fields, document.source
    if "format" in fields and (number := fields["format"].whole(1, 10**9)) > schema.FORMAT:
        raise fields["format"].error(
            f"{number} is newer than this version's format, {schema.FORMAT}; upgrade rdsolve"
        )
    rules = house_rules.read_rules(fields.get("rules"), document.rules)
    whole = Field({key: entry.value for key, entry in fields.items()}, source)
    whole.table(schema.PUZZLE_KEYS, schema.HOMES)
    # A key such as `stones` that has slipped under one of these would silently change the puzzle.
    if "expect" in fields:
        fields["expect"].table(schema.EXPECT_KEYS, schema.HOMES)
    _twin_tables(document)
    if "players" not in fields:
        raise whole.error("there are no players; add a table such as [players.pink]")
    board = boards.read_board(fields.get("board"), document.folder)
    own = house_rules.rule_fields(fields.get("rules"), None).get("stone_placement")
    try:
        board = points.board_for(rules, board, own is None or own.word() != "water")
    except InputError as error:
        raise whole.error(str(error)) from None
    asking = None if document.hero is None else Field(document.hero, source, "--as")
    position, hero = positions.read_position(fields, board, rules, asking)
    warnings = boards.board_warnings(board) + positions.played_warnings(position, hero)
    return Puzzle(
        position,
        hero,
        warnings=tuple(f"{source}: {warning}" for warning in warnings),
        document=document,
        **{key: fields[key].text() for key in schema.TEXT_KEYS if key in fields},
    )


def read_document(
    path: str | os.PathLike[str], *, rules: Overrides = None, hero: str | None = None
) -> Document:
    """The data in a file, a shipped puzzle of that name, or standard input for "-"."""
    found = None if path == "-" else shipped.locate(path)
    source = os.fspath(path) if found else "standard input"
    written = text.read_text(found)
    fields = Field(text.parse(written, source), source).entries()
    return Document(fields, source, found.parent if found else Path(), written, rules, hero)


def parse_document(
    written: str, source: str, folder: Path | None, rules: Overrides, hero: str | None
) -> Document:
    """The data in TOML or JSON text, for either game."""
    fields = Field(text.parse(written, source), source).entries()
    return Document(fields, source, folder, text.tidy(written), rules, hero)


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


def puzzle_from_dict(
    data: Mapping[str, Any],
    *,
    source: str = "puzzle",
    folder: Path | None = None,
    rules: Overrides = None,
    hero: str | None = None,
) -> Puzzle:
    """Read a file's keys from plain data. Without a `folder`, it may not name a board file."""
    text.check_depth(data, source)
    return build(Document(Field(data, source).entries(), source, folder, None, rules, hero))
