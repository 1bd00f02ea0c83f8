import random
from dataclasses import replace
from itertools import combinations, islice

import pytest
from hypothesis import given, settings

import rdsolve
from rdsolve.logic.checker import check
from rdsolve.logic.formulas import FORMULAS
from rdsolve.model.actions import Action
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.house_rules import READINGS, Rules
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.rules import effects, legality, turns
from tests.logic import chaos
from tests.strategies import legal_position, other_values, rngs, with_other_rules


def comparable(violations):
    """`compulsory` names one thing that could have been done, and any one will do."""
    return {v.rule if v.rule == "compulsory" else v for v in violations}


def test_checker_and_reference_agree_and_every_rule_comes_up():
    seen = set()
    for seed in range(100):
        rng = random.Random(seed)
        position, hero = legal_position(rng)
        spoilt = chaos.spoil(rng, position)
        found = check(spoilt, hero, repair=False).violations
        assert set(found) == set(legality.position_violations(spoilt)), seed
        seen |= {violation.rule for violation in found}
        for _ in range(4):
            action = chaos.any_action(rng, position, hero)
            found = check(position, hero, action, repair=False).violations
            expected = turns.action_violations(position, hero, action)
            assert comparable(found) == comparable(expected), (seed, action)
            seen |= {violation.rule for violation in found}
    assert seen == set(FORMULAS)


@given(rngs)
@settings(max_examples=10)
def test_checker_accepts_the_legal_actions(rng):
    position, hero = legal_position(rng)
    for card in BASIC_CARDS:
        action = rng.choice(list(islice(effects.card_actions(position, hero, card), 30)))
        found = check(position, hero, action, repair=False).violations
        assert set(found) == set(turns.action_violations(position, hero, action))


@pytest.mark.parametrize("count", [25, pytest.param(400, marks=pytest.mark.slow)])
def test_what_one_reading_allows_is_judged_as_the_reference_does_under_another(count):
    for rng in map(random.Random, range(count)):
        position, hero = legal_position(rng)
        for colour in position.colours:
            if rng.random() < 0.3:
                village = rng.choice([v for v in position.board.seats if v != "black"])
                position = position.with_pawn(colour, village)
        if position.winner:
            continue
        position = with_other_rules(rng, with_other_rules(rng, position))
        other = {key: rng.choice([getattr(Rules(), key), *other_values(key)]) for key in READINGS}
        elsewhere = replace(position, rules=replace(position.rules, **other))
        actions = [Action("move2 falls"), Action("jump falls"), Action("remove none")]
        actions.append(Action(chaos.any_card(rng, position), outcome="cancelled"))
        for card in ("plank1", "plank2", "move2", "move2", "jump"):
            actions.append(rng.choice(list(effects.card_actions(elsewhere, hero, card))))
        for action in actions:
            found = check(position, hero, action, repair=False).violations
            assert comparable(found) == comparable(turns.action_violations(position, hero, action))


@pytest.mark.parametrize(
    ("rule", "action", "told", "repair"),
    [
        ({}, "move2 stays", "move2_may_stay = true", "move2 pink6 pink"),
        ({"u_turn": False}, "move2 pink6 pink", "u_turn = true", "move2 falls"),
        ({"u_turn": False, "move2_may_stay": True}, "move2 falls", "stays", "move2 stays"),
        ({"lose_plank": "last-resort"}, "plank1 pink1 lost", "pink5 fits", "plank1 pink5 6-11"),
        ({"lose_plank": "any"}, "plank2 pink5 lost pink6 lost", "", "plank2 pink5 lost pink1 lost"),
    ],
)
def test_repairs_under_other_readings(rule, action, told, repair):
    text = 'stones = [6, 11]\nplanks = ["pink6 pink-6"]\nplayers.pink.reserve = ["pink1", "pink5"]'
    report = rdsolve.check(rdsolve.puzzle_from_text(text, rules=rule), action)
    assert told in report.violations[0].message
    assert str(report.repair.action) == repair


