"""A file's data before it is understood, for either game."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rdsolve.files import house_rules, schema, shipped, text
from rdsolve.files.fields import Field, normal

Overrides = Mapping[str, object] | None


@dataclass(frozen=True)
class Document:
    """A file's keys, with the overrides that they are to be read under.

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
        rules = house_rules.rule_fields(self.fields.get("rules"), self.rules)
        return house_rules.read_game(rules)

    @property
    def is_other_data(self) -> bool:
        """Whether it is no puzzle at all, such as a board or some other program's settings."""
        return not self.fields.keys() & {*schema.POSITION_KEYS, "expect", "twin"} - {"board"}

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
    written = text.read_text(found)
    fields = Field(text.parse(written, source), source).entries()
    return Document(fields, source, found.parent if found else Path(), written, rules, hero)


def parse_document(
    written: str,
    source: str = "",
    folder: Path | None = None,
    rules: Overrides = None,
    hero: str | None = None,
) -> Document:
    """The data in TOML or JSON text."""
    fields = Field(text.parse(written, source or "the file"), source).entries()
    return Document(fields, source, folder, text.tidy(written), rules, hero)
