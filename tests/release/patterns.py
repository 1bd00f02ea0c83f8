"""Patterns for JSON data: what of an answer must stay, and whether today's answer keeps it.

A pattern is JSON too. A number, text, flag or null stands for itself. A list matches item by item.
An object needs its keys, and allows others. Words in angle brackets are looser:

    "<text>", "<number>", "<flag>", "<list>", "<table>", "<any>"    any value of that kind
    {"<each>": P}               a list that is not empty, whose items all match P
    {"<including>": [P, ...]}   a list with a match for each P
    {"<any order>": [P, ...]}   the same, with no other items
    {"<null or>": P}
"""

from functools import reduce

_KINDS = {
    "<flag>": bool,
    "<number>": int | float,
    "<text>": str,
    "<list>": list,
    "<table>": dict,
    "<any>": object,
}

# Values are kept exactly, except under these keys. `a.b` is the key `b` inside `a`.
_WORDING = {
    "cook",
    "description",
    "detail",
    "error",
    "failures",
    "hint",
    "message",
    "notes",
    "open",
}
_WORDING |= {"reason", "redundant", "ruling", "scope", "statement", "stopped", "text"}
_ESTIMATES = {"considered", "difficulty", "grade", "seconds", "self_play.cards", "self_play.turns"}
_ESTIMATES |= {"outcomes", "unfinished", "wins_by_order", "wins_by_seat", "wins_when_first"}
_LOOSE = _WORDING | _ESTIMATES
_OPAQUE = {"scenario", "edge_cases"}
"""Only the kind of these is kept. A scenario is a solver's choice, so even its keys vary."""
_UNORDERED = {"choices", "programs", "routes", "violations", "pieces", "away_from", "needs"}
_GROWING = {"rules": "id", "theorems": "name", "puzzles": "name"}
"""Lists that may get longer, and the key that names an item."""
_NULLABLE = {"worst_dragon", "slots_to_win", "self_play.turns"}
"""Figures that are null for some samples."""


def kind_of(value):
    return next(kind for kind, types in _KINDS.items() if isinstance(value, types))


def _common(one, other):
    """What two loose patterns agree on."""
    if one == other:
        return one
    if None in (one, other) or any(isinstance(p, dict) and "<null or>" in p for p in (one, other)):
        bare = (p.get("<null or>", p) if isinstance(p, dict) else p for p in (one, other) if p)
        return {"<null or>": reduce(_common, bare)}
    if isinstance(one, dict) and isinstance(other, dict):
        return {key: _common(one[key], other[key]) for key in one if key in other}
    return "<list>" if "<list>" in (one, other) else "<any>"


def _among(path, keys):
    return any(f".{path}".endswith(f".{key}") for key in keys)


def shape(value, path=""):
    """The pattern that keeps every key and the kind of every value, but no value."""
    if value is None:
        return None
    if _among(path, _OPAQUE):
        return kind_of(value)
    if isinstance(value, dict):
        found = {key: shape(item, f"{path}.{key}") for key, item in value.items()}
    elif isinstance(value, list) and value:
        found = {"<each>": reduce(_common, (shape(item, path) for item in value))}
    else:
        found = kind_of(value)
    return {"<null or>": found} if _among(path, _NULLABLE) else found


def _nulls_opened(loose):
    """In a loose pattern, a null may become a value."""
    if isinstance(loose, dict):
        return {key: _nulls_opened(item) for key, item in loose.items()}
    return "<any>" if loose is None else loose


def pattern(value, loose=(), path=""):
    """The pattern for an answer. `loose` names more keys whose values may change."""
    key = path.rpartition(".")[2]
    if value is None:
        return None
    if _among(path, (*_LOOSE, *_OPAQUE, *loose)):
        return _nulls_opened(shape(value, path))
    if isinstance(value, dict):
        return {name: pattern(item, loose, f"{path}.{name}") for name, item in value.items()}
    if not isinstance(value, list):
        return value
    if value and (name := _GROWING.get(key)) and name in value[0]:
        names = [{name: item[name]} for item in value]
        return _nulls_opened(shape(value, path)) | {"<including>": names}
    items = [pattern(item, loose, f"{path}[]") for item in value]
    return {"<any order>": items} if key in _UNORDERED and len(items) > 1 else items


def _list_differences(wanted, value, path):
    if "<each>" in wanted:
        if not value:
            yield f"{path}: is empty"
        for index, item in enumerate(value):
            yield from differences(wanted["<each>"], item, f"{path}[{index}]")
    if "<any order>" in wanted and len(value) != len(wanted["<any order>"]):
        yield f"{path}: has {len(value)} items, not {len(wanted['<any order>'])}"
    for each in (*wanted.get("<including>", ()), *wanted.get("<any order>", ())):
        if all(any(differences(each, item)) for item in value):
            yield f"{path}: has nothing like {each}"


def differences(wanted, value, path=""):
    """A sentence for each way in which the value fails the pattern."""
    if isinstance(wanted, str) and wanted in _KINDS:
        if wanted not in ("<any>", kind_of(value)):
            yield f"{path}: is {value!r}, not {wanted}"
    elif isinstance(wanted, dict) and "<null or>" in wanted:
        if value is not None:
            yield from differences(wanted["<null or>"], value, path)
    elif isinstance(wanted, dict) and wanted.keys() & {"<each>", "<including>", "<any order>"}:
        if isinstance(value, list):
            yield from _list_differences(wanted, value, path)
        else:
            yield f"{path}: is {value!r}, not a list"
    elif isinstance(wanted, dict) and isinstance(value, dict):
        for key, each in wanted.items():
            if key in value:
                yield from differences(each, value[key], f"{path}.{key}")
            else:
                yield f"{path}.{key}: is missing"
    elif isinstance(wanted, list) and isinstance(value, list) and len(wanted) == len(value):
        for index, (each, item) in enumerate(zip(wanted, value, strict=True)):
            yield from differences(each, item, f"{path}[{index}]")
    elif value != wanted or kind_of(value) != kind_of(wanted):
        yield f"{path}: is {value!r}, not {wanted!r}"


def assert_matches(wanted, value):
    found = list(differences(wanted, value))
    assert not found, "\n".join(found)
