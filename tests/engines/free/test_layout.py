"""The boxes never lose a layout, and never invent one."""

import random
from itertools import pairwise

import pytest

from rdsolve.engines.free.initial import InitialPieces
from rdsolve.engines.free.layout import StoneGroup, Terms
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.questions.budget import Budget
from rdsolve.rules import building
from tests.free_strategies import every_point, free_position, tiny_board


def joins(position, size, one, other):
    """Whether the reference lets a plank join two stones, new or old, apart from their loads."""
    for name in (one, other):
        if not position.is_support(name):
            if any(building.stone_violations(position, name)):
                return False
            position = position.with_stones((*position.stones, name))
    broken = building.lay_violations(position, Laid(Plank("pink", size), Span.between(one, other)))
    return {violation.rule for violation in broken} <= {"stone-limit", "village-limit"}


@pytest.mark.parametrize("placement", ["water", "island"])
def test_a_chain_fits_exactly_when_some_points_do(placement):
    outcomes = []
    for rng in map(random.Random, range(120)):
        position, hero = free_position(rng, tiny_board(rng, placement), placement, stones=2)
        if position.rules.stone_supply < 27:
            continue
        initial = InitialPieces(position, hero, can_remove=True)
        start, end = rng.sample(range(initial.anchors), 2)
        count = rng.randint(1, 2)
        sizes = [rng.choice(position.board.sizes) for _ in range(count + 1)]
        reached = [initial.names[start]]
        points = [position.stone_at(point) for point in every_point(position)]
        for size, nexts in zip(sizes, [*[points] * count, [initial.names[end]]], strict=True):
            reached = [b for b in nexts if any(joins(position, size, a, b) for a in reached)]

        links = tuple(pairwise([start, *range(initial.anchors, initial.anchors + count), end]))
        terms = Terms(tuple(sizes), (initial.everything,) * (2 * count + 1))
        layout = StoneGroup(initial, links, Budget()).layout(terms)
        assert (layout is not None) == bool(reached)
        if layout:
            names = [*initial.names, *map(position.stone_at, layout.points)]
            for size, (a, b) in zip(sizes, links, strict=True):
                assert joins(position, size, names[a], names[b])
        outcomes.append(bool(layout))
    assert 10 <= sum(outcomes) <= len(outcomes) - 10
