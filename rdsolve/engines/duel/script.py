"""Every player's card in every slot, as far as it is known.

Time counts slots from 0 at the question's position. A cell is `time * players + player`.
"""

from math import inf

from rdsolve.engines.common.cards import DRAGON, MOVE1, PLANK1, PLANK2, REMOVE, STONE1, STONE2
from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.codes import BASIC, IDLE, NEVER, NOTHING, OPEN, STAYS, STUCK
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.model.actions import Action, Lost, Part
from rdsolve.model.cards import PAWN_CARDS, card_names
from rdsolve.model.pieces import Laid, Plank
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget

STONE_CARDS = 1 << STONE1 | 1 << STONE2


class Script:
    """`card[cell]` is a card's number, IDLE, OPEN or STUCK. If `written[cell]`, `choices` holds
    two numbers for each of its parts. `used[turn * players + player]` is a mask of the cards that
    are played, or placed, in that turn.

    `forfeited` is a mask of the players whose later cards of this turn have no effect. `future`
    numbers what was written from each time on, so that equal numbers mean equal entries. One
    opponent's card in one OPEN cell can be barred, to ask what would happen without it.

    A bound may be asked in the middle of a slot: `resolved` players have then had their turn in
    it, and if the hero is next and has `begun`, one of its card's two parts is done.
    """

    def __init__(self, pieces: Pieces, position: Position, hero: str, horizon: int) -> None:
        self.pieces = pieces
        self.players, self.hero = pieces.players, position.colours.index(hero)
        self.slots, self.offset = position.rules.slots, position.slot - 1
        self.dragon_limit = position.rules.dragons_per_turn
        self.cards = DRAGON + self.players
        self.numbers = {name: n for n, name in enumerate(card_names(position.colours))}
        self.numbers |= {"?": OPEN, "wait": IDLE}
        # Whole turns, since a card written beyond the horizon can't be played earlier in its turn.
        self.length = (self.turn(horizon) + 1) * self.slots - self.offset
        first = position.colours.index(position.first)
        self.movers = zeros((self.length + 1) * self.players)
        for cell in range((self.length + 1) * self.players):
            self.movers[cell] = (first + self.turn(cell // self.players) + cell) % self.players
        self.hand = numbers([self.mask(player.hand) for player in position.players])
        self.card = zeros(self.length * self.players)
        self.written = zeros(self.length * self.players)
        self.choices = zeros(4 * self.length * self.players)
        self.used = zeros((self.turn(horizon) + 1) * self.players)
        self.future = zeros(self.length + 1)
        self.futures = Memo(3, Budget(memory_mb=inf))
        self.barred_cell = self.barred_card = NOTHING
        self.now = self.forfeited = self.resolved = 0
        self.begun = False

    def mask(self, cards: tuple[str, ...]) -> int:
        mask = 0
        for name in cards:
            mask |= 1 << self.numbers[name]
        return mask

    def bar(self, time: int, player: int, card: int) -> None:
        """Bar one card. NOTHING lifts the bar."""
        self.barred_cell = NOTHING if card == NOTHING else time * self.players + player
        self.barred_card = card

    def load(self, position: Position, now: int) -> None:
        """Read the programs of a position that stands at time `now`."""
        self.now = now
        self.forfeited = self.resolved = 0
        self.begun = False
        for turn in range(self.turn(now), self.turn(self.length)):
            for number in range(self.players):
                self.used[turn * self.players + number] = 0
        for number in range(self.players):
            player = position.players[number]
            self.forfeited |= player.forfeited << number
            self.used[self.turn(now) * self.players + number] = self.mask(player.played)
            program = player.program
            card = self.numbers[player.then.card]
            for time in range(self.length - 1, now - 1, -1):
                cell = time * self.players + number
                self.written[cell] = 0
                if time - now < len(program):
                    card = self.write(cell, program[time - now])
                self.card[cell] = STUCK if card == IDLE and number == self.hero else card
                if card >= 0:
                    self.used[self.turn(time) * self.players + number] |= 1 << card
            if position.resolved and position.has_resolved(player.colour):
                self.card[now * self.players + number] = card if card >= DRAGON else IDLE
        self.number_futures(now)

    def write(self, cell: int, entry: Action) -> int:
        """Put an entry in a cell, and give its card."""
        self.card[cell] = self.numbers[entry.card]
        self.written[cell] = bool(entry.parts or entry.outcome)
        if self.written[cell]:
            choices = [*self.encode(entry), NOTHING, NOTHING]
            for k in range(4):
                self.choices[4 * cell + k] = choices[k]
        return self.card[cell]

    def number_futures(self, now: int) -> None:
        """The hero's bare cards of this turn count as open, since the table's key has them."""
        futures = self.futures
        future = 0
        for cell in range(self.length * self.players - 1, now * self.players - 1, -1):
            card = self.card[cell]
            choices = 0
            for k in range(4 if self.written[cell] else 0):
                choices = choices << 15 | self.choices[4 * cell + k] - STAYS + 1
            if cell % self.players == self.hero and cell < self.turn_end(now) * self.players:
                card = card if choices else OPEN
            barred = self.barred_card + 1 if cell == self.barred_cell else 0
            futures.key[0] = future
            futures.key[1] = barred * 32 + card - STUCK
            futures.key[2] = choices
            future = futures.entry(0) + 1
            self.future[cell // self.players] = future

    def encode(self, entry: Action) -> list[int]:
        if entry.outcome:
            return [{"falls": NOTHING, "stays": STAYS}.get(entry.outcome, NEVER)] * 2
        if entry.card not in PAWN_CARDS:
            return [n for part in entry.parts for n in self.encode_part(part)]
        places = [self.pieces.place_number(p) for p in entry.parts if isinstance(p, Plank | str)]
        if NOTHING in places or len(set(places)) < len(places):
            return [NEVER, NEVER]
        return [places[0], places[len(places) - 1]]

    def encode_part(self, part: Part) -> tuple[int, int]:
        """A plank and its span, a plank and NOTHING, or NOTHING and an island."""
        tables, planks = self.pieces.tables, self.pieces.plank_index
        if isinstance(part, Laid):
            if part.span not in tables.span_index:
                return NEVER, NEVER
            return planks.get(part.plank, NEVER), tables.span_index[part.span]
        if isinstance(part, Lost):
            return planks.get(part.plank, NEVER), NOTHING
        if isinstance(part, Plank):
            return planks.get(part, NEVER), NOTHING
        if part is None:
            return NOTHING, NOTHING
        island = tables.support_index.get(part, 0)
        return (NOTHING, island) if island >= tables.villages else (NEVER, NEVER)

    def turn(self, time: int) -> int:
        return (time + self.offset) // self.slots

    def turn_end(self, time: int) -> int:
        """The time at which the next turn starts."""
        return (self.turn(time) + 1) * self.slots - self.offset

    def mover(self, time: int, rank: int) -> int:
        """The player who resolves after `rank` others."""
        return self.movers[time * self.players + rank]

    def cancelled(self, time: int, player: int) -> bool:
        """For the slot in progress: whether a player's card, other than a dragon, has no effect."""
        for other in range(self.players):
            dragon = self.card[time * self.players + other] == DRAGON + player
            if dragon and not self.forfeited >> other & 1:
                return True
        return self.forfeited >> player & 1 == 1

    def struck(self, now: int, time: int, player: int) -> bool:
        """Whether a player's card in this slot, or in a later one, is sure to do no more."""
        for rank in range(self.resolved if time == now else 0):
            if self.mover(time, rank) == player:
                return True
        if self.forfeited >> player & 1 and self.turn(now) == self.turn(time):
            return True
        for other in range(self.players):
            dragon = self.card[time * self.players + other] == DRAGON + player
            if dragon and not self.may_forfeit(now, time, other):
                return True
        return False

    def may_forfeit(self, now: int, time: int, player: int) -> bool:
        """Whether a player might have lost its turn by that slot."""
        if not self.pieces.forfeits:
            return False
        for earlier in range(max(now, self.turn_end(time) - self.slots), time):
            if self.card[earlier * self.players + player] in (REMOVE, OPEN):
                return True
        return self.turn(now) == self.turn(time) and self.forfeited >> player & 1 == 1

    def may_remove(self, player: int, now: int) -> bool:
        """Whether a player's remove may still come in this turn."""
        cards = 0
        for time in range(now, self.turn_end(now)):
            cards |= self.possible(time, player)
        return cards >> REMOVE & 1 == 1

    def possible(self, time: int, player: int) -> int:
        """A mask of the cards that a cell may come to hold."""
        card = self.card[time * self.players + player]
        if card == OPEN:
            return self.playable(time, player)
        return 1 << card if card >= 0 else 0

    def playable(self, time: int, player: int) -> int:
        """A mask of the cards that can fill one of the player's OPEN cells in this turn."""
        used = self.used[self.turn(time) * self.players + player]
        cards = self.hand[player] & ~used
        return cards if self.count(used >> DRAGON) < self.dragon_limit else cards & BASIC

    def place(self, time: int, player: int, card: int) -> None:
        """Fill an OPEN cell, or with OPEN, take back what was put there."""
        cell = time * self.players + player
        changed = max(card, self.card[cell])
        if changed >= 0:
            self.used[self.turn(time) * self.players + player] ^= 1 << changed
        self.card[cell] = card

    def swap_stones(self, now: int) -> None:
        """Exchange the hero's stone1 and stone2 in the rest of this turn, where they are bare."""
        for time in range(now, self.turn_end(now)):
            cell = time * self.players + self.hero
            if STONE1 <= self.card[cell] <= STONE2 and not self.written[cell]:
                self.card[cell] = STONE1 + STONE2 - self.card[cell]
        row = self.turn(now) * self.players + self.hero
        if self.used[row] & STONE_CARDS != STONE_CARDS:
            self.used[row] ^= STONE_CARDS

    def drop_cancelled(self, now: int) -> None:
        """Empty the slots of this turn in which a bare card of the hero's is sure to do nothing."""
        for time in range(now, self.turn_end(now)):
            cell = time * self.players + self.hero
            bare = 0 <= self.card[cell] < DRAGON and not self.written[cell]
            if bare and self.struck(now, time, self.hero):
                self.card[cell] = IDLE

    def target(self, cell: int, part: int) -> int:
        """The island or span that is written for a part of a stone or plank card, or NOTHING."""
        card = self.card[cell]
        if not (self.written[cell] and 0 <= card <= PLANK2 and part <= card % 2):
            return NOTHING
        return max(self.choices[4 * cell + 2 * part + 1], NOTHING)

    def parts(self, single: int, now: int, stop: int) -> int:
        """The most stones (for STONE1) or planks (for PLANK1) that are placed before `stop`."""
        parts = 0
        for player in range(self.players):
            cards = slots = 0
            for time in range(now, stop):
                card = self.card[time * self.players + player]
                if card == OPEN or single <= card <= single + 1:
                    cards |= self.playable(time, player) if card == OPEN else 1 << card
                    slots += 1
                if time + 1 in (stop, self.turn_end(time)):
                    parts += min(cards >> single & 3, 2 * slots)
                    cards = slots = 0
        return parts

    def opponents_are_named(self, now: int, stop: int) -> bool:
        """Whether only the hero has open cards before `stop`."""
        for player in range(self.players):
            if player != self.hero and self.next_open(player, now, stop) < stop:
                return False
        return True

    def last_lay(self, now: int, stop: int) -> int:
        """How many cards resolve up to the last plank card that an opponent has named."""
        last = 0
        for time in range(now, stop):
            for rank in range(self.players):
                player = self.mover(time, rank)
                card = self.card[time * self.players + player]
                if player != self.hero and PLANK1 <= card <= PLANK2:
                    last = time * self.players + rank + 1
        return last

    def last_walk(self, player: int, now: int, stop: int) -> int:
        """How many cards resolve up to the last one that may move this player's pawn."""
        last = 0
        for time in range(now, stop):
            for rank in range(self.players if self.possible(time, player) >> MOVE1 & 7 else 0):
                if self.mover(time, rank) == player:
                    last = time * self.players + rank + 1
        return last

    def next_open(self, player: int, start: int, stop: int) -> int:
        """The time of the player's first OPEN cell in this range, or `stop`."""
        while start < stop and self.card[start * self.players + player] != OPEN:
            start += 1
        return min(start, stop)

    def count(self, mask: int) -> int:
        """How many cards a mask holds."""
        count = 0
        while mask:
            mask &= mask - 1
            count += 1
        return count