@given(rngs)
def test_nearest_action_is_legal(rng):
    position, hero = legal_position(rng)
    position = with_other_rules(rng, position)
    action = chaos.any_action(rng, position, hero)
    report = check(position, hero, action)
    if report.repair:
        assert report.repair.action.card == action.card
        assert not turns.action_violations(position, hero, report.repair.action)
    else:
        rules = {violation.rule for violation in report.violations}
        assert not rules or action.card == "wait" or rules & {"program-card", "program-dragon"}


def without(position, names):
    """The position less the stones and planks that a repair names."""
    position = position.with_stones(s for s in position.stones if f"stone {s}" not in names)
    return position.with_planks(laid for laid in position.planks if str(laid.plank) not in names)


def test_no_smaller_repair_exists():
    repaired = 0
    for seed in range(40):
        rng = random.Random(seed)
        position, hero = legal_position(rng)
        position = Position.start(position.board, [hero], position.rules).with_stones(
            position.stones
        )
        position = position.with_reserve(hero, ())
        planks = {chaos.any_plank(rng, position): chaos.any_span(rng, position) for _ in range(4)}
        position = position.with_planks(map(Laid._make, planks.items()))
        if repair := check(position, hero).repair:
            assert not legality.position_violations(without(position, repair.remove))
            names = [*map(str, planks), *(f"stone {stone}" for stone in position.stones)]
            for fewer in combinations(names, len(repair.remove) - 1):
                assert legality.position_violations(without(position, fewer)), seed
            repaired += 1
    assert repaired > 20


@pytest.mark.parametrize(
    ("case", "action", "message"),
    [
        ("plank-reach/outside", "plank1 pink1 1-2", 'play "plank1 pink2 1-2"'),
        ("plank-crossing/outside", "plank1 pink6 pink-6", "or take away red4"),
        ("remove-in-use/outside", "remove 2", "or take away pink1"),
        ("stone-spacing/outside", "stone2 2 3", 'play "stone2 1 3", or take away stone 2'),
        ("pawn-place/outside", None, "take away the pink pawn (back to its village)"),
    ],
)
def test_repairs_in_words(case, action, message):
    puzzle = rdsolve.load_puzzle(f"edge-cases/{case}")
    assert rdsolve.check(puzzle, action).repair.message.endswith(message)


def test_a_board_of_270_islands():
    islands = {str(n + 1): [150 + n % 18 * 70, 100 + n // 18 * 70] for n in range(270)}
    villages = {
        "pink": {"at": [50, 100], "goal": "red"},
        "red": {"at": [1440, 100], "goal": "pink"},
    }
    board = {"size": [1500, 1200], "villages": villages, "islands": islands}
    data = {"board": board, "stones": list(islands), "players": {"pink": {}}}
    assert len(rdsolve.check(rdsolve.puzzle_from_dict(data)).repair.remove) == 270 - 27
    full = rdsolve.puzzle_from_dict(data, rules={"stone_supply": 270})
    assert str(rdsolve.check(full, "plank1 pink1 100-101").repair.action) == "plank1 pink3 100-101"


def test_two_winners_are_mended_by_sending_one_home():
    report = rdsolve.check(rdsolve.load_puzzle("edge-cases/one-winner/outside"))
    assert [violation.rule for violation in report.violations] == ["one-winner"]
    assert len(report.repair.remove) == 1


@pytest.mark.parametrize("action", ["stone1 6", "dragon-black", "move1 falls"])
def test_no_action_is_legal_once_the_game_is_over(action):
    puzzle = rdsolve.load_puzzle("edge-cases/one-winner/inside")
    report = rdsolve.check(puzzle, action)
    assert list(map(str, report.violations)) == ["[one-winner] the game is over: black has won"]
    assert report.repair is None
    assert turns.action_violations(puzzle.position, "pink", rdsolve.Action(action)) == [
        *report.violations
    ]
