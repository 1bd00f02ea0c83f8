"""A card whose choices are written out: it is played as written if that is legal by now."""

from rdsolve.engines.common.cards import MOVE1, PLANK2, REMOVE, STONE2
from rdsolve.engines.duel.choices import Choices
from rdsolve.engines.duel.codes import ILLEGAL, NEVER, NOTHING
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.zone import Zone


class Written(Choices):
    def __init__(self, pieces: Pieces, zone: Zone, script: Script, hero: int, horizon: int) -> None:
        Choices.__init__(self, pieces, zone, hero, horizon)
        self.script = script

    def obey(self, time: int, rank: int, player: int, part: int) -> int:
        """The verdict after the card's parts from `part` on, or ILLEGAL. Either has a zone."""
        cell = time * self.script.players + player
        card = self.script.card[cell]
        if part == (2 if card in (STONE2, PLANK2) else 1):
            return self.act(time, rank + 1)
        one = self.script.choices[4 * cell + 2 * part]
        other = self.script.choices[4 * cell + 2 * part + 1]
        self.zone.clear(0)
        if one == NEVER:
            return ILLEGAL
        if card >= MOVE1:
            verdict = self.obey_walk(time, rank, player, card, one, other)
            self.zone.settle_walks(0, player, card)
        elif other == NOTHING and (one == NOTHING or card != REMOVE):
            verdict = self.obey_nothing(time, rank, player, part, card, one)
            self.zone.add_everything(0)
        elif one == NOTHING:
            verdict = self.obey_stone(time, rank, player, part, 0 if card == REMOVE else 1, other)
        else:
            verdict = self.obey_plank(time, rank, player, part, one, other)
        return verdict

    def obey_walk(self, time: int, rank: int, player: int, card: int, via: int, last: int) -> int:
        stop = self.pieces.walks(player, card, via, self.walks, self.top)
        if via == NOTHING and stop == self.top:
            return self.enter(time, rank, player, self.pieces.home[player])
        for k in range(self.top, stop, 2):
            if self.walks[k + 1] == last:
                return self.enter(time, rank, player, last)
        return ILLEGAL

    def obey_nothing(
        self, time: int, rank: int, player: int, part: int, card: int, plank: int
    ) -> int:
        """`none`, or a plank that is `lost`."""
        pieces = self.pieces
        if plank != NOTHING:
            if pieces.where[plank] != pieces.spans + player:
                return ILLEGAL
            if pieces.fits_somewhere(pieces.size[plank]):
                return ILLEGAL
            pieces.shift(plank, pieces.out)
            verdict = self.obey(time, rank, player, part + 1)
            pieces.shift(plank, pieces.spans + player)
            return verdict
        for island in range(pieces.villages, pieces.supports):
            if card <= STONE2 and pieces.can_put(island):
                return ILLEGAL
            if card == REMOVE and pieces.can_take_stone(island):
                return ILLEGAL
        for plank in range(pieces.planks):
            if STONE2 < card <= PLANK2 and pieces.where[plank] == pieces.spans + player:
                return ILLEGAL
            if card == REMOVE and pieces.can_take_plank(player, plank):
                return ILLEGAL
        return self.obey(time, rank, player, part + 1)

    def obey_stone(
        self, time: int, rank: int, player: int, part: int, present: int, island: int
    ) -> int:
        verdict = ILLEGAL
        if self.pieces.can_put(island) if present else self.pieces.can_take_stone(island):
            self.pieces.set_stone(island, present)
            verdict = self.obey(time, rank, player, part + 1)
            self.pieces.set_stone(island, 1 - present)
        if present:
            self.zone.settle_put(0, island)
        else:
            self.zone.settle_take_stone(0, island)
        return verdict

    def obey_plank(
        self, time: int, rank: int, player: int, part: int, plank: int, span: int
    ) -> int:
        """Lay a plank, or take it if there is no span."""
        pieces = self.pieces
        source = pieces.where[plank]
        reserve = pieces.spans + player
        if span == NOTHING:
            legal = pieces.can_take_plank(player, plank)
        else:
            legal = source == reserve and pieces.can_lay(pieces.size[plank], span)
        verdict = ILLEGAL
        if legal:
            pieces.shift(plank, reserve if span == NOTHING else span)
            verdict = self.obey(time, rank, player, part + 1)
            pieces.shift(plank, source)
        if span == NOTHING:
            self.zone.settle_take_plank(0, player, plank)
        else:
            self.zone.add_reserve(0, player)
            self.zone.settle_lay(0, span)
        return verdict
