"""A loss that needs a written walk to be illegal minds only where its planks would allow it."""

import random
from dataclasses import replace

import pytest

from rdsolve.model.actions import WAIT, Action
from rdsolve.model.pieces import Laid
from rdsolve.questions.duel import Moment
from rdsolve.rules import building, legality
from tests import strategies
from tests.engines.duel.test_pruning import kernels
from tests.engines.duel.test_zones import opening, verdicts

RACE = """
first = "black"
stones = [6, 11, 22]
planks = ["black2 6-11", "black6 pink-6", "pink6 black-22"]
players.pink.pawn = "pink6"
players.black.pawn = "black2"
"""
"""Black gets home first, unless its walk is written, and legal, and leads it elsewhere."""
FETCH = """
first = "black"
stones = [6, 11, 14, 17, 22, 27]
planks = ["black6 pink-6", "pink6 black-22", {}]
players.pink = {{ pawn = "pink6", reserve = ["{}"], program = ["remove", "plank1", "move1"] }}
players.black = {{ pawn = "black6", reserve = [{}], program = ["wait", "wait", "move1 black4"] }}
"""


def race(rng):
    """The position, and the planks that may be anywhere. The walk names the first two."""
    position = opening(RACE).position
    stones = map(str, rng.sample([1, 2, 3, 8, 14, 17, 20], 3))
    position = position.with_stones({*position.stones, *stones})
    spare = sorted(plank for player in position.players for plank in player.reserve)
    planks = rng.sample(spare, 2)
    planks += [
        p for p in spare if p not in planks and p.size in (planks[0].size, rng.randint(3, 5))
    ]
    own = rng.sample(["plank1", "plank2", "remove", "stone1"], rng.randint(1, 3))
    theirs = rng.sample(["plank1", "plank2", "remove", "stone1", *[WAIT.card] * 6], len(own))
    laid = [each.plank for each in position.planks if each.plank.colour == "black"]
    walk = rng.choice([planks[:2], (planks[0], laid[0]), (rng.choice(laid), planks[0])])
    position = position.with_program("pink", map(Action, [*own, "move1"]))
    position = position.with_program("black", [*map(Action, theirs), Action("move2", tuple(walk))])
    for colour in position.colours:
        position = position.with_reserve(colour, set(position.player(colour).reserve) & {*planks})
    if rng.random() < 0.2:
        position = strategies.with_other_rules(rng, position)
    return replace(position, lost=()), planks


def moved(rng, position, plank):
    """The position with this plank somewhere else, if that is legal."""
    other = position.with_planks(laid for laid in position.planks if laid.plank != plank)
    for player in other.players:
        other = other.with_reserve(player.colour, set(player.reserve) - {plank})
    place = rng.choice(["pink", "pink", "black", "board", "board", "lost"])
    if place in other.colours:
        other = other.with_reserve(place, (*other.player(place).reserve, plank))
    elif place == "board" and (spans := building.open_spans(other, plank)):
        other = other.with_planks((*other.planks, Laid(plank, rng.choice(spans))))
    return position if legality.position_violations(other) else other


def agree_wherever_the_planks_are(seed, nodes=30_000):
    """One kernel serves position after position. Gives the verdicts."""
    rng = random.Random(seed)
    position, planks = race(rng)
    limit = len(position.player("pink").program)
    plain, pruned = kernels(Moment.opening(position, "pink"), limit, seed)
    found = set()
    for _ in range(60):
        start = Moment.opening(position, "pink")
        if (verdict := plain.wins(start, limit, nodes)) is not None:
            assert pruned.wins(start, limit) == verdict, seed
            found.add(verdict)
        position = moved(rng, position, rng.choice(planks))
    return found


def test_one_kernel_serves_wherever_the_planks_are():
    seeds = (*range(75), 134, 229, 520)
    assert sum(len(agree_wherever_the_planks_are(seed)) == 2 for seed in seeds) >= 15


@pytest.mark.parametrize("laid", [False, True])
def test_a_hero_with_a_shorter_plank_could_take_the_one_that_is_named(laid):
    held = FETCH.format("", "pink4", '"black4", "pink2"')
    barred = FETCH.format('"black4 14-17"', "pink4", '"pink2"')
    free = FETCH.format('"black4 14-17"', "pink2", "")
    assert verdicts(3, held, *[barred] * laid, free)[-2:] == [False, True]


def test_the_plank_that_is_named_may_be_another_than_the_one_with_a_pawn():
    text = """
    first = "black"
    stones = [6, 8, 11, 14, 22]
    planks = ["black6 pink-6", "pink6 black-22", "{0} 6-11", "{1} 6-8"]
    players.pink = {{ pawn = "pink6", program = ["move1"] }}
    players.black = {{ pawn = "black6", program = ["move1 black4"] }}
    players.red = {{ pawn = "{0}" }}
    """
    texts = text.format("black4", "black5"), text.format("black5", "black4")
    assert verdicts(1, *texts) == [False, True]
