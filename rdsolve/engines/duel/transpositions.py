"""Verdicts already reached at the start of a slot, each with its zone.

A record answers for any position with the same heading (time, pawns and cards) that agrees with
it on its zone. Each is filed twice: by its heading, among a few others, where similar positions
find it; and by the whole position, where it outlasts them. New records overwrite old ones.
"""

from array import array

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import NOTHING, STUCK
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.zone import Zone
from rdsolve.questions.budget import Budget

WAYS = 32
FIRST_CAPACITY = 1024


class Transpositions:
    """A record is the heading, the verdict, the zone and the stones; `layouts` holds its planks."""

    def __init__(self, pieces: Pieces, script: Script, zone: Zone, budget: Budget) -> None:
        self.pieces, self.script, self.zone = pieces, script, zone
        self.head = 2 + pieces.players
        self.width = self.head + 1 + 2 * self.zone.words
        self.key = zeros(self.width)
        self.budget = budget
        self.stored = self.by_heading = self.by_position = 0
        self.capacity = FIRST_CAPACITY
        self.records = zeros(self.capacity * self.width)
        self.layouts = array("i", [0]) * (self.capacity * pieces.planks + 1)
        self.full = False

    def grow(self) -> None:
        """Double the table, if that leaves half of the memory for other work.

        A record's new place is its old one in one of the halves, so both start as copies.
        """
        size = self.capacity * (8 * self.width + 4 * self.pieces.planks)
        self.full = 4 * size > self.budget.memory_mb * 2**20
        if not self.full:
            cells = self.capacity * self.pieces.planks
            records = zeros(2 * self.capacity * self.width)
            layouts = array("i", [0]) * (2 * cells + 1)
            for half in range(2):
                for k in range(self.capacity * self.width):
                    records[half * self.capacity * self.width + k] = self.records[k]
                for k in range(cells):
                    layouts[half * cells + k] = self.layouts[k]
            self.records = records
            self.layouts = layouts
            self.capacity *= 2

    def describe(self, time: int, limit: int) -> None:
        pieces = self.pieces
        script = self.script
        end = script.turn_end(time)
        program = 0
        # No hand has more cards than this, so a later one is never reached.
        for later in range(time, min(end, limit, time + script.cards)):
            card = script.card[later * script.players + script.hero]
            program = program * (script.cards - STUCK) + card - STUCK
        self.key[0] = (script.edition * 1024 + limit) * 1024 + time
        self.key[1] = program
        for player in range(script.players):
            word = place = pieces.pawn[player]
            if place >= pieces.villages:
                word += 0x10000 * pieces.where[place - pieces.villages]
            word = word * 32 + script.card[time * script.players + player] - STUCK
            word *= 0x10000
            if script.next_open(player, time, end) < min(end, limit):
                word += script.used[script.turn(time) * script.players + player]
            self.key[2 + player] = word
        code = 0
        for k in range(self.head):
            code = self.stir(code, self.key[k])
        self.by_heading = code & (self.capacity - WAYS)
        stones = self.head + 1 + self.zone.words
        for k in range(stones, self.width):
            self.key[k] = 0
        for island in range(pieces.villages, pieces.supports):
            self.key[stones + self.zone.word[island]] |= (
                pieces.stone[island] * self.zone.bit[island]
            )
        for k in range(stones, self.width):
            code = self.stir(code, self.key[k])
        for plank in range(pieces.planks):
            code = self.stir(code, pieces.where[plank])
        self.by_position = code & (self.capacity - 1)

    def answers(self, record: int) -> bool:
        pieces = self.pieces
        zone = self.zone
        start = record * self.width
        for k in range(self.head):
            if self.records[start + k] != self.key[k]:
                return False
        for k in range(self.head + 1 + zone.words, self.width):
            if (self.records[start + k] ^ self.key[k]) & self.records[start + k - zone.words]:
                return False
        start += self.head + 1
        for plank in range(pieces.planks):
            if self.layouts[record * pieces.planks + plank] != pieces.where[plank]:
                then = pieces.supports + self.layouts[record * pieces.planks + plank]
                now = pieces.supports + pieces.where[plank]
                if self.records[start + zone.word[then]] & zone.bit[then]:
                    return False
                if self.records[start + zone.word[now]] & zone.bit[now]:
                    return False
        return True

    def find(self, time: int, limit: int) -> int:
        """The verdict, with its zone in frame 0; or NOTHING."""
        self.describe(time, limit)
        for way in range(WAYS + 1):
            record = self.by_heading + way if way < WAYS else self.by_position
            if self.answers(record):
                start = record * self.width + self.head
                for k in range(self.zone.words):
                    self.zone.frames[k] = self.records[start + 1 + k]
                return self.records[start]
        return NOTHING

    def store(self, time: int, limit: int, verdict: int) -> None:
        self.stored += 1
        if 2 * self.stored > self.capacity and not self.full:
            self.grow()
        self.describe(time, limit)
        self.key[self.head] = verdict
        for k in range(self.zone.words):
            self.key[self.head + 1 + k] = self.zone.frames[k]
        for copy in range(2):
            record = self.by_position if copy else self.by_heading + self.stored % WAYS
            for k in range(self.width):
                self.records[record * self.width + k] = self.key[k]
            for plank in range(self.pieces.planks):
                self.layouts[record * self.pieces.planks + plank] = self.pieces.where[plank]

    def stir(self, code: int, word: int) -> int:
        """`memo.mix`, which compiled code can't import by name."""
        code ^= word
        code = (code & 0x7FFFFFFF) * 0x2545F491 + (code >> 31) * 0x1B873593
        return code ^ (code >> 29)
