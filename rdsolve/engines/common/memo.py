"""A compiled hash table from a row of integers to one integer.

It compares whole keys, so that two positions are never taken for one because their hashes agree.
"""

from __future__ import annotations

from array import array
from functools import cache

from rdsolve.engines.common.tables import extended, numbers, zeros
from rdsolve.questions.budget import Budget

FIRST_CAPACITY = 256
ENTRY_BITS = (1 << 32) - 1
HALF = (1 << 31) - 1  # the low half of a word, and a prime


@cache
def _factors(count: int) -> array[int]:
    """Odd numbers of 30 bits, with no pattern."""
    return numbers(pow(48271, i + 2, HALF) >> 1 | 1 << 29 | 1 for i in range(count))


class Memo:
    """Fill `key` with `width` numbers from 0 to 2**62 - 1, call `entry`, then use `values[entry]`.

    Entries are numbered from 0 in order of arrival, and keep their numbers as the table grows. A
    bucket holds 1 plus an entry, under the high bits of its hash code: most keys that differ are
    told apart by those, without a look at the memory where the key is.
    """

    def __init__(self, width: int, budget: Budget) -> None:
        self.width = width
        self.budget = budget
        self.count = 0
        self.capacity = 0
        self.key = zeros(width)
        self.keys = zeros(0)
        self.values = zeros(0)
        self.buckets = zeros(0)
        self.mask = self.tag = 0
        self.factors = _factors(2 * width)
        self.grow()

    def entry(self, default: int) -> int:
        """The entry for `key`. A new one has the value `default`."""
        bucket = self.bucket()
        if self.buckets[bucket]:
            return (self.buckets[bucket] & ENTRY_BITS) - 1
        if self.count == self.capacity:
            self.grow()
            bucket = self.bucket()
        for i in range(self.width):
            self.keys[self.count * self.width + i] = self.key[i]
        self.values[self.count] = default
        self.count += 1
        self.buckets[bucket] = self.tag | self.count
        return self.count - 1

    def find(self) -> int:
        """The entry for `key`, or -1."""
        return (self.buckets[self.bucket()] & ENTRY_BITS) - 1

    def clear(self) -> None:
        self.count = 0
        for bucket in range(self.mask + 1):
            self.buckets[bucket] = 0

    def bucket(self) -> int:
        """The bucket that holds `key`, or the empty one where it belongs."""
        code = 0
        for i in range(self.width):
            code ^= self.product(self.key[i], i)
        code = stirred(code)
        bucket = code & self.mask
        self.tag = code & ~ENTRY_BITS
        while self.buckets[bucket]:
            if self.buckets[bucket] & ~ENTRY_BITS == self.tag:
                start = ((self.buckets[bucket] & ENTRY_BITS) - 1) * self.width
                i = 0
                while i < self.width and self.keys[start + i] == self.key[i]:
                    i += 1
                if i == self.width:
                    break
            bucket = (bucket + 1) & self.mask
        return bucket

    def product(self, word: int, i: int) -> int:
        """Word i's share of a hash code. No share waits for another, so they overlap in the CPU.

        Nothing here or in `stirred` passes 2**62, so C and Python agree.
        """
        return (word & HALF) * self.factors[2 * i] + (word >> 31) * self.factors[2 * i + 1]

    def grow(self) -> None:
        capacity = max(FIRST_CAPACITY, 2 * self.capacity)
        entry_bytes = 8 * (self.width + 3)
        # The old keys stay alive while they are copied.
        self.budget.claim(entry_bytes * (capacity - self.capacity) + 8 * self.width * self.count)
        self.buckets = zeros(0)
        self.keys = extended(self.keys, capacity * self.width)
        self.values = extended(self.values, capacity)
        self.budget.claim(-8 * self.width * self.count)
        self.capacity = capacity
        self.mask = 2 * capacity - 1
        self.buckets = zeros(2 * capacity)
        for entry in range(self.count):
            code = 0
            for i in range(self.width):
                code ^= self.product(self.keys[entry * self.width + i], i)
            code = stirred(code)
            bucket = code & self.mask
            while self.buckets[bucket]:
                bucket = (bucket + 1) & self.mask
            self.buckets[bucket] = code & ~ENTRY_BITS | entry + 1
            if entry & 0xFFFF == 0xFFFF:
                self.budget.poll()


def stirred(code: int) -> int:
    """Let the high bits bear on the low ones, which pick the bucket."""
    code = (code & HALF) * 0x2545F491 + (code >> 31) * 0x1B873593
    return code ^ (code >> 29)
