"""The kinds of value in a claim, and how written names become them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import z3

from rdsolve.errors import InputError
from rdsolve.files import notation
from rdsolve.files.fields import normal, quoted, suggestion
from rdsolve.logic.terms import Term, all_of, at_least, at_most, both, implies, tally
from rdsolve.model.board import Board
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.pieces import Plank, Span
from rdsolve.rules.catalogue import RULE_IDS

_MAX_ADDED = 1_000


@dataclass(frozen=True)
class Count:
    """A number: `known`, and one more for each of the terms that holds."""

    known: int
    terms: tuple[Term, ...] = ()

    @classmethod
    def of(cls, terms: Iterable[Term]) -> "Count":
        terms = list(terms)
        unknown = tuple(term for term in terms if not isinstance(term, bool))
        return cls(sum(term is True for term in terms), unknown)

    def __add__(self, other: "Count") -> "Count":
        return Count(self.known + other.known, self.terms + other.terms)

    def only_if(self, wanted: Term) -> "Count":
        if wanted is True:
            return self
        if self.known > _MAX_ADDED:
            raise InputError(f"a claim can't add more than {_MAX_ADDED:,} under a condition")
        return Count.of([*[wanted] * self.known, *(both(wanted, term) for term in self.terms)])

    def at_most(self, other: "Count") -> Term:
        slack = other.known - self.known
        if not other.terms:
            return at_most(self.terms, slack)
        if not self.terms:
            return at_least(other.terms, -slack)
        mine, theirs = (tally(count.terms, len(count.terms)) for count in (self, other))
        return all_of(
            implies(reached, k - slack < len(theirs) and theirs[max(k - slack, 0)])
            for k, reached in enumerate(mine)
        )


def _listed(known: Iterable[str], what: str) -> Callable[[str, Board], str]:
    def parse(word: str, board: Board) -> str:
        if word not in known:
            raise InputError(f"{quoted(word)} is not known; {suggestion(word, known, what)}")
        return word

    return parse


def _support(word: str, board: Board) -> str:
    if (name := notation.parse_support(word, board)) not in board.points:
        raise InputError(f"{quoted(word)} is no island or village")
    return name


def _island(word: str, board: Board) -> str:
    if not board.is_island(name := _support(word, board)):
        raise InputError(f"{name} is a village, where an island is needed")
    return name


def _piece(word: str, board: Board) -> Plank | str:
    return (_island if word[:1].isdigit() else notation.parse_plank)(word, board)


def _size(word: str, board: Board) -> int:
    return int(_listed([str(size) for size in board.sizes], "sizes")(word, board))


def _span(word: str, board: Board) -> Span:
    return Span.between(*(_support(end, board) for end in notation.parse_span(word, board)))


def _name(word: str, board: Board) -> object:
    if word in BASIC_CARDS:
        return word
    if "-" in word:
        return _span(word, board)
    return (_island if word[:1].isdigit() else notation.parse_place)(word, board)


_PARSERS: dict[str, Callable[[str, Board], object]] = {
    "colour": notation.parse_colour,
    "island": _island,
    "support": _support,
    "plank": notation.parse_plank,
    "place": notation.parse_place,
    "piece": _piece,
    "span": _span,
    "size": _size,
    "card": _listed(BASIC_CARDS, "cards"),
    "rule": _listed(RULE_IDS, "rules"),
    "name": _name,
}
_WANTED = {"truth": "something true or false", "count": "a number", "number": "a plain number"}


@lru_cache(maxsize=1 << 16)
def _parsed(word: str, kind: str, board: Board) -> object:
    return _PARSERS[kind](normal(word), board)


def _is_truth(value: object) -> bool:
    return isinstance(value, bool | z3.BoolRef)


def as_kind(value: Any, kind: str, board: Board) -> Any:
    """The value as the kind that is needed, or an `InputError`."""
    if isinstance(value, Count) and not value.terms:
        value = value.known
    if _is_truth(value):
        if kind == "truth":
            return value
    elif kind in ("count", "number"):
        if isinstance(value, int):
            return Count(value) if kind == "count" else value
        if isinstance(value, Count) and kind == "count":
            return value
    elif kind == "list" and isinstance(value, list):
        return value
    elif kind in _PARSERS and isinstance(value, int | str | Plank | Span):
        return _parsed(str(value), kind, board)
    raise InputError(f"{_WANTED.get(kind, f'one {kind}')} is needed here")


def common_kind(one: object, other: object) -> str:
    """The kind as which two values are compared for equality."""
    if _is_truth(one) or _is_truth(other):
        return "truth"
    numbers = [isinstance(value, int | Count) for value in (one, other)]
    return "count" if all(numbers) else "name"
