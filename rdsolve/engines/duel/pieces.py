"""Every player's pieces as integers, with the rules for moving them.

A plank is a number, and `where[plank]` is its span, `spans + player` in a reserve, or `out`.
A place is a village's number, or `villages + plank`. Players are numbered in seat order.

`facts` is the same position again as bit fields, for zones to mask. They are numbered:

| from            | one for each    | holds                                                  |
|-----------------|-----------------|--------------------------------------------------------|
| 0               | support         | whether it has a stone                                 |
| `supports`      | span            | how many planks lie on it                              |
| `reserve_facts` | player and size | whether that reserve has that size                     |
| `watch[plank]`  | watched plank   | a mark; then whether each support, and reserve, has it |
| `plank_facts`   | plank           | `where` it is                                          |
| `room_facts`    | support         | ROOM bits; bit k is 0 if it can take k + 1 more planks |
| `pawn_facts`    | span            | whether a pawn is on it, unless planks may be parallel |
| `marks`         | mark in `Zone`  | 0; only a zone sets these                              |
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from rdsolve.engines.common.cards import JUMP, MOVE1, MOVE2
from rdsolve.engines.common.tables import numbers, tables_of, zeros
from rdsolve.engines.duel.codes import BITS, NOTHING, ROOM
from rdsolve.model.pieces import Place, Plank
from rdsolve.model.position import Position


class Pieces:
    """Built for one position; `load` then takes any position that play can lead to.

    Of a `watched` plank, a zone may hold that it is not in some places, rather than where it is.
    `watch` is 0 for any other.
    """

    def __init__(self, position: Position, watched: Iterable[Plank] = ()) -> None:
        board, rules = position.board, position.rules
        self.tables = tables = tables_of(board)
        self.end_a, self.end_b, self.need = tables.end_a, tables.end_b, tables.need
        self.touching, self.crossing, self.covers = tables.touching, tables.crossing, tables.covers
        self.villages, self.supports = tables.villages, len(tables.supports)
        self.spans, self.players = len(tables.spans), len(position.players)
        self.out = self.spans + self.players
        self.sizes = len(board.plank_lengths)
        self.supply, self.colour_limit = rules.stone_supply, rules.reserve_colours
        self.parallel, self.across = rules.parallel_planks, rules.adjacent_across_village
        self.win_mid_move, self.same_stone = rules.win_mid_move, rules.jump_on_same_stone
        held = [plank for player in position.players for plank in player.reserve]
        self.names = sorted(held + [laid.plank for laid in position.planks])
        self.plank_index = {plank: number for number, plank in enumerate(self.names)}
        self.planks = len(self.names)
        self.size = numbers([plank.size for plank in self.names])
        self.colour = numbers([board.seats.index(plank.colour) for plank in self.names])
        self.home = numbers([tables.support_index[colour] for colour in position.colours])
        self.goal = numbers([tables.support_index[board.goals[c]] for c in position.colours])
        limits = [rules.village_limit] * self.villages
        self.limit = numbers(limits + [rules.stone_limit] * (self.supports - self.villages))
        self.width = min(max(rules.village_limit, rules.stone_limit), self.planks)
        self.where = numbers([self.out] * self.planks)
        self.held = numbers([NOTHING] * (self.players * (self.sizes + 1)))
        self.pawn = zeros(self.players)
        self.stone = numbers([support < self.villages for support in range(self.supports)])
        self.stones = 0
        self.carried = zeros(self.supports)
        self.resting = zeros(self.supports * self.width)
        self.covered = zeros(self.supports)
        self.laid = zeros(self.spans)
        self.crossed = zeros(self.spans)
        self.bare = numbers([1 + (end >= self.villages) for end in tables.end_a])
        self.near = zeros(4 * self.width + 4)
        self.mixed = len({plank.colour for plank in self.names}) > rules.reserve_colours
        self.holds_one, self.village_jump = rules.village_holds_one, rules.jump_from_village
        self.u_turn, self.may_stay = rules.u_turn, rules.move2_may_stay
        # Whether a move2 that doesn't fall can surely end where it began.
        self.move2_returns = (self.u_turn and not self.holds_one) or self.may_stay
        self.optional_remove, self.forfeits = rules.optional_remove, rules.remove_loses_turn
        self.lose_any = rules.lose_plank == "any"
        self.last_resort = rules.lose_plank == "last-resort"
        self.reserve_facts = self.supports + self.spans
        self.plank_facts = self.reserve_facts + self.players * (self.sizes + 1)
        self.watch = zeros(self.planks)
        numbered = [self.plank_index[plank] for plank in watched]
        self.watched, self.watched_count = numbers(numbered), len(numbered)
        for number in numbered:
            self.watch[number] = self.plank_facts
            self.plank_facts += 1 + self.supports + self.players
        self.room_facts = self.plank_facts + self.planks
        self.pawn_facts = self.room_facts + self.supports
        self.marks = self.pawn_facts + self.spans
        self.lay_out_facts()
        self.load(position)

    def lay_out_facts(self) -> None:
        count = self.marks + 1 + self.supports - self.villages
        self.word, self.unit, self.field = zeros(count), zeros(count), zeros(count)
        bit = numbers(BITS)
        word = shift = 0
        for fact in range(count):
            most = self.out if self.plank_facts <= fact < self.room_facts else 1
            if self.room_facts <= fact < self.pawn_facts:
                most = bit[ROOM] - 1
            if self.parallel and self.supports <= fact < self.reserve_facts:
                most = self.width
            bits = 1
            while bit[bits] <= most:
                bits += 1
            if shift + bits > len(BITS):
                word += 1
                shift = 0
            self.word[fact] = word
            self.unit[fact] = bit[shift]
            self.field[fact] = (bit[bits] - 1) * bit[shift]
            shift += bits
        self.words = word + 1
        self.facts = zeros(self.words)
        for plank in range(self.planks):
            self.change(self.plank_facts + plank, self.out)
        for support in range(self.supports):
            lacking = bit[ROOM] - bit[min(self.limit[support], ROOM)]
            self.change(self.room_facts + support, lacking)

    def change(self, fact: int, by: int) -> None:
        self.facts[self.word[fact]] += by * self.unit[fact]

    def place_number(self, place: Place) -> int:
        """NOTHING for a plank that is out of play, or a name that is no village."""
        if isinstance(place, Plank):
            return self.villages + self.plank_index[place] if place in self.plank_index else NOTHING
        number = self.tables.support_index.get(place, self.villages)
        return number if number < self.villages else NOTHING

    def load(self, position: Position) -> None:
        self.clear()
        for name in position.stones:
            self.set_stone(self.tables.support_index[name], 1)
        for laid in position.planks:
            self.shift(self.plank_index[laid.plank], self.tables.span_index[laid.span])
        for number in range(self.players):
            player = position.players[number]
            self.pawn[number] = self.place_number(player.pawn)
            self.occupy(self.pawn[number], 1)
            for plank in player.reserve:
                self.shift(self.plank_index[plank], self.spans + number)

    def clear(self) -> None:
        for fact in range(self.pawn_facts, self.marks):
            self.facts[self.word[fact]] &= ~self.field[fact]
        for plank in range(self.planks):
            self.shift(plank, self.out)
        for island in range(self.villages, self.supports):
            self.set_stone(island, 0)

    def set_stone(self, island: int, present: int) -> None:
        for k in range(self.touching[island], self.touching[island + 1]):
            self.bare[self.touching[k]] += self.stone[island] - present
        self.stones += present - self.stone[island]
        self.change(island, present - self.stone[island])
        self.stone[island] = present

    def move(self, player: int, place: int) -> None:
        self.occupy(self.pawn[player], -1)
        self.pawn[player] = place
        self.occupy(place, 1)

    def occupy(self, place: int, change: int) -> None:
        if place >= self.villages and not self.parallel:
            self.change(self.pawn_facts + self.where[place - self.villages], change)

    def shift(self, plank: int, target: int) -> None:
        """Move a plank to a span, to a reserve or out of the game."""
        source = self.where[plank]
        if source < self.spans:
            self.rest(plank, source, -1)
        elif source < self.out:
            cell = (source - self.spans) * (self.sizes + 1) + self.size[plank]
            self.held[cell] = NOTHING
            self.change(self.reserve_facts + cell, -1)
            if self.watch[plank]:
                self.change(self.held_fact(plank, source - self.spans), -1)
        self.where[plank] = target
        self.change(self.plank_facts + plank, target - source)
        if target < self.spans:
            self.rest(plank, target, 1)
        elif target < self.out:
            cell = (target - self.spans) * (self.sizes + 1) + self.size[plank]
            self.held[cell] = plank
            self.change(self.reserve_facts + cell, 1)
            if self.watch[plank]:
                self.change(self.held_fact(plank, target - self.spans), 1)

    def rest(self, plank: int, span: int, change: int) -> None:
        self.laid[span] += change
        self.change(self.supports + span, change)
        for k in range(self.crossing[span], self.crossing[span + 1]):
            self.crossed[self.crossing[k]] += change
        for k in range(self.covers[span], self.covers[span + 1]):
            self.covered[self.covers[k]] += change
        for side in range(2):
            end = self.end_b[span] if side else self.end_a[span]
            top = end * self.width + self.carried[end]
            room = self.room_on(end) - (change > 0)
            if room < ROOM:
                self.change(self.room_facts + end, change * (1 << room))
            self.carried[end] += change
            if self.watch[plank]:
                self.change(self.end_fact(plank, end), change)
            if change > 0:
                self.resting[top] = plank
            else:
                for k in range(end * self.width, top):
                    if self.resting[k] == plank:
                        self.resting[k] = self.resting[top - 1]
                        break

    def size_fact(self, player: int, size: int) -> int:
        return self.reserve_facts + player * (self.sizes + 1) + size

    def end_fact(self, plank: int, support: int) -> int:
        return self.watch[plank] + 1 + support

    def held_fact(self, plank: int, player: int) -> int:
        return self.end_fact(plank, self.supports + player)

    def rests_on(self, plank: int, support: int) -> bool:
        span = self.where[plank]
        return span < self.spans and support in (self.end_a[span], self.end_b[span])

    def holds(self, player: int, size: int) -> int:
        """The plank of that size in a reserve, or NOTHING."""
        return self.held[player * (self.sizes + 1) + size]

    def longest(self, player: int) -> int:
        """The size of the longest plank in a reserve, or 0."""
        size = self.sizes
        while size and self.holds(player, size) == NOTHING:
            size -= 1
        return size

    def count_held(self, player: int) -> int:
        count = 0
        for size in range(1, self.sizes + 1):
            count += self.holds(player, size) != NOTHING
        return count

    def colours(self, player: int) -> int:
        """A mask of those in a reserve."""
        colours = 0
        for size in range(1, self.sizes + 1):
            if self.holds(player, size) != NOTHING:
                colours |= 1 << self.colour[self.holds(player, size)]
        return colours

    def shortest_for(self, player: int, span: int) -> int:
        """The shortest plank in a reserve that reaches across a span, as one must."""
        size = self.need[span]
        while self.holds(player, size) == NOTHING:
            size += 1
        return self.holds(player, size)

    def can_put(self, island: int) -> bool:
        return not (self.stone[island] or self.covered[island] or self.stones >= self.supply)

    def room_on(self, support: int) -> int:
        """How many more planks it can take."""
        return self.limit[support] - self.carried[support]

    def is_obstructed(self, span: int) -> bool:
        """Whether planks keep another off this span, by crossing it or filling one of its ends."""
        a = self.end_a[span]
        b = self.end_b[span]
        if self.crossed[span]:
            return True
        return self.room_on(a) <= 0 or self.room_on(b) <= 0

    def can_lay(self, size: int, span: int) -> bool:
        a = self.end_a[span]
        b = self.end_b[span]
        if size < self.need[span] or not (self.stone[a] and self.stone[b]):
            return False
        if self.is_obstructed(span):
            return False
        for k in range(self.covers[span], self.covers[span + 1]):
            if self.stone[self.covers[k]]:
                return False
        return self.parallel or self.laid[span] == 0

    def can_lay_with(self, size: int, span: int, credits: int) -> bool:
        """With so many stones on credit. The hero has those only where no island is barred."""
        if 0 < self.bare[span] <= credits:
            return size >= self.need[span] and not self.is_obstructed(span)
        return self.can_lay(size, span)

    def next_fit(self, size: int, span: int) -> int:
        """The first span from this one on where a plank can be laid, or `spans`."""
        while span < self.spans and (self.bare[span] or not self.can_lay(size, span)):
            span += 1
        return span

    def fits_somewhere(self, size: int) -> bool:
        return self.next_fit(size, 0) < self.spans

    def can_lose(self, player: int, size: int) -> bool:
        return self.lose_any or not self.fits_somewhere(
            self.longest(player) if self.last_resort else size
        )

    def can_take_any(self, player: int) -> bool:
        for island in range(self.villages, self.supports):
            if self.can_take_stone(island):
                return True
        plank = 0
        while plank < self.planks and not self.can_take_plank(player, plank):
            plank += 1
        return plank < self.planks

    def can_take_stone(self, island: int) -> bool:
        return island >= self.villages and self.stone[island] > 0 and self.carried[island] == 0

    def can_take_plank(self, player: int, plank: int) -> bool:
        if self.where[plank] >= self.spans or self.taken(self.villages + plank, NOTHING):
            return False
        return self.can_hold(player, plank)

    def can_hold(self, player: int, plank: int) -> bool:
        if self.holds(player, self.size[plank]) != NOTHING:
            return False
        return not self.mixed or self.are_allowed(self.colours(player) | 1 << self.colour[plank], 0)

    def are_allowed(self, colours: int, more: int) -> bool:
        """Whether a reserve may have the colours in this mask, and so many more."""
        while colours:
            colours &= colours - 1
            more += 1
        return more <= self.colour_limit

    def taken(self, place: int, player: int) -> bool:
        """Whether another player's pawn keeps this one off a place."""
        if place >= self.villages or self.holds_one:
            for other in range(self.players):
                if other != player and self.pawn[other] == place:
                    return True
        return False

    def end(self, place: int, side: int) -> int:
        """One of a plank's two supports; for a village, itself."""
        if place < self.villages:
            return place
        span = self.where[place - self.villages]
        return self.end_b[span] if side else self.end_a[span]

    def adjacent(self, place: int, top: int) -> int:
        """Write the adjacent places into `near` from `top` on, and return where they stop."""
        for side in range(1 if place < self.villages else 2):
            end = self.end(place, side)
            if end < self.villages <= place:
                self.near[top] = end
                top += 1
                if not self.across:
                    continue
            for k in range(end * self.width, end * self.width + self.carried[end]):
                if self.villages + self.resting[k] != place:
                    self.near[top] = self.villages + self.resting[k]
                    top += 1
        return top

    def meet(self, start: int, over: int, land: int) -> bool:
        """Whether three places share a support."""
        for side in range(2):
            end = self.end(over, side)
            under_start = self.end(start, 0) == end or self.end(start, 1) == end
            if under_start and (self.end(land, 0) == end or self.end(land, 1) == end):
                return True
        return False

    def walks(self, player: int, card: int, only: int, found: array[int], start: int) -> int:
        """Write a pawn card's walks into `found` from `start` on, and return where they stop.

        A walk is two numbers: the first place entered or jumped over, and the last. There is one
        for each last place. Unless `only` is NOTHING, it is the first place of them all. Staying
        is the walk whose first place is the pawn's own.
        """
        origin = self.pawn[player]
        top = start
        if card == JUMP and origin < self.villages and not self.village_jump:
            return top
        if card == MOVE2 and self.may_stay and only in (NOTHING, origin):
            found[top] = found[top + 1] = origin
            top += 2
        firsts = self.adjacent(origin, 0)
        for i in range(firsts):
            via = self.near[i]
            if (only != NOTHING and via != only) or self.taken(via, player) != (card == JUMP):
                continue
            if card == JUMP and via < self.villages:
                continue
            if card == MOVE1 or (card == MOVE2 and self.win_mid_move and via == self.goal[player]):
                self.near[firsts] = via
                seconds = firsts + 1
            else:
                seconds = self.adjacent(via, firsts)
            for j in range(firsts, seconds):
                last = self.near[j]
                if self.taken(last, player) or (
                    last == origin and (card == JUMP or not self.u_turn)
                ):
                    continue
                if card == JUMP and not self.same_stone and self.meet(origin, via, last):
                    continue
                k = start
                while k < top and found[k + 1] != last:
                    k += 2
                if k == top:
                    found[top] = via
                    found[top + 1] = last
                    top += 2
        return top
