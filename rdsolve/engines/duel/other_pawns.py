"""Where the other pawns may stand while a runner is on its way, and so where it may jump."""

from __future__ import annotations

from array import array

from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.card_bound import CardBound
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.distances import FAR
from rdsolve.engines.duel.pieces import Pieces


class OtherPawns:
    """`beside` marks the supports where a jump may serve, and `jumps` says whether there are any.

    Given each support's `distance` to the runner's target, `round_by` has the fewest steps there
    of any path that passes one.
    """

    def __init__(self, pieces: Pieces, card_bound: CardBound, distance: array[int]) -> None:
        self.pieces, self.card_bound, self.distance = pieces, card_bound, distance
        self.runner = card_bound.runner
        self.beside, self.round_by = zeros(pieces.supports), zeros(pieces.supports)
        self.places = numbers([NOTHING] * pieces.players)
        self.hops = zeros(pieces.supports**2)
        self.queue = zeros(pieces.supports)
        self.jumps = False

    def locate(self, village: int) -> bool:
        """As far as the card bound last looked. False if one never leaves the target village."""
        pieces = self.pieces
        for player in range(pieces.players if pieces.holds_one else 0):
            stays = player != self.runner and not self.card_bound.reach[player]
            if stays and pieces.pawn[player] == village:
                return False
        moved = False
        for player in range(pieces.players):
            if player == self.runner:
                continue
            place = pieces.pawn[player]
            reach = self.card_bound.reach[player]
            if place >= pieces.villages:
                place = pieces.villages + pieces.where[place - pieces.villages]
            moved |= self.places[player] != place << 16 | reach
            self.places[player] = place << 16 | reach
        if not moved:
            return True
        self.jumps = False
        for support in range(pieces.supports):
            self.beside[support] = 0
            self.round_by[support] = FAR
        for player in range(pieces.players):
            place = pieces.pawn[player]
            reach = self.card_bound.reach[player] >> 1
            if player != self.runner and (reach or place >= pieces.villages):
                self.spread(pieces.end(place, 0), reach)
                self.spread(pieces.end(place, 1), reach)
                if reach:
                    self.spread(pieces.home[player], reach)
        return True

    def spread(self, source: int, reach: int) -> None:
        """Another pawn's plank may rest on any support that many spans from this one."""
        pieces = self.pieces
        row = source * pieces.supports
        if not self.hops[row + source]:
            self.count_hops(source)
        self.jumps = True
        nearest = FAR
        for support in range(pieces.supports):
            if self.hops[row + support] <= reach + 1:
                self.beside[support] = 1
                nearest = min(nearest, self.distance[support])
        for support in range(pieces.supports):
            around = max(self.hops[row + support] - reach - 1, 0) + nearest
            self.round_by[support] = min(
                self.round_by[support], max(around, self.distance[support])
            )

    def count_hops(self, source: int) -> None:
        """One more than the fewest spans from this support to each."""
        pieces = self.pieces
        row = source * pieces.supports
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

    def is_held(self, span: int) -> bool:
        for player in range(0 if self.pieces.parallel else self.pieces.players):
            if self.places[player] == (self.pieces.villages + span) << 16:
                return True
        return False
