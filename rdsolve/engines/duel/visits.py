"""Where one path search has been, and with what. A visit that had more in hand spares a later one.

A visit counts from its start, so that no path goes round in a circle. Whatever was spared because
of it is in doubt if it then finds a way on. So the visits are a stack, and such a one is forgotten
with all that came after it.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import GIFTS, MOST, NO_GIFTS, PLANKS, SHUNNED

SUPPORT, EARLIER, STEPS, NEEDS, RESERVE, DEMAND, WIDTH = range(7)
SPARE_BITS = 0x88888888 | SHUNNED
"""The bit above each of the needs. All of a search's visits are `SHUNNED` or none is."""
ONES, COUNTS, UNKNOWN = 0x111111111111111, 15, -1
"""A demand has four bits for each size, which count the spans that need that size or more. It is
UNKNOWN once there are more of either than that can hold."""


class Visits:
    """There is room for `most`. `latest` has each support's last, which links to the one before."""

    def __init__(self, supports: int, most: int) -> None:
        self.stack, self.latest = zeros(WIDTH * (most + 1)), zeros(supports)
        self.top = 0

    def with_span(self, demand: int, need: int) -> int:
        if demand == UNKNOWN or demand & MOST == MOST or need > COUNTS:
            return UNKNOWN
        return demand + (ONES >> 4 * (COUNTS - need))

    def add(self, support: int, steps: int, needs: int, reserve: int, demand: int) -> bool:
        """False, with nothing added, if an earlier visit tries all that this one can."""
        at = self.latest[support]
        while at:
            earlier = self.stack[at + NEEDS]
            if (
                self.stack[at + STEPS] <= steps
                and ((needs | SPARE_BITS) - earlier) & SPARE_BITS == SPARE_BITS
                and (not earlier >> PLANKS & MOST or self.has_planks(at, reserve, demand))
            ):
                return False
            at = self.stack[at + EARLIER]
        # A path that lacks no plank so far is as good as one whose planks may all be gifts.
        if not needs >> PLANKS & MOST:
            needs &= ~(MOST << NO_GIFTS)
        self.top += WIDTH
        at = self.top
        self.stack[at + SUPPORT] = support
        self.stack[at + EARLIER] = self.latest[support]
        self.stack[at + STEPS] = steps
        self.stack[at + NEEDS] = needs & ~SPARE_BITS
        self.stack[at + RESERVE] = reserve
        self.stack[at + DEMAND] = demand
        self.latest[support] = at
        return True

    def has_planks(self, at: int, reserve: int, demand: int) -> bool:
        """Whether that visit has the planks for all that one with these can do.

        To have more left is not enough. The zone is to hold where the reserve has shorter planks
        too, and those may serve this path and not that one. So its spans must need no more.
        """
        if reserve == self.stack[at + RESERVE]:
            return True
        earlier = self.stack[at + DEMAND]
        if UNKNOWN in (demand, earlier) or (reserve & ~self.stack[at + RESERVE]) >> GIFTS:
            return False
        return ((demand | 8 * ONES) - earlier) & 8 * ONES == 8 * ONES

    def forget(self, top: int) -> None:
        """Those made since `top` had this value."""
        while self.top > top:
            self.latest[self.stack[self.top + SUPPORT]] = self.stack[self.top + EARLIER]
            self.top -= WIDTH
