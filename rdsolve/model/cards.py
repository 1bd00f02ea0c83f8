"""The cards, by name."""

from collections.abc import Iterable

BASIC_CARDS = ("stone1", "stone2", "plank1", "plank2", "remove", "move1", "move2", "jump")
STONE_CARDS = ("stone1", "stone2")
PLANK_CARDS = ("plank1", "plank2")
PAWN_CARDS = ("move1", "move2", "jump")

_DRAGON = "dragon-"


def dragon(colour: str) -> str:
    """The card that cancels this colour's card."""
    return _DRAGON + colour


def is_dragon(card: str) -> bool:
    return card.startswith(_DRAGON)


def part_count(card: str) -> int:
    """How many choices a card's written action holds."""
    if card not in BASIC_CARDS:
        return 0
    return 2 if card in ("stone2", "plank2", "move2", "jump") else 1


def full_hand(colour: str, colours: Iterable[str]) -> tuple[str, ...]:
    """A player's cards in a game of these colours."""
    return BASIC_CARDS + tuple(dragon(other) for other in sorted(colours) if other != colour)


def card_order(card: str) -> tuple[int, str]:
    """A sort key that gives the order of `full_hand`."""
    return (BASIC_CARDS.index(card) if card in BASIC_CARDS else len(BASIC_CARDS)), card
