"""Knowing a game record, and reading its heading as the keys of a puzzle file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import cast

from rdsolve.errors import InputError
from rdsolve.files import schema, text
from rdsolve.files.fields import Field, normal, quoted, suggestion
from rdsolve.files.record_lines import CARD, COMMENT, NAME, read_line

MAX_LINE = 2_000

_FREE_TEXT = ("title", "author", "description", "date", "place", "event")
_KEYS = ("players", "first", "hero", "board", "rules", *_FREE_TEXT)

_TOML_TABLE = re.compile(r"(?im)^[ \t]*(?:\[|players[ \t]*(?:\.|=[ \t]*[\[{]))")
_FIRST_TURN = re.compile(r"(?im)^[ \t]*(?:turn|round)[ \t]*[0-9]")
_RECORD_LINE = re.compile(rf"(?im)^[^\w\n#]*(?:players?\b|[^=#\n]{{0,30}}\b{CARD})")
_SETTING = re.compile(rf"\s*({NAME})\s*([:=]?)\s*(.*)")


def split(written: str, source: str) -> tuple[dict[str, Field], tuple[Field, ...]] | None:
    """The keys of the starting position, and the lines. None if the text is no record."""
    if written.startswith(r"{\rtf"):
        raise InputError(f"{source}: this is rich text; save it as plain text")
    if len(written) > text.MAX_BYTES or text.is_json(written):
        return None
    if not _TOML_TABLE.search(written):
        return _with_settings(written, source) if _RECORD_LINE.search(written) else None
    if not (turn := _FIRST_TURN.search(written)):
        return None
    head, rest = written[: turn.start()], written[turn.start() :]
    fields = Field(text.parse(head, source), source).entries()
    lines = tuple(_rows(rest, source, head.count("\n") + 1))
    return {key: fields[key] for key in fields if key not in schema.CLAIMS}, lines


def _rows(written: str, source: str, first: int = 1) -> Iterator[Field]:
    for number, row in enumerate(re.split("[\n\u2028\u2029]", written), first):
        field = Field(row, source, f"line {number}")
        if len(row) > MAX_LINE:
            raise field.error(f"a line may have {MAX_LINE:,} characters; give each slot its own")
        yield field


def _with_settings(written: str, source: str) -> tuple[dict[str, Field], tuple[Field, ...]]:
    fields: dict[str, Field] = {}
    lines = []
    for row in _rows(written, source):
        if setting := _setting(row):
            if setting.key in fields:
                raise setting.error("is given twice; keep one")
            fields[setting.key] = setting
        else:
            lines.append(row)
    known = {key: field for key, field in fields.items() if key in schema.PUZZLE_KEYS}
    return _seating(fields.get("players"), lines) | known, tuple(lines)


def _setting(row: Field) -> Field | None:
    """A line such as `players: pink, black`, as the puzzle file's key that it stands for."""
    if not (found := _SETTING.fullmatch(row.text())):
        return None
    word, value = normal(found[1]), found[3].strip()
    if (key := next((key for key in _KEYS if key in (word, f"{word}s")), None)) is None:
        if found[2] and get_close_matches(word, _KEYS, cutoff=0.7):
            raise row.error(f"unknown key {quoted(word)}; {suggestion(word, _KEYS, 'keys')}")
        return None
    field = Field(value, f"{row.source}: {row.key}", key)
    if key in _FREE_TEXT:
        return field
    if key == "board":
        return replace(field, value=value.partition(" #")[0].strip(" \"'"))
    names = [n for n in re.findall(r"[\w-]+", normal(COMMENT.sub(" ", value))) if n != "and"]
    if key == "players":
        colours = [name for name in names if name not in ("v", "vs")]
        if len(set(colours)) < len(colours):
            raise field.error("a colour is named twice")
        return replace(field, value={colour: {} for colour in colours})
    if key == "rules":
        if len(names) % 2:
            raise field.error("give each key a value, as in stone_limit = 2, u_turn = false")
        keys = (name.replace("-", "_") for name in names[::2])
        return replace(field, value=dict(zip(keys, names[1::2], strict=True)))
    return replace(field, value=" ".join(names))


def _seating(players: Field | None, rows: list[Field]) -> dict[str, Field]:
    """The first slot shows who plays, and who is first. The hero is the first to be named."""
    slots = ((row, line.entries) for row in rows if (line := read_line(row)) and line.entries)
    row, entries = next(slots, (players or rows[0], ()))
    named = [entry.colour for entry in entries if entry.colour]
    if not (players or named):
        raise row.error("name the players first, as in players: pink, black")
    players = players or replace(row, value={colour: {} for colour in named})
    hero = replace(players, value=next(iter(cast("dict[str, object]", players.value)), None))
    first = replace(row, value=entries[0].colour) if entries and entries[0].colour else hero
    return {"players": players, "hero": hero, "first": first}
