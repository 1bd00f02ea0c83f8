"""Board files that a puzzle or its twins name. The page may post no path, so it gets tables."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from rdsolve.files import schema
from rdsolve.files.documents import Document
from rdsolve.files.editing import with_key, with_twin_key
from rdsolve.files.fields import Field, normal

_OWN = 0
_PUZZLE_ONLY = [key for key in schema.PUZZLE_KEYS if key not in ("format", *schema.TEXT_KEYS)]


def is_meant_as_board(read: Document) -> bool:
    """Whether most of its keys are a board's, or misspellings of them."""
    known = [*schema.BOARD_KEYS, *_PUZZLE_ONLY]
    near = ([k] if k in known else get_close_matches(k[:60], known, n=1) for k in read.fields)
    meant = [match for matches in near for match in matches]
    mostly = 2 * sum(key in schema.BOARD_KEYS for key in meant) > len(meant)
    return read.is_board or (mostly and "players" not in meant)


def board_fields(read: Document) -> dict[int, Field]:
    """Each `board` key: the puzzle's own under 0, and a twin's under its number."""
    twins = read.fields.get("twin")
    listed = twins.items() if twins and isinstance(twins.value, list) else []
    tables = [read.fields, *(twin.entries() for twin in listed)]
    return {number: table["board"] for number, table in enumerate(tables) if "board" in table}


def board_paths(read: Document) -> dict[int, Field]:
    """Those of them that name a file."""
    return {
        number: field
        for number, field in board_fields(read).items()
        if isinstance(field.value, str) and normal(field.value) != "standard"
    }


def with_boards(written: str, boards: Mapping[int, Any]) -> str:
    """The file with these `board` keys replaced, numbered as in `board_fields`."""
    if _OWN in boards:
        written = with_key(written, "board", boards[_OWN])
    return with_twin_key(written, "board", {n: b for n, b in boards.items() if n != _OWN})
