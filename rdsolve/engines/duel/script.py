"""Every player's card in every slot, as far as it is known.

Time counts slots from 0 at the question's position. A cell is `time * players + player`.
"""

from rdsolve.engines.common.cards import DRAGON
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.codes import IDLE, NEVER, NOTHING, OPEN, STUCK
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.model.actions import ANY, Action, Lost, Part
from rdsolve.model.cards import PAWN_CARDS, card_names
from rdsolve.model.pieces import Laid, Plank
from rdsolve.model.position import Position


class Script:
    """`card[cell]` is a card's number, IDLE, OPEN or STUCK. If `written[cell]`, `choices` holds
    two numbers for each of its parts. `used[turn * players + player]` is a mask of the cards that
    are played, or placed, in that turn.

    One opponent's card in one OPEN cell can be barred, to ask what would happen without it.
    `edition` changes whenever verdicts on earlier positions may have stopped holding.
    """

    def __init__(self, pieces: Pieces, position: Position, hero: str, horizon: int) -> None:
        self.pieces = pieces
        self.players, self.hero = pieces.players, position.colours.index(hero)
        self.slots, self.offset = position.rules.slots, position.slot - 1
        self.first = position.colours.index(position.first)
        self.dragon_limit = position.rules.dragons_per_turn
        self.cards = DRAGON + self.players
        self.numbers = {name: n for n, name in enumerate(card_names(position.colours))}
        # Whole turns, since a card written beyond the horizon can't be played earlier in its turn.
        self.length = (self.turn(horizon) + 1) * self.slots - self.offset
        self.hand = numbers([self.mask(player.hand) for player in position.players])
        self.card = zeros(self.length * self.players)
        self.written = zeros(self.length * self.players)
        self.choices = zeros(4 * self.length * self.players)
        self.used = zeros((self.turn(horizon) + 1) * self.players)
        self.entries: list[Action | None] = [None] * (self.length * self.players)
        self.barred_cell = self.barred_card = NOTHING
        self.edition = 1

    def mask(self, cards: tuple[str, ...]) -> int:
        mask = 0
        for name in cards:
            mask |= 1 << self.numbers[name]
        return mask

    def bar(self, time: int, player: int, card: int) -> None:
        """Bar one card. NOTHING lifts the bar."""
        self.barred_cell = NOTHING if card == NOTHING else time * self.players + player
        self.barred_card = card
        self.edition += 1

    def load(self, position: Position, now: int) -> None:
        """Read the programs of a position that stands at time `now`."""
        for turn in range(self.turn(now), self.turn(self.length)):
            for number in range(self.players):
                self.used[turn * self.players + number] = 0
        for number in range(self.players):
            player = position.players[number]
            self.used[self.turn(now) * self.players + number] = self.mask(player.played)
            spent = position.has_resolved(player.colour)
            # The cache's key holds the cards up to here, so they may differ from load to load.
            keyed = self.turn_end(now) if number == self.hero else now + 1
            program, then = player.program, player.then
            for time in range(now, self.length):
                entry = program[time - now] if time - now < len(program) else then
                cell = time * self.players + number
                card = self.numbers.get(entry.card, OPEN if entry.card == "?" else IDLE)
                self.card[cell] = STUCK if card == IDLE and number == self.hero else card
                if card >= 0:
                    self.used[self.turn(time) * self.players + number] |= 1 << card
                self.written[cell] = bool(entry.parts or entry.outcome)
                if spent and time == now:
                    self.card[cell] = card if card >= DRAGON else IDLE
                    continue
                if self.written[cell]:
                    choices = self.encode(entry)
                    for k in range(len(choices)):
                        self.choices[4 * cell + k] = choices[k]
                known = self.entries[cell]
                chosen = time < keyed and known == ANY and not self.written[cell]
                if not (chosen or known is entry or known == entry):
                    self.entries[cell] = entry
                    self.edition += 1

    def encode(self, entry: Action) -> list[int]:
        if entry.outcome:
            return [NOTHING if entry.outcome == "falls" else NEVER] * 2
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
        return (self.first + self.turn(time) + rank) % self.players

    def cancelled(self, time: int, player: int) -> bool:
        for cell in range(time * self.players, (time + 1) * self.players):
            if self.card[cell] == DRAGON + player:
                return True
        return False

    def playable(self, time: int, player: int) -> int:
        """A mask of the cards that can fill one of the player's OPEN cells in this turn."""
        used = self.used[self.turn(time) * self.players + player]
        cards = self.hand[player] & ~used
        return (
            cards if self.count(used >> DRAGON) < self.dragon_limit else cards & ((1 << DRAGON) - 1)
        )

    def place(self, time: int, player: int, card: int) -> None:
        """Fill an OPEN cell, or with OPEN, take back what was put there."""
        cell = time * self.players + player
        changed = max(card, self.card[cell])
        if changed >= 0:
            self.used[self.turn(time) * self.players + player] ^= 1 << changed
        self.card[cell] = card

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
