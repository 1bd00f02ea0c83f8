"""What the rest of a path is sure to lack, for a runner who has few planks.

Such a runner must fetch a plank for nearly every empty span, so most paths fail, but only once they
have been followed far. They fail sooner when charged for the fewest empty spans that are left. That
count rests on spans all over the board, which make the zone large, so only a long search takes it.
"""

from __future__ import annotations

from array import array

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import MOST
from rdsolve.engines.duel.zone import Zone


class Gaps:
    """`fewest` has the least number of empty spans between each support and a path's start.

    Frame 0 has the facts for the counts up to `settled`.
    """

    def __init__(self, zone: Zone, runner: int) -> None:
        self.pieces, self.zone, self.runner = zone.pieces, zone, runner
        self.fewest = zeros(self.pieces.supports)
        self.settled = 0

    def measure(self, distance: array[int], given: array[int], now: int) -> None:
        """The start's supports are at `distance` 1. A span that may yet be `given` is no gap."""
        pieces = self.pieces
        self.settled = 0
        for support in range(pieces.supports):
            self.fewest[support] = 0 if distance[support] == 1 else MOST
        changed = True
        while changed:
            changed = False
            for span in range(pieces.spans):
                empty = not pieces.laid[span] and given[pieces.supports + span] <= now
                changed |= self.lower(pieces.end_a[span], self.fewest[pieces.end_b[span]] + empty)
                changed |= self.lower(pieces.end_b[span], self.fewest[pieces.end_a[span]] + empty)

    def settle(self, count: int) -> None:
        """Add to frame 0 the facts by which no count up to this one is too high.

        A plank between two supports with the same count would lower none.
        """
        if count <= self.settled:
            return
        pieces = self.pieces
        self.settled = count
        self.zone.add_lacking(0, self.runner, 1)
        for span in range(pieces.spans):
            one = self.fewest[pieces.end_a[span]]
            other = self.fewest[pieces.end_b[span]]
            if one != other and min(one, other) < count:
                self.zone.add_span(0, span)

    def lower(self, support: int, gaps: int) -> bool:
        if gaps >= self.fewest[support]:
            return False
        self.fewest[support] = gaps
        return True
