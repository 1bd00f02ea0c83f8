"""An arrangement against the plain list of the ways to size its planks."""

from itertools import permutations

from hypothesis import given

from rdsolve.engines.solo.codes import DUMPED, ON_LEG, RESERVED
from rdsolve.engines.solo.one_path.own_planks import OwnPlanks
from rdsolve.questions.budget import Budget
from tests.strategies import rngs


def bits(mask):
    return [bit for bit in range(11) if mask >> bit & 1]


def ways(planks, own, sizes):
    """Each is a set of places with the size that lies there."""
    if own < 0:
        return set()
    planks.load(own)
    pairs = list(zip(planks.place, planks.domain, strict=True))[: planks.count]
    return {
        frozenset((place, size) for (place, _), size in zip(pairs, order, strict=True))
        for order in permutations(sizes)
        if all(domain >> size & 1 for (_, domain), size in zip(pairs, order, strict=True))
    }


@given(rngs)
def test_the_choices_of_a_move_stand_for_just_the_ways_to_make_it(rng):
    sizes = rng.sample(range(1, 11), rng.randint(1, 5))
    planks = OwnPlanks(Budget())
    own = planks.start(sum(1 << size for size in sizes))
    for _ in range(8):
        before = ways(planks, own, sizes)
        start, end = rng.choice([RESERVED, DUMPED]), rng.choice([RESERVED, DUMPED, ON_LEG + 1])
        fitting = rng.choice([-1 << rng.choice(sizes), ~(1 << rng.choice(sizes))])
        choices = f"{planks.choices(own, start, fitting, rng.random() < 0.5):o}".lstrip("0")
        after = [planks.moved(own, int(digit) - 1, end, fitting) for digit in choices]
        assert set().union(*(ways(planks, each, sizes) for each in after)) == {
            way - {(start, size)} | {(end, size)}
            for way in before
            for size in bits(fitting)
            if (start, size) in way
        }
        size = rng.choice(sizes)
        after.append(lacking := planks.lacking(own, size))
        assert ways(planks, lacking, sizes) == {w for w in before if (RESERVED, size) not in w}
        assert (lacking < 0) == all((RESERVED, size) in way for way in before)
        own = rng.choice([own, *(each for each in after if each >= 0)])


def test_planks_beyond_the_sixth_keep_their_sizes():
    planks = OwnPlanks(Budget())
    planks.load(planks.start(0b111111110))
    assert [bits(domain) for domain in planks.domain] == [[3, 4, 5, 6, 7, 8]] * 6
