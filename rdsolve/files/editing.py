"""Writing a changed position into the text of its old file, so that the comments survive."""

from collections.abc import MutableMapping
from contextlib import suppress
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
    from tomlkit.exceptions import TOMLKitError

    home, written = old.document.folder, old.document.text
    if folder is None or home is None or folder.resolve() != home.resolve():
        folder = None  # A board's relative path would no longer lead to it.
    if written is not None and not text.is_json(written):
        for list_reserves in (False, True):
            with suppress(InputError, TOMLKitError):
                edited = _edit(written, old, new, folder is not None, list_reserves)
                if puzzle_from_text(edited, folder=folder) == new:
                    return edited
    # A layout that can't be edited in place loses its comments, never its meaning.
    return dict_to_toml(puzzle_to_dict(new))


def _edit(written: str, old: Puzzle, new: Puzzle, keep_path: bool, list_reserves: bool) -> str:
    import tomlkit

    document = tomlkit.parse(written)
    before, now = puzzle_to_dict(old), puzzle_to_dict(new)
    board = old.document.fields.get("board")
    names_file = board and isinstance(board.value, str) and normal(board.value) != "standard"
    stale = ["expect", "twin", *(["board"] if names_file and not keep_path else [])]
    for key in [key for key in document if normal(key) in stale]:
        del document[key]
        before.pop(normal(key), None)
    # None makes a key count as changed: here the file may say less than its puzzle did.
    if old.document.rules:
        before["rules"] = dict.fromkeys(old.document.rules)
    if len(new.position.players) > 1:
        before["hero"] = None
    for colour, table in old.document.fields["players"].entries().items():
        if "reserve" not in table.entries():
            reserve = now["players"][colour]["reserve"]
            before["players"][colour]["reserve"] = None if list_reserves else reserve
        if old.position.resolved:
            before["players"][colour] |= {"played": None, "program": None}
    update_table(document, before, now)
    return tomlkit.dumps(document).rstrip("\n") + "\n"


def update_table(
    table: MutableMapping[str, Any], before: dict[str, Any], now: dict[str, Any]
) -> None:
    """Change only the keys whose values differ, whatever their spelling in the file."""
    spelt = {normal(key): key for key in table}
    for key in before.keys() - now.keys():
        if key in spelt and isinstance(before[key], dict):
            update_table(table[spelt[key]], before[key], {})
        elif key in spelt:
            del table[spelt[key]]
    for key, value in now.items():
        if before.get(key) == value:
            continue
        if key not in spelt:
            _add(table, key, value)
        elif isinstance(value, dict):
            update_table(table[spelt[key]], before.get(key, {}), value)
        elif table[spelt[key]] != value:
            table[spelt[key]] = toml_value(value)


def _add(table: MutableMapping[str, Any], key: str, value: Any) -> None:
    """Add a key above the comments that end a table, since those introduce what follows."""
    from tomlkit.items import Table

    ending = []
    if isinstance(table, Table):
        body = table.value.body
        while body and body[-1][0] is None:
            ending.append(body.pop())
    table[key] = toml_value(value)
    if isinstance(table, Table):
        table.value.body.extend(reversed(ending))
