"""The one file that the server was started on."""

import os
from pathlib import Path
from threading import Lock

from rdsolve import rulesets
from rdsolve.errors import InputError
from rdsolve.files import boards, shipped
from rdsolve.files.documents import Document, read_document
from rdsolve.files.editing import value_as_written, with_key
from rdsolve.files.text import tidy
from rdsolve.files.writing import write_atomic
from rdsolve.web import documents
from rdsolve.web.refusals import ConflictError
from rdsolve.web.request import Json


class NamedFile:
    """A file, a shipped puzzle's name, or "-". Only a file of the user's own is saved to."""

    def __init__(self, name: str) -> None:
        self._lock = Lock()
        self._read = read_document(name)
        self._text = self._for_the_page(self._read)
        found = None if name == "-" else shipped.locate(name)
        self.name = found.name if found else "puzzle.toml"
        self._path: Path | None = None
        if self._read.is_board:
            self.name = "puzzle.toml"
        elif found and os.path.isfile(name):
            self._path = found.absolute()

    @staticmethod
    def _for_the_page(read: Document) -> str:
        """A board file's content takes the place of its path, which the page may not post."""
        if read.is_board:
            return documents.new_game_on(documents.board_in(read))
        written = read.text or ""
        puzzle = rulesets.load(read)
        return documents.with_board(written, puzzle.position.board) if read.board_path else written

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

    def save(self, written: str, base: str) -> str:
        """Replace the file, if it still reads as `base`. Gives the new `base`."""
        if self._path is None:
            raise InputError("the workbench was not started on a file of yours; use Download")
        board = documents.load(written).position.board
        with self._lock:
            if self._path.exists():
                self._refresh()
            if self._text != base:
                raise ConflictError(
                    f"{self.name} has changed on disk, so it was not replaced; use Download to "
                    "keep your version, or reload the page to see the other"
                )
            path = self._read.board_path
            if path and boards.read_board(self._read.fields["board"], self._read.folder) == board:
                written = with_key(written, "board", value_as_written(self._read, "board"))
            form = self._read.form
            write_atomic(self._path, form.encoded(form.lined(tidy(written))))
            self._refresh()
            return self._text
