"""The rules and their readings, in words and as data. `values` are the keys as they now stand."""

import json
from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill

from rdsolve.files.puzzles import load_puzzle
from rdsolve.files.shipped import edge_cases, puzzles, reading_case
from rdsolve.model.house_rules import READINGS, RULE_KEYS
from rdsolve.report.answers import Record
from rdsolve.rules.search import Match
from rdsolve.rules.sections import section_of

_ORIGINS = {"source": "from the rulebook", "ruling": "our ruling"}


def rules_record(matches: Sequence[Match], values: Mapping[str, object]) -> Record:
    records = [
        rule._asdict()
        | {"edge_cases": edge_cases(rule.id), "readings": list(map(_reading_record, readings))}
        for rule, readings in matches
    ]
    return {"rules": records, "keys": values}


def _reading_record(key: str) -> Record:
    return {
        "key": key,
        "section": section_of(key),
        "default": RULE_KEYS[key].default,
        "values": [{"value": value, "text": text} for value, text in READINGS[key].words.items()],
        "smallest": reading_case(key),
    }


def _wrapped(text: str, depth: int) -> str:
    indent = "  " * depth
    return fill(text, 88, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def rules_text(
    matches: Sequence[Match], values: Mapping[str, object], in_full: bool
) -> Iterator[str]:
    """A paragraph for each rule, and one for each reading where it first comes up."""
    told: set[str] = set()
    for rule, readings in matches:
        keys = [f"{k} (now {str(values[k]).lower()})" if k in values else k for k in rule.keys]
        parts = [
            rule.text,
            f"Our ruling: {rule.ruling}" * bool(rule.ruling),
            f"Rulebook section: {rule.section}.",
            f"Changed by: {', '.join(keys)}." if keys else "No key changes it.",
        ]
        rows = [f"[{rule.id}] {_ORIGINS[rule.origin]}", *(_wrapped(p, 1) for p in parts if p)]
        if in_full and (cases := edge_cases(rule.id)):
            rows += ["  Edge cases, for `rdsolve puzzles NAME` and `rdsolve verify NAME`:"]
            rows += [f"    {case}" for case in cases]
        yield "\n".join(rows)
        yield from ("\n".join(_reading_text(k, values, in_full)) for k in readings if k not in told)
        told |= {*readings}


def _reading_text(key: str, values: Mapping[str, object], in_full: bool) -> Iterator[str]:
    yield _wrapped(f"Tables differ on {key} (rulebook section: {section_of(key)}):", 1)
    for value, words in READINGS[key].words.items():
        marks = ["default"] * (value == RULE_KEYS[key].default) + ["now"] * (value == values[key])
        marked = f" ({', '.join(marks)})" * bool(marks)
        yield _wrapped(f"{json.dumps(value)}{marked}: {words}.", 2)
    yield f"    The smallest position on which they differ: {(name := reading_case(key))}"
    if in_full:
        yield from _demonstration(key, name)


def _demonstration(key: str, name: str) -> Iterator[str]:
    puzzle = load_puzzle(puzzles()[name])
    yield _wrapped(puzzle.description, 3)
    expect = puzzle.expect
    if expect and (actions := [*(expect.illegal or ()), *(expect.legal or ())]):
        yield f'      rdsolve readings {name} --try "{actions[0]}"'
    else:
        other = next(value for value in READINGS[key].words if value != RULE_KEYS[key].default)
        yield f"      rdsolve replay {name} --rule {key}={json.dumps(other)}"
