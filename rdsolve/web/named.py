"""The one file that the server was started on."""

import os
from pathlib import Path
from threading import Lock

from rdsolve import rulesets
from rdsolve.errors import InputError
from rdsolve.files import boards, shipped
from rdsolve.files.documents import Document, parse_document, read_document
from rdsolve.files.editing import value_as_written
from rdsolve.files.text import tidy
from rdsolve.files.writing import board_to_dict, dict_to_toml, write_atomic
from rdsolve.model.board import Board
from rdsolve.web import documents
from rdsolve.web.board_files import board_fields, board_paths, is_meant_as_board, with_boards
from rdsolve.web.refusals import ConflictError
from rdsolve.web.request import Json


def _named_boards(read: Document) -> dict[int, Board]:
    return {n: boards.read_board(path, read.folder) for n, path in board_paths(read).items()}


class NamedFile:
    """A file, a shipped puzzle's name, or "-". Only a file of the user's own is saved to."""

    def __init__(self, name: str) -> None:
        self._lock = Lock()
        self._read = read_document(name)
        self._text = self._for_the_page(self._read)
        found = None if name == "-" else shipped.locate(name)
        self.name = found.name if found else "puzzle.toml"
        self._path: Path | None = None
        if is_meant_as_board(self._read) or self._read.lines is not None:
            self.name = "puzzle.toml"
        elif found and os.path.isfile(name):
            self._path = found.absolute()

    @staticmethod
    def _for_the_page(read: Document) -> str:
        """A board file's content takes the place of its path, which the page may not post."""
        if is_meant_as_board(read):
            return documents.new_game_on(documents.board_in(read))
        puzzle = rulesets.load(read)
        if read.lines is not None:  # A game record opens as the position reached.
            return dict_to_toml(puzzle.to_dict())
        tables = {number: board_to_dict(board) for number, board in _named_boards(read).items()}
        return with_boards(read.text or "", tables)

    def _with_paths(self, written: str) -> str:
        """A board that is still the one in its file gets that file's path back."""
        posted, paths = board_fields(parse_document(written)), board_paths(self._read)
        kept = {
            number: paths[number].text() if number else value_as_written(self._read, "board")
            for number, board in _named_boards(self._read).items()
            if number in posted and boards.read_board(posted[number], None) == board
        }
        return with_boards(written, kept)

    def _refresh(self) -> None:
        if self._path:
            read = read_document(self._path)
            self._read, self._text = read, self._for_the_page(read)

    def record(self) -> Json:
        """The file as it is now, or as it last loaded."""
        with self._lock:
            problem = None
            try:
                self._refresh()
            except InputError as error:
                problem = str(error)
            path = self._path and str(self._path)
            return {"name": self.name, "path": path, "text": self._text, "problem": problem}

    def save(self, written: str, base: str, meant: str | None = None) -> str:
        """Replace the file, if it is the one `meant` and reads as `base`. Gives the new `base`."""
        if self._path is None:
            raise InputError("the workbench was not started on a file of yours; use Download")
        if meant not in (None, str(self._path)):
            raise ConflictError(
                f"nothing was saved: this page is for {meant}, but the server now runs on "
                f"{self._path}; use Download, or run rdsolve serve on the first file again"
            )
        documents.load(written)
        with self._lock:
            if self._path.exists():
                self._refresh()
            if self._text != base:
                raise ConflictError(
                    f"{self.name} has changed on disk, so it was not replaced; use Download to "
                    "keep your version, or reload the page to see the other"
                )
            written, form = self._with_paths(written), self._read.form
            write_atomic(self._path, form.encoded(form.lined(tidy(written))))
            self._refresh()
            return self._text
