"""Decision trees, by which to find a record that agrees with the position among thousands.

A node tests one bit of the facts, and has three branches: for the records that need it clear, those
that need it set, and those whose zones leave it out. A position follows its own branch and the
third. A tree's first records are much alike, and make poor first nodes, so it is built afresh
each time that it doubles.

Most of the cost is in fetching records from memory. So each one's link has its *blocker*: the bit
in which it last disagreed. That mostly tells against it again, and the record is left unread.
"""

from rdsolve.engines.common.tables import extended, numbers, zeros
from rdsolve.engines.duel.codes import BITS, FACTS, NOTHING
from rdsolve.engines.duel.pieces import Pieces

EITHER, BIT, NODE = 2, 3, 4
LEAF, SAMPLE = 16, 16
"""A list of `LEAF` records is split, by the bit that is best for a `SAMPLE` of them."""
BLOCKER, NEXT = 31, 2**31 - 1
"""Where a link has its blocker, and the mask of the next record. A blocker is twice a bit's number,
plus the value that the record needs."""
NO_BLOCKER = 2 * len(BITS) << BLOCKER
"""No fact has this bit, so it is always clear."""
PRIME = 67
"""The powers of 2 in a word all leave different remainders."""


class RecordTrees:
    """Records are numbered from 1, and each has a link.

    A branch holds the first record of a list, or minus the place of a node in `nodes`. A node is
    its three branches and its bit; a `free` one holds the next of those. `roots` has a branch and a
    count of records for each tree.
    """

    def __init__(self, pieces: Pieces, capacity: int) -> None:
        self.pieces = pieces
        self.width = FACTS + 2 * pieces.words
        self.records = self.links = self.nodes = zeros(0)
        self.roots, self.sample = zeros(2), zeros(SAMPLE)
        remainders = {BITS[place] % PRIME: place for place in range(len(BITS))}
        self.place_of = numbers([remainders.get(remainder, 0) for remainder in range(PRIME)])
        self.free, self.top = 0, NODE
        self.resize(capacity)

    def applies(self, record: int) -> bool:
        """Whether a record that agrees with the position on its mask answers for it."""
        raise NotImplementedError

    def resize(self, capacity: int) -> None:
        self.capacity = capacity
        self.records = extended(self.records, (capacity + 1) * self.width)
        self.links = extended(self.links, capacity + 1)
        self.nodes = extended(self.nodes, capacity + NODE)

    def agrees(self, record: int) -> bool:
        at = record * self.width + FACTS
        for k in range(self.pieces.words):
            facts = self.records[at + 2 * k + 1]
            wrong = (self.pieces.facts[k] ^ facts) & self.records[at + 2 * k]
            if wrong:
                wrong &= -wrong
                blocker = 2 * (64 * k + self.place_of[wrong % PRIME]) + (facts & wrong != 0)
                self.links[record] = blocker << BLOCKER | self.links[record] & NEXT
                return False
        return self.applies(record)

    def value(self, bit: int) -> int:
        return self.pieces.facts[bit >> 6] >> (bit & 63) & 1

    def search(self, branch: int) -> int:
        """A record that agrees with the position, or 0. Smaller zones tend to come first."""
        while branch < 0:
            either = self.nodes[EITHER - branch]
            branch = self.nodes[self.value(self.nodes[BIT - branch]) - branch]
            record = self.search(either) if either else 0
            if record:
                return record
        while branch:
            link = self.links[branch]
            if self.value(link >> BLOCKER + 1) == link >> BLOCKER & 1 and self.agrees(branch):
                break
            branch = link & NEXT
        return branch

    def side(self, record: int, bit: int) -> int:
        """The branch for a record, at a node that tests this bit."""
        at = record * self.width + FACTS + 2 * (bit >> 6)
        if not self.records[at] >> (bit & 63) & 1:
            return EITHER
        return self.records[at + 1] >> (bit & 63) & 1

    def add(self, tree: int, record: int) -> None:
        self.links[record] = NO_BLOCKER
        self.roots[2 * tree + 1] += 1
        count = self.roots[2 * tree + 1]
        at = 0  # No node is there, so it stands in for the root.
        self.nodes[0] = self.roots[2 * tree]
        if not count & count - 1:
            self.nodes[0] = self.gather(self.nodes[0], 0)
        while self.nodes[at] < 0:
            at = self.side(record, self.nodes[BIT - self.nodes[at]]) - self.nodes[at]
        self.nodes[at] = self.build(self.prepend(record, self.nodes[at]))
        self.roots[2 * tree] = self.nodes[0]

    def add_later(self, tree: int, record: int) -> None:
        """Between `clear` and `build_all`."""
        self.links[record] = NO_BLOCKER | self.roots[2 * tree]
        self.roots[2 * tree] = record
        self.roots[2 * tree + 1] += 1

    def clear(self) -> None:
        self.roots = zeros(len(self.roots))
        self.free, self.top = 0, NODE

    def build_all(self) -> None:
        for at in range(0, len(self.roots), 2):
            self.roots[at] = self.build(self.roots[at])

    def prepend(self, record: int, first: int) -> int:
        self.links[record] = self.links[record] & ~NEXT | first
        return record

    def gather(self, branch: int, first: int) -> int:
        """A branch's records as one list, ahead of another. Its nodes are freed."""
        if branch < 0:
            for side in range(EITHER + 1):
                first = self.gather(self.nodes[side - branch], first)
            self.nodes[-branch] = self.free
            self.free = -branch
        while branch > 0:
            later = self.links[branch] & NEXT
            first = self.prepend(branch, first)
            branch = later
        return first

    def build(self, first: int) -> int:
        """A branch for a list. It stays one if it is short, or no node or no bit can be had."""
        length = 0
        record = first
        while record:
            length += 1
            record = self.links[record] & NEXT
        if length < LEAF or not (self.free or self.top <= self.capacity):
            return first
        bit = self.best_bit(first, length)
        if bit == NOTHING:
            return first
        node = self.new_node(bit)
        while first:
            later = self.links[first] & NEXT
            at = node + self.side(first, bit)
            self.nodes[at] = self.prepend(first, self.nodes[at])
            first = later
        for at in range(node, node + EITHER + 1):
            self.nodes[at] = self.build(self.nodes[at])
        return -node

    def new_node(self, bit: int) -> int:
        node = self.free or self.top
        if self.free:
            self.free = self.nodes[node]
        else:
            self.top += NODE
        self.nodes[node] = self.nodes[node + 1] = self.nodes[node + EITHER] = 0
        self.nodes[node + BIT] = bit
        return node

    def best_bit(self, record: int, length: int) -> int:
        """The bit by which a list is best split, or NOTHING if none tells its sample apart."""
        for k in range(length):
            self.sample[k * SAMPLE // length] = record * self.width + FACTS
            record = self.links[record] & NEXT
        best = NOTHING
        most = 0
        for k in range(self.pieces.words):
            differing = minded = 0
            facts = self.records[self.sample[0] + 2 * k + 1]
            for i in range(SAMPLE):
                minded |= self.records[self.sample[i] + 2 * k]
                differing |= self.records[self.sample[i] + 2 * k + 1] ^ facts
            bits = differing & minded
            while bits:
                place = self.place_of[(bits & -bits) % PRIME]
                bits &= bits - 1
                score = self.score(k, place)
                if score > most:
                    best = 64 * k + place
                    most = score
        return best

    def score(self, word: int, place: int) -> int:
        """How many of the sample this bit would spare, in a search for each one's own position."""
        need = need_set = are_set = 0
        for i in range(SAMPLE):
            minded = self.records[self.sample[i] + 2 * word] >> place & 1
            value = self.records[self.sample[i] + 2 * word + 1] >> place & 1
            need += minded
            need_set += minded & value
            are_set += value
        return need_set * (SAMPLE - are_set) + (need - need_set) * are_set
