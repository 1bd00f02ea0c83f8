"""The numbers that stand for cards and choices in the compiled modules."""

from collections.abc import Sequence

from rdsolve.model.cards import BASIC_CARDS, dragon

# The dragon on player p is DRAGON + p.
STONE1, STONE2, PLANK1, PLANK2, REMOVE, MOVE1, MOVE2, JUMP, DRAGON = range(9)

IDLE = -1
"""A slot in which a player waits, or has already resolved."""
OPEN = -2
"""A slot whose card is still to be chosen."""
STUCK = -3
"""A slot for which the hero has no card."""

NOTHING = -1
"""No plank, place or span. As a written choice: `none`, `lost` or `falls`."""
NEVER = -2
"""A written choice that is legal in no position."""

ILLEGAL = 2
"""In place of a verdict: the written choices can't be made."""

BITS = [1 << place for place in range(62)]
"""Shifts are 32 bits wide in C, so the compiled modules look their bits up."""


def card_names(colours: Sequence[str]) -> tuple[str, ...]:
    """The cards of a game with these players, in the order of their numbers."""
    return BASIC_CARDS + tuple(map(dragon, colours))
