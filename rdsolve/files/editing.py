"""Writing changes into the text of a file, so that its comments survive.

A layout that can't be edited in place is written afresh: it loses its comments, never its meaning.
"""

import json
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from rdsolve.errors import InputError
from rdsolve.files import text
from rdsolve.files.documents import parse_document
from rdsolve.files.fields import normal
from rdsolve.files.puzzles import BasePuzzle
from rdsolve.files.schema import CLAIMS
from rdsolve.files.writing import dict_to_toml, toml_value
from rdsolve.model.house_rules import RULE_KEYS


def rewrite(old: BasePuzzle, new: BasePuzzle, folder: Path | None = None) -> str:
    """`new` as TOML, in the words of `old`'s file and without its claims, to save in `folder`."""
    home = old.document.folder
    if folder is None or home is None or folder.resolve() != home.resolve():
        folder = None  # A board's relative path would no longer lead to it.
    stale = [*CLAIMS, *(["board"] if old.document.board_path and not folder else [])]
    return _in_place(old, new, stale, folder) or dict_to_toml(new.to_dict())


def revise(old: BasePuzzle, new: BasePuzzle) -> str:
    """`new` in the words and format of `old`'s file, with its claims."""
    fields = old.document.fields
    claims = {key: without_nulls(fields[key].value) for key in CLAIMS if key in fields}
    return _in_place(old, new, [], None) or _afresh(new.to_dict() | claims, old.document.text or "")


def _in_place(old: BasePuzzle, new: BasePuzzle, stale: list[str], folder: Path | None) -> str:
    """The edited text, if it reads back as `new`."""
    if (written := old.document.text) is not None and not text.is_json(written):
        for spell_out in (False, True):
            with suppress(InputError, TOMLKitError):
                edited = _edit(written, old, new, stale, spell_out)
                if new.from_document(parse_document(edited, folder=folder)) == new:
                    return edited
    return ""


def _edit(written: str, old: BasePuzzle, new: BasePuzzle, stale: list[str], spell_out: bool) -> str:
    """`spell_out` also writes the keys whose defaults depend on the rest of the file."""
    document: Any = tomlkit.parse(written)
    before, now = old.to_dict(), new.to_dict()
    for key in [key for key in document if normal(key) in stale]:
        del document[key]
        before.pop(normal(key), None)
    tables = next(document[key] for key in document if normal(key) == "players")
    for key in [key for key in tables if normal(key) not in now["players"]]:
        del tables[key], before["players"][normal(key)]
    # None makes a key count as changed: here the file may say less than its puzzle did.
    if old.document.rules:
        before["rules"] = {key: None for key in old.document.rules if key in RULE_KEYS}
    if len(now["players"]) > 1:
        before["hero"] = None
    if spell_out:
        before["first"] = None
    listed = old.document.fields["players"].entries()
    for colour, player in before["players"].items():
        if "reserve" in player and "reserve" not in listed[colour].entries():
            player["reserve"] = None if spell_out else now["players"][colour]["reserve"]
        if "slot" in before and "next" in before:  # In mid-slot, a card may be under either key.
            player |= {"played": None, "program": None}
    _update(document, before, now)
    return _dumps(document)


def with_key(written: str, key: str, value: Any) -> str:
    """The file with one top-level key replaced, or dropped if the value is None."""
    data = text.parse(written, "the file")
    spelt = next((own for own in data if normal(own) == key), key)
    wanted = {own: kept for own, kept in (data | {spelt: value}).items() if kept is not None}
    if not text.is_json(written):
        with suppress(InputError, TOMLKitError):
            edited = tomlkit.parse(text.tidy(written))
            if spelt in edited and not (isinstance(value, str) and isinstance(data[spelt], str)):
                del edited[spelt]
            if value is not None:
                edited[spelt] = toml_value(value)
            if text.parse(result := _dumps(edited), "the file") == wanted:
                return result
    return _afresh(without_nulls(wanted), written)


def _afresh(data: dict[str, Any], like: str) -> str:
    return json.dumps(data, indent=2) + "\n" if text.is_json(like) else dict_to_toml(data)


def _dumps(edited: tomlkit.TOMLDocument) -> str:
    return tomlkit.dumps(edited).rstrip("\n") + "\n"


def without_nulls(value: Any) -> Any:
    """JSON's null is a key left out, except that a null player is one with no keys."""
    if isinstance(value, list):
        return [without_nulls(child) for child in value]
    if not isinstance(value, Mapping):
        return value
    kept = {key: without_nulls(child) for key, child in value.items() if child is not None}
    for key, child in value.items():
        if normal(key) == "players" and isinstance(child, Mapping):
            kept[key] = {colour: without_nulls(own or {}) for colour, own in child.items()}
    return kept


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
        if key not in spelt:
            _add(table, key, value)
        elif isinstance(value, dict):
            _update(table[spelt[key]], before.get(key, {}), value)
        elif table[spelt[key]] != value:
            table[spelt[key]] = toml_value(value)


def _add(table: MutableMapping[str, Any], key: str, value: Any) -> None:
    """Add a key above the comments that end a table, since those introduce what follows."""
    ending = []
    if isinstance(table, Table):
        body = table.value.body
        while body and body[-1][0] is None:
            ending.append(body.pop())
    table[key] = toml_value(value)
    if isinstance(table, Table):
        table.value.body.extend(reversed(ending))
