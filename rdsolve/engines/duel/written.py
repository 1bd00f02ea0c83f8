"""A card whose choices are written out: it is played as written if that is legal by now."""

from rdsolve.engines.common.cards import JUMP, MOVE1, PLANK2, REMOVE, STONE2
from rdsolve.engines.duel.codes import ILLEGAL, NEVER, NOTHING, REPLAYED, STAYS
from rdsolve.engines.duel.walks import Walks


class Written(Walks):
    """`exact` asks for zones in which each written choice stays just as legal as it is."""

    exact: bool

    def obey(self, time: int, rank: int, player: int, part: int) -> int:
        """The verdict after the card's parts from `part` on, or ILLEGAL. Either has a zone.

        One illegal part makes the whole so, whether or not the part before it is legal.
        """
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
            return self.obey_walk(time, rank, player, card, one, other)
        if one == NOTHING and other == NOTHING:
            return self.obey_none(time, rank, player, part, card)
        if one == NOTHING:
            return self.obey_stone(time, rank, player, part, 0 if card == REMOVE else 1, other)
        if other == NOTHING and card != REMOVE:
            return self.obey_lost(time, rank, player, part, one)
        return self.obey_plank(time, rank, player, part, one, other)

    def is_replayed(self, time: int, player: int) -> bool:
        return self.script.written[time * self.script.players + player] == REPLAYED

    def can_repeat(self, player: int, verdict: int) -> bool:
        """Whether this player gets its way by doing nothing, and would choose freely if that were
        illegal. It could then pass instead, so the zone need not keep the whole board as it is.
        """
        return player != self.hero and verdict == self.wanted(player) and not self.exact

    def obey_walk(self, time: int, rank: int, player: int, card: int, via: int, last: int) -> int:
        pieces = self.pieces
        zone = self.zone
        if via == STAYS:
            return (
                self.enter(time, rank, player, pieces.pawn[player]) if pieces.may_stay else ILLEGAL
            )
        stop = pieces.walks(player, card, via, self.walks, self.top)
        if via == NOTHING and stop > self.top:
            zone.add_place(0, self.walks[self.top])
            zone.add_place(0, self.walks[self.top + 1])
            return ILLEGAL
        if via == NOTHING:
            verdict = self.fall(time, rank, player)
            zone.settle_walks(0, player, card)
            return verdict
        k = self.top
        while k < stop and self.walks[k + 1] != last:
            k += 2
        legal = k < stop and via != pieces.pawn[player]
        verdict = self.enter(time, rank, player, last) if legal else ILLEGAL
        if not legal and self.settle_blocked(player, card, via, last):
            return ILLEGAL
        for i in range(2):
            place = last if i else via
            if self.is_replayed(time, player):
                zone.add_place(0, place)
            elif place >= pieces.villages:
                zone.add_plank_and_pawn(0, place - pieces.villages)
        return verdict

    def settle_blocked(self, player: int, card: int, via: int, last: int) -> bool:
        """Whether one place is enough to make a walk illegal. If so, the zone says why.

        The reasons that the hero's placements can't change come first.
        """
        pieces = self.pieces
        if (
            self.settle_missing(via)
            or self.settle_missing(last)
            or self.settle_taken(player, via, card == JUMP)
            or self.settle_taken(player, last, False)
            or self.settle_apart(player, pieces.pawn[player], via)
        ):
            return True
        if not self.settle_apart(player, via, last):
            return False
        if via >= pieces.villages:
            self.zone.add_plank(0, via - pieces.villages)
        return True

    def settle_taken(self, player: int, place: int, needed: bool) -> bool:
        """Whether this is a plank that has another pawn, or that lacks one if one is `needed`."""
        pieces = self.pieces
        plank = place - pieces.villages
        if plank < 0 or pieces.watch[plank] or pieces.where[plank] >= pieces.spans:
            return False
        if pieces.taken(place, player) == needed:
            return False
        self.zone.add_plank_and_pawn(0, plank)
        return True

    def settle_apart(self, player: int, origin: int, place: int) -> bool:
        """Whether a place is a plank that shares no support with `origin`, if that is known.

        If the zone had the plank's own span, whoever holds it would have to try it on every one.
        """
        pieces = self.pieces
        plank = place - pieces.villages
        if plank < 0:
            return False
        if origin >= pieces.villages and pieces.where[origin - pieces.villages] >= pieces.spans:
            return False
        for side in range(2):
            if pieces.rests_on(plank, pieces.end(origin, side)):
                return False
        if pieces.watch[plank] and not (self.exact or self.wanted(player)):
            self.zone.add_apart(0, plank, origin)
        else:
            self.zone.add_plank(0, plank)
        return True

    def settle_missing(self, place: int) -> bool:
        """Whether this is a plank that is off the board, and that the hero can't have laid."""
        pieces = self.pieces
        plank = place - pieces.villages
        if plank < 0 or pieces.where[plank] < pieces.spans or pieces.watch[plank]:
            return False
        if pieces.where[plank] == pieces.spans + self.hero:
            return False
        self.zone.add_plank(0, plank)
        return True

    def obey_none(self, time: int, rank: int, player: int, part: int, card: int) -> int:
        pieces = self.pieces
        zone = self.zone
        if card == REMOVE:
            return self.obey_idle_removal(time, rank, player)
        if card > STONE2:
            if pieces.longest(player):
                zone.add_size(0, player, pieces.longest(player))
                return ILLEGAL
            verdict = self.obey(time, rank, player, part + 1)
            zone.add_lacking(0, player, 1)
            return verdict
        for island in range(pieces.villages, pieces.supports):
            if pieces.can_put(island):
                zone.settle_put(0, island)
                zone.add_island(0, island)
                return ILLEGAL
        verdict = self.obey(time, rank, player, part + 1)
        for island in range(pieces.villages, pieces.supports):
            zone.settle_put(0, island)
        return verdict

    def obey_idle_removal(self, time: int, rank: int, player: int) -> int:
        pieces = self.pieces
        zone = self.zone
        idle = not pieces.can_take_any(player)
        if not (idle or pieces.optional_remove):
            for island in range(pieces.villages, pieces.supports):
                if pieces.can_take_stone(island):
                    zone.settle_take_stone(0, island)
                    return ILLEGAL
            plank = 0
            while not pieces.can_take_plank(player, plank):
                plank += 1
            zone.settle_take_plank(0, player, plank)
            return ILLEGAL
        if pieces.forfeits:
            verdict = self.forfeit(time, rank, player) if idle else self.act(time, rank + 1)
        else:
            verdict = self.act(time, rank + 1)
            if pieces.optional_remove:
                return verdict
            if self.can_repeat(player, verdict):
                self.settle_idle_removal(player)
                return verdict
        zone.settle_takes(0, player)
        return verdict

    def obey_lost(self, time: int, rank: int, player: int, part: int, plank: int) -> int:
        pieces = self.pieces
        zone = self.zone
        size = pieces.size[plank]
        verdict = ILLEGAL
        if pieces.where[plank] != pieces.spans + player:
            self.settle_not_held(player, plank)
            return ILLEGAL
        if pieces.can_lose(player, size):
            pieces.shift(plank, pieces.out)
            verdict = self.obey(time, rank, player, part + 1)
            pieces.shift(plank, pieces.spans + player)
            if verdict == ILLEGAL:
                return ILLEGAL
        if verdict == ILLEGAL and not pieces.last_resort:
            zone.settle_lay(0, self.detours.furthest_span(size))
        elif self.can_repeat(player, verdict):
            self.can_pass_plank(player, plank, False)
        elif not pieces.lose_any:
            zone.settle_fit(0, player, size)
        zone.add_plank(0, plank)
        return verdict

    def settle_not_held(self, player: int, plank: int) -> None:
        if self.pieces.holds(player, self.pieces.size[plank]) == NOTHING:
            self.zone.add_size(0, player, self.pieces.size[plank])
        else:
            self.zone.add_plank(0, self.pieces.holds(player, self.pieces.size[plank]))

    def obey_stone(
        self, time: int, rank: int, player: int, part: int, present: int, island: int
    ) -> int:
        verdict = ILLEGAL
        if self.pieces.can_put(island) if present else self.pieces.can_take_stone(island):
            self.pieces.set_stone(island, present)
            verdict = self.obey(time, rank, player, part + 1)
            self.pieces.set_stone(island, 1 - present)
            if verdict == ILLEGAL:
                return ILLEGAL
        if present:
            self.zone.settle_put(0, island)
        else:
            self.zone.settle_take_any_stone(0, island)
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
        elif source != reserve:
            self.settle_not_held(player, plank)
            return ILLEGAL
        else:
            legal = pieces.can_lay(pieces.size[plank], span)
        verdict = ILLEGAL
        if legal:
            pieces.shift(plank, reserve if span == NOTHING else span)
            verdict = self.obey(time, rank, player, part + 1)
            pieces.shift(plank, source)
            if span == NOTHING:
                self.zone.before_plank(0, source, -1)
            else:
                self.zone.before_plank(0, span, 1)
            if verdict == ILLEGAL:
                return ILLEGAL
        if span == NOTHING:
            self.zone.settle_take_plank(0, player, plank)
        else:
            if self.is_replayed(time, player):
                self.zone.add_size(0, player, pieces.size[plank])
            else:
                self.zone.add_plank(0, plank)
            self.zone.settle_lay(0, span)
        return verdict
