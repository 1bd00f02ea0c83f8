"""The puzzle file that the page holds, and the board files that it may come with."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from rdsolve import rulesets
from rdsolve.errors import InputError, UnsupportedError
from rdsolve.files import boards
from rdsolve.files.documents import Document, parse_document
from rdsolve.files.editing import with_key
from rdsolve.files.fields import quoted
from rdsolve.files.puzzles import Puzzle, puzzle_from_dict
from rdsolve.files.template import new_game_data
from rdsolve.files.writing import board_to_dict, dict_to_toml
from rdsolve.model.board import Board


def load(written: str, source: str = "") -> Any:
    """A puzzle of either game. Posted text has no folder, so it may not name a board file."""
    return rulesets.load(parse_document(written, source))


def load_interactive(written: str) -> Puzzle:
    puzzle: Puzzle = load(written)
    if not rulesets.of(puzzle).is_interactive:
        raise UnsupportedError(
            f"here a {puzzle.game} position can be viewed, solved and stepped through; "
            "to change it, edit the file's text"
        )
    return puzzle


def with_board(written: str, board: Board) -> str:
    return with_key(written, "board", board_to_dict(board))


def board_in(read: Document) -> Board:
    return boards.board_in(read.fields, read.source)


def opened(uploads: Mapping[str, str]) -> tuple[str, str]:
    """The name and text of the puzzle in some uploaded files.

    Those are a puzzle, a puzzle and the board file that it names, or a board file alone.
    """
    read = {name: parse_document(written, name) for name, written in uploads.items()}
    puzzles = [name for name in read if not read[name].is_board]
    if len(read) == 1 and not puzzles:
        return "puzzle.toml", new_game_on(board_in(*read.values()))
    if len(puzzles) != 1:
        raise InputError("open one puzzle at a time, with its board file if it names one")
    name = puzzles[0]
    written = uploads[name]
    if (path := read[name].board_path) is not None:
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
    colours = board.seats[0], board.goals[board.seats[0]]
    data = new_game_data(board, colours, "A new game on my board")
    return dict_to_toml(puzzle_from_dict(data, source="").to_dict())
