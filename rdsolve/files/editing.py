"""The one editor: a changed puzzle in the words, order and layout of its file.

This works out what the file's data must become, and `toml_edits` makes the text say that.
"""

import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from rdsolve.errors import InputError
from rdsolve.files import text, toml_edits
from rdsolve.files.documents import Document
from rdsolve.files.fields import normal
from rdsolve.files.puzzles import BasePuzzle
from rdsolve.files.schema import CLAIMS
from rdsolve.files.toml_layout import KeyPath, comments_in
from rdsolve.files.writing import dict_to_toml
from rdsolve.model.house_rules import READINGS, RULE_KEYS

Data = dict[str, Any]

_SEQUENCES = ("program", "played")
"""In any other list the order means nothing, so the file's is kept."""
_DERIVED = ("reserve", "hand")
"""If a file leaves these out, they follow from the rest, and usually go on doing so."""


def rewrite(old: BasePuzzle, new: BasePuzzle, folder: Path | None = None) -> str:
    """`new` as TOML, in the words of `old`'s file and without its claims, to save in `folder`."""
    written, home = old.document.text, old.document.folder
    if written is None or text.is_json(written):
        return dict_to_toml(new.to_dict())
    if folder is None or home is None or folder.resolve() != home.resolve():
        folder = None  # A board's relative path would no longer lead to it.
    return _edit(written, old, new, folder, CLAIMS)


def revise(old: BasePuzzle, new: BasePuzzle) -> str:
    """`new` in the words and format of `old`'s file, with its claims."""
    return old.document.form.lined(_edit(old.document.text or "", old, new, None, ()))


def with_key(written: str, key: str, value: Any) -> str:
    """The file with one top-level key replaced, or dropped if the value is None."""
    data = without_nulls(text.parse(written, "the file"))
    wanted = without_nulls(data | _spelt_like(data, {key: value}))
    return text.Form.of(written).lined(_written_like(text.tidy(written), wanted))


def with_twin_key(written: str, key: str, values: Mapping[int, Any]) -> str:
    """The file with a key replaced in the twins that have these numbers, counted from 1."""
    if not values:
        return written
    data = without_nulls(text.parse(written, "the file"))
    twins = [
        twin | {_key_in(twin, key): values[number]} if number in values else twin
        for number, twin in enumerate(data[_key_in(data, "twin")], 1)
    ]
    return with_key(written, "twin", twins)


def value_as_written(document: Document, key: str) -> str:
    """A top-level string, which `with_key` would put back with the same quotes."""
    if (written := document.text) is None or text.is_json(written):
        return document.fields[key].text()
    return toml_edits.spelling(written, _key_in(text.parse(written, "the file"), key))


def has_comments(written: str) -> bool:
    return not text.is_json(written) and bool(comments_in(written))


def without_nulls(value: Any) -> Any:
    """JSON's null is a key left out, except that a null player is one with no keys."""
    if isinstance(value, list | tuple):
        return [without_nulls(child) for child in value]
    if not isinstance(value, Mapping):
        return value
    kept = {key: without_nulls(child) for key, child in value.items() if child is not None}
    for key, child in value.items():
        if normal(key) == "players" and isinstance(child, Mapping):
            kept[key] = {colour: without_nulls(own or {}) for colour, own in child.items()}
    return kept


def _written_like(written: str, wanted: Data, discarded: Collection[KeyPath] = ()) -> str:
    if text.is_json(written):
        return json.dumps(wanted, indent=2) + "\n"
    return toml_edits.edited(written, wanted, discarded)


def _key_in(table: Data, name: str) -> str:
    return next((key for key in table if normal(key) == name), name)


def _spelt_like(table: Any, value: Any) -> Any:
    if not (isinstance(table, dict) and isinstance(value, Mapping)):
        return value
    keys = {name: _key_in(table, name) for name in value}
    return {key: _spelt_like(table.get(key), value[name]) for name, key in keys.items()}


