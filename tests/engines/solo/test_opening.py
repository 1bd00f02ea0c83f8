"""The planks that the first stone costs, against a plain search on the reference."""

import random
from collections import Counter
from dataclasses import replace

from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget
from rdsolve.rules import building, effects
from tests.asking import solo_slots
from tests.engines.solo.positions import crowded_stones

MOST_EXTRA = 2  # as in the compiled module, which does not export it


def fewest_taken(position, hero, most):
    """Before a stone can be removed, if planks may be laid at any time; or `most`."""

    def after(position, card):
        parts = effects.part_choices(position, hero, card)
        return {effects.after_part(position, hero, card, part) for part in parts if part}

    layer = {position}
    for taken in range(most):
        if any(isinstance(piece, str) for p in layer for piece in building.removable(p, hero)):
            return taken
        newest = layer
        while newest:
            newest = {laid for p in newest for laid in after(p, "plank1")} - layer
            layer |= newest
        layer = {emptier for p in layer for emptier in after(p, "remove")}
    return most


def test_the_first_stone_costs_what_it_does_in_the_game():
    extra = Counter()
    for seed in range(100):
        position, hero = crowded_stones(random.Random(seed))
        if position.rules.lose_plank == "last-resort":  # The opening is more generous.
            position = replace(position, rules=replace(position.rules, lose_plank="any"))
        position = position.with_pawn(hero, hero)
        free = [
            len(position.planks_on(stone))
            for stone in position.stones
            if not any(map(position.pawns_on, position.planks_on(stone)))
        ]
        if not free:
            continue
        kernel = Kernel(Task(position, hero, solo_slots(position, hero, 2)), Budget())
        opening = kernel.bound.path_search().opening
        opening.update()
        assert opening.lifts[1] == fewest_taken(position, hero, min(free) + MOST_EXTRA), seed
        extra[opening.lifts[1] - min(free)] += 1
    assert min(extra[planks] for planks in range(MOST_EXTRA + 1)) > 2, extra
