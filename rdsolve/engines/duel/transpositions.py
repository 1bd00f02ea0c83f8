"""Verdicts already reached, each with its zone.

A record answers for any position with the same heading (time, cards, and the pawns that may yet
walk) that agrees with it on its zone. Each heading has two trees of records: one for verdicts, and
one for the misses of a hasty search, on which only another may rely.

A loss answers for a hero with fewer stones on credit too, and a win for one with more: a stone that
it doesn't need is in nobody's way. A loss that holds for shorter planks leaves the hero's reserve
out of its mask. It answers wherever each of the hero's planks, from its least size up, can be
paired with one as long in the record.
"""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import extended
from rdsolve.engines.duel.codes import FACTS, LABEL, NOTHING, STUCK, WORTH
from rdsolve.engines.duel.record_trees import RecordTrees
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.zone import Zone
from rdsolve.questions.budget import Budget

MISSED = 2
"""In a label, in place of a verdict: a hasty search found no win."""
LEAST, CREDITS, HEADING = 2, 12, 23
"""Where a label has its least size, its stones on credit and its heading."""
FIRST_CAPACITY = 256
ROOTS = 4
"""A heading's words in `roots`. Those of its misses come second."""


class Transpositions(RecordTrees):
    """A record's label has its heading and verdict. Its worth is the nodes that it took, and grows
    as it is used. When records fill half of the memory, those worth least are dropped.

    A heading's value is the record that it last used, or 0 if it has none.
    """

    def __init__(self, script: Script, zone: Zone, budget: Budget) -> None:
        RecordTrees.__init__(self, zone.pieces, FIRST_CAPACITY)
        self.script, self.zone = script, zone
        self.headings = Memo(3 + script.players, budget.child(memory_mb=2**20))
        self.room = int(budget.memory_mb * 2**19)
        self.count = self.era = 0
        self.reserve = self.pieces.size_fact(script.hero, 0)
        self.hasty = False

    def heading(self, time: int, limit: int, mode: int, settled: int) -> int:
        """`mode` holds whatever else the verdict depends on. `settled` is a mask of the players
        whose pawns are left to the zone.

        Only the cards that are left matter, so a dragon that is spent is like any other.
        """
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
            if settled >> player & 1:
                word = pieces.villages + pieces.spans
            elif place >= pieces.villages:
                word = (place if pieces.parallel else 0) << 16
                word += pieces.villages + pieces.where[place - pieces.villages]
            word = (word << 5 | script.card[time * script.players + player] - STUCK) << 16
            if script.next_open(player, time, end) < end:
                word += script.playable(time, player)
            headings.key[3 + player] = word
        return headings.entry(0)

    def applies(self, record: int) -> bool:
        label = self.records[record * self.width + LABEL]
        more = self.zone.credits - ((label & (1 << HEADING) - 1) >> CREDITS)
        if (more < 0 if label & 1 else more > 0) or (label & MISSED and not self.hasty):
            return False
        return self.has_shorter_planks(record)

    def has_shorter_planks(self, record: int) -> bool:
        """Whether, from each size up, the hero has no more planks than it had in the record."""
        at = record * self.width + FACTS
        spare = 0
        for size in range(self.pieces.sizes, self.least_size(record) - 1, -1):
            fact = self.reserve + size
            held = self.records[at + 2 * self.pieces.word[fact] + 1] & self.pieces.field[fact] != 0
            spare += held - (self.pieces.holds(self.script.hero, size) != NOTHING)
            if spare < 0:
                return False
        return True

    def least_size(self, record: int) -> int:
        return (self.records[record * self.width + LABEL] & (1 << CREDITS) - 1) >> LEAST

    def find(self, heading: int) -> int:
        """The verdict, with its zone in frame 0; or NOTHING."""
        record = self.headings.values[heading]
        if record and not self.agrees(record):
            record = self.search(self.roots[ROOTS * heading])
            if self.hasty and not record:
                record = self.search(self.roots[ROOTS * heading + 2])
        if not record:
            return NOTHING
        self.headings.values[heading] = record
        self.records[record * self.width + WORTH] += 1
        for k in range(self.zone.words):
            self.zone.frames[k] = self.records[record * self.width + FACTS + 2 * k]
        self.zone.add_lacking(0, self.script.hero, self.least_size(record))
        return self.records[record * self.width + LABEL] & 1

    def store(self, heading: int, verdict: int, nodes: int) -> None:
        """The heading must be of the present `era`."""
        if self.count == self.capacity and not (self.grow() or self.thin_out()):
            self.count = 0
            self.headings.clear()
            self.clear()
            self.era += 1
            return
        self.count += 1
        at = self.count * self.width
        self.records[at + WORTH] = nodes
        for k in range(self.zone.words):
            self.records[at + FACTS + 2 * k] = self.zone.frames[k]
            self.records[at + FACTS + 2 * k + 1] = self.pieces.facts[k]
        least = self.pieces.sizes + 1
        if not verdict and self.zone.holds_for_shorter(0):
            least = self.zone.shortest_lacking(0, self.script.hero)
            for fact in range(self.reserve + 1, self.reserve + self.pieces.sizes + 1):
                self.records[at + FACTS + 2 * self.pieces.word[fact]] &= ~self.pieces.field[fact]
        label = heading << HEADING | self.zone.credits << CREDITS | least << LEAST
        self.records[at + LABEL] = label | (verdict or MISSED * self.hasty)
        if len(self.roots) < ROOTS * self.headings.capacity:
            self.roots = extended(self.roots, ROOTS * self.headings.capacity)
        self.add(self.enter(self.count), self.count)

    def enter(self, record: int) -> int:
        """Make a record the last that its heading used, and give its tree."""
        label = self.records[record * self.width + LABEL]
        self.headings.values[label >> HEADING] = record
        return 2 * (label >> HEADING) + (label & MISSED != 0)

    def room_left(self) -> int:
        """In words, once the headings have had their share."""
        return self.room // 8 - 2 * self.headings.capacity * (self.headings.width + 3 + ROOTS)

    def grow(self) -> bool:
        capacity = min(2 * self.capacity, self.room_left() // (self.width + 2))
        if 4 * capacity < 5 * self.capacity:
            return False
        self.resize(capacity)
        return True

    def thin_out(self) -> bool:
        """Keep at most half of the records. False if the headings themselves are too many."""
        if 2 * self.room_left() < self.room // 8:
            return False
        least = 1
        kept = self.count
        while 2 * kept > self.capacity:
            least += (least + 1) // 2
            kept = 0
            for record in range(1, self.count + 1):
                kept += self.records[record * self.width + WORTH] >= least
        self.clear()
        for heading in range(self.headings.count):
            self.headings.values[heading] = 0
        kept = 0
        for record in range(1, self.count + 1):
            if self.records[record * self.width + WORTH] < least:
                continue
            kept += 1
            for k in range(self.width):
                self.records[kept * self.width + k] = self.records[record * self.width + k]
            # Worth fades, so that an earlier search's records give way in time.
            self.records[kept * self.width + WORTH] //= 2
            self.add_later(self.enter(kept), kept)
        self.count = kept
        self.build_all()
        return True
