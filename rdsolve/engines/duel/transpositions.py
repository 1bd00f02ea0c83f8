"""Verdicts already reached, each with its zone.

A record answers for any position with the same heading (time, pawns and cards) that agrees with it
on its zone. To find one among thousands, the records are kept in a set-trie (Savnik, 2013). A
record's signature marks the stones, spans and sizes of its zone that differ from those of the first
position under its heading. A position that agrees with it differs in all those too, so only the
subsets of its own signature are looked at.
"""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import NOTHING, STUCK
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.zone import Zone
from rdsolve.questions.budget import Budget

READ = 32
"""How many records of one signature are read. The last one used comes first."""
LABEL, WORTH, FACTS = 1, 2, 3
MISSED = 2
"""In a label, in place of a verdict: a hasty search found no win. Only another may rely on that."""
NODE = 4
FIRST_CAPACITY = 256


class Transpositions:
    """A record is the next in its list, a label of its heading and verdict, its worth, and each
    word's mask and facts. Its worth is the nodes that it took, and grows as it is used.

    Records are numbered from 1. When they fill half of the memory, those worth least are dropped.
    A heading's own record has a negative label, the heading's first position, and in place of the
    next record, the last one that it used.

    A node of the trie is a list of records, a mask of its children, and the facts of the first two
    words that some record in the list leaves out. Nodes are found by hashing, and two may share a
    place: that costs only time, since a record is compared in full.
    """

    def __init__(self, script: Script, zone: Zone, budget: Budget) -> None:
        self.pieces, self.script, self.zone = zone.pieces, script, zone
        self.headings = Memo(3 + script.players, budget.child(memory_mb=2**20))
        self.width = FACTS + 2 * zone.words
        self.room = int(budget.memory_mb * 2**19)
        self.count, self.capacity = 0, FIRST_CAPACITY
        self.records = zeros((self.capacity + 1) * self.width)
        self.mask = 2 * FIRST_CAPACITY - 1
        self.trie = zeros(NODE * (self.mask + 1))
        self.indexed = zeros(max(zone.words, 2))
        for fact in range(self.pieces.plank_facts):
            self.indexed[zone.word[fact]] |= zone.field[fact]
        self.changed = zeros(max(zone.words, 2))
        self.era = 0
        self.hasty = False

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
            word = (word << 5 | script.card[time * script.players + player] - STUCK) << 16
            if script.next_open(player, time, end) < end:
                word += script.used[script.turn(time) * script.players + player]
            headings.key[3 + player] = word
        return headings.entry(0)

    def signature(self, heading: int, record: int) -> int:
        """A record's, or for 0 the position's. `changed` has it word by word, before folding."""
        first = self.headings.values[heading] * self.width + FACTS
        signature = 0
        for k in range(self.zone.word[self.pieces.plank_facts - 1] + 1):
            at = record * self.width + FACTS + 2 * k
            facts = self.records[at + 1] if record else self.pieces.facts[k]
            mask = self.indexed[k] & self.records[at] if record else self.indexed[k]
            self.changed[k] = (facts ^ self.records[first + 2 * k + 1]) & mask
            signature |= self.changed[k]
        return signature

    def stir(self, code: int) -> int:
        code = (code & 0x7FFFFFFF) * 0x2545F491 + (code >> 31) * 0x1B873593
        return code ^ code >> 29

    def node(self, heading: int, bits: int) -> int:
        return NODE * (self.stir(self.stir(bits) ^ heading) & self.mask)

    def agrees(self, heading: int, record: int) -> bool:
        at = record * self.width + FACTS
        for k in range(self.zone.words):
            if self.pieces.facts[k] & self.records[at + 2 * k] != self.records[at + 2 * k + 1]:
                return False
        label = self.records[record * self.width + LABEL]
        return label >> 2 == heading and (self.hasty or not label & MISSED)

    def find(self, heading: int) -> int:
        """The verdict, with its zone in frame 0; or NOTHING."""
        first = self.headings.values[heading] * self.width
        if not first:
            return NOTHING
        record = self.records[first]
        if not self.agrees(heading, record):
            record = self.search(heading, 0, self.signature(heading, 0))
            if not record:
                return NOTHING
            self.records[first] = record
        self.records[record * self.width + WORTH] += 1
        for k in range(self.zone.words):
            self.zone.frames[k] = self.records[record * self.width + FACTS + 2 * k]
        return self.records[record * self.width + LABEL] & 1

    def search(self, heading: int, bits: int, rest: int) -> int:
        """A record that agrees, and whose signature is these bits and some of the rest; or 0."""
        node = self.node(heading, bits)
        record = self.trie[node]
        before = 0
        for k in range(2):
            if self.changed[k] & ~self.trie[node + 2 + k] & ~bits:
                record = 0  # Each of them has a fact as it was at first, and it has changed.
        for _ in range(READ):
            if not record:
                break
            after = self.records[record * self.width]
            if self.agrees(heading, record):
                if before:
                    self.records[before * self.width] = after
                    self.records[record * self.width] = self.trie[node]
                    self.trie[node] = record
                return record
            before = record
            record = after
        children = self.trie[node + 1] & rest
        while children:
            bit = children & -children
            children ^= bit
            record = self.search(heading, bits | bit, rest & -(2 * bit))
            if record:
                return record
        return 0

    def store(self, heading: int, verdict: int, nodes: int) -> None:
        """The heading must be of the present `era`."""
        if self.count + 2 > self.capacity and not (self.grow() or self.thin_out()):
            self.count = 0
            self.headings.clear()
            self.index_all()
            self.era += 1
            return
        if not self.headings.values[heading]:
            self.headings.values[heading] = self.write(~heading, 0)
            for k in range(self.zone.words):
                self.records[self.count * self.width + FACTS + 2 * k + 1] = self.pieces.facts[k]
        first = self.headings.values[heading] * self.width
        self.records[first] = self.write(4 * heading + (verdict or MISSED * self.hasty), nodes)
        self.index(self.count)

    def write(self, label: int, worth: int) -> int:
        self.count += 1
        at = self.count * self.width
        self.records[at + LABEL] = label
        self.records[at + WORTH] = worth
        for k in range(self.zone.words):
            self.records[at + FACTS + 2 * k] = self.zone.frames[k]
            self.records[at + FACTS + 2 * k + 1] = self.zone.frames[k] & self.pieces.facts[k]
        return self.count

    def index(self, record: int) -> None:
        heading = self.records[record * self.width + LABEL] >> 2
        rest = self.signature(heading, record)
        bits = 0
        while rest:
            bit = rest & -rest
            self.trie[self.node(heading, bits) + 1] |= bit
            bits |= bit
            rest ^= bit
        node = self.node(heading, bits)
        self.records[record * self.width] = self.trie[node]
        self.trie[node] = record
        for k in range(min(self.zone.words, 2)):
            self.trie[node + 2 + k] |= ~self.records[record * self.width + FACTS + 2 * k]

    def index_all(self) -> None:
        for k in range(NODE * (self.mask + 1)):
            self.trie[k] = 0
        for record in range(1, self.count + 1):
            if self.records[record * self.width + LABEL] >= 0:
                self.index(record)

    def room_left(self) -> int:
        """In words, once the headings have had their share."""
        return self.room // 8 - 2 * self.headings.capacity * (self.headings.width + 3)

    def grow(self) -> bool:
        capacity = min(2 * self.capacity, self.room_left() // (self.width + 2 * NODE))
        if 4 * capacity < 5 * self.capacity:
            return False
        self.trie = zeros(0)
        records = zeros((capacity + 1) * self.width)
        for k in range((self.count + 1) * self.width):
            records[k] = self.records[k]
        self.records = records
        self.capacity = capacity
        if self.mask < capacity:
            self.mask = 2 * self.mask + 1
        self.trie = zeros(NODE * (self.mask + 1))
        self.index_all()
        return True

    def thin_out(self) -> bool:
        """Keep at most half of the records. False if the headings themselves are too many."""
        if 4 * self.headings.count > self.capacity or 2 * self.room_left() < self.room // 8:
            return False
        least = 1
        kept = self.count
        while 2 * kept > self.capacity:
            least += (least + 1) // 2
            kept = self.headings.count
            for record in range(1, self.count + 1):
                kept += self.records[record * self.width + WORTH] >= least
        kept = 0
        for record in range(1, self.count + 1):
            label = self.records[record * self.width + LABEL]
            if label >= 0 and self.records[record * self.width + WORTH] < least:
                continue
            kept += 1
            for k in range(self.width):
                self.records[kept * self.width + k] = self.records[record * self.width + k]
            # Worth fades, so that an earlier search's records give way in time.
            self.records[kept * self.width + WORTH] //= 2
            if label < 0:
                self.headings.values[~label] = self.records[kept * self.width] = kept
        self.count = kept
        self.index_all()
        return True
