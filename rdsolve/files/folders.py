"""Finding the puzzle files among some paths."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from rdsolve.errors import InputError
from rdsolve.files import shipped


def _unreadable(error: OSError) -> None:
    raise InputError(f"{error.filename}: can't search it: {error.strerror}")


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, onerror=_unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            path = Path(parent, name)
            wanted = path.suffix.lower() in (".toml", ".json") and not name.startswith(".")
            if wanted and (path.is_file() or not path.exists()):
                yield path


def find_files(paths: Iterable[str | os.PathLike[str]]) -> dict[str, bool]:
    """Each file once, and whether it was named itself rather than found in a folder."""
    files: dict[str, bool] = {}
    for path in paths:
        if path != "-" and (found := shipped.locate(path)).is_dir():
            for file in _files_in(found):
                files.setdefault(str(file), False)
        else:
            files[os.fspath(path)] = True
    return files
