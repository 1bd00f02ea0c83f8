"""The other readings of the rulebook. `test_exact` draws them too."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.engines.solo import SoloEngine
from rdsolve.model.house_rules import READINGS
from rdsolve.questions.declarations import COMMON_RULES
from rdsolve.questions.goals import Goal
from rdsolve.questions.question import Question
from tests import telling
from tests.asking import solve
from tests.engines.solo.walks import compare_along_walks

CASES = Path(__file__).parents[2] / "cases"
BRIDGE = """
hero = "pink"
stones = [6, 11, 17, 22]
planks = ["pink6 pink-6", "pink2 6-11", "black4 11-17", "pink3 17-22", "black6 black-22"]
players.pink.pawn = "black4"
players.black.pawn = "green"
"""


def solved(text):
    return rdsolve.solve(rdsolve.puzzle_from_text(text))


def test_the_known_answers():
    checked = 0
    for path in sorted((CASES / "reading").glob("*.toml")):
        puzzle = rdsolve.load_puzzle(path)
        question = Question.ask(puzzle.position, puzzle.hero, puzzle.expect.max_turns)
        if SoloEngine.declaration.supports(question):
            assert engines.solve(question).length == puzzle.expect.length, path.name
            checked += 1
    assert checked > 10


@pytest.mark.parametrize("key", [key for key in READINGS if key not in COMMON_RULES])
def test_pruning_loses_no_win_near_the_positions_that_a_reading_decides(key):
    """Hands there are so small that falls and wasted slots matter."""
    rng, lengths = random.Random(key), []
    for question, _ in telling.cases(telling.Key(key), False):
        position, hero = question.position, question.hero
        for _ in range(40):
            moved = telling.changed(rng, position, hero)
            if telling.is_legal(moved) and not (moved.winner or Question(moved, hero, 5).activity):
                position, without = moved, ["path bound", "sketches"]
                lengths += compare_along_walks(rng, moved, hero, moved.turns_spanned(8), without)
    assert sum(length > 2 for length in lengths if length) > 50


def test_a_pawn_in_the_goal_keeps_the_hero_out_for_ever():
    solution = solved(BRIDGE.replace('"green"', '"black"') + "rules.village_holds_one = true")
    assert (solution.status, solution.every_horizon) == ("none", True)
    assert solution.reason == "black stands in village black, which holds one pawn"


def test_a_forfeit_lasts_to_the_end_of_the_turn():
    text = "slot = 4\nplayers.pink.forfeited = true\nrules.remove_loses_turn = true"
    solution = solved(BRIDGE + text)
    assert [action.outcome for action in solution.actions] == ["cancelled"] * 2 + [None] * 2


@pytest.mark.parametrize(("may_stay", "length"), [("true", 6), ("false", None)])
def test_a_written_stay(may_stay, length):
    text = 'players.pink.program = ["move2 stays", "?", "?", "?", "?"]\n'
    assert solved(f"{BRIDGE}{text}rules.move2_may_stay = {may_stay}").length == length


def test_a_dragon_written_as_cancelled_needs_a_forfeit():
    assert solved(BRIDGE + 'players.pink.program = ["dragon-black cancelled"]').status == "none"


def test_help_changes_nothing_while_the_opponents_wait():
    puzzle = rdsolve.load_puzzle(CASES / "standard" / "standard-22.toml")
    helped = replace(Question.ask(puzzle.position, puzzle.hero), goal=Goal(help=True))
    assert engines.solve(helped).actions == solve(puzzle.position, puzzle.hero).actions