def _edit(
    written: str, old: BasePuzzle, new: BasePuzzle, folder: Path | None, stale: Collection[str]
) -> str:
    data = without_nulls(text.parse(written, old.source))
    before, now, players = old.to_dict(), new.to_dict(), _key_in(data, "players")
    discarded: list[KeyPath] = [(key,) for key in data if normal(key) in stale]
    data = {key: value for key, value in data.items() if (key,) not in discarded}
    discarded += [(players, key) for key in data[players] if normal(key) not in now["players"]]
    if old.document.board_path and not folder:
        data[_key_in(data, "board")] = now["board"]
    # None makes a key count as changed: here the file may say less than its puzzle did.
    if old.document.rules:
        before["rules"] = before.get("rules", {}) | dict.fromkeys(old.document.rules)
        # A reading that is set, even to its default, is one that `readings` doesn't vary.
        if chosen := [key for key in READINGS if key in map(normal, old.document.rules)]:
            now["rules"] = {key: RULE_KEYS[key].default for key in chosen} | now.get("rules", {})
    if len(now["players"]) > 1:
        before["hero"] = None
    for colour, player in now["players"].items():
        listed = data[players].get(_key_in(data[players], colour), {})
        derived = {key: player.get(key) for key in _DERIVED if _key_in(listed, key) not in listed}
        before["players"][colour] = before["players"].get(colour, {}) | derived
    # What the edit changes comes first, and then whatever that has changed by way of a default.
    for _ in range(4):
        data = _merged(data, before, now)
        try:
            loaded = new.puzzle_from_dict(data, source="", folder=folder)
        except InputError:  # Such as a pawn's span, whose plank has gone.
            before = _unless_listed(data, now)
            continue
        if loaded == new:
            return _written_like(written, data, discarded)
        before = loaded.to_dict()
    raise AssertionError("the edited file doesn't load as the edited puzzle")


def _unless_listed(table: Data, now: Data) -> Data:
    """`now`, with None for each value that the file gives."""
    unsure = dict(now)
    for name, value in now.items():
        if name != "board" and (key := _key_in(table, name)) in table:
            unsure[name] = _unless_listed(table[key], value) if isinstance(value, dict) else None
    return unsure


def _merged(table: Data, before: Data, now: Data) -> Data:
    """The file's table, with what differs between `before` and `now`, in the file's spellings."""
    table = dict(table)
    for name in {**before, **now}:
        key, was, value = _key_in(table, name), before.get(name), now.get(name)
        own = table.get(key)
        if name in now and was == value:
            continue
        if value is None and own is not None:
            if name == "rules":
                value = {}
            elif name in RULE_KEYS:
                value = RULE_KEYS[name].default
            elif isinstance(own, list) and name not in _DERIVED:
                value = []
        if value is None:
            table.pop(key, None)
        elif isinstance(value, dict) and name != "board":
            table[key] = _merged(own or {}, was or {}, value)
            if name == "goal":  # `survive` may not stand beside another key, even an empty one.
                table[key] = {part: kept for part, kept in table[key].items() if kept != []}
        elif isinstance(value, list):
            table[key] = _merged_items(own or [], value, name in _SEQUENCES)
        elif name not in ("hero", "pawn") or _meaning(own) != _meaning(value):
            table[key] = value
    return table


def _meaning(item: object) -> tuple[object, ...]:
    """The same for most ways to write a piece or an action. Any other is just written anew."""
    words = re.sub(r" ?, ?", ",", normal(str(item))).split()
    return tuple(tuple(sorted(end.lstrip("0") for end in word.split("-"))) for word in words)


def _merged_items(own: list[Any], wanted: list[Any], in_order: bool) -> list[Any]:
    if in_order:
        spelt = {_meaning(item): item for item in own}
        return [spelt.get(_meaning(item), item) for item in wanted]
    places: list[Any] = [None] * len(own)
    meanings, left = list(map(_meaning, own)), wanted
    # An item keeps its place; failing that, a plank that has moved takes its old one.
    for words in (None, 1):
        left, unplaced = [], left
        for item in unplaced:
            meaning = _meaning(item)[:words]
            free = (n for n, m in enumerate(meanings) if places[n] is None and m[:words] == meaning)
            if (number := next(free, None)) is None:
                left.append(item)
            else:
                places[number] = item if words else own[number]
    return [item for item in places if item is not None] + left
