"""The puzzles and proofs that come with rdsolve, in a checkout or an installed package."""

import os
import re
from functools import cache
from pathlib import Path

from rdsolve.errors import InputError
from rdsolve.files.fields import suggestion
from rdsolve.files.folders import files_under

_PACKAGE = Path(__file__).resolve().parent.parent


def folder(kind: str) -> Path:
    """The folder of "puzzles" or of "proofs"."""
    installed = _PACKAGE / kind
    return installed if installed.is_dir() else _PACKAGE.parent / kind


def files_in(root: Path) -> list[Path]:
    """Those nearest the top come first."""
    return sorted(files_under(root, ".toml"), key=lambda path: (len(path.parts), path))


def puzzles() -> dict[str, Path]:
    """Each shipped puzzle by its name: its path in the folder, without the suffix."""
    return dict(_listed(folder("puzzles")))


@cache
def _listed(root: Path) -> dict[str, Path]:
    return {path.relative_to(root).with_suffix("").as_posix(): path for path in files_in(root)}


def games() -> dict[str, Path]:
    """Each shipped game record, named as the puzzles are."""
    return {f"games/{path.stem}": path for path in files_under(folder("puzzles") / "games", ".txt")}


def edge_cases(rule: str) -> list[str]:
    """The scenarios that show a rule, named by its id, from just inside and just outside."""
    return [name for name in puzzles() if name.startswith(f"edge-cases/{rule}/")]


def reading_case(key: str) -> str:
    """The smallest position on which a key's readings differ, with a twin for each other one."""
    return f"edge-cases/readings/{key}"


def locate(name: str | os.PathLike[str]) -> Path:
    """The file or folder at this path, or else the shipped one of this name."""
    if os.fspath(name) and os.path.exists(name):
        return Path(name)
    if os.path.islink(name):
        raise InputError(f"{name}: this link leads nowhere; mend it or remove it")
    written = Path(name).as_posix()
    wanted = f"{written.lower()}/".removeprefix("puzzles/").rstrip("/")
    wanted, known = re.sub(r"\.(toml|txt)$", "", wanted), puzzles() | games()
    if wanted in known:
        return known[wanted]
    for path in known.values():
        # A leading number only puts the puzzles in order, so it may be left out.
        if wanted in (path.stem, re.sub(r"^\d+-", "", path.stem)):
            return path
    if written == "puzzles" or any(key.startswith(f"{wanted}/") for key in known):
        return folder("puzzles") / wanted
    if "/" in written:
        raise InputError(f"{name}: no such file or folder; check the path")
    hint = suggestion(wanted, known, "shipped puzzles")
    raise InputError(f"{name}: no such file, and no shipped puzzle of that name; {hint}")
