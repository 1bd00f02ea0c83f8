"""Finding the files in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from rdsolve.errors import InputError


def _unreadable(error: OSError) -> None:
    raise InputError(f"{error.filename}: can't search it: {error.strerror}")


def files_under(folder: Path, *suffixes: str) -> Iterator[Path]:
    """The files at any depth, but for hidden ones. Links are followed, and each folder read once.

    A broken link that may have led to some is listed too, so that its reader reports it.
    """
    seen = {os.path.realpath(folder)}
    for parent, folders, files in os.walk(folder, onerror=_unreadable, followlinks=True):
        new = []
        for name in sorted(folders, key=lambda name: Path(parent, name).is_symlink()):
            real = os.path.realpath(Path(parent, name))
            if not name.startswith(".") and real not in seen:
                seen.add(real)
                new.append(name)
        folders[:] = sorted(new)
        for path in (Path(parent, name) for name in sorted(files) if not name.startswith(".")):
            suffix, broken = path.suffix.lower(), not os.path.exists(path)
            if (suffix in suffixes and (broken or path.is_file())) or (broken and not suffix):
                yield path
