"""The numbers that stand for entries and choices. The dragon on player p is DRAGON + p."""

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
