"""A loss answers for a hero with shorter or fewer planks, but for what its remove could take."""

import random
from itertools import combinations

from rdsolve.questions.duel import Moment
from tests.duels import fetching_duel
from tests.engines.duel.test_pruning import kernels


def agree_on_each_reserve(seed, nodes):
    """One kernel serves them all, and the longer ones first. Gives the verdicts at the horizon."""
    question = fetching_duel(seed)
    position, hero = question.position, question.hero
    free = [plank for plank in position.board.planks_of(hero) if not position.span_of(plank)]
    reserves = [each for count in range(len(free) + 1) for each in combinations(free, count)]
    random.Random(seed).shuffle(reserves)
    reserves.sort(key=lambda reserve: -sum(plank.size for plank in reserve))
    starts = [Moment.opening(position.with_reserve(hero, reserve), hero) for reserve in reserves]
    plain, pruned = kernels(starts[0], question.horizon, seed)
    verdicts = []
    for limit in range(2, question.horizon + 1):
        if None in (expected := [plain.wins(start, limit, nodes) for start in starts]):
            break
        verdicts = [pruned.wins(start, limit) for start in starts]
        assert verdicts == expected, seed
    return verdicts


def test_one_kernel_serves_every_reserve():
    verdicts = [agree_on_each_reserve(seed, 100_000) for seed in (*range(160), 378, 1909)]
    assert sum(len(set(each)) == 2 for each in verdicts) >= 25
    # A full reserve can take no plank, so it sometimes loses where a smaller one wins.
    assert sum(any(each) and not each[0] for each in verdicts) >= 4
