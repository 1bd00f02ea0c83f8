"""The puzzle file that the page holds: reading it, and writing changes back into its text."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from rdsolve import bridges
from rdsolve.bridges import files as bridges_files
from rdsolve.errors import InputError, UnsupportedError
from rdsolve.files import boards, schema, text
from rdsolve.files.editing import puzzle_to_dict, update_table
from rdsolve.files.fields import Field, normal, quoted
from rdsolve.files.puzzles import Document, Puzzle, build
from rdsolve.files.writing import board_to_dict, dict_to_toml, toml_value
from rdsolve.model.board import Board

AnyPuzzle = Puzzle | bridges.Puzzle


def document(written: str, source: str = "", folder: Path | None = None) -> Document:
    """Without a `folder`, it may not name a board file. Posted text never has one."""
    fields = Field(text.parse(written, source or "the file"), source).entries()
    return Document(fields, source, folder, text.tidy(written))


def load(written: str, source: str = "", folder: Path | None = None) -> AnyPuzzle:
    read = document(written, source, folder)
    return bridges_files.build(read) if read.game == "bridges" else build(read)


def load_dragons(written: str) -> Puzzle:
    puzzle = load(written)
    if not isinstance(puzzle, Puzzle):
        raise UnsupportedError(
            "here a bridges position can be viewed, solved and stepped through; "
            "to change it, edit the file's text"
        )
    return puzzle


def with_key(written: str, key: str, value: Any) -> str:
    """The file with one top-level key replaced, or dropped if the value is None."""
    data = text.parse(written, "the file")
    spelt = next((own for own in data if normal(own) == key), key)
    wanted = {own: kept for own, kept in (data | {spelt: value}).items() if kept is not None}
    if not text.is_json(written):
        with suppress(InputError, TOMLKitError):
            edited = tomlkit.parse(text.tidy(written))
            if spelt in edited and not (isinstance(value, str) and isinstance(data[spelt], str)):
                del edited[spelt]
            if value is not None:
                edited[spelt] = toml_value(value)
            if text.parse(result := _dumps(edited), "the file") == wanted:
                return result
    return _afresh(without_nulls(wanted), like=written)


def _afresh(data: dict[str, Any], like: str) -> str:
    return json.dumps(data, indent=2) + "\n" if text.is_json(like) else dict_to_toml(data)


def _dumps(edited: tomlkit.TOMLDocument) -> str:
    return tomlkit.dumps(edited).rstrip("\n") + "\n"


def without_nulls(value: Any) -> Any:
    """JSON's null is a key left out, except that a null player is one with no keys."""
    if isinstance(value, list):
        return [without_nulls(child) for child in value]
    if not isinstance(value, Mapping):
        return value
    kept = {key: without_nulls(child) for key, child in value.items() if child is not None}
    for key, child in value.items():
        if normal(key) == "players" and isinstance(child, Mapping):
            kept[key] = {colour: without_nulls(own or {}) for colour, own in child.items()}
    return kept


def rewritten(old: Puzzle, new: Puzzle) -> str:
    """`new` in the words of `old`'s file, with its comments, `[expect]` and twins."""
    written = old.document.text or ""
    if not text.is_json(written):
        for spell_out in (False, True):
            with suppress(InputError, TOMLKitError):
                edited = _edited(written, old, new, spell_out)
                if load(edited) == new:
                    return edited
    # A layout that can't be edited in place loses its comments, never its meaning.
    fields = old.document.fields
    kept = {key: without_nulls(fields[key].value) for key in ("expect", "twin") if key in fields}
    return _afresh(puzzle_to_dict(new) | kept, like=written)


def _edited(written: str, old: Puzzle, new: Puzzle, spell_out: bool) -> str:
    """In `before`, None makes a key count as changed, where the file leaves it to a default."""
    before, now = puzzle_to_dict(old), puzzle_to_dict(new)
    if before["board"] != now["board"]:
        written = with_key(written, "board", now["board"])
    del before["board"], now["board"]
    edited = tomlkit.parse(written)
    tables: Any = next(edited[key] for key in edited if normal(key) == "players")
    for key in [key for key in tables if normal(key) not in now["players"]]:
        del tables[key], before["players"][normal(key)]
    if len(now["players"]) > 1:
        before["hero"] = None
    if spell_out:
        before["first"] = None
    listed = old.document.fields["players"].entries()
    for colour, player in before["players"].items():
        if "reserve" not in listed[colour].entries():
            player["reserve"] = None if spell_out else now["players"][colour]["reserve"]
        if old.position.resolved:
            player |= {"played": None, "program": None}
    update_table(edited, before, now)
    return _dumps(edited)


def board_path(read: Document) -> str | None:
    """The board file that a puzzle names, if it names one."""
    board = read.fields.get("board")
    if board and isinstance(board.value, str) and normal(board.value) != "standard":
        return board.value
    return None


def with_board(written: str, board: Board) -> str:
    return with_key(written, "board", board_to_dict(board))


def is_board_file(read: Document) -> bool:
    keys = read.fields.keys() - {"format", *schema.TEXT_KEYS}
    return bool(keys) and (keys <= set(schema.BOARD_KEYS) or keys == {"board"})


def board_in(read: Document) -> Board:
    """The board in a board file."""
    table = {key: field.value for key, field in read.fields.items() if key in schema.BOARD_KEYS}
    return boards.read_board(read.fields.get("board", Field(table, read.source)), None)


def opened(uploads: Mapping[str, str]) -> tuple[str, str]:
    """The name and text of the puzzle in some uploaded files.

    Those are a puzzle, a puzzle and the board file that it names, or a board file alone.
    """
    read = {name: document(written, name) for name, written in uploads.items()}
    puzzles = [name for name in read if not is_board_file(read[name])]
    if len(read) == 1 and not puzzles:
        return "puzzle.toml", new_game_on(board_in(*read.values()))
    if len(puzzles) != 1:
        raise InputError("open one puzzle at a time, with its board file if it names one")
    name = puzzles[0]
    written = uploads[name]
    if (path := board_path(read[name])) is not None:
        wanted = PurePosixPath(path.strip().replace("\\", "/")).name
        if wanted not in read or wanted == name:
            raise InputError(
                f"{name}: its board is in the file {quoted(path)}, and the workbench follows no "
                "paths; choose both files together, or name the puzzle to `rdsolve serve`"
            )
        written = with_board(written, board_in(read[wanted]))
    load(written, name)
    return name, written


def new_game_on(board: Board) -> str:
    hero = board.seats[0]
    players: dict[str, Any] = {hero: {}, board.goals[hero]: {}}
    data = {"format": schema.FORMAT, "hero": hero, "players": players}
    puzzle = load_dragons(dict_to_toml(data | {"board": board_to_dict(board)}))
    return dict_to_toml(puzzle_to_dict(replace(puzzle, title="A new game on my board")))
