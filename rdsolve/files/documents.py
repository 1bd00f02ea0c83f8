"""A file's data before it is understood, for either game."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rdsolve.errors import InputError
from rdsolve.files import house_rules, schema, shipped, text
from rdsolve.files.fields import Field, normal
from rdsolve.files.folders import files_under
from rdsolve.files.text import PLAIN, Form

Overrides = Mapping[str, object] | None

_PUZZLE_MARKS = {*schema.POSITION_KEYS, "expect", "twin"} - {"board"}
_INNER_MARKS = {"players", "expect", "pawn", "reserve", "solvable", "pink"}
_OWN_DATA_MARKS = {"kind", "statement", "results", "boards"}
"""Keys of certificates, claims and reports, which quote a puzzle's."""


@dataclass(frozen=True)
class Document:
    """A file's keys, with the overrides that they are to be read under.

    A board's path starts at `folder`, and None refuses paths. `text` is the file as written.
    A game record has its `lines` of play in place of that, and the keys of its first position.
    `turn` and `slot` say where play is to stop.
    """

    fields: Mapping[str, Field]
    source: str
    folder: Path | None = None
    text: str | None = None
    rules: Overrides = None
    hero: str | None = None
    form: Form = PLAIN
    lines: tuple[Field, ...] | None = None
    turn: int | None = None
    slot: int | None = None

    @property
    def game(self) -> str:
        rules = house_rules.rule_fields(self.fields.get("rules"), self.rules)
        return house_rules.read_game(rules)

    @property
    def is_board(self) -> bool:
        keys = self.fields.keys() - {"format", *schema.TEXT_KEYS}
        return bool(keys) and (keys <= set(schema.BOARD_KEYS) or keys == {"board"})

    @property
    def is_other_data(self) -> bool:
        """Whether it is no puzzle at all, such as a board or some other program's settings.

        What may be a puzzle gone wrong, empty or misspelt, is not: its reader must say so.
        """
        from difflib import get_close_matches

        keys = self.fields.keys()
        if "expect" in keys and isinstance(self.fields["expect"].value, Mapping):
            return False  # Only a scenario has that table: a claim's `expect` is a word.
        if "players" not in keys and (self.is_board or keys & _OWN_DATA_MARKS):
            return True
        if keys & _PUZZLE_MARKS or keys <= schema.HOMES.keys():
            return False
        tables = (f.value for k, f in self.fields.items() if k not in schema.BOARD_KEYS)
        inner = {normal(str(k)) for table in tables if isinstance(table, Mapping) for k in table}
        near = (get_close_matches(key[:60], ("players", "expect"), cutoff=0.7) for key in keys)
        return not (inner & _INNER_MARKS or any(near))

    @property
    def board_path(self) -> str | None:
        """The board file that it names, if it names one."""
        board = self.fields["board"].value if "board" in self.fields else None
        return board if isinstance(board, str) and normal(board) != "standard" else None


def read_document(
    path: str | os.PathLike[str], *, rules: Overrides = None, hero: str | None = None
) -> Document:
    """The data in a file, a shipped puzzle of that name, or standard input for "-"."""
    found = None if path == "-" else shipped.locate(path)
    source = os.fspath(path) if found else "standard input"
    written, form = text.read_with_form(found)
    document = parse_document(written, source, found.parent if found else Path(), rules, hero)
    return replace(document, form=form)


def parse_document(
    written: str,
    source: str = "",
    folder: Path | None = None,
    rules: Overrides = None,
    hero: str | None = None,
) -> Document:
    """The data in TOML or JSON text, or in a game record."""
    try:
        fields = Field(text.parse(written, source or "the file"), source).entries()
    except InputError:
        from rdsolve.files.record_headings import split

        if (record := split(text.tidy(written), source := source or "the record")) is None:
            raise
        return Document(record[0], source, folder, None, rules, hero, lines=record[1])
    return Document(fields, source, folder, text.tidy(written), rules, hero, Form.of(written))


def find_files(paths: Iterable[str | os.PathLike[str]]) -> dict[str, bool]:
    """Each file once, and whether it was named itself rather than found in a folder."""
    files: dict[str, bool] = {}
    for path in paths:
        if path != "-" and (found := shipped.locate(path)).is_dir():
            for file in files_under(found, ".toml", ".json"):
                files.setdefault(str(file), False)
        else:
            files[os.fspath(path)] = True
    return files
