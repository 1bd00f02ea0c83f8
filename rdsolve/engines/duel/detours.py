"""Where an opponent first tries a piece that it must place: far from the hero's way.

The facts that make such a placement legal join the zone. Out there, few other verdicts mind them.
"""

from rdsolve.engines.common.tables import numbers
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.distances import distances_to
from rdsolve.engines.duel.pieces import Pieces

FAR_ENOUGH = 3


class Detours:
    """`steps` gives how much longer the hero's crossing is by way of each support."""

    def __init__(self, pieces: Pieces, hero: int) -> None:
        self.pieces = pieces
        ends = pieces.home[hero], pieces.goal[hero]
        there, back = [distances_to(pieces.tables, (end,), True).steps for end in ends]
        through = [one + other for one, other in zip(there, back, strict=True)]
        least = min(through)
        self.steps = numbers([min(steps - least, FAR_ENOUGH) for steps in through])

    def is_further(self, span: int, other: int) -> bool:
        """Whether a span is as far out as another, which may be NOTHING."""
        return other == NOTHING or self.of_span(span) >= self.of_span(other)

    def of_span(self, span: int) -> int:
        return self.steps[self.pieces.end_a[span]] + self.steps[self.pieces.end_b[span]]

    def span(self, size: int) -> int:
        """The furthest span on which a plank can be laid, or NOTHING."""
        best = NOTHING
        span = self.pieces.next_fit(size, 0)
        while span < self.pieces.spans:
            best = span if self.is_further(span, best) else best
            span = self.pieces.next_fit(size, span + 1)
        return best

    def island(self) -> int:
        """The island whose stone would make the most room for planks far out, or NOTHING."""
        pieces = self.pieces
        best = NOTHING
        most = 0
        for island in range(pieces.villages, pieces.supports):
            if not (self.steps[island] and pieces.can_put(island)):
                continue
            room = 0
            for k in range(pieces.touching[island], pieces.touching[island + 1]):
                span = pieces.touching[k]
                if pieces.bare[span] == 1 and not pieces.crossed[span]:
                    room += self.of_span(span) - self.steps[island]
            if room * self.steps[island] > most:
                best = island
                most = room * self.steps[island]
        return best
