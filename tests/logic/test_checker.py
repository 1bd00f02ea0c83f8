import random
from itertools import islice

from hypothesis import given, settings

from rdsolve.logic.checker import check
from rdsolve.logic.formulas import FORMULAS
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.rules import effects, legality, turns
from tests.logic import chaos
from tests.strategies import legal_position, rngs


def comparable(violations):
    """`compulsory` names one thing that could have been done, and any one will do."""
    return {v.rule if v.rule == "compulsory" else v for v in violations}


def test_checker_and_reference_agree_and_every_rule_comes_up():
    seen = set()
    for seed in range(150):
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
@settings(max_examples=20)
def test_checker_accepts_the_legal_actions(rng):
    position, hero = legal_position(rng)
    for card in BASIC_CARDS:
        action = rng.choice(list(islice(effects.card_actions(position, hero, card), 30)))
        found = check(position, hero, action, repair=False).violations
        assert set(found) == set(turns.action_violations(position, hero, action))


@given(rngs)
def test_nearest_action_is_legal(rng):
    position, hero = legal_position(rng)
    action = chaos.any_action(rng, position, hero)
    report = check(position, hero, action)
    if report.repair:
        assert report.repair.action.card == action.card
        assert not turns.action_violations(position, hero, report.repair.action)
    else:
        rules = {violation.rule for violation in report.violations}
        assert not rules or action.card == "wait" or rules & {"program-card", "program-dragon"}
