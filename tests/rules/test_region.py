"""The legal points of a free stone, and the checker's verdicts on them, against the reference."""

import random

import pytest

from rdsolve.logic import checker, nearest
from rdsolve.model.actions import Action, Lost
from rdsolve.model.geometry import distance_squared
from rdsolve.model.pieces import Laid, Span
from rdsolve.rules import effects, legality, turns
from rdsolve.rules.region import Region
from tests.free_strategies import every_point, free_position, tiny_board

modes = pytest.mark.parametrize("placement", ["water", "island"])


def positions(placement, count):
    for rng in map(random.Random, range(count)):
        board = tiny_board(rng, placement, rng.randint(0, 2))
        yield rng, *free_position(rng, board, placement)


def any_point(rng, position):
    return tuple(rng.randint(0, size) for size in position.board.size)


@modes
def test_the_region_is_every_legal_point(placement):
    for rng, position, _ in positions(placement, 150):
        region, points = Region(position), every_point(position)
        assert list(region) == points
        assert region.count() == len(points)
        wanted = any_point(rng, position)
        best = min(points, key=lambda at: distance_squared(at, wanted), default=None)
        assert region.nearest(wanted) == best


def any_action(rng, position, hero):
    def stone():
        if rng.random() < 0.2:
            return rng.choice([None, *position.board.seats, *position.stones])
        return position.stone_at(any_point(rng, position))

    def plank():
        chosen = rng.choice(position.board.planks_of(hero))
        ends = rng.choices([*position.board.seats, *position.stones * 2], k=2)
        return Lost(chosen) if rng.random() < 0.2 else Laid(chosen, Span.between(*ends))

    card = rng.choice(["stone1", "stone2", "plank1", "plank2"])
    choose = stone if card.startswith("stone") else plank
    return Action(card, tuple(choose() for _ in range(int(card[-1]))))


def told(violations):
    """`compulsory` names one of the choices that were open, and either may be named."""
    return {v.rule if v.rule == "compulsory" else v for v in violations}


@modes
def test_the_checker_and_the_reference_agree_on_actions_and_repairs_are_legal(placement):
    rules = set()
    for rng, position, hero in positions(placement, 90):
        action = any_action(rng, position, hero)
        report = checker.check(position, hero, action)
        assert told(report.violations) == told(turns.action_violations(position, hero, action))
        rules |= {violation.rule for violation in report.violations}
        if report.repair and report.repair.action:
            assert not turns.action_violations(position, hero, report.repair.action)
        if report.repair and (shift := report.repair.shift):
            built = effects.after(position, hero, action)
            assert not legality.position_violations(nearest.with_stone_moved(built, *shift[:2]))
    assert {"stone-island", "stone-spacing", "plank-reach", "compulsory"} <= rules


@modes
def test_a_misplaced_stone_is_moved_to_the_nearest_point_that_mends_all(placement):
    mended = 0
    for rng, position, hero in positions(placement, 60):
        wrong = position.stone_at(any_point(rng, position))
        if not position.stones or wrong in position.stones:
            continue
        broken = nearest.with_stone_moved(position, rng.choice(position.stones), wrong)
        report = checker.check(broken, hero)
        assert set(report.violations) == set(legality.position_violations(broken))
        if report.violations:
            width, height = position.board.size
            fixes = [
                distance_squared(position.board.points[stone], (x, y))
                for stone in broken.stones
                for x in range(width + 2)
                for y in range(height + 2)
                if (to := position.stone_at((x, y))) not in broken.stones
                and not legality.position_violations(nearest.with_stone_moved(broken, stone, to))
            ]
            assert report.repair.shift.millimetres == round(min(fixes) ** 0.5, 2)
            mended += 1
    assert mended >= 10
