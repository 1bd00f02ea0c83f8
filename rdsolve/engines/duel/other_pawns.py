"""Where the other pawns may stand while a runner is on its way, and so where it may jump."""

from __future__ import annotations

from array import array

from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.card_bound import CardBound
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.distances import FAR
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.stops import Stops


class OtherPawns:
    """`beside` marks the supports that another pawn's plank may rest on, and `stands` the spans
    that it may lie on. `jumps` says whether there are any.

    `round_by` has, for each support, the fewest steps between there and the start of a path that
    passes such a plank. It is all kept for as long as the stops are those in `seen`.
    """

    def __init__(self, pieces: Pieces, card_bound: CardBound, stops: Stops) -> None:
        self.pieces, self.card_bound, self.stops = pieces, card_bound, stops
        self.runner = card_bound.runner
        self.beside, self.round_by = zeros(pieces.supports), zeros(pieces.supports)
        self.gaps, self.stands = zeros(pieces.supports), zeros(pieces.spans)
        self.held = numbers([NOTHING] * pieces.players)
        self.seen = numbers([NOTHING] * (len(stops.owner) + 1))
        self.start = NOTHING
        self.jumps = False

    def locate(self, village: int) -> bool:
        """From the stops as they are. False if a pawn never leaves the target village."""
        pieces = self.pieces
        stops = self.stops
        for player in range(pieces.players):
            place = pieces.pawn[player]
            self.held[player] = NOTHING
            if player == self.runner or self.card_bound.reach[player]:
                continue
            if pieces.holds_one and place == village:
                return False
            if place >= pieces.villages and not pieces.parallel:
                self.held[player] = pieces.where[place - pieces.villages]
        count = 0
        changed = False
        for k in range(stops.count):
            if self.may_be_jumped(k):
                code = (stops.end_a[k] * pieces.supports + stops.end_b[k]) << 16 | stops.radius[k]
                count += 1
                changed |= self.seen[count] != code
                self.seen[count] = code
        if changed or self.seen[0] != count:
            self.seen[0] = count
            self.jumps = count > 0
            self.start = NOTHING
            self.mark()
        return True

    def may_be_jumped(self, k: int) -> bool:
        return self.stops.owner[k] != self.runner and not self.stops.is_in_village(k)

    def mark(self) -> None:
        pieces = self.pieces
        stops = self.stops
        for support in range(pieces.supports):
            self.gaps[support] = FAR
        for span in range(pieces.spans):
            self.stands[span] = 0
        for k in range(stops.count):
            if self.may_be_jumped(k):
                for support in range(pieces.supports):
                    self.gaps[support] = min(self.gaps[support], stops.gap(k, support))
                if stops.span[k] >= 0:
                    self.stands[stops.span[k]] = 1
        for support in range(pieces.supports):
            self.beside[support] = self.gaps[support] <= 0
            if self.gaps[support] < 0:
                for k in range(pieces.touching[support], pieces.touching[support + 1]):
                    self.stands[pieces.touching[k]] = 1

    def measure(self, start: int, distance: array[int]) -> None:
        """Work out `round_by`, given each support's `distance` from this start."""
        if start == self.start:
            return
        self.start = start
        nearest = FAR
        for support in range(self.pieces.supports):
            if self.beside[support]:
                nearest = min(nearest, distance[support])
        for support in range(self.pieces.supports):
            self.round_by[support] = max(self.gaps[support] + nearest, distance[support])

    def is_held(self, span: int) -> bool:
        """Whether a pawn that never moves is on this span's only plank."""
        player = 0
        while player < self.pieces.players and self.held[player] != span:
            player += 1
        return player < self.pieces.players
