"""What holds in any game. The scenarios in puzzles/edge-cases pin down each rule."""

from collections import Counter

import pytest
from hypothesis import given

from rdsolve.files.boards import standard_board
from rdsolve.model.actions import Action
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Position
from rdsolve.rules import effects, legality, programs, turns
from tests.strategies import legal_position, rngs, with_other_rules


def planks_in_play(position):
    reserves = [plank for player in position.players for plank in player.reserve]
    return Counter([*(laid.plank for laid in position.planks), *position.lost, *reserves])


@given(rngs)
def test_random_play_stays_legal_and_conserves_planks(rng):
    position = with_other_rules(rng, legal_position(rng)[0])
    planks = planks_in_play(position)
    for _ in range(12):
        colour = position.next
        cards = programs.playable_cards(position, colour)
        if position.winner or not cards:
            break
        actions = list(turns.legal_actions(position, colour, rng.choice(cards)))
        position = turns.resolve(position, rng.choice(actions)).after
        assert legality.position_violations(position) == []
        assert planks_in_play(position) == planks


@given(rngs)
def test_every_card_has_an_action_and_each_listed_one_is_accepted(rng):
    position, hero = legal_position(rng)
    for card in BASIC_CARDS:
        actions = list(effects.card_actions(position, hero, card))
        assert actions
        for action in rng.sample(actions, min(len(actions), 5)):
            assert list(effects.effect_violations(position, hero, action)) == []


@pytest.mark.parametrize(
    ("card", "count"),
    [("stone1", 27), ("stone2", 351), ("plank1", 6), ("plank2", 15), ("remove", 1), ("jump", 1)],
)
def test_outcomes_on_the_empty_board(card, count):
    position = Position.start(standard_board(), ["pink"])
    assert len(list(turns.legal_actions(position, "pink", card))) == count


def test_the_first_player_passes_clockwise_and_cards_return():
    position = Position.start(standard_board(), ["red", "pink", "blue"])
    order = []
    for card in ("move1", "move2", "jump", "remove", "plank1"):
        for _ in position.players:
            order.append(position.next)
            action = next(turns.legal_actions(position, position.next, card))
            position = turns.resolve(position, action).after
    assert order == ["red", "pink", "blue"] * 5
    assert (position.first, position.slot, position.player("red").played) == ("pink", 1, ())
    assert turns.resolve(position, Action("move1")).action.outcome == "falls"
