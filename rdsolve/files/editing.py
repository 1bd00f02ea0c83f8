"""Writing a changed position into the text of its old file, so that the comments survive."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from rdsolve.errors import InputError
from rdsolve.files import schema, text
from rdsolve.files.fields import normal
from rdsolve.files.puzzles import Puzzle, puzzle_from_text
from rdsolve.files.writing import dict_to_toml, position_to_dict, toml_value


def puzzle_to_dict(puzzle: Puzzle) -> dict[str, Any]:
    """A puzzle's position and free text as a file's data."""
    words = {key: getattr(puzzle, key) for key in schema.TEXT_KEYS}
    return position_to_dict(puzzle.position, puzzle.hero, **words)


def rewrite(old: Puzzle, new: Puzzle, folder: Path | None = None) -> str:
    """`new` as TOML, in the words of `old`'s file where possible, for saving in `folder`.

    `[expect]` and twins describe the old position, so they are dropped.
    """
    import tomlkit

    data = puzzle_to_dict(new)
    written = old.document.text
    if written is None or text.is_json(written):
        return dict_to_toml(data)
    if folder is None or old.document.folder is None or not _same(folder, old.document.folder):
        folder = None  # A board's relative path would no longer lead to it.
    try:
        document = tomlkit.parse(written)
        before = puzzle_to_dict(old)
        board = old.document.fields.get("board")
        names_file = board and isinstance(board.value, str) and normal(board.value) != "standard"
        stale = ["expect", "twin", *(["board"] if names_file and folder is None else [])]
        for key in [key for key in document if normal(key) in stale]:
            del document[key]
            before.pop(normal(key), None)
        if old.document.rules:
            before["rules"] = dict.fromkeys(old.document.rules)
        # These have defaults that depend on other keys, so they must be written out.
        before["hero"] = None
        if old.position.first != new.hero:
            before["first"] = None
        for player in old.position.players:
            if new.position.planks != old.position.planks:
                before["players"][player.colour]["reserve"] = None
        _update(document, before, data)
        edited = tomlkit.dumps(document).rstrip("\n") + "\n"
        if puzzle_from_text(edited, folder=folder) == new:
            return edited
    except (InputError, tomlkit.exceptions.TOMLKitError):
        pass  # A layout that can't be edited in place loses its comments, never its meaning.
    return dict_to_toml(data)


def _same(one: Path, other: Path) -> bool:
    return one.resolve() == other.resolve()


def _update(table: MutableMapping[str, Any], before: dict[str, Any], now: dict[str, Any]) -> None:
    """Change only the keys whose values differ, whatever their spelling in the file."""
    spelt = {normal(key): key for key in table}
    for key in before.keys() - now.keys():
        if key in spelt and isinstance(before[key], dict):
            _update(table[spelt[key]], before[key], {})
        elif key in spelt:
            del table[spelt[key]]
    for key, value in now.items():
        if before.get(key) == value:
            continue
        if key in spelt and isinstance(value, dict):
            _update(table[spelt[key]], before.get(key, {}), value)
        elif key not in spelt or table[spelt[key]] != value:
            table[spelt.get(key, key)] = toml_value(value)
