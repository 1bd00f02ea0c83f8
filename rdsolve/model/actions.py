"""An action is a card with its choices. A program's entry is an action that may leave some open."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.pieces import Laid, Plank


class Lost(NamedTuple):
    """A plank that was chosen, fits nowhere, and leaves the game."""

    plank: Plank

    def __str__(self) -> str:
        return f"{self.plank} lost"


Part = Laid | Lost | Plank | str | None
"""One choice of a card. None is the notation's `none`."""


@dataclass(frozen=True, slots=True)
class Action:
    """`str(action)` is its notation.

    | card           | each of `parts`                                                   |
    |----------------|-------------------------------------------------------------------|
    | stone1, stone2 | a support's name, or None                                         |
    | plank1, plank2 | `Laid`, `Lost`, or None                                           |
    | remove         | a `Plank`, a support's name, or None                              |
    | move1, move2   | the place entered; move2 has only one if the first step wins      |
    | jump           | the place jumped over, then the place landed on                   |

    A card that falls or is cancelled has an `outcome` and no parts.
    """

    card: str
    parts: tuple[Part, ...] = ()
    outcome: Literal["falls", "cancelled"] | None = None

    @property
    def is_open(self) -> bool:
        """Whether the card, or its choices, are still to be chosen."""
        return self.card == "?" or (self.card in BASIC_CARDS and not (self.parts or self.outcome))

    @property
    def names_card(self) -> bool:
        """False for `wait` and `?`."""
        return self.card not in ("wait", "?")

    def __str__(self) -> str:
        if self.outcome:
            return f"{self.card} {self.outcome}"
        return " ".join([self.card, *("none" if p is None else str(p) for p in self.parts)])

    def __repr__(self) -> str:
        return f"<Action {self}>"


WAIT = Action("wait")
ANY = Action("?")
