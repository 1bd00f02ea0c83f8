"""What an opponent tries first, judged by how far each place is from the hero's way.

Best is a plank that obstructs that way, or the removal of one from it. Any other piece goes far
out, and so does a pawn that can't win: there the hero can neither use it nor jump it, and few other
verdicts mind the facts that make the choice legal.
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

    def of_place(self, place: int) -> int:
        """A pawn in a village can't be jumped, so that is further out than any plank."""
        if place < self.pieces.villages:
            return 2 * FAR_ENOUGH + 1
        return self.of_span(self.pieces.where[place - self.pieces.villages])

    def worth(self, span: int) -> int:
        """To the hero, a quarter as much for each step further out."""
        return 1 << 2 * (2 * FAR_ENOUGH - self.of_span(span))

    def harm(self, span: int) -> int:
        """The worth of the spans that a plank here would obstruct, less that of its own."""
        pieces = self.pieces
        harm = -self.worth(span)
        for k in range(pieces.crossing[span], pieces.crossing[span + 1]):
            if not pieces.is_obstructed(pieces.crossing[k]):
                harm += self.worth(pieces.crossing[k])
        for side in range(2):
            end = pieces.end_b[span] if side else pieces.end_a[span]
            fills = pieces.room_on(end) == 1
            for k in range(pieces.touching[end], pieces.touching[end + 1] if fills else 0):
                other = pieces.touching[k]
                if other != span and not pieces.laid[other]:
                    harm += self.worth(other)
        return harm

    def harmful_span(self, size: int) -> int:
        """The span on which a plank does the most harm, or NOTHING if it does none anywhere."""
        best = NOTHING
        most = 0
        span = self.pieces.next_fit(size, 0)
        while span < self.pieces.spans:
            harm = self.harm(span)
            if harm > most:
                best = span
                most = harm
            span = self.pieces.next_fit(size, span + 1)
        return best

    def nearest_plank(self, player: int) -> int:
        """Of those that a player can take, or NOTHING."""
        pieces = self.pieces
        best = NOTHING
        for plank in range(pieces.planks):
            if pieces.can_take_plank(player, plank) and (
                best == NOTHING or not self.is_further(pieces.where[plank], pieces.where[best])
            ):
                best = plank
        return best

    def furthest_span(self, size: int) -> int:
        """Of those on which a plank can be laid, or NOTHING."""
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
