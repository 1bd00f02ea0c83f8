"""Reading a board: the standard one, a `[board]` table, or a file of its own."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from rdsolve.files import notation, schema, text
from rdsolve.files.fields import Field, normal, quoted, suggestion
from rdsolve.model.actions import KEYWORDS
from rdsolve.model.board import Board, Island, Village
from rdsolve.model.geometry import Point
from rdsolve.model.graphs import MAX_SPANS, span_graph
from rdsolve.model.pieces import Span, support_order

MAX_ISLANDS = 1_000
MAX_VILLAGES = 12
MAX_SIZES = 10
MAX_MM = 100_000
MAX_NAME = 30


@cache
def _standard_fields() -> dict[str, Field]:
    path = Path(__file__).with_name("standard-board.toml")
    return Field(text.parse(text.read_text(path), path.name), path.name).entries()


@cache
def standard_board() -> Board:
    return _board(_standard_fields())


def read_board(field: Field | None, folder: Path | None) -> Board:
    """The value of a puzzle's `board` key. A path starts at `folder`; None refuses paths."""
    if field is None or (isinstance(field.value, str) and normal(field.value) == "standard"):
        return standard_board()
    if isinstance(field.value, str):
        return _over_standard(_board_file(field, folder), *schema.TEXT_KEYS)
    return _over_standard(field)


def board_in(fields: Mapping[str, Field], source: str) -> Board:
    """The board in a board file that has been read already."""
    if "board" in fields and isinstance(fields["board"].value, str):
        return read_board(fields["board"], None)
    return _over_standard(_board_table(fields, source), *schema.TEXT_KEYS)


def _over_standard(table: Field, *other_keys: str) -> Board:
    keys = (*schema.BOARD_KEYS, *other_keys)
    board = _board(_standard_fields() | table.table(keys, schema.HOMES))
    with table.blamed():
        span_graph(board)
    return board


def given_board(board: Board | str | os.PathLike[str] | None, option: str = "--board") -> Board:
    """A board as a caller names it: as itself, by its file, or by default the standard one."""
    if isinstance(board, Board):
        return board
    return read_board(None if board is None else Field(os.fspath(board), option), Path())


def board_warnings(board: Board) -> list[str]:
    width, height = board.size
    outside = [
        n for n, (x, y) in board.points.items() if not (0 <= x <= width and 0 <= y <= height)
    ]
    if not outside:
        return []
    return [f"board.size: {outside[0]} lies outside {width} x {height} mm, so seats may be wrong"]


def _board_file(field: Field, folder: Path | None) -> Field:
    if folder is None:
        raise field.error('a path is not allowed here; write "standard" or a [board] table')
    path = folder / field.text().strip().replace("\\", "/")
    try:
        found = path.is_file()
    except OSError:
        found = False
    if not found:
        raise field.error(
            f'there is no board file {quoted(str(path))}; write "standard", a [board] table, '
            "or a path relative to the puzzle file"
        )
    return _board_table(
        Field(text.parse(text.read_text(path), str(path)), str(path)).entries(), str(path)
    )


def _board_table(given: Mapping[str, Field], source: str) -> Field:
    fields = dict(given)
    if "players" in fields:
        raise Field(None, source).error(
            "this is a puzzle, not a board; put its [board] table in a file of its own"
        )
    if "format" in fields:
        fields.pop("format").whole(1, schema.FORMAT)
    table = Field({key: entry.value for key, entry in fields.items()}, source)
    if "board" in fields and set(fields) <= {"board", *schema.TEXT_KEYS}:
        table = fields["board"]
    if not table.entries().keys() - set(schema.TEXT_KEYS):
        raise table.error(
            "the file says nothing of a board; give it keys such as `islands`, "
            'or write "standard" in place of its name'
        )
    return table


def _point(field: Field, least: int = -MAX_MM) -> Point:
    numbers = field.items()
    if len(numbers) != 2:
        raise field.error("must be two numbers of millimetres, as in [120, 85]")
    return numbers[0].whole(least, MAX_MM), numbers[1].whole(least, MAX_MM)


def _limited(field: Field, limit: int, what: str) -> dict[str, Field]:
    if isinstance(field.value, dict) and len(field.value) > limit:
        raise field.error(f"has {len(field.value):,} {what}; the limit is {limit:,}")
    return field.entries()


def _villages(field: Field) -> tuple[Village, ...]:
    entries = _limited(field, MAX_VILLAGES, "villages")
    if len(entries) < 2:
        raise field.error("a board needs at least two villages: one to leave and one to reach")
    villages = []
    for colour, entry in sorted(entries.items()):
        if not colour.isalpha() or len(colour) > MAX_NAME:
            raise entry.error(f"a colour is letters only, at most {MAX_NAME} of them")
        if colour in KEYWORDS:
            raise entry.error(f'"{colour}" is a word of the action notation; choose another colour')
        keys = entry.table(("at", "goal"), schema.HOMES)
        if len(keys) < 2:
            raise entry.error('needs `at` and `goal`, as in { at = [260, 45], goal = "black" }')
        goal, others = keys["goal"].word(), sorted(set(entries) - {colour})
        if goal not in others:
            hint = suggestion(goal, others, "others")
            raise keys["goal"].error(f"{quoted(goal)} is not another village; {hint}")
        villages.append(Village(colour, _point(keys["at"]), goal))
    return tuple(villages)


def _islands(field: Field) -> tuple[Island, ...]:
    islands: dict[str, Point] = {}
    for written, entry in _limited(field, MAX_ISLANDS, "islands").items():
        if not (written.isascii() and written.isdigit() and len(written) <= 9):
            raise entry.error("an island's name is a whole number of at most 9 digits")
        if (name := str(int(written))) in islands:
            raise entry.error(f"island {name} is given twice; keep one")
        islands[name] = _point(entry)
    return tuple(Island(name, islands[name]) for name in sorted(islands, key=support_order))


def _lengths(field: Field) -> tuple[int, ...]:
    lengths = [item.whole(1, MAX_MM) for item in field.items(MAX_SIZES)]
    if not lengths or lengths != sorted(lengths):
        raise field.error("must list one length for each size, from the shortest to the longest")
    return tuple(lengths)


def _spans(field: Field, board: Board) -> tuple[tuple[Span, int], ...]:
    spans: dict[Span, int] = {}
    for name, entry in _limited(field, MAX_SPANS, "spans").items():
        span = replace(entry, value=name).read(notation.parse_span, board)
        size = entry.whole(0, board.sizes[-1])
        if span.a == span.b:
            raise entry.error("a span joins two different ends")
        if spans.setdefault(span, size) != size:
            raise entry.error(f"{span} is given twice, with different sizes; keep one")
    return tuple(sorted(spans.items()))


def _board(fields: dict[str, Field]) -> Board:
    measures: dict[str, Any] = {key: fields[key].whole(0, MAX_MM) for key in schema.MEASURE_KEYS}
    board = Board(
        size=_point(fields["size"], least=1),
        plank_lengths=_lengths(fields["plank_lengths"]),
        villages=_villages(fields["villages"]),
        islands=_islands(fields["islands"]),
        **measures,
    )
    names: dict[Point, str] = {}
    for name, at in board.points.items():
        if names.setdefault(at, name) != name:
            raise fields["villages" if board.is_village(name) else "islands"].error(
                f"{names[at]} and {name} are both at {list(at)}; move one"
            )
    if "spans" in fields:
        board = replace(board, spans=_spans(fields["spans"], board))
    return _shared(board)


@lru_cache(maxsize=64)
def _shared(board: Board) -> Board:
    """One object for equal boards, so that what is worked out for a board is done once."""
    return board
