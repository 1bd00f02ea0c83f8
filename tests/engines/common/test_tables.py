"""The parts that the compiled searches share."""

from itertools import product

import pytest
from hypothesis import given, strategies as st

from rdsolve.engines.common.listing import Listing
from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import Tables
from rdsolve.engines.common.word_labels import DIFFERENCE, EMPTY, END, EVERY, INTERSECTION, UNION
from rdsolve.engines.common.word_sets import WordSets
from rdsolve.errors import LimitError
from rdsolve.questions.budget import Budget
from tests.strategies import rngs, small_board

words = st.sets(st.text("abc", max_size=4).map(tuple), max_size=12)


@given(rngs)
def test_tables_list_exactly_the_crossings(rng):
    board = small_board(rng, 6)
    tables = Tables(board)
    for i, span in enumerate(tables.spans):
        listed = list(tables.crossing[tables.crossing[i] : tables.crossing[i + 1]])
        assert listed == [k for k, other in enumerate(tables.spans) if board.crosses(span, other)]


def test_memo_keeps_each_key_apart_as_it_grows():
    memo = Memo(2, Budget())
    keys = list(product([*range(40), 2**32, 2**62 - 1], repeat=2))
    for _ in range(2):
        for number, key in enumerate(keys):
            memo.key[0], memo.key[1] = key
            entry = memo.entry(number)
            assert memo.values[entry] == number == memo.find()
    memo.clear()
    assert memo.find() == -1


def test_memo_stops_at_the_memory_limit():
    memo = Memo(1, Budget(memory_mb=0.02))
    for key in range(512):
        memo.key[0] = key
        memo.entry(0)
    memo.key[0] = 512
    with pytest.raises(LimitError, match="memory"):
        memo.entry(0)


def stored(sets, some):
    found = EMPTY
    for word in some:
        node = sets.node(END, EVERY, EMPTY)
        for letter in reversed(word):
            node = sets.node("abc".index(letter) + 1, node, EMPTY)
        found = sets.combine(UNION, found, node)
    return found


@given(words, words)
def test_languages_combine_as_sets_do(one, other):
    sets = WordSets(Budget())
    a, b = stored(sets, one), stored(sets, other)
    assert list(Listing(sets, a, "abc")) == sorted(one)
    assert sets.combine(UNION, a, b) == stored(sets, one | other)
    assert sets.combine(INTERSECTION, a, b) == stored(sets, one & other)
    outside = sets.combine(DIFFERENCE, EVERY, b)
    assert sets.combine(INTERSECTION, a, outside) == stored(sets, one - other)
