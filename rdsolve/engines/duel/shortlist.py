"""The placements on the hero's cheapest paths. A hasty hero seldom tries any others.

`PathBound` reports each path that the cards may suffice for. A path weighs half as much for each
piece or step more that it takes, and an island or a span has the weight of the paths through it.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import CLEARS, FALLS, FETCHES, MOST, NOTHING, PLANKS, STONES
from rdsolve.engines.duel.distances import FAR
from rdsolve.engines.duel.pieces import Pieces

DEAREST = 4
"""A path that costs this much more than the cheapest is the last to count."""
WIDTH = 4
"""How many places are on a list. It holds no more, and fewer miss some hard wins."""
FIELD = 15
"""A list is one number: each island or span, plus 1, in so many bits, and the best lowest."""


class Shortlist:
    """`trail` holds the path's spans so far, from its target back, and `weights` is by fact."""

    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces
        self.weights = zeros(pieces.reserve_facts)
        self.trail = zeros(pieces.supports)
        self.depth = self.cheapest = 0

    def clear(self) -> None:
        self.cheapest = FAR
        for fact in range(self.pieces.reserve_facts):
            self.weights[fact] = 0

    def extend(self, span: int, support: int) -> bool:
        """Go on over a span to its end, unless the path has been there."""
        for k in range(self.depth):
            if support in (self.pieces.end_a[self.trail[k]], self.pieces.end_b[self.trail[k]]):
                return False
        self.trail[self.depth] = span
        self.depth += 1
        return True

    def cost(self, steps: int, needs: int) -> int:
        pieces = (needs >> STONES & MOST) + (needs >> PLANKS & MOST)
        cards = (needs >> FETCHES & MOST) + (needs >> CLEARS & 1) + (needs >> FALLS & 1)
        return steps + pieces + 2 * cards

    def is_dear(self, steps: int, needs: int) -> bool:
        return self.cost(steps, needs) > self.cheapest + DEAREST

    def add_path(self, steps: int, needs: int) -> None:
        """Of a path's pieces, the nearer to the pawn weigh a little more."""
        pieces = self.pieces
        cost = self.cost(steps, needs)
        for fact in range(pieces.reserve_facts if cost < self.cheapest else 0):
            self.weights[fact] >>= min(self.cheapest - cost, 30)
        self.cheapest = min(cost, self.cheapest)
        for k in range(self.depth):
            weight = max(257 - self.depth + k, 1) << 10 >> min(cost - self.cheapest, 30)
            span = self.trail[k]
            self.weights[pieces.supports + span] += weight
            self.weights[pieces.end_a[span]] += weight
            self.weights[pieces.end_b[span]] += weight

    def avoid(self, span: int) -> None:
        """If this is a span that may yet take a plank, halve its weight and those across it."""
        pieces = self.pieces
        if span >= 0 and not pieces.laid[span] and not pieces.is_obstructed(span):
            self.weights[pieces.supports + span] >>= 1
            for k in range(pieces.crossing[span], pieces.crossing[span + 1]):
                self.weights[pieces.supports + pieces.crossing[k]] >>= 1

    def best(self, size: int, credits: int) -> int:
        """Spans where a plank of this size can go; for 0, islands for a stone."""
        pieces = self.pieces
        first = pieces.supports if size else 0
        listed = 0
        for place in range(WIDTH):
            best = NOTHING
            most = 0
            for target in range(pieces.spans if size else pieces.supports):
                heavier = self.weights[first + target] > most
                if heavier and self.can_go(size, target, credits) and not self.has(listed, target):
                    best = target
                    most = self.weights[first + target]
            if best == NOTHING:
                break
            listed |= best + 1 << FIELD * place
        return listed

    def can_go(self, size: int, target: int, credits: int) -> bool:
        pieces = self.pieces
        return pieces.can_lay_with(size, target, credits) if size else pieces.can_put(target)

    def first(self, listed: int) -> int:
        """The best of a list, or NOTHING."""
        return (listed & (1 << FIELD) - 1) - 1

    def rest(self, listed: int) -> int:
        return listed >> FIELD

    def has(self, listed: int, target: int) -> bool:
        while listed and self.first(listed) != target:
            listed = self.rest(listed)
        return listed != 0
