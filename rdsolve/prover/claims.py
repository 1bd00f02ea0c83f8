"""Claim files, and what a method of proof is given and gives back."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from rdsolve.errors import InputError
from rdsolve.files import shipped, text
from rdsolve.files.documents import Overrides
from rdsolve.files.fields import Field, normal, quoted, suggestion
from rdsolve.logic.session import Session
from rdsolve.model.board import Board
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Rules
from rdsolve.prover.bounds import MAX_LENGTH, Bounds, read_bounds
from rdsolve.prover.language import Expression, Subject
from rdsolve.rules.catalogue import RULE_IDS

Status = Literal["proved", "refuted", "undecided"]

_KEYS = ("statement", "expect", "cards", "given", "claim", "sometimes", "games")
_KEYS_OF_POSITIONS = ("at_start", "show", "needs")
_KEYS_OF_METHODS = ("method", "length")


@dataclass(frozen=True)
class Claim:
    """A claim file's keys, as `docs/proofs.md` gives them.

    `base` is the shipped claim that its `method` stands for, if that is another file.
    """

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
    sometimes: tuple[Expression, ...] = ()
    games: Bounds | None = None
    base: "Claim | None" = None

    @property
    def parts(self) -> list["Claim"]:
        """The claims whose expressions must be proved for it."""
        return [part for part in (self.base, self) if part and (part.claim or part.sometimes)]

    @property
    def expressions(self) -> tuple[Expression, ...]:
        return (*self.given, *self.claim, *self.sometimes)

    @property
    def is_shipped(self) -> bool:
        return Path(self.source).resolve() in _shipped().values()

    def narrowed(self, words: str) -> str:
        """The end of a scope: how `given` narrows it."""
        given = " and ".join(f"`{each}`" for each in self.given)
        return f", but only {words} {given}" if given else ""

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
    """`scope` is what was examined. A refutation has a `scenario`: a puzzle file's data.

    If that is a game, `game` lists its cards, up to the one that fails.
    """

    status: Status
    scope: str
    detail: str = ""
    scenario: dict[str, Any] | None = None
    game: tuple[str, ...] = ()


Proof = Callable[[Claim, Setting], Finding]
"""A way to settle a claim. It may raise `LimitError`."""


class Method(NamedTuple):
    """The shipped claim that it settles, and the part of that which no expression can state."""

    claim: str
    proof: Proof | None = None


def vacuous(scope: str, condition: str | None = None) -> Finding:
    if condition is None:
        why = "nothing meets its premises, so it says nothing"
    else:
        why = f"nothing meets `{condition}`, so that part says nothing"
    return Finding("undecided", scope, f"vacuous: {why}")


def _each(field: Field | None) -> list[Field]:
    if field is None:
        return []
    return [field] if isinstance(field.value, str) else field.items()


def _cards(field: Field | None) -> tuple[str, ...]:
    cards = [item.one_of(("all", *BASIC_CARDS), "cards") for item in _each(field)]
    if field and not cards:
        raise field.error('names no card; write "all", or leave the key out')
    return BASIC_CARDS if "all" in cards else tuple(dict.fromkeys(cards))


@cache
def _shipped() -> dict[str, Path]:
    return {path.stem: path for path in shipped.files_in(shipped.folder("proofs"))}


def _check_keys(whole: Field, fields: Mapping[str, Field]) -> None:
    """Refuse a key that would be ignored."""
    stated = _each(fields.get("claim")) or _each(fields.get("sometimes"))
    if "statement" not in fields and "method" not in fields:
        raise whole.error('there is no statement; add statement = "what it says, in words"')
    if not stated and "method" not in fields:
        raise whole.error('there is no claim; add one, such as claim = "all(load(i) <= 3 for ...)"')
    for key in fields:
        if key in ("cards", "given", "games", *_KEYS_OF_POSITIONS) and not stated:
            raise fields[key].error("has no meaning without a claim")
        if key in _KEYS_OF_POSITIONS and "games" in fields:
            raise fields[key].error("has no meaning in a claim about [games]")
    for key, other, words in (("length", "method", "a method"), ("sometimes", "games", "[games]")):
        if key in fields and other not in fields:
            raise fields[key].error(f"has no meaning without {words}")


def read_claim(path: Path, methods: Mapping[str, Method], rules: Overrides = None) -> Claim:
    """`rules` override those of a puzzle that its games start from."""
    source = str(path)
    whole = Field(text.parse(text.read_text(path), source), source)
    misplaced = dict.fromkeys(("slots", "turns", "players", "from"), "under [games]")
    fields = whole.table(_KEYS + _KEYS_OF_POSITIONS + _KEYS_OF_METHODS, misplaced)
    _check_keys(whole, fields)
    cards, games = _cards(fields.get("cards")), fields.get("games")
    subject: Subject = "game" if games else "action" if cards else "position"

    def expressions(key: str) -> tuple[Expression, ...]:
        return tuple(Expression(item, subject) for item in _each(fields.get(key)))

    expect, needs = fields.get("expect"), fields.get("needs")
    claim = Claim(
        path.stem,
        source,
        " ".join(fields["statement"].text().split()) if "statement" in fields else "",
        expect.one_of(("proved", "refuted")) if expect else "proved",
        cards,
        expressions("given"),
        expressions("claim"),
        "at_start" in fields and fields["at_start"].flag(),
        _cards(fields.get("show")),
        fields["method"].one_of(list(methods), "methods") if "method" in fields else None,
        fields["length"].whole(1, MAX_LENGTH) if "length" in fields else None,
        frozenset(item.one_of(RULE_IDS, "rules") for item in _each(needs)) if needs else None,
        expressions("sometimes"),
        read_bounds(games, path.parent, rules) if games else None,
    )
    if claim.method is None or claim.is_shipped:
        return claim
    return _with_base(claim, read_claim(_shipped()[methods[claim.method].claim], methods), fields)


def _with_base(claim: Claim, base: Claim, fields: Mapping[str, Field]) -> Claim:
    """A method settles its own statement and no other. `length` replaces the bound of its games."""
    if base.games:
        statement = base.statement.replace(str(base.games.length), str(claim.needed_length()))
        games = replace(base.games, length=claim.needed_length())
        base = replace(base, statement=statement, games=games)
    if claim.statement and normal(claim.statement).rstrip(".") != normal(base.statement).rstrip(
        "."
    ):
        raise fields["statement"].error(
            f'is not what the method "{claim.method}" examines, which is: "{base.statement}" '
            "Leave the statement out, or state your own as a claim"
        )
    return replace(claim, statement=base.statement, base=base)


def find_claims(
    names: Iterable[str | os.PathLike[str]], methods: Mapping[str, Method], rules: Overrides = None
) -> list[Claim]:
    """The claims with these names, or in these files and folders. No names is every shipped one."""
    known = _shipped()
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
    return [read_claim(path, methods, rules) for path in dict.fromkeys(paths or known.values())]
