"""The rollout policy, and the sampled games that it plays."""

import random
from collections import Counter
from dataclasses import replace
from operator import ne

import pytest

import rdsolve
from rdsolve.engines.duel import Rollouts, Screening
from rdsolve.model.cards import PAWN_CARDS
from rdsolve.play.all_programs import all_programs
from rdsolve.play.policies import HabitPolicy
from rdsolve.play.sampling import Sampler, seated
from rdsolve.play.secret_cards import in_secret
from rdsolve.questions.budget import Budget
from tests import strategies
from tests.duels import small_duel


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


@pytest.mark.parametrize("seed", range(40))
def test_written_choices_are_followed_as_the_reference_follows_them(seed):
    """Games of random play are written out, and must come to the same end."""
    rng = random.Random(seed)
    position = strategies.with_other_rules(rng, small_duel(rng, cards=6)[0])
    position = position.with_others_waiting(None)
    game = rdsolve.play_game(position, "random", seed=seed, max_turns=1)
    for colour in position.colours:
        spent = (position.player(colour).entry(),) * position.has_resolved(colour)
        actions = (step.action for step in game.steps if step.colour == colour)
        position = position.with_program(colour, (*spent, *actions))
    end = game.steps[-1].after if game.steps else position
    played, expected = (Rollouts(each, position.first, 1) for each in (position, end))
    played.run((), 0, int(bool(game.steps)))
    expected.run((), 0, 0)
    if game.winner and game.steps:
        assert position.colours[played.winner] == game.winner
    elif not game.winner:
        seats = range(len(position.colours))
        assert [played.features(k) for k in seats] == [expected.features(k) for k in seats]


@pytest.mark.parametrize("seed", range(20))
def test_screening_gives_each_program_what_a_game_of_its_own_does(seed):
    """But for a few: ties are settled in the order in which the planks were last laid."""
    rng = random.Random(seed)
    position, hero = small_duel(rng, cards=5)
    sampler = Sampler(in_secret(strategies.with_other_rules(rng, position), hero), seed, Budget())
    games, seat, (table,) = sampler.games, sampler.hero, sampler.usual_tables(1)
    programs, chances, wins = all_programs(sampler, 200), [], []
    for program in programs:
        games.run(seated(table, seat, program), seed, 1)
        chances.append(games.chance(seat))
        wins.append(games.chance(seat) * (games.winner == seat))
    for only_wins, expected in ((False, chances), (True, wins)):
        screening = Screening(games, programs, only_wins)
        screening.play(table, seed)
        assert sum(map(ne, screening.totals, expected)) <= len(programs) // 10
