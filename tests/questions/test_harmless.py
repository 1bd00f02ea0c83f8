"""Cards that only spend a slot."""

from pathlib import Path

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.model.actions import WAIT
from rdsolve.questions import lines
from rdsolve.questions.goals import WIN
from rdsolve.questions.harmless import essentials, tidied
from rdsolve.questions.question import Question
from rdsolve.rules import turns

CASES = Path(__file__).parents[1] / "cases"
EARLY_BATH = Path(__file__).with_name("inputs") / "early-bath.toml"
RUN = ["move1 falls", "move2 green6 green2", "jump green4 red2", "move2 red6 red"]


def steps_of(puzzle, actions):
    return lines.played(Question.of(puzzle, 6), list(map(rdsolve.Action, actions)))


def work(actions):
    return sum(len(a.parts) - a.parts.count(None) for a in actions if a.card[:3] in ("pla", "rem"))


def test_a_plank_is_not_lifted_to_be_laid_back():
    puzzle = rdsolve.load_puzzle(EARLY_BATH)
    padded = steps_of(puzzle, ["remove green6", "plank1 green6 green-12", *RUN])
    assert essentials(padded, "green", WIN)[:3] == (WAIT, WAIT, rdsolve.Action(RUN[0]))
    own = [step for step in tidied(Question.of(puzzle, 6), padded) if step.colour == "green"]
    assert [step.action.card for step in own[:2]] == ["dragon-red", "stone1"]
    assert [step.harmless for step in own] == [True, True, False, False, False, False]
    assert {a.card for a in rdsolve.solve(puzzle).actions} == {s.action.card for s in own}


def test_the_heros_written_cards_stay():
    puzzle = rdsolve.load_puzzle(EARLY_BATH)
    solution = rdsolve.solve(puzzle, program=["stone2", "?", "?", "?", "?", "?"])
    assert solution.actions[0].card == "stone2"
    assert [step.action.card for step in solution.steps if step.harmless] == ["dragon-red"]


@pytest.mark.parametrize("folder", ["small", "standard", "reading"])
def test_a_tidied_line_wins_as_soon_and_without_its_harmless_cards(folder):
    harmless = saved = 0
    for path in sorted((CASES / folder).glob("*.toml"))[::2]:
        puzzle = rdsolve.load_puzzle(path)
        question = Question.of(puzzle, puzzle.expect.max_turns)
        if question.is_duel:
            continue
        raw, solution = (engines.solve(question, explain=each) for each in (False, True))
        if not raw.length:
            continue
        assert len(solution.actions) == len(raw.actions)
        assert lines.fault_of(question, solution.actions) is None
        position = question.position
        for step in solution.steps:
            position = turns.resolve(position, WAIT if step.harmless else step.action).after
        assert position.winner == puzzle.hero
        saved += work(raw.actions) - work(solution.actions)
        harmless += sum(step.harmless for step in solution.steps)
    assert harmless > 0
    assert saved > 0


def test_a_helpers_idle_card_is_marked_and_its_needed_one_is_not():
    puzzle = rdsolve.puzzle_from_text("""
        hero = "pink"
        stones = [17, 22]
        planks = ["pink3 17-22"]
        players.pink = { pawn = "pink3", reserve = [], hand = ["stone1", "move2"] }
        players.black = { then = "?", hand = ["stone1", "plank1"] }
        players.red = { then = "?", hand = ["stone1", "stone2"] }
        goal.help = true
    """)
    solution = rdsolve.solve(puzzle, max_turns=1)
    needed = [(step.colour, step.action.card) for step in solution.steps if not step.harmless]
    assert needed == [("black", "plank1"), ("pink", "move2")]
