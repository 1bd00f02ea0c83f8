"""The puzzle file that the page holds, and the board files that it may come with."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from rdsolve import rulesets
from rdsolve.errors import InputError, UnsupportedError
from rdsolve.files import boards
from rdsolve.files.documents import Document, parse_document
from rdsolve.files.fields import quoted
from rdsolve.files.puzzles import Puzzle, puzzle_from_dict
from rdsolve.files.template import new_game_data
from rdsolve.files.writing import board_to_dict, dict_to_toml
from rdsolve.model.board import Board
from rdsolve.web.board_files import board_paths, is_meant_as_board, with_boards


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


def board_in(read: Document) -> Board:
    return boards.board_in(read.fields, read.source)


def opened(uploads: Mapping[str, str]) -> tuple[str, str]:
    """The name and text of the puzzle in some uploaded files.

    Those are a puzzle, a puzzle and the board files that it names, or a board file alone.
    """
    read = {name: parse_document(written, name) for name, written in uploads.items()}
    given = {name: board_in(each) for name, each in read.items() if is_meant_as_board(each)}
    puzzles = [name for name in read if name not in given]
    if len(given) == 1 and not puzzles:
        return "puzzle.toml", new_game_on(*given.values())
    if len(puzzles) != 1:
        raise InputError("open one puzzle at a time, with its board file if it names one")
    name, wanted = puzzles[0], {}
    if read[name].lines is not None:  # A game record opens as the position reached.
        return "puzzle.toml", dict_to_toml(load(uploads[name], name).to_dict())
    for number, path in board_paths(read[name]).items():
        wanted[number] = PurePosixPath(path.text().strip().replace("\\", "/")).name
        if wanted[number] not in given:
            whose = f"twin {number}'s" if number else "its"
            raise InputError(
                f"{name}: {whose} board is in the file {quoted(path.value)}, and the workbench "
                "follows no paths; choose both files together, or name the puzzle to "
                "`rdsolve serve`"
            )
    if unnamed := [each for each in given if each not in wanted.values()]:
        raise InputError(
            f"{name} doesn't name the board file {unnamed[0]}; open the puzzle alone, "
            f"or write board = {quoted(unnamed[0])} at its top"
        )
    tables = {number: board_to_dict(given[file]) for number, file in wanted.items()}
    load(written := with_boards(uploads[name], tables), name)
    return name, written


def new_game_on(board: Board) -> str:
    colours = board.seats[0], board.goals[board.seats[0]]
    data = new_game_data(board, colours, "A new game on my board")
    return dict_to_toml(puzzle_from_dict(data, source="").to_dict())
