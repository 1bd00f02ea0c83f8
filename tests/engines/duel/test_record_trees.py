"""The cache's trees against a plain scan. Compiled methods are hidden, so the source is run."""

import random
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from rdsolve.engines import duel
from rdsolve.engines.duel.codes import FACTS

SOURCE = runpy.run_path(str(Path(duel.__file__).with_name("record_trees.py")))
WORDS = 2
PLACES = (0, 1, 5, 30, 31, 32, 47, 60, 61)


class Trees(SOURCE["RecordTrees"]):
    """Every seventh record never applies. `read` counts the records that are looked at."""

    def __init__(self, seed):
        super().__init__(SimpleNamespace(words=WORDS, facts=[0] * WORDS), 8)
        self.rng, self.kept, self.read = random.Random(seed), {}, 0

    def applies(self, record):
        return record % 7 != 0

    def agrees(self, record):
        self.read += 1
        return super().agrees(record)

    def some_bits(self, share):
        return [sum(1 << p for p in PLACES if self.rng.random() < share) for _ in range(WORDS)]

    def store(self, mask, facts):
        record = len(self.kept) + 1
        if record > self.capacity:
            self.resize(2 * self.capacity)
        self.kept[record] = mask, facts
        for k in range(WORDS):
            at = record * self.width + FACTS + 2 * k
            self.records[at], self.records[at + 1] = mask[k], facts[k]
        self.add(0, record)

    def finds(self, facts):
        self.pieces.facts = facts
        answering = [
            record
            for record, (mask, known) in self.kept.items()
            if self.applies(record)
            and not any((facts[k] ^ known[k]) & mask[k] for k in range(WORDS))
        ]
        found = self.search(self.roots[0])
        assert found in (answering or [0])
        return bool(found)


def filled(seed, count):
    trees = Trees(seed)
    for _ in range(count):
        trees.store(trees.some_bits(0.7), trees.some_bits(0.5))
        trees.finds(trees.some_bits(0.5))
    return trees


@pytest.mark.parametrize("seed", range(3))
def test_a_record_is_found_just_where_a_scan_finds_one(seed):
    trees = filled(seed, 400)
    assert {trees.finds(trees.some_bits(0.5)) for _ in range(200)} == {True, False}
    for _, facts in trees.kept.values():
        trees.finds(facts)


def test_trees_that_are_built_at_once_hold_just_the_records_that_were_kept():
    trees = filled(3, 400)
    trees.clear()
    trees.kept = {record: kept for record, kept in trees.kept.items() if record % 2}
    for record in trees.kept:
        trees.add_later(0, record)
    trees.build_all()
    assert trees.roots[0] < 0
    assert sum(trees.finds(facts) for _, facts in trees.kept.values()) > 150


def test_records_that_no_bit_tells_apart_stay_in_a_list():
    trees = Trees(4)
    for _ in range(50):
        trees.store([1, 0], [1, 0])
    assert trees.roots[0] > 0
    assert (trees.finds([1, 2]), trees.finds([0, 2])) == (True, False)


def test_few_records_are_read_and_none_twice_for_the_same_position():
    trees = filled(5, 400)
    assert trees.read < sum(range(400)) / 5
    facts = next(f for f in iter(lambda: trees.some_bits(0.5), None) if not trees.finds(f))
    trees.read = 0
    trees.finds(facts)
    assert trees.read == 0


def test_a_tree_that_is_built_afresh_takes_its_old_nodes():
    trees = filled(6, 511)
    trees.store(trees.some_bits(0.7), trees.some_bits(0.5))

    def count(branch):
        return 1 + sum(count(trees.nodes[k - branch]) for k in range(3)) if branch < 0 else 0

    assert trees.top < 1.3 * SOURCE["NODE"] * count(trees.roots[0])
