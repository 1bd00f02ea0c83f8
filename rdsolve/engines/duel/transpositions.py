"""Verdicts already reached at the start of a slot, each with its zone.

A record answers for any position with the same heading (time, pawns and cards) that agrees with
it on its zone. Each heading has a list, the last record used first, of which only the front is
read. A record that has slipped further back is still found by the position that it was made for.
"""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import NOTHING, STUCK
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.zone import Zone
from rdsolve.questions.budget import Budget

READ = 64
FIRST_CAPACITY = 256


class Transpositions:
    """A record is the next in its list, its heading and verdict, and each word's mask and facts.

    Records are numbered from 1. When they fill half of the memory, all are dropped.
    """

    def __init__(self, script: Script, zone: Zone, budget: Budget) -> None:
        self.pieces, self.script, self.zone = zone.pieces, script, zone
        self.headings = Memo(3 + script.players, budget.child(memory_mb=2**20))
        self.width = 2 + 2 * zone.words
        self.room = int(budget.memory_mb * 2**19)
        self.count, self.capacity = 0, FIRST_CAPACITY
        self.records = zeros((self.capacity + 1) * self.width)
        self.by_position = zeros(self.capacity)
        self.era = 0

    def heading(self, time: int, limit: int, mode: int) -> int:
        """`mode` holds whatever else the verdict depends on."""
        pieces = self.pieces
        script = self.script
        headings = self.headings
        end = min(script.turn_end(time), limit)
        program = 0
        # No hand has more cards than this, so a later one is never reached.
        for later in range(time, min(end, time + script.cards)):
            card = script.card[later * script.players + script.hero]
            program = program * (script.cards - STUCK) + card - STUCK
        state = script.future[time] << 6 | script.forfeited
        headings.key[0] = (state << 10 | limit) << 10 | time
        headings.key[1] = program
        headings.key[2] = mode
        for player in range(script.players):
            word = place = pieces.pawn[player]
            if place >= pieces.villages:
                word = (place if pieces.parallel else 0) << 16
                word += pieces.villages + pieces.where[place - pieces.villages]
            word <<= 16
            if script.next_open(player, time, end) < end:
                word += script.used[script.turn(time) * script.players + player]
            headings.key[3 + player] = word
        return headings.entry(0)

    def place_of(self, heading: int) -> int:
        code = heading
        for k in range(self.zone.words):
            code ^= self.pieces.facts[k]
            code = (code & 0x7FFFFFFF) * 0x2545F491 + (code >> 31) * 0x1B873593
            code ^= code >> 29
        return code & (self.capacity - 1)

    def agrees(self, record: int) -> bool:
        at = record * self.width + 2
        for k in range(self.zone.words):
            if self.pieces.facts[k] & self.records[at + 2 * k] != self.records[at + 2 * k + 1]:
                return False
        return True

    def recall(self, record: int) -> int:
        for k in range(self.zone.words):
            self.zone.frames[k] = self.records[record * self.width + 2 + 2 * k]
        return self.records[record * self.width + 1] & 1

    def find(self, heading: int) -> int:
        """The verdict, with its zone in frame 0; or NOTHING."""
        record = first = self.headings.values[heading]
        before = 0
        for _ in range(READ):
            if not record:
                return NOTHING
            after = self.records[record * self.width]
            if self.agrees(record):
                if before:
                    self.records[before * self.width] = after
                    self.records[record * self.width] = first
                    self.headings.values[heading] = record
                return self.recall(record)
            before = record
            record = after
        record = self.by_position[self.place_of(heading)]
        if 0 < record <= self.count and self.records[record * self.width + 1] >> 1 == heading:
            return self.recall(record) if self.agrees(record) else NOTHING
        return NOTHING

    def store(self, heading: int, verdict: int) -> None:
        """The heading must be of the present `era`."""
        if self.count == self.capacity and not self.grow():
            self.count = 0
            self.headings.clear()
            self.era += 1
            return
        self.count += 1
        at = self.count * self.width
        self.records[at] = self.headings.values[heading]
        self.records[at + 1] = 2 * heading + verdict
        for k in range(self.zone.words):
            self.records[at + 2 + 2 * k] = self.zone.frames[k]
            self.records[at + 3 + 2 * k] = self.zone.frames[k] & self.pieces.facts[k]
        self.headings.values[heading] = self.by_position[self.place_of(heading)] = self.count

    def grow(self) -> bool:
        """A position's new place is its old one in one of the halves, so both start as copies."""
        size = 16 * self.capacity * (self.width + 1)
        if size + 16 * self.headings.capacity * (self.headings.width + 3) > self.room:
            return False
        records = zeros((2 * self.capacity + 1) * self.width)
        by_position = zeros(2 * self.capacity)
        for k in range((self.capacity + 1) * self.width):
            records[k] = self.records[k]
        for k in range(self.capacity):
            by_position[k] = by_position[self.capacity + k] = self.by_position[k]
        self.records = records
        self.by_position = by_position
        self.capacity *= 2
        return True
