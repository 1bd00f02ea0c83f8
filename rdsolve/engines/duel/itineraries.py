"""Where the pawns may stop as their cards are played in order, and which planks are surely taken.

Counting a pawn's steps lets it be almost anywhere. Two cards do less than that:

- A jump moves a pawn only if another may be adjacent. Otherwise it falls.
- A written move2 ends on the plank that it names. If that is illegal, a player who resists steps
  back to where it began, or falls. So that the plank stays where it is or goes where it is
  written to, such a player lays other planks wherever it has the choice.

Any card may be cancelled and any walk may fall, so a pawn's stops are only ever added to.

A written remove takes its plank if the reserve can hold it, and no pawn can have come there. The
runner has then not crossed it either, and will need another on that span.
"""

from rdsolve.engines.common.cards import DRAGON, JUMP, MOVE1, PLANK1, REMOVE
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.card_bound import CardBound
from rdsolve.engines.duel.codes import NOTHING, OPEN
from rdsolve.engines.duel.stops import Stops
from rdsolve.engines.duel.zone import Zone

WALKS = 7 << MOVE1
LAYS = 3 << PLANK1


class Itineraries:
    """`follow` fills `stops`. They hold wherever the facts in `relied` do, if each player lays no
    size in its mask of `kept` by choice.

    The other players in the mask `unnamed` have an open card, so their steps are just counted. The
    rest walk no more from the time `last`. `handling` lists the cells so far that may move a plank.

    `taker` has, for each span, the cell whose remove surely empties it in this turn, or NOTHING.
    No remove is written from the time `last_removal`.
    """

    def __init__(self, card_bound: CardBound, zone: Zone) -> None:
        self.pieces = pieces = zone.pieces
        self.script, self.card_bound, self.zone = card_bound.script, card_bound, zone
        self.runner = card_bound.runner
        self.stops = Stops(pieces, pieces.players * (pieces.villages + pieces.spans))
        self.kept, self.relied = zeros(pieces.players), zeros(zone.words)
        self.handling = zeros(self.script.length * pieces.players)
        self.taker = numbers([NOTHING] * (pieces.spans + 1))
        self.emptied = zeros(pieces.players)
        self.handled = self.unnamed = self.moved = self.last = self.last_removal = 0

    def plan(self, limit: int, now: int) -> None:
        script = self.script
        self.unnamed = self.last = self.last_removal = 0
        for cell in range(now * script.players, limit * script.players):
            if script.card[cell] == REMOVE and script.written[cell]:
                self.last_removal = cell // script.players + 1
        for player in range(script.players):
            if player == self.runner:
                continue
            if script.next_open(player, now, limit) < limit:
                self.unnamed |= 1 << player
                continue
            for time in range(max(now, self.last), limit):
                if MOVE1 <= script.card[time * script.players + player] <= JUMP:
                    self.last = time + 1

    def follow(self, now: int) -> None:
        """Up to the runner's last jump and any remove, with the card bound's latest defence."""
        pieces = self.pieces
        script = self.script
        stops = self.stops
        stops.count = self.handled = self.moved = 0
        for k in range(self.zone.words):
            self.relied[k] = 0
        for player in range(pieces.players):
            self.kept[player] = 0
            self.taker[self.emptied[player]] = NOTHING
            stops.add_place(player, pieces.pawn[player])
            if self.unnamed >> player & 1 and self.card_bound.reach[player]:
                stops.add_place(player, pieces.home[player])
                stops.widen(player, self.card_bound.reach[player] >> 1)
        stop = self.card_bound.limit if now < self.last else now
        while stop > now and not self.cards(now, stop - 1, self.runner) >> JUMP & 1:
            stop -= 1
        stop = max(min(stop, self.last), now)
        for time in range(stop, min(self.last_removal, script.turn_end(now))):
            for player in range(script.players):
                if self.span_taken(now, time, player) != NOTHING:
                    stop = time + 1
        for time in range(now, stop):
            if time in (now, script.turn_end(time) - script.slots):
                self.open_slots = self.open_steps = 0
            for rank in range(script.players):
                self.play(now, time, script.mover(time, rank))

    def cards(self, now: int, time: int, player: int) -> int:
        """A mask of the cards that may move a pawn or a plank in a cell."""
        cards = self.script.possible(time, player) & (WALKS | LAYS | 1 << REMOVE)
        return 0 if cards and self.script.struck(now, time, player) else cards

    def play(self, now: int, time: int, player: int) -> None:
        stops = self.stops
        cell = time * self.script.players + player
        card = self.script.card[cell]
        cards = self.cards(now, time, player)
        if cards & WALKS and not self.unnamed >> player & 1:
            if card == OPEN:
                self.walk_freely(player, cards)
            elif card == MOVE1:
                stops.widen(player, 1)
            elif card == JUMP:
                stops.widen(player, 2 if stops.meets(player) else 0)
            elif not self.follows_move2(cell, player):
                stops.widen(player, 2)
            stops.add_place(player, self.pieces.home[player])
        if cards & WALKS:
            self.moved |= 1 << player
        span = self.span_taken(now, time, player)
        if span != NOTHING and not stops.reach(span):
            self.taker[span] = cell
            self.emptied[player] = span
        if cards & (LAYS | 1 << REMOVE):
            self.handling[self.handled] = cell
            self.handled += 1

    def span_taken(self, now: int, time: int, player: int) -> int:
        """The span that a cell's written remove empties unless a pawn comes there, or NOTHING.

        A reserve gains no plank before its first remove, so what it can hold now it can hold then.
        """
        pieces = self.pieces
        script = self.script
        cell = time * script.players + player
        if script.card[cell] != REMOVE or not script.written[cell] or player == self.runner:
            return NOTHING
        plank = script.choices[4 * cell]
        if plank < 0 or time >= script.turn_end(now) or not pieces.can_take_plank(player, plank):
            return NOTHING
        if script.struck(now, time, player) or pieces.laid[pieces.where[plank]] > 1:
            return NOTHING
        for other in range(script.players):
            if script.possible(time, other) >> DRAGON + player & 1:
                return NOTHING
        return pieces.where[plank]

    def settle_taken(self, span: int) -> None:
        """Add to frame 0 the other facts by which a remove empties this span."""
        cell = self.taker[span]
        self.zone.settle_take_plank(0, cell % self.script.players, self.script.choices[4 * cell])

    def walk_freely(self, player: int, cards: int) -> None:
        """One of the runner's open slots. Each makes two steps, until its cards run out.

        Their order is not known, so a fall may come before them all.
        """
        self.stops.add_place(player, self.pieces.home[player])
        self.open_slots += 1
        most = cards >> MOVE1 & 3
        if cards >> JUMP & 1 and self.stops.meets(player):
            most += 2
        steps = min(2 * self.open_slots, most)
        self.stops.widen(player, steps - self.open_steps)
        self.open_steps = steps

    def follows_move2(self, cell: int, player: int) -> bool:
        """Add the places where it may end. False if they are not known."""
        script = self.script
        if not (self.pieces.move2_returns and self.card_bound.resisting >> player & 1):
            return False
        place = script.choices[4 * cell + 1] if script.written[cell] else NOTHING
        if place < self.pieces.villages:
            if place >= 0:
                self.stops.add_place(player, place)
            return True
        plank = place - self.pieces.villages
        count = self.stops.count
        # Nobody takes a plank from under a pawn.
        underfoot = place == self.pieces.pawn[player] and not self.moved >> player & 1
        if not (underfoot or self.follows_plank(player, plank)):
            self.stops.count = count
            return False
        self.rely_on(self.pieces.plank_facts + plank)
        return True

    def follows_plank(self, walker: int, plank: int) -> bool:
        """Add each span on which a plank may lie by now. False if it may lie anywhere.

        That goes for one that is out of the game too, since it may only have been passed.
        """
        pieces = self.pieces
        script = self.script
        where = pieces.where[plank]
        if where in (pieces.out, pieces.spans + self.runner):
            return False
        laid = where < pieces.spans
        holders = 0 if laid else 1 << where - pieces.spans
        if laid:
            self.stops.add_span(walker, where)
        for k in range(self.handled):
            cell = self.handling[k]
            player = cell % script.players
            cards = script.possible(cell // script.players, player)
            if cards & LAYS and holders >> player & 1:
                if not self.keeps_back(player, pieces.size[plank]):
                    return False
                for part in range(2):
                    span = script.target(cell, part)
                    if span != NOTHING and script.choices[4 * cell + 2 * part] == plank:
                        self.stops.add_span(walker, span)
                        laid = True
            if laid and cards >> REMOVE & 1:
                holders |= 1 << player
        return True

    def keeps_back(self, player: int, size: int) -> bool:
        """Whether a player resists, and has enough other planks for all that it must lay."""
        pieces = self.pieces
        if not self.card_bound.resisting >> player & 1 or pieces.last_resort:
            return False
        kept = self.kept[player] | 1 << size
        needed = self.card_bound.laid[player]
        for other in range(1, pieces.sizes + 1):
            if needed and not kept >> other & 1 and pieces.holds(player, other) != NOTHING:
                self.rely_on(pieces.size_fact(player, other))
                needed -= 1
        if not needed:
            self.kept[player] = kept
        return not needed

    def rely_on(self, fact: int) -> None:
        self.relied[self.zone.word[fact]] |= self.zone.field[fact]
