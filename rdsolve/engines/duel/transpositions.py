"""Verdicts already reached, each with its zone.

A record answers for any position with the same heading (time, cards, and the pawns that may yet
walk) that agrees with it on its zone. To find one among thousands, each heading's records are kept
in a decision tree. A node tests one bit of the facts, and has three branches: for the records that
need it clear, those that need it set, and those whose zones leave it out. A position follows its
own branch and the third.

A loss answers for a hero with fewer stones on credit too, and a win for one with more: a stone that
it doesn't need is in nobody's way. A loss that holds for shorter planks leaves the hero's reserve
out of its mask. It answers wherever each of the hero's planks, from its least size up, can be
paired with one as long in the record.
"""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import NOTHING, STUCK
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.zone import Zone
from rdsolve.questions.budget import Budget

NEXT, LABEL, WORTH, FACTS = range(4)
MISSED = 2
"""In a label, in place of a verdict: a hasty search found no win. Only another may rely on that."""
LEAST, CREDITS, HEADING = 2, 12, 23
"""Where a label has its least size, its stones on credit and its heading."""
EITHER, BIT, NODE = 2, 3, 4
LEAF = 6
"""A list of this many records is split."""
FIRST_CAPACITY = 256
ROOT, LAST = 31, 2**31 - 1
"""Where a heading's value has its root, and the mask of the record that it last used."""
STRIDE = 2**31 - 1
"""A prime, so that its multiples reach every record."""


