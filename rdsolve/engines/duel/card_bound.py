"""The most steps that the hero can count on, for a route that lacks so many pieces.

A route needs planks laid, stones put down, and planks fetched because the reserve is short.

Opponents can help, by building or by offering a jump, so ignoring them would not be a bound.
Instead each is held to one way of playing that is surely open to it, and all that this could give
the hero is counted as given. If the hero fails even so, there is no forced win. That way is:

- with `?` in every slot of a turn, put the dragon on the hero's longest pawn card;
- fill `?` slots with cards that build nothing while they last, then stones, then planks.
"""

from rdsolve.engines.common.cards import DRAGON, JUMP, MOVE1, MOVE2, PLANK1, PLANK2, REMOVE, STONE1
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import OPEN, STUCK
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.script import Script

GRID = 9
FETCHES = 4
"""Needs are counted up to one less than these; a greater one is taken for that."""
NEEDS = GRID * GRID * FETCHES
NO_WAY = -(10**6)


class CardBound:
    """`plan(limit, now)` once for a search; then `look_from(time)` and `steps` at any position."""

    def __init__(self, pieces: Pieces, script: Script) -> None:
        self.pieces, self.script = pieces, script
        self.grid, self.fetches = GRID, FETCHES
        turns = self.script.turn(self.script.length) + 1
        self.later = zeros(turns * NEEDS)
        self.options = zeros(4 * 18)
        self.limit = self.count = self.table = 0
        self.planks = self.stones = self.dragons = 0
        self.jumps = False

    def look_for_jumps(self, limit: int, now: int) -> None:
        """A jump counts only if some opponent is on a plank, or may move."""
        script = self.script
        self.jumps = False
        for player in range(script.players):
            if player != script.hero:
                self.jumps |= self.pieces.pawn[player] >= self.pieces.villages
                for time in range(now, limit):
                    card = script.card[time * script.players + player]
                    self.jumps |= card == OPEN or MOVE1 <= card <= JUMP

    def plan(self, limit: int, now: int) -> None:
        """Tabulate each later turn, from the last one back."""
        script = self.script
        self.limit = limit
        last = script.turn(limit - 1)
        for need in range(NEEDS):
            self.later[last * NEEDS + need] = NO_WAY if need else 0
        for turn in range(last, script.turn(now), -1):
            self.look_from(turn * script.slots - script.offset)
            for need in range(NEEDS):
                self.later[(turn - 1) * NEEDS + need] = self.steps(
                    need // FETCHES // GRID, need // FETCHES % GRID, need % FETCHES
                )

    def steps(self, planks: int, stones: int, fetched: int) -> int:
        """Negative if that many pieces can't be had at all."""
        best = NO_WAY
        for k in range(0, self.count, 4):
            need = max(planks - self.options[k], 0) * GRID + max(stones - self.options[k + 1], 0)
            need = need * FETCHES + max(fetched - self.options[k + 2], 0)
            best = max(best, self.options[k + 3] + self.later[self.table + need])
        return best

    def look_from(self, start: int) -> None:
        """List the ways to share the turn's slots from `start` on among the kinds of card."""
        script = self.script
        hero = script.hero
        stop = min(script.turn_end(start), self.limit)
        if stop == self.limit:
            # What comes after the hero's last pawn card is too late.
            while stop > start and not self.may_walk(stop - 1):
                stop -= 1
        self.table = script.turn(start) * NEEDS
        self.planks = self.stones = self.dragons = 0
        for player in range(script.players):
            if player != hero:
                self.count_opponent(player, start, stop)
        free = placed = 0
        for time in range(start, stop):
            card = script.card[time * script.players + hero]
            if card == STUCK:
                break
            if not script.cancelled(time, hero):
                free += card == OPEN
                placed |= 1 << card if card >= 0 else 0
        spare = script.playable(start, hero) if free else 0
        self.count = 0
        for for_planks in range(script.count(spare >> PLANK1 & 3) + 1):
            for for_stones in range(script.count(spare >> STONE1 & 3) + 1):
                for for_remove in range((spare >> REMOVE & 1) + 1):
                    left = free - for_planks - for_stones - for_remove
                    if left < 0:
                        continue
                    planks = (placed >> PLANK1 & 3) + best_of(spare >> PLANK1 & 3, for_planks)
                    stones = (placed >> STONE1 & 3) + best_of(spare >> STONE1 & 3, for_stones)
                    self.options[self.count] = self.planks + planks
                    self.options[self.count + 1] = self.stones + stones
                    # An opponent's plank is both fetched and laid.
                    self.options[self.count + 2] = self.planks + (placed >> REMOVE & 1) + for_remove
                    self.options[self.count + 3] = self.pace(placed, spare, left)
                    self.count += 4

    def may_walk(self, time: int) -> bool:
        card = self.script.card[time * self.script.players + self.script.hero]
        walks = card == OPEN or MOVE1 <= card <= JUMP
        return walks and not self.script.cancelled(time, self.script.hero)

    def pace(self, placed: int, spare: int, free: int) -> int:
        """The steps of the pawn cards placed and the best `free` spare ones, after dragons."""
        long_cards = 1 << MOVE2 | self.jumps << JUMP
        added = min(free, self.script.count(spare & long_cards))
        twos = self.script.count(placed & long_cards) + added
        singles = (placed | (spare if free > added else 0)) >> MOVE1 & 1
        if self.dragons > twos:
            return 0
        return 2 * (twos - self.dragons) + singles

    def count_opponent(self, player: int, start: int, stop: int) -> None:
        script = self.script
        free = built = 0
        barred = False
        for time in range(start, stop):
            card = script.card[time * script.players + player]
            free += card == OPEN
            barred |= time * script.players + player == script.barred_cell
            if STONE1 <= card <= PLANK2:
                built |= 1 << card
        if free:
            spare = script.playable(start, player)
            basic = spare & ((1 << DRAGON) - 1)
            # A barred card may have to be replaced, so one more is set aside.
            wanted = free + barred
            strikes = spare >> (DRAGON + script.hero) & 1 == 1 and free == stop - start
            if barred and script.barred_card == DRAGON + script.hero:
                strikes = False
            # With too few other cards, the dragon could not be kept back for its target.
            if strikes and script.count(basic) >= wanted - 1:
                self.dragons += 1
            wanted -= script.count(basic >> REMOVE) + (spare != basic)
            for card in range(STONE1, REMOVE):
                if wanted > 0 and basic >> card & 1:
                    built |= 1 << card
                    wanted -= 1
        self.stones += built >> STONE1 & 3
        self.planks += built >> PLANK1 & 3


def best_of(pair: int, count: int) -> int:
    """The most pieces from `count` of a pair of cards. The pair's mask is also its yield."""
    return 0 if count == 0 else min(pair, 2) if count == 1 else pair
