"""Claim files, and what a method of proof is given and gives back."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from rdsolve.errors import InputError
from rdsolve.files import shipped, text
from rdsolve.files.fields import Field, normal, quoted, suggestion
from rdsolve.logic.session import Session
from rdsolve.model.board import Board
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Rules
from rdsolve.prover.language import Expression
from rdsolve.rules.catalogue import RULE_IDS

Status = Literal["proved", "refuted", "undecided"]

_KEYS = ("statement", "expect", "cards", "given", "claim", "at_start", "show", "needs")
_KEYS_OF_METHODS = ("method", "length")
_MAX_LENGTH = 100


@dataclass(frozen=True)
class Claim:
    """A claim file's keys, as `docs/proofs.md` gives them."""

    name: str
    source: str
    statement: str
    expect: str = "proved"
    cards: tuple[str, ...] = ()
    given: tuple[Expression, ...] = ()
    claim: tuple[Expression, ...] = ()
    at_start: bool = False
    show: tuple[str, ...] = ()
    method: str | None = None
    length: int | None = None
    needs: frozenset[str] | None = None

    def needed_length(self) -> int:
        if self.length is None:
            raise InputError(f'{self.source}: the method "{self.method}" needs the key length')
        return self.length


class Setting(NamedTuple):
    """What a claim is judged under. All of a method's z3 work goes through `session`."""

    session: Session
    board: Board
    rules: Rules


class Finding(NamedTuple):
    """`scope` is what was examined. A refutation has a `scenario`: a puzzle file's data."""

    status: Status
    scope: str
    detail: str = ""
    scenario: dict[str, Any] | None = None


Method = Callable[[Claim, Setting], Finding]
"""A way to settle a claim. It may raise `LimitError`."""


def vacuous(scope: str) -> Finding:
    return Finding("undecided", scope, "vacuous: nothing meets its premises, so it says nothing")


def _each(field: Field | None) -> list[Field]:
    if field is None:
        return []
    return [field] if isinstance(field.value, str) else field.items()


def _cards(field: Field | None) -> tuple[str, ...]:
    cards = [item.one_of(("all", *BASIC_CARDS), "cards") for item in _each(field)]
    if field and not cards:
        raise field.error('names no card; write "all", or leave the key out')
    return BASIC_CARDS if "all" in cards else tuple(dict.fromkeys(cards))


def read_claim(path: Path, methods: Iterable[str]) -> Claim:
    source = str(path)
    whole = Field(text.parse(text.read_text(path), source), source)
    fields = whole.table(_KEYS + _KEYS_OF_METHODS)
    if "statement" not in fields:
        raise whole.error('there is no statement; add statement = "what it says, in words"')
    cards = _cards(fields.get("cards"))
    claim = tuple(Expression(item, bool(cards)) for item in _each(fields.get("claim")))
    if not claim and "method" not in fields:
        raise whole.error('there is no claim; add one, such as claim = "all(load(i) <= 3 for ...)"')
    for key in ("cards", "given", "at_start", "show", "needs"):
        if key in fields and not claim:
            raise fields[key].error("has no meaning without a claim")
    if "length" in fields and "method" not in fields:
        raise fields["length"].error("has no meaning without a method")
    expect, needs = fields.get("expect"), fields.get("needs")
    return Claim(
        path.stem,
        source,
        " ".join(fields["statement"].text().split()),
        expect.one_of(("proved", "refuted")) if expect else "proved",
        cards,
        tuple(Expression(item, bool(cards)) for item in _each(fields.get("given"))),
        claim,
        "at_start" in fields and fields["at_start"].flag(),
        _cards(fields.get("show")),
        fields["method"].one_of(list(methods), "methods") if "method" in fields else None,
        fields["length"].whole(1, _MAX_LENGTH) if "length" in fields else None,
        frozenset(item.one_of(RULE_IDS, "rules") for item in _each(needs)) if needs else None,
    )


def find_claims(
    names: Iterable[str | os.PathLike[str]], methods: Mapping[str, object]
) -> list[Claim]:
    """The claims with these names, or in these files and folders. No names is every shipped one."""
    known = {path.stem: path for path in shipped.files_in(shipped.folder("proofs"))}
    paths: list[Path] = []
    for name in (os.fspath(each) for each in names):
        wanted = normal(name).replace("_", "-")
        if name and os.path.isfile(name):
            paths.append(Path(name))
        elif wanted in known:
            paths.append(known[wanted])
        elif name and os.path.isdir(name):
            if not (found := shipped.files_in(Path(name))):
                raise InputError(f"{name}: there is no .toml file in this folder")
            paths += found
        else:
            hint = suggestion(wanted, known, "theorems")
            raise InputError(f"{quoted(name)} is no theorem and no file; {hint}")
    return [read_claim(path, methods) for path in dict.fromkeys(paths or known.values())]
