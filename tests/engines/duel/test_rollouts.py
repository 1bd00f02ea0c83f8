"""The rollout policy, and the sampled games that it plays."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import rdsolve
from rdsolve.model.cards import PAWN_CARDS
from rdsolve.play.policies import HabitPolicy
from tests import strategies


@pytest.mark.parametrize(
    "reading",
    [
        {"village_holds_one": True},
        {"u_turn": False},
        {"move2_may_stay": True},
        {"jump_from_village": False},
        {"optional_remove": True},
        {"remove_loses_turn": True},
        {"optional_remove": True, "remove_loses_turn": True},
        {"lose_plank": "any"},
        {"lose_plank": "last-resort"},
    ],
    ids=str,
)
def test_the_reference_accepts_its_choices_under_each_reading(reading):
    for seed in range(12):
        position, _ = strategies.legal_position(random.Random(seed))
        position = replace(position, rules=replace(position.rules, **reading))
        game = rdsolve.play_game(position, "habit", seed=seed, max_turns=3)
        assert game.winner or game.turns == 3


def test_no_pawn_card_is_played_at_home_before_there_is_a_step():
    start = rdsolve.new_puzzle(2).position
    for seed in range(100):
        program = HabitPolicy(seed).program(start, "pink")
        built = next(k for k, card in enumerate(program) if card.startswith("plank"))
        assert not set(program[:built]) & set(PAWN_CARDS)


def test_level_rivals_are_hindered_alike():
    start = rdsolve.puzzle_from_text(
        'hero = "pink"\nplayers = {pink = {}, green = {}, blue = {}, red = {}, yellow = {}}'
    ).position
    cards = Counter(c for seed in range(400) for c in HabitPolicy(seed).program(start, "pink"))
    struck = [cards[f"dragon-{colour}"] for colour in ("green", "blue", "red", "yellow")]
    assert min(struck) > max(struck) / 2
