"""The planks of the hero's colour that a path starts with in the reserve, without their sizes.

To lay one is to choose a size, and most choices lead to states that differ in nothing else. So the
choice is put off. Each plank has a place and a *domain*: the sizes that it may still turn out to
have. A move narrows a domain to the sizes that allow it, and no two of the planks have one size.
One such *arrangement* stands for every way to give each plank a size from its domain.
"""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.solo.codes import DUMPED, MOST_OWN, RESERVED
from rdsolve.questions.budget import Budget

ONES = numbers(map(int.bit_count, range(2048)))


class OwnPlanks:
    """Arrangements are numbered, and number 0 has no planks. A move gives the new number, or -1 if
    no sizes allow it. `place` and `domain` have the planks of the arrangement that is `loaded`.
    """

    def __init__(self, budget: Budget) -> None:
        self.memo = Memo(2, budget)
        self.shapes = Memo(1, budget)
        self.moves = Memo(1, budget)
        self.ones = ONES
        self.place = zeros(MOST_OWN)
        self.domain = zeros(MOST_OWN)
        self.unions = zeros(1 << MOST_OWN)
        self.count = 0
        self.loaded = self.number()

    def start(self, sizes: int) -> int:
        """The longest of these sizes, all in the reserve."""
        while self.ones[sizes] > MOST_OWN:
            sizes &= sizes - 1
        self.count = self.ones[sizes]
        for i in range(self.count):
            self.place[i] = RESERVED
            self.domain[i] = sizes
        return self.number()

    def longest_reserve(self, own: int) -> int:
        """A bit for each size of a reserve that is at least as long as any that it stands for."""
        return self.memo.values[own] >> 11 & 2047

    def dumped_sizes(self, own: int) -> int:
        return self.memo.values[own] & 2047

    def shape(self, own: int) -> int:
        """A number for the places alone."""
        return self.memo.values[own] >> 22

    def domains(self, own: int) -> int:
        """Of two arrangements with one shape, one stands for the other if it has all these bits."""
        return self.memo.keys[2 * own + 1]

    def planks_at(self, own: int, place: int) -> int:
        self.load(own)
        planks = 0
        for i in range(self.count):
            planks += self.place[i] == place
        return planks

    def find(self, own: int, place: int) -> int:
        """A plank that is there, or -1."""
        self.load(own)
        for i in range(self.count):
            if self.place[i] == place:
                return i
        return -1

    def choices(self, own: int, place: int, sizes: int, longest_first: bool) -> int:
        """The planks there that are worth a move which needs one of these sizes. Each is 1 plus its
        number, in three bits. From the low bits up, they are in order of the least size they allow.
        """
        self.load(own)
        worth = planks = 0
        for i in range(self.count):
            fits = self.domain[i] & sizes
            if fits and self.place[i] == place and not self.has_stand_in(i, sizes):
                worth |= 1 << i
        while worth:
            last = highest = -4096
            for i in range(self.count):
                least = self.domain[i] & sizes & -(self.domain[i] & sizes)
                rank = -least if longest_first else least
                if worth >> i & 1 and rank >= highest:
                    last, highest = i, rank
            worth -= 1 << last
            planks = planks << 3 | last + 1
        return planks

    def has_stand_in(self, i: int, sizes: int) -> bool:
        """Whether another plank there could swap sizes with this one, whichever they had."""
        for j in range(self.count):
            other = self.domain[j]
            if self.place[j] != self.place[i] or (other == self.domain[i] and j >= i):
                continue
            if not (other & ~self.domain[i] or self.domain[i] & sizes & ~other):
                return True
        return False

    def moved(self, own: int, i: int, place: int, sizes: int) -> int:
        """Plank i goes to that place, and has one of these sizes."""
        return self.changed(own, 1 << i, place, sizes & 2047)

    def lacking(self, own: int, size: int) -> int:
        """None of those in the reserve has this size. They are sorted first."""
        held = self.ones[self.longest_reserve(own)]
        return self.changed(own, (1 << held) - 1, RESERVED, 2047 - (1 << size))

    def changed(self, own: int, planks: int, place: int, sizes: int) -> int:
        self.moves.key[0] = ((own << MOST_OWN | planks) << 6 | place) << 11 | sizes
        entry = self.moves.entry(-2)
        if self.moves.values[entry] == -2:
            self.load(own)
            self.loaded = -1
            for i in range(self.count):
                if planks >> i & 1:
                    self.place[i] = place
                    self.domain[i] &= sizes
            self.moves.values[entry] = self.number() if self.propagate() else -1
        return self.moves.values[entry]

    def propagate(self) -> bool:
        """By Hall's theorem, any n planks need n sizes between them. If they have no more, no other
        plank has any of those. So arrangements that stand for the same sizes get the same number.
        """
        for i in range(self.count):
            for planks in range(1 << i):
                self.unions[planks | 1 << i] = self.unions[planks] | self.domain[i]
        for planks in range(1, 1 << self.count):
            spare = self.ones[self.unions[planks]] - self.ones[planks]
            if spare < 0:
                return False
            for i in range(0 if spare else self.count):
                if not planks >> i & 1:
                    self.domain[i] &= ~self.unions[planks]
        return True

    def number(self) -> int:
        self.loaded = -1
        self.sort()
        places = domains = reserve = held = dumped = 0
        for i in range(self.count):
            places = places << 6 | self.place[i]
            domains = domains << 10 | self.domain[i] >> 1
            if self.place[i] == RESERVED:
                reserve |= self.domain[i]
                held += 1
            elif self.place[i] == DUMPED:
                dumped |= self.domain[i]
        while self.ones[reserve] > held:
            reserve &= reserve - 1
        self.memo.key[0] = places << 3 | self.count
        self.memo.key[1] = domains
        self.shapes.key[0] = self.memo.key[0]
        self.loaded = self.memo.entry((self.shapes.entry(0) << 11 | reserve) << 11 | dumped)
        return self.loaded

    def sort(self) -> None:
        for last in range(1, self.count):
            rank = self.place[last] << 11 | self.domain[last]
            i = last
            while i and self.place[i - 1] << 11 | self.domain[i - 1] > rank:
                self.place[i] = self.place[i - 1]
                self.domain[i] = self.domain[i - 1]
                i -= 1
            self.place[i] = rank >> 11
            self.domain[i] = rank & 2047

    def load(self, own: int) -> None:
        if own == self.loaded:
            return
        self.loaded = own
        self.count = self.memo.keys[2 * own] & 7
        for i in range(self.count):
            later = self.count - 1 - i
            self.place[i] = self.memo.keys[2 * own] >> 6 * later + 3 & 63
            self.domain[i] = (self.memo.keys[2 * own + 1] >> 10 * later & 1023) << 1
