"""Where one path search has been, and with what. A visit that had more in hand spares a later one.

A visit counts from its start, so that no path goes round in a circle. Whatever was spared because
of it is in doubt if it then finds a way on. So the visits are a stack, and such a one is forgotten
with all that came after it.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import MOST, NO_GIFTS, PLANKS, SHUNNED

SUPPORT, EARLIER, STEPS, NEEDS, RESERVE, WIDTH = range(6)
SPARE_BITS = 0x88888888 | SHUNNED
"""The bit above each of the needs. All of a search's visits are `SHUNNED` or none is."""


class Visits:
    """There is room for `most`. `latest` has each support's last, which links to the one before."""

    def __init__(self, supports: int, most: int) -> None:
        self.stack, self.latest = zeros(WIDTH * (most + 1)), zeros(supports)
        self.top = 0

    def add(self, support: int, steps: int, needs: int, reserve: int) -> bool:
        """False, with nothing added, if an earlier visit tries all that this one can.

        One that has more planks left won't do, unless it has used none. The zone is to hold where
        the reserve has shorter planks too, and those may serve this path and not that one.
        """
        at = self.latest[support]
        while at:
            earlier = self.stack[at + NEEDS]
            if (
                self.stack[at + STEPS] <= steps
                and ((needs | SPARE_BITS) - earlier) & SPARE_BITS == SPARE_BITS
                and (reserve == self.stack[at + RESERVE] or not earlier >> PLANKS & MOST)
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
        self.latest[support] = at
        return True

    def forget(self, top: int) -> None:
        """Those made since `top` had this value."""
        while self.top > top:
            self.latest[self.stack[self.top + SUPPORT]] = self.stack[self.top + EARLIER]
            self.top -= WIDTH
