"""One card's choices: whether the player who holds it has one that gets their side's verdict.

A verdict is 1 if the hero wins in time, else 0, and leaves its zone in frame 0.

A building card is first tried as a pass, which the rules don't allow. A placement outside that
verdict's zone has the same verdict, so only those inside are tried one by one. A pass is never
counted as a choice: if it is good for the player, a legal placement outside must exist.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.zone import Zone


class Choices:
    """`time` and `rank` say whose card it is; `left` counts its parts still to be chosen."""

    def __init__(self, pieces: Pieces, zone: Zone, hero: int, horizon: int) -> None:
        self.pieces, self.zone, self.hero = pieces, zone, hero
        self.walks = zeros(2 * (pieces.villages + pieces.planks) * (horizon * pieces.players + 1))
        self.top = 0

    def act(self, time: int, rank: int) -> int:
        """The verdict once `rank` players have resolved in this slot."""
        raise NotImplementedError

    def put(self, time: int, rank: int, player: int, left: int) -> int:
        if left == 0:
            return self.act(time, rank + 1)
        pieces = self.pieces
        zone = self.zone
        wanted = 1 if player == self.hero else 0
        passing = self.put(time, rank, player, left - 1)
        if passing == wanted:
            for island in range(pieces.villages, pieces.supports):
                if pieces.can_put(island) and not zone.has(0, island):
                    zone.settle_put(0, island)
                    return wanted
        inside = zone.push()
        total = zone.push()
        zone.copy(inside, 0)
        zone.copy(total, 0)
        verdict = passing
        for island in range(pieces.villages, pieces.supports):
            if not zone.has(inside, island):
                continue
            if not pieces.can_put(island):
                zone.settle_put(total, island)
                continue
            pieces.set_stone(island, 1)
            verdict = self.put(time, rank, player, left - 1)
            pieces.set_stone(island, 0)
            if verdict == wanted:
                zone.settle_put(0, island)
                zone.pop(inside)
                return wanted
            zone.merge(total, 0)
        return self.conclude(verdict, inside, total, passing == wanted)

    def conclude(self, verdict: int, inside: int, total: int, cornered: bool) -> int:
        """A player is cornered if a pass would do but nothing lies outside its zone.

        That rests on the whole board.
        """
        self.zone.copy(0, total)
        if cornered:
            self.zone.add_everything(0)
        self.zone.pop(inside)
        return verdict

    def lay(self, time: int, rank: int, player: int, left: int) -> int:
        if left == 0:
            return self.act(time, rank + 1)
        pieces = self.pieces
        zone = self.zone
        wanted = 1 if player == self.hero else 0
        reserve = pieces.spans + player
        inside = zone.push()
        total = zone.push()
        zone.add_reserve(total, player)
        passing = NOTHING
        cornered = False
        for size in range(1, pieces.sizes + 1):
            plank = pieces.holds(player, size)
            if plank == NOTHING:
                continue
            # Which plank was given up matters only if the verdict looked at the reserve.
            if passing == NOTHING or zone.has_reserve(inside, player):
                pieces.shift(plank, pieces.out)
                passing = self.lay(time, rank, player, left - 1)
                pieces.shift(plank, reserve)
                zone.copy(inside, 0)
                zone.merge(total, 0)
            if passing == wanted:
                cornered = True
                if not pieces.fits_somewhere(size):
                    return self.conclude(wanted, inside, total, cornered)
                for span in range(pieces.spans):
                    if not zone.has_span(inside, span) and pieces.can_lay(size, span):
                        zone.copy(0, inside)
                        return self.laid(player, span, inside)
            for span in range(pieces.spans):
                if pieces.need[span] > size or not zone.has_span(inside, span):
                    continue
                if not pieces.can_lay(size, span):
                    zone.settle_lay(total, span)
                    continue
                pieces.shift(plank, span)
                verdict = self.lay(time, rank, player, left - 1)
                pieces.shift(plank, reserve)
                if verdict == wanted:
                    return self.laid(player, span, inside)
                zone.merge(total, 0)
        if passing != NOTHING:
            return self.conclude(1 - wanted, inside, total, cornered)
        zone.pop(inside)
        verdict = self.act(time, rank + 1)
        zone.add_reserve(0, player)
        return verdict

    def laid(self, player: int, span: int, frame: int) -> int:
        self.zone.settle_lay(0, span)
        self.zone.add_reserve(0, player)
        self.zone.pop(frame)
        return 1 if player == self.hero else 0

    def take(self, time: int, rank: int, player: int) -> int:
        pieces = self.pieces
        zone = self.zone
        wanted = 1 if player == self.hero else 0
        passing = self.act(time, rank + 1)
        if passing == wanted:
            for island in range(pieces.villages, pieces.supports):
                if pieces.can_take_stone(island) and not zone.has(0, island):
                    zone.settle_take_stone(0, island)
                    return wanted
        # If the verdict looked at the reserve, every plank matters, wherever it lies.
        every = zone.has_reserve(0, player)
        for plank in range(pieces.planks if passing == wanted and not every else 0):
            if pieces.can_take_plank(player, plank) and not zone.has_span(0, pieces.where[plank]):
                zone.settle_take_plank(0, player, plank)
                return wanted
        inside = zone.push()
        total = zone.push()
        zone.copy(inside, 0)
        zone.copy(total, 0)
        verdict = passing
        for plank in range(pieces.planks):
            span = pieces.where[plank]
            if span >= pieces.spans or not (every or zone.has_span(inside, span)):
                continue
            if not every:
                zone.settle_take_plank(total, player, plank)
            if pieces.can_take_plank(player, plank):
                pieces.shift(plank, pieces.spans + player)
                verdict = self.act(time, rank + 1)
                pieces.shift(plank, span)
                if verdict == wanted:
                    zone.settle_take_plank(0, player, plank)
                    zone.pop(inside)
                    return wanted
                zone.merge(total, 0)
        for island in range(pieces.villages, pieces.supports):
            if not zone.has(inside, island):
                continue
            if not pieces.can_take_stone(island):
                zone.settle_take_stone(total, island)
                continue
            pieces.set_stone(island, 0)
            verdict = self.act(time, rank + 1)
            pieces.set_stone(island, 1)
            if verdict == wanted:
                zone.settle_take_stone(0, island)
                zone.pop(inside)
                return wanted
            zone.merge(total, 0)
        if every and passing != wanted:
            self.take_absent(time, rank, player, total)
        return self.conclude(verdict, inside, total, passing == wanted)

    def take_absent(self, time: int, rank: int, player: int, total: int) -> None:
        """No plank on the board is any use. Show the same of those that might lie outside the zone
        in another position, so that the zone need not hold every span.
        """
        pieces = self.pieces
        for plank in range(pieces.planks):
            source = pieces.where[plank]
            if source < pieces.spans or not pieces.can_hold(player, plank):
                continue
            if source != pieces.out:
                self.zone.add_reserve(total, source - pieces.spans)
                continue
            pieces.shift(plank, pieces.spans + player)
            verdict = self.act(time, rank + 1)
            pieces.shift(plank, source)
            self.zone.merge(total, 0)
            if verdict == (1 if player == self.hero else 0):
                self.zone.add_spans(total)
                return

    def walk(self, time: int, rank: int, player: int, card: int) -> int:
        pieces = self.pieces
        zone = self.zone
        wanted = 1 if player == self.hero else 0
        start = self.top
        stop = pieces.walks(player, card, NOTHING, self.walks, start)
        if stop == start:
            verdict = self.enter(time, rank, player, pieces.home[player])
            zone.settle_walks(0, player, card)
            return verdict
        for k in range(start, stop, 2):
            if self.walks[k + 1] == pieces.goal[player]:
                zone.clear(0)
                zone.add_place(0, self.walks[k])
                return wanted
        total = zone.push()
        self.top = stop
        verdict = 1 - wanted
        for k in range(start, stop, 2):
            verdict = self.enter(time, rank, player, self.walks[k + 1])
            if verdict == wanted:
                zone.add_place(0, self.walks[k])
                zone.add_place(0, self.walks[k + 1])
                break
            zone.merge(total, 0)
        else:
            zone.copy(0, total)
            zone.settle_walks(0, player, card)
        self.top = start
        zone.pop(total)
        return verdict

    def enter(self, time: int, rank: int, player: int, place: int) -> int:
        if place == self.pieces.goal[player]:
            self.zone.clear(0)
            return 1 if player == self.hero else 0
        origin = self.pieces.pawn[player]
        self.pieces.pawn[player] = place
        verdict = self.act(time, rank + 1)
        self.pieces.pawn[player] = origin
        return verdict
