"""Wins with the first card that takes effect, against the kernel alone."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from rdsolve import engines
from rdsolve.engines.solo import SoloEngine
from rdsolve.files.puzzles import puzzle_from_text
from rdsolve.model.actions import Action
from rdsolve.model.cards import dragon
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.rules.legality import position_violations
from tests.engines.solo import plain
from tests.strategies import small_board


def near_the_goal(rng):
    """Some opponents cancel one of the first slots, and the horizon is short."""
    while True:
        position, hero = plain.question(rng, small_board(rng, 4, 3))
        for ahead, colour in enumerate(colour for colour in position.colours if colour != hero):
            if rng.random() < 0.5:
                position = position.with_entry(colour, ahead, Action(dragon(hero)))
        if rng.random() < 0.1:
            rules = replace(position.rules, remove_loses_turn=True)
            position = replace(position, rules=rules).with_changed(hero, forfeited=True)
        if position.planks_on(position.board.goals[hero]) and not position_violations(position):
            return Question(position, hero, rng.randint(1, 4))


def test_lengths_equal_the_kernels():
    unsearched = Counter()
    for seed in range(600):
        question = near_the_goal(random.Random(seed))
        solution = engines.solve(question, explain=False)
        length, _ = SoloEngine(question, Budget()).shortest()
        assert (solution.length or 0) == length, seed
        if length and not solution.nodes:
            unsearched.update([solution.actions[-1].card, len(solution.actions)])
    assert set(unsearched) >= {"move1", "move2", "jump", 1, 2}


AT_THE_DOOR = """
hero = "pink"
stones = [25]
planks = ["pink1 black-25"]
players.pink.pawn = "pink1"
players.red.program = ["dragon-pink"]
players.blue.program = ["wait", "dragon-pink"]
"""


@pytest.mark.parametrize(
    ("more", "last"),
    [
        ("", "move1 black"),
        ("slot = 5", "move1 black"),
        ('players.pink.played = ["move1"]\nslot = 2', "move2 black"),
        ('players.pink.program = ["jump", "?", "move2"]', "move2 black"),
    ],
)
def test_a_win_after_two_dragons_takes_no_search(more, last):
    solution = engines.solve(Question.of(puzzle_from_text(AT_THE_DOOR + more)), explain=False)
    assert (solution.length, solution.nodes, str(solution.actions[-1])) == (3, 0, last)
    assert solution.steps[-1].after.winner == "pink"


def test_a_move_that_a_house_rule_forbids_is_left_to_the_search():
    more = 'players.pink.program = ["?", "?", "move2"]\nrules.win_mid_move = false'
    solution = engines.solve(Question.of(puzzle_from_text(AT_THE_DOOR + more)), explain=False)
    assert solution.length > 3
