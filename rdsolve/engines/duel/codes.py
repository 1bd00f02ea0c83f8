"""The numbers that stand for entries and choices. The dragon on player p is DRAGON + p."""

from rdsolve.engines.common.cards import DRAGON

BASIC = (1 << DRAGON) - 1
"""A mask of the cards that are not dragons."""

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

STAYS = -3
"""As a written choice: `stays`."""
PASS = -4
"""As a choice that was found: any that lies outside the zone."""

NO_DEADLINE = 2**61

ILLEGAL = 2
"""In place of a verdict: the written choices can't be made."""

SLOT, PICKED, DUE, BEGUN = range(4)
"""The stages: a slot starts, the hero has picked a card, a card is due, the hero's is half done."""

REPLAYED = 2
"""In place of 1, where a cell is written: the hero chose it, so any plank would do as well."""

FEW_PLANKS = 2
"""A player who holds so few must fetch more for nearly any path."""

ROOM = 3
"""The most planks for which a zone can say that a support has room."""

BITS = [1 << place for place in range(62)]
"""Shifts are 32 bits wide in C, so the compiled modules look their bits up."""

LABEL, WORTH, FACTS = range(3)
"""Where a record of the cache has its label, its worth, and then each word's mask and facts."""

# A path's needs, as fields of one number. Each counts up to MOST, and has a spare bit above it.
MOST = 7
STONES, PLANKS, FETCHES, CLEARS, HELD, FALLS, NO_GIFTS, NO_JUMPS = range(0, 32, 4)
"""Stones to put down; planks to lay; planks that no reserve supplies; 1 if a plank is in the way;
pawns that must be jumped; 1 if the path starts with a fall; MOST less the planks that another
player might have to lay; and MOST less the steps that a jump could make, where 0 means any number.
"""
SHUNNED = 1 << FALLS + 1
"""Among the needs: those who resist keep their stones off the path."""
SHORT_JUMPS = 1 << FALLS + 2
"""Among the needs: no other pawn can stand on the path itself, so a jump makes one step at most."""
JUMP_NEEDS = MOST << NO_JUMPS | SHORT_JUMPS
GIFTS = 31
"""Where the sizes that others may lay begin, in a mask of the planks that a path has left."""
NO_WAY = -(10**6)

STAY, GUARD, ROAM, DEFENCES = range(4)
"""The ways in which `CardBound` lets a player resist."""
