"""The kinds of value in a claim, and how written names become them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import z3

from rdsolve.errors import InputError
from rdsolve.files import notation
from rdsolve.files.fields import normal, quoted, suggestion
from rdsolve.logic.state import grouped
from rdsolve.logic.terms import Term, at_least, at_most, both, no
from rdsolve.model.board import Board
from rdsolve.model.cards import BASIC_CARDS, is_dragon
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.model.pieces import Plank, Span
from rdsolve.rules.catalogue import RULE_IDS

_MAX_ADDED = 1_000


def _identity(term: Any) -> int:
    """z3 keeps one copy of each term."""
    return int(term.ast.value)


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

    @classmethod
    def sum(cls, counts: Iterable["Count"]) -> "Count":
        counts = list(counts)
        return cls(sum(c.known for c in counts), tuple(term for c in counts for term in c.terms))

    def __add__(self, other: "Count") -> "Count":
        return Count.sum([self, other])

    def __sub__(self, other: "Count") -> "Count":
        """To take a term away is to add its negation, less one. A term in both cancels out."""
        mine, theirs = (grouped((_identity(t), t) for t in count.terms) for count in (self, other))
        kept = [t for key, terms in mine.items() for t in terms[len(theirs.get(key, ())) :]]
        taken = [no(t) for key, terms in theirs.items() for t in terms[len(mine.get(key, ())) :]]
        return Count(self.known - other.known - len(taken), (*kept, *taken))

    def only_if(self, wanted: Term) -> "Count":
        if wanted is True:
            return self
        if abs(self.known) > _MAX_ADDED:
            raise InputError(f"a claim can't add more than {_MAX_ADDED:,} under a condition")
        added, taken = ([wanted] * max(sign * self.known, 0) for sign in (1, -1))
        return Count.of([*added, *(both(wanted, term) for term in self.terms)]) - Count.of(taken)

    def at_most(self, other: "Count") -> Term:
        if not self.terms:
            return at_least(other.terms, self.known - other.known)
        excess = self - other if other.terms else Count(self.known - other.known, self.terms)
        return at_most(excess.terms, -excess.known)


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
    if word in BASIC_CARDS or word in RULE_KEYS["lose_plank"].values:
        return word
    if is_dragon(word):
        return notation.parse_card(word, board)
    if "-" in word:
        return _span(word, board)
    if word[:1].isdigit():
        return _island(word, board)
    try:
        return notation.parse_place(word, board)
    except InputError:
        if get_close_matches(word[:100], (*BASIC_CARDS, "dragon-"), cutoff=0.75):
            return notation.parse_card(word, board)  # Its complaint names the likely card.
        raise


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
    "card_or_dragon": notation.parse_card,
    "rule": _listed(RULE_IDS, "rules"),
    "name": _name,
}
_WANTED = {
    "truth": "something true or false",
    "count": "a number",
    "number": "a plain number",
    "card_or_dragon": "one card",
}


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
