"""The card table: each card's name, kind, number of parts and code."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Card(NamedTuple):
    """`parts` counts the choices in its written action. `code` is its number in the engines."""

    name: str
    kind: Literal["stone", "plank", "remove", "pawn"]
    parts: int
    code: int


CARDS = {
    card.name: card
    for card in (
        Card("stone1", "stone", 1, 0),
        Card("stone2", "stone", 2, 1),
        Card("plank1", "plank", 1, 2),
        Card("plank2", "plank", 2, 3),
        Card("remove", "remove", 1, 4),
        Card("move1", "pawn", 1, 5),
        Card("move2", "pawn", 2, 6),
        Card("jump", "pawn", 2, 7),
    )
}
"""Every card but the dragons, in the order of their codes."""

BASIC_CARDS = tuple(CARDS)
STONE_CARDS, PLANK_CARDS, PAWN_CARDS = (
    tuple(name for name, card in CARDS.items() if card.kind == kind)
    for kind in ("stone", "plank", "pawn")
)

_DRAGON = "dragon-"


def dragon(colour: str) -> str:
    """The card that cancels this colour's card."""
    return _DRAGON + colour


def is_dragon(card: str) -> bool:
    return card.startswith(_DRAGON)


def part_count(card: str) -> int:
    """How many choices a card's written action holds."""
    return CARDS[card].parts if card in CARDS else 0


def card_names(colours: Iterable[str]) -> tuple[str, ...]:
    """The cards in the order of their codes, with the dragons on these colours last."""
    return BASIC_CARDS + tuple(map(dragon, colours))


def full_hand(colour: str, colours: Iterable[str]) -> tuple[str, ...]:
    """A player's cards in a game of these colours."""
    return card_names(other for other in sorted(colours) if other != colour)


def card_order(card: str) -> tuple[int, str]:
    """A sort key that gives the order of `full_hand`."""
    return (CARDS[card].code if card in CARDS else len(CARDS)), card
