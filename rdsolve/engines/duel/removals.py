"""A remove's choices. It is tried as a pass, and then on each piece that this verdict minds."""

from rdsolve.engines.duel.codes import NOTHING, PASS
from rdsolve.engines.duel.planks import Planks


class Removals(Planks):
    def take(self, time: int, rank: int, player: int) -> int:
        pieces = self.pieces
        zone = self.zone
        if not pieces.forfeits:
            return self.take_or_pass(time, rank, player)
        if pieces.can_take_any(player):
            verdict = self.take_or_pass(time, rank, player)
        else:
            verdict = self.forfeit(time, rank, player)
        zone.settle_takes(0, player)
        if player == self.hero:
            zone.mark_sizes(0)
        return verdict

    def forfeit(self, time: int, rank: int, player: int) -> int:
        self.script.forfeited ^= 1 << player
        verdict = self.act(time, rank + 1)
        self.script.forfeited ^= 1 << player
        return verdict

    def tells(self, frame: int, player: int, plank: int) -> bool:
        """Whether the zone can tell if the player takes this plank, which is on the board."""
        zone = self.zone
        return zone.has_span(frame, self.pieces.where[plank]) or zone.minds(frame, player, plank)

    def take_or_pass(self, time: int, rank: int, player: int) -> int:
        pieces = self.pieces
        zone = self.zone
        wanted = self.wanted(player)
        at = self.last_choice(time, player, 1)
        plank = self.usual[at]
        if plank < 0 or not pieces.can_take_plank(player, plank):
            plank = self.detours.nearest_plank(player) if self.hinders(player) else NOTHING
        last = self.chosen[at] if self.chosen[at] != plank else NOTHING
        if self.takes(time, rank, player, plank) or self.takes(time, rank, player, last):
            return wanted
        passing = self.act(time, rank + 1)
        if passing == wanted and self.can_pass_removal(player):
            return self.choose_this(time, player, 1, NOTHING, PASS)
        inside = zone.keep()
        total = zone.keep()
        if passing == wanted:
            zone.settle_takes(total, player)
        for plank in range(pieces.planks):
            if pieces.can_take_plank(player, plank) and self.tells(inside, player, plank):
                if self.takes(time, rank, player, plank):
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
                return self.choose_this(time, player, 1, NOTHING, island)
            zone.merge(total, 0)
        # The hero has lost only because it must take something, and other planks change what.
        if player == self.hero and passing:
            zone.mark_sizes(total)
        self.take_barred(time, rank, player, inside, total)
        if not (self.narrow and wanted):
            self.take_others(time, rank, player, inside, total)
        if player == self.hero:
            self.settle_sizes(total)
        return self.fail(player, inside, total)

    def takes(self, time: int, rank: int, player: int, plank: int) -> bool:
        """Whether the player can take this plank, which may be none, and so gets its way."""
        if plank < 0 or not self.pieces.can_take_plank(player, plank):
            return False
        if self.take_plank(time, rank, plank, self.pieces.spans + player) != self.wanted(player):
            return False
        self.zone.settle_take_plank(0, player, plank)
        self.choose_this(time, player, 1, plank, NOTHING)
        return True

    def settle_sizes(self, frame: int) -> None:
        """A size that the hero took may be left out, though one who had it could take a shorter."""
        if self.holds_after_taking(frame):
            self.zone.add_lacking(frame, self.hero, self.zone.shortest_lacking(frame, self.hero))
        else:
            self.zone.mark_sizes(frame)

    def holds_after_taking(self, frame: int) -> bool:
        """Whether a loss holds for shorter planks, even if the hero then takes a size it has now.

        That leaves it no better off than one more plank would, of a size below its longest.
        """
        lacking = self.zone.shortest_lacking(frame, self.hero)
        return self.zone.holds_for_shorter(frame) and lacking > self.pieces.longest(self.hero)

    def take_barred(self, time: int, rank: int, player: int, inside: int, total: int) -> None:
        """For the planks that the player can't take, the zone must say why not.

        But a hero with shorter planks might take one. The loss answers for that hero too, if it
        holds with the plank gone and doesn't mind where to.
        """
        pieces = self.pieces
        zone = self.zone
        for plank in range(pieces.planks):
            span = pieces.where[plank]
            if span >= pieces.spans or not self.tells(inside, player, plank):
                continue
            if pieces.taken(pieces.villages + plank, NOTHING):
                zone.add_pawn(total, span)
                continue
            if pieces.can_hold(player, plank):
                continue
            missed = zone.has_span(inside, span) or zone.follows(inside, plank)
            if missed and player == self.hero and self.holds_after_taking(total):
                lost = not self.take_plank(time, rank, plank, pieces.out)
                if lost and self.holds_after_taking(0) and not zone.follows(0, plank):
                    zone.merge(total, 0)
                    continue
                zone.mark_sizes(total)
            zone.settle_take_plank(total, player, plank)

    def take_plank(self, time: int, rank: int, plank: int, target: int) -> int:
        span = self.pieces.where[plank]
        self.pieces.shift(plank, target)
        verdict = self.act(time, rank + 1)
        self.pieces.shift(plank, span)
        self.zone.before_plank(0, span, -1)
        return verdict

    def take_others(self, time: int, rank: int, player: int, inside: int, total: int) -> None:
        """No removal works here. See that none does where other planks lie on the board.

        That matters only for a plank whose place or size some zone minds. It is held to where it
        is, unless it has been passed, and so may lie anywhere outside the zone: then it is tried.
        """
        pieces = self.pieces
        zone = self.zone
        for plank in range(pieces.planks):
            if pieces.where[plank] == pieces.out and zone.minds(inside, player, plank):
                if zone.has_plank(total, plank) or not pieces.can_hold(player, plank):
                    continue
                pieces.shift(plank, pieces.spans + player)
                verdict = self.act(time, rank + 1)
                pieces.shift(plank, pieces.out)
                if verdict == self.wanted(player):
                    zone.add_plank(total, plank)
                else:
                    zone.merge(total, 0)
        told = zone.keep()
        zone.copy(told, total)
        stray = False
        for plank in range(pieces.planks):
            if not zone.minds(told, player, plank):
                continue
            if zone.has_plank(told, plank) and pieces.where[plank] >= pieces.spans:
                continue
            if not pieces.can_hold(player, plank):
                zone.settle_hold(total, player, plank)
                # A hero with shorter planks could take it, if it lay on the board.
                if zone.watches(inside, plank):
                    zone.add_plank(total, plank)
            elif pieces.where[plank] == pieces.out:
                stray = True
            else:
                zone.add_plank(total, plank)
        for plank in range(pieces.planks if stray else 0):
            span = pieces.where[plank]
            free = span < pieces.spans and not pieces.taken(pieces.villages + plank, NOTHING)
            if free and zone.has_span(told, span):
                zone.add_plank(total, plank)

    def can_pass_removal(self, player: int) -> bool:
        pieces = self.pieces
        zone = self.zone
        if pieces.optional_remove:
            return True
        for island in range(pieces.supports - 1, pieces.villages - 1, -1):
            if pieces.can_take_stone(island) and not zone.has(0, island):
                zone.settle_take_stone(0, island)
                return True
        for plank in range(pieces.planks):
            if pieces.can_take_plank(player, plank) and not self.tells(0, player, plank):
                zone.settle_take_plank(0, player, plank)
                return True
        return not pieces.can_take_any(player) and self.settle_idle_removal(player)

    def settle_idle_removal(self, player: int) -> bool:
        """Nothing can be taken. Add the facts by which nothing inside the zone can."""
        pieces = self.pieces
        zone = self.zone
        inside = zone.keep()
        for island in range(pieces.villages, pieces.supports):
            if zone.has(inside, island):
                zone.settle_take_stone(0, island)
        for plank in range(pieces.planks):
            span = pieces.where[plank]
            if span < pieces.spans and zone.has_span(inside, span):
                zone.settle_take_plank(0, player, plank)
            elif zone.minds(inside, player, plank):
                zone.settle_take_anywhere(0, player, plank)
        zone.pop(inside)
        return True
