"""An action is a card with its choices. A program's entry is an action that may leave some open."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from rdsolve.errors import InputError
from rdsolve.model.cards import BASIC_CARDS, PAWN_CARDS, PLANK_CARDS, STONE_CARDS, part_count
from rdsolve.model.pieces import Laid, Plank, Span

KEYWORDS = ("none", "lost", "falls", "cancelled", "wait")
PLANK_NAME = re.compile(r"([^\W\d_]+)([0-9]{1,9})")


class Lost(NamedTuple):
    """A plank that was chosen and not laid, and so leaves the game."""

    plank: Plank

    def __str__(self) -> str:
        return f"{self.plank} lost"


Part = Laid | Lost | Plank | str | None
"""One choice of a card. None is the notation's `none`."""


@dataclass(frozen=True, slots=True)
class Action:
    """`str(action)` is its notation, and `Action(notation)` reads that back.

    | card           | each of `parts`                                                   |
    |----------------|-------------------------------------------------------------------|
    | stone1, stone2 | a support's name, or None                                         |
    | plank1, plank2 | `Laid`, `Lost`, or None                                           |
    | remove         | a `Plank`, a support's name, or None                              |
    | move1, move2   | the place entered; move2 has only one if the first step wins      |
    | jump           | the place jumped over, then the place landed on                   |

    A card that falls, stays or is cancelled has an `outcome` and no parts.
    """

    card: str
    parts: tuple[Part, ...] = ()
    outcome: Literal["falls", "stays", "cancelled"] | None = None

    def __post_init__(self) -> None:
        if " " in self.card:
            words = [] if self.parts or self.outcome else self.card.lower().split()
            if not (read := words and read_action(words[0], words[1:], _as_written)):
                raise InputError(f"{self.card!r} is no action; write one such as 'stone1 12'")
            for name in ("card", "parts", "outcome"):
                object.__setattr__(self, name, getattr(read, name))

    @property
    def is_open(self) -> bool:
        """Whether the card, or its choices, are still to be chosen."""
        return self.card == "?" or (self.card in BASIC_CARDS and not (self.parts or self.outcome))

    @property
    def names_card(self) -> bool:
        """False for `wait` and `?`."""
        return self.card not in ("wait", "?")

    @property
    def last_choice(self) -> str:
        """The notation of its outcome, or else of its last part."""
        return self.outcome or str(self.parts[-1] or "none")

    def __str__(self) -> str:
        if self.outcome:
            return f"{self.card} {self.outcome}"
        return " ".join([self.card, *("none" if p is None else str(p) for p in self.parts)])

    def __repr__(self) -> str:
        return f"<Action {self}>"


WAIT = Action("wait")
ANY = Action("?")

NameReader = Callable[[str, str], Any]
"""Gives what a word names, if it should be a "plank", a "span", a "support" or a "place"."""


def _as_written(kind: str, word: str) -> Any:
    """With no board to look a name up on, only its form can be checked."""
    if kind == "span" and len(ends := word.split("-")) == 2:
        return Span.between(*ends)
    if kind in ("plank", "place") and (found := PLANK_NAME.fullmatch(word)):
        return Plank(found[1], int(found[2]))
    if kind in ("plank", "span"):
        raise InputError(f"{word!r} is not a {kind}; write an action such as 'plank1 red3 red-19'")
    return word


def _parts(card: str, words: list[str], read: NameReader) -> list[Part] | None:
    parts: list[Part] = []
    rest = iter(words)
    for word in rest:
        if word == "none" and card not in PAWN_CARDS:
            parts.append(None)
        elif card not in PLANK_CARDS:
            if word in KEYWORDS:
                return None
            parts.append(read("support" if card in STONE_CARDS else "place", word))
        elif (where := next(rest, None)) is None:
            return None
        else:
            plank = read("plank", word)
            parts.append(Lost(plank) if where == "lost" else Laid(plank, read("span", where)))
    return parts


def read_action(
    card: str, words: list[str], read: NameReader, count: int | None = None
) -> Action | None:
    """A card with the words that follow it, or None if they don't have that card's form.

    With `count`, the words are to be that many of its parts, and not all of them.
    """
    if not words:
        return Action(card)
    if words in (["cancelled"], ["canceled"]):
        return Action(card, outcome="cancelled")
    if words == ["falls"] and card in PAWN_CARDS:
        return Action(card, outcome="falls")
    if words == ["stays"] and card == "move2":
        return Action(card, outcome="stays")
    parts = _parts(card, words, read) if card in BASIC_CARDS else None
    counts = (count,) if count else (part_count(card), 1 if card == "move2" else None)
    if parts is None or len(parts) not in counts:
        return None
    return Action(card, tuple(parts))


Listed = TypeVar("Listed")


class ActionList(list[Listed]):
    """A list in which an action can be looked for by its notation. `find` gives the one meant."""

    def __init__(self, actions: Iterable[Listed], find: Callable[[str], Listed]) -> None:
        super().__init__(actions)
        self._find = find

    def _meant(self, action: Any) -> Any:
        try:
            return action if super().__contains__(action) else self._find(str(action))
        except InputError:
            if isinstance(action, str):
                raise
            return action

    def __contains__(self, action: object) -> bool:
        return super().__contains__(self._meant(action))

    def count(self, action: Listed | str) -> int:
        return super().count(self._meant(action))

    def index(self, action: Listed | str, *bounds: Any) -> int:
        return super().index(self._meant(action), *bounds)

    def remove(self, action: Listed | str) -> None:
        super().remove(self._meant(action))
