"""Zones and bounds against the same kernel without them, on positions too large for minimax."""

from collections import Counter

import pytest

from rdsolve.engines.duel.kernel import Kernel
from rdsolve.engines.duel.listing import Lister
from rdsolve.errors import LimitError
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from tests.duels import contested_duel, late_game, turns_for


def agree(position, hero, horizon, nodes):
    """Compare as far as the plain search gets. Gives the length, None, or "large"."""
    start = Moment.opening(position, hero).position
    plain = Lister(start, hero, horizon, Budget(nodes=nodes), plain=True)
    pruned = Lister(start, hero, horizon, Budget())
    try:
        for length in range(1, horizon + 1):
            wins = plain.wins(start, 0, length)
            assert pruned.wins(start, 0, length) == wins
            if wins:
                lines = plain.lines(start, length)
                assert pruned.lines(start, length) == lines
                return length
    except LimitError:
        return "large"
    return None


def small(seeds, nodes):
    lengths = Counter()
    for seed in seeds:
        position, hero = contested_duel(seed, slots=2 + seed % 4, cards=5 + seed % 5)
        lengths[agree(position, hero, position.slots_within(turns_for(position)), nodes)] += 1
    return lengths


def test_small_boards_with_full_turns():
    lengths = small(range(120), 100_000)
    assert min(lengths[None], lengths[2], lengths[3], lengths[4]) >= 3


def test_the_standard_board():
    lengths = Counter(agree(*late_game(seed), 3, 100_000) for seed in range(30))
    assert lengths[2] >= 1


@pytest.mark.slow
def test_many_more_positions():
    assert small(range(1000, 4000), 1_000_000)[5] >= 10


def test_a_full_cache_changes_no_answer():
    position, hero = late_game(440)
    start = Moment.opening(position, hero).position
    cramped, roomy = Budget(memory_mb=1), Budget()
    answers = [Kernel(start, hero, 4, budget).wins(start, 0, 4) for budget in (cramped, roomy)]
    assert answers == [False, False]
    assert cramped.nodes != roomy.nodes