class Transpositions:
    """A record is the next in its list, a label with its heading and verdict, its worth, and each
    word's mask and facts. Its worth is the nodes that it took, and grows as it is used. Records are
    numbered from 1. When they fill half of the memory, those worth least are dropped.

    A branch holds the first record of a list, or minus the place of a node in `nodes`. A node is
    its three branches and its bit. Each one parts some records, so there are fewer of them.
    """

    def __init__(self, script: Script, zone: Zone, budget: Budget) -> None:
        self.pieces, self.script, self.zone = zone.pieces, script, zone
        self.headings = Memo(3 + script.players, budget.child(memory_mb=2**20))
        self.width = FACTS + 2 * zone.words
        self.room = int(budget.memory_mb * 2**19)
        self.count, self.capacity = 0, FIRST_CAPACITY
        self.records = zeros((self.capacity + 1) * self.width)
        self.nodes = zeros(NODE * (self.capacity + 1))
        self.top = NODE
        self.era = 0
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

    def agrees(self, record: int) -> bool:
        label = self.records[record * self.width + LABEL]
        more = self.zone.credits - ((label & (1 << HEADING) - 1) >> CREDITS)
        if (more < 0 if label & 1 else more > 0) or (label & MISSED and not self.hasty):
            return False
        at = record * self.width + FACTS
        for k in range(self.zone.words):
            if (self.pieces.facts[k] ^ self.records[at + 2 * k + 1]) & self.records[at + 2 * k]:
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
        value = self.headings.values[heading]
        record = value & LAST
        if not (record and self.agrees(record)):
            record = self.search(value >> ROOT)
            if not record:
                return NOTHING
            self.headings.values[heading] = value & ~LAST | record
        self.records[record * self.width + WORTH] += 1
        for k in range(self.zone.words):
            self.zone.frames[k] = self.records[record * self.width + FACTS + 2 * k]
        self.zone.add_lacking(0, self.script.hero, self.least_size(record))
        return self.records[record * self.width + LABEL] & 1

    def search(self, branch: int) -> int:
        """A record that agrees with the position, or 0."""
        while branch < 0:
            bit = self.nodes[BIT - branch]
            either = self.nodes[EITHER - branch]
            branch = self.nodes[(self.pieces.facts[bit >> 6] >> (bit & 63) & 1) - branch]
            record = self.search(either) if either else 0
            if record:
                return record
        while branch and not self.agrees(branch):
            branch = self.records[branch * self.width + NEXT]
        return branch

    def store(self, heading: int, verdict: int, nodes: int) -> None:
        """The heading must be of the present `era`."""
        if self.count == self.capacity and not (self.grow() or self.thin_out()):
            self.count = 0
            self.headings.clear()
            self.index_all()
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
        self.index(self.count)

    def side(self, record: int, bit: int) -> int:
        """The branch for a record, at a node that tests this bit."""
        at = record * self.width + FACTS + 2 * (bit >> 6)
        if not self.records[at] >> (bit & 63) & 1:
            return EITHER
        return self.records[at + 1] >> (bit & 63) & 1

    def index(self, record: int) -> None:
        heading = self.records[record * self.width + LABEL] >> HEADING
        at = 0  # No node is there, so it stands in for the root.
        self.nodes[0] = self.headings.values[heading] >> ROOT
        while self.nodes[at] < 0:
            at = self.side(record, self.nodes[BIT - self.nodes[at]]) - self.nodes[at]
        self.prepend(record, at)
        length = 0
        later = record
        while later:
            length += 1
            later = self.records[later * self.width + NEXT]
        if length >= LEAF:
            self.split(at)
        self.headings.values[heading] = self.nodes[0] * (LAST + 1) + record

    def prepend(self, record: int, at: int) -> None:
        self.records[record * self.width + NEXT] = self.nodes[at]
        self.nodes[at] = record

    def split(self, at: int) -> None:
        record = self.nodes[at]
        bit = self.best_bit(record)
        if bit == NOTHING:
            return
        node = self.top
        self.top += NODE
        self.nodes[at] = -node
        self.nodes[node] = self.nodes[node + 1] = self.nodes[node + EITHER] = 0
        self.nodes[node + BIT] = bit
        while record:
            later = self.records[record * self.width + NEXT]
            self.prepend(record, node + self.side(record, bit))
            record = later

    def best_bit(self, first: int) -> int:
        """The bit by which a list is best split, or NOTHING if none tells its records apart."""
        best = NOTHING
        most = 0
        for k in range(self.zone.words):
            differing = minded = 0
            facts = self.records[first * self.width + FACTS + 2 * k + 1]
            record = first
            while record:
                at = record * self.width + FACTS + 2 * k
                minded |= self.records[at]
                differing |= self.records[at + 1] ^ facts
                record = self.records[record * self.width + NEXT]
            bits = differing & minded
            bit = 64 * k
            while bits:
                score = self.score(first, bit) if bits & 1 else 0
                if score > most:
                    best = bit
                    most = score
                bits >>= 1
                bit += 1
        return best

    def score(self, record: int, bit: int) -> int:
        """How many records this bit would spare, in a search for each one's own position."""
        need_set = need_clear = are_set = are_clear = 0
        while record:
            at = record * self.width + FACTS + 2 * (bit >> 6)
            minded = self.records[at] >> (bit & 63) & 1
            if self.records[at + 1] >> (bit & 63) & 1:
                are_set += 1
                need_set += minded
            else:
                are_clear += 1
                need_clear += minded
            record = self.records[record * self.width + NEXT]
        return need_set * are_clear + need_clear * are_set

    def index_all(self) -> None:
        """Records in the order of the search are much alike, and would make poor first nodes."""
        self.top = NODE
        for heading in range(self.headings.count):
            self.headings.values[heading] = 0
        for k in range(self.count):
            self.index(k * STRIDE % self.count + 1)

    def room_left(self) -> int:
        """In words, once the headings have had their share."""
        return self.room // 8 - 2 * self.headings.capacity * (self.headings.width + 3)

    def grow(self) -> bool:
        capacity = min(2 * self.capacity, self.room_left() // (self.width + NODE))
        if 4 * capacity < 5 * self.capacity:
            return False
        self.nodes = zeros(0)
        records = zeros((capacity + 1) * self.width)
        for k in range((self.count + 1) * self.width):
            records[k] = self.records[k]
        self.records = records
        self.capacity = capacity
        self.nodes = zeros(NODE * (capacity + 1))
        self.index_all()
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
        kept = 0
        for record in range(1, self.count + 1):
            if self.records[record * self.width + WORTH] < least:
                continue
            kept += 1
            for k in range(self.width):
                self.records[kept * self.width + k] = self.records[record * self.width + k]
            # Worth fades, so that an earlier search's records give way in time.
            self.records[kept * self.width + WORTH] //= 2
        self.count = kept
        self.index_all()
        return True
