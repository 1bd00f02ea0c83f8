"""Writing a position as a puzzle file that loads back equal, and saving files whole."""

import os
import re
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from rdsolve.errors import SaveError
from rdsolve.files import schema
from rdsolve.files.boards import standard_board
from rdsolve.files.text import os_cause
from rdsolve.model.actions import WAIT
from rdsolve.model.board import Board
from rdsolve.model.cards import full_hand
from rdsolve.model.position import Player, Position

_LINE_WIDTH = 80


def board_to_dict(board: Board) -> dict[str, Any]:
    data: dict[str, Any] = {
        "size": list(board.size),
        **{key: getattr(board, key) for key in schema.MEASURE_KEYS},
        "plank_lengths": list(board.plank_lengths),
        "villages": {v.colour: {"at": list(v.at), "goal": v.goal} for v in board.villages},
        "islands": {island.name: list(island.at) for island in board.islands},
    }
    if board.spans:
        data["spans"] = {str(span): size for span, size in board.spans}
    return data


def _player_to_dict(position: Position, player: Player) -> dict[str, Any]:
    data: dict[str, Any] = {"pawn": str(player.pawn), "reserve": list(map(str, player.reserve))}
    if player.hand != full_hand(player.colour, position.colours):
        data["hand"] = list(player.hand)
    if player.played:
        data["played"] = list(player.played)
    if player.program:
        data["program"] = list(map(str, player.program))
    if player.then != WAIT:
        data["then"] = str(player.then)
    if player.forfeited:
        data["forfeited"] = True
    return data


def heading(board: Board, hero: str, words: Mapping[str, Any]) -> dict[str, Any]:
    """The keys that either game's file starts with. `words` has its free text."""
    return {
        "format": schema.FORMAT,
        **{key: words[key] for key in schema.TEXT_KEYS if words.get(key)},
        "board": "standard" if board == standard_board() else board_to_dict(board),
        "hero": hero,
    }


def position_to_dict(position: Position, hero: str, **extra: Any) -> dict[str, Any]:
    """A puzzle file's data. `extra` adds keys such as `title` and `expect`, unless empty."""
    data = heading(position.board, hero, extra) | {"first": position.first, "slot": position.slot}
    if position.resolved:
        data["next"] = position.next
    data["stones"] = [int(name) if name.isdigit() else name for name in position.stones]
    data["planks"] = list(map(str, position.planks))
    if position.lost:
        data["lost"] = list(map(str, position.lost))
    data["players"] = {p.colour: _player_to_dict(position, p) for p in position.players}
    if changed := position.rules.changed:
        data["rules"] = changed
    return data | {key: value for key, value in extra.items() if value}


def toml_value(value: Any) -> Any:
    """A value for tomlkit, with a long list spread over lines."""
    import tomlkit

    if isinstance(value, Mapping):
        return {key: toml_value(child) for key, child in value.items()}
    if isinstance(value, list | tuple) and value and isinstance(value[0], Mapping):
        return [toml_value(child) for child in value]
    item = tomlkit.item(list(value) if isinstance(value, tuple) else value)
    if isinstance(value, str) and re.search("[\x1b\x80-\xa0\u2007\u202f]", value):
        # tomlkit writes an escape character as \e, which only TOML 1.1 reads. It leaves bare the
        # other controls, and the odd spaces that our reader takes for plain ones.
        raw = re.sub(r"\\(.)", lambda m: r"\u001b" if m[1] == "e" else m[0], item.as_string())
        raw = re.sub("[\x80-\xa0\u2007\u202f]", lambda m: f"\\u{ord(m[0]):04x}", raw)
        return tomlkit.string(raw[1:-1], escape=False)
    words = isinstance(value, list | tuple) and any(isinstance(child, str) for child in value)
    return item.multiline(True) if words and len(item.as_string()) > _LINE_WIDTH else item


def dict_to_toml(data: Mapping[str, Any]) -> str:
    import tomlkit

    return tomlkit.dumps(toml_value(data))


def position_to_toml(position: Position, hero: str, **extra: Any) -> str:
    return dict_to_toml(position_to_dict(position, hero, **extra))


def obstacle(path: str | os.PathLike[str]) -> str:
    """Why a file could not be saved there, as far as that shows beforehand."""
    if path == "-":
        return "this output can't go to standard output; give a file's name"
    try:
        if not (name := os.fspath(path)) or name.endswith(("/", os.sep)) or os.path.isdir(path):
            return "that is a folder's name; give a file's"
        with suppress(FileNotFoundError, NotADirectoryError):
            if not stat.S_ISREG(os.stat(path).st_mode):
                return ""
            if not os.access(path, os.W_OK):
                return "the file is read-only"
        folder = next(each for each in Path(os.path.realpath(path)).parents if each.exists())
    except (OSError, ValueError) as error:
        return str(os_cause(error))
    if not folder.is_dir():
        return f"{folder} is a file, not a folder"
    return "" if os.access(folder, os.W_OK | os.X_OK) else f"the folder {folder} is read-only"


def write_atomic(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Save a file whole or not at all. Missing folders are made, and a link is followed.

    It replaces whatever is there: a path that a user gives goes through `outputs.Output`.
    """
    raw = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(raw)  # A device or a pipe must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), raw)
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        raise SaveError(f"{path}: can't write it: {os_cause(error)}") from None


def _replace(target: Path, raw: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".rdsolve-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(raw)
        if target.exists():
            if not os.access(target, os.W_OK):
                raise PermissionError("the file is read-only")
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
