"""A list of the places near which pawns may stop."""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.distances import FAR
from rdsolve.engines.duel.pieces import Pieces


class Stops:
    """At stop k, `owner[k]`'s pawn is at most `radius[k]` steps from a village or a plank.

    That rests on the supports `end_a[k]` and `end_b[k]`, and lies on `span[k]` if it is a plank.
    """

    def __init__(self, pieces: Pieces, most: int) -> None:
        self.pieces = pieces
        self.owner, self.span, self.radius = zeros(most), zeros(most), zeros(most)
        self.end_a, self.end_b = zeros(most), zeros(most)
        self.count = 0
        self.hops = zeros(pieces.supports**2)
        self.queue = zeros(pieces.supports)

    def add_span(self, player: int, span: int) -> None:
        self.add(player, self.pieces.end_a[span], self.pieces.end_b[span], span)

    def add_place(self, player: int, place: int) -> None:
        if place < self.pieces.villages:
            self.add(player, place, place, -1)
        else:
            self.add_span(player, self.pieces.where[place - self.pieces.villages])

    def add(self, player: int, one: int, other: int, span: int) -> None:
        for k in range(self.count):
            if self.owner[k] == player and self.end_a[k] == one and self.end_b[k] == other:
                return
        k = self.count
        self.count += 1
        self.owner[k] = player
        self.span[k] = span
        self.radius[k] = 0
        self.end_a[k] = one
        self.end_b[k] = other
        self.count_hops(one)
        self.count_hops(other)

    def widen(self, player: int, steps: int) -> None:
        for k in range(self.count):
            if self.owner[k] == player:
                self.radius[k] += steps

    def is_in_village(self, k: int) -> bool:
        return self.span[k] < 0 and not self.radius[k]

    def gap(self, k: int, support: int) -> int:
        """How many spans short of a support the pawn's place must end.

        Below 0, the pawn may be on any span from there.
        """
        one = self.hops[self.end_a[k] * self.pieces.supports + support]
        other = self.hops[self.end_b[k] * self.pieces.supports + support]
        return min(one, other) - 1 - self.radius[k]

    def reach(self, span: int) -> bool:
        """Whether any pawn may be on a span's plank."""
        for k in range(self.count):
            gap = min(self.gap(k, self.pieces.end_a[span]), self.gap(k, self.pieces.end_b[span]))
            if gap < 0 or self.span[k] == span:
                return True
        return False

    def meets(self, player: int) -> bool:
        """Whether another pawn may be on a plank that is adjacent to this one's place."""
        for own in range(self.count):
            for k in range(self.count if self.owner[own] == player else 0):
                if self.owner[k] == player or self.is_in_village(k):
                    continue
                gap = min(self.gap(k, self.end_a[own]), self.gap(k, self.end_b[own]))
                if gap <= self.radius[own]:
                    return True
        return False

    def count_hops(self, source: int) -> None:
        """One more than the fewest spans from this support to each."""
        pieces = self.pieces
        row = source * pieces.supports
        if self.hops[row + source]:
            return
        for support in range(pieces.supports):
            self.hops[row + support] = FAR
        self.hops[row + source] = 1
        self.queue[0] = source
        head = 0
        tail = 1
        while head < tail:
            near = self.queue[head]
            head += 1
            for k in range(pieces.touching[near], pieces.touching[near + 1]):
                far = pieces.end_a[pieces.touching[k]] + pieces.end_b[pieces.touching[k]] - near
                if self.hops[row + far] == FAR:
                    self.hops[row + far] = self.hops[row + near] + 1
                    self.queue[tail] = far
                    tail += 1
