"""`[goal]` in files, and what the commands make of it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import rdsolve
from rdsolve import Goal, InputError, UnsupportedError
from rdsolve.files.editing import rewrite
from rdsolve.questions.goals import in_words
from rdsolve.questions.lines import fault_of
from rdsolve.questions.question import Question
from rdsolve.report.dragons import solution_text

CASES = sorted((Path(__file__).parents[1] / "cases" / "goal").glob("*.toml"))
TABLE = """# A comment to keep.
hero = "pink"
stones = [6, 11]
planks = ["pink6 pink-6", "black4 6-11"]
[players.pink]
[players.black]
pawn = "black4"
program = ["wait", "jump"]
"""


def puzzle(goal):
    return rdsolve.puzzle_from_text(f"{TABLE}[goal]\n{goal}\n")


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_cases_from_plain_minimax(path):
    case = rdsolve.load_puzzle(path)
    assert rdsolve.puzzle_from_text(rdsolve.to_toml(case)) == case
    assert [verdict.failures for verdict in rdsolve.verify(case)] == [()]
    solution = rdsolve.solve(case, max_turns=case.expect.max_turns)
    assert solution.length == case.expect.length
    heading = solution_text(case, solution, ())[0]
    assert heading.startswith(f"Goal: {in_words(case.goal, case.hero)}.\n")
    assert solution.goal.is_win or not re.search(r"pink (wins|can't win|forces a win) ", heading)


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ('fell = ["black"]', "black falls in the river"),
        ("survive = 5", "pink keeps every opponent from winning for 5 slots"),
        ("help = true", "pink wins, with the opponents' help"),
        ('winner = "black"\nfell = ["pink"]', "pink has fallen in the river and black wins"),
        (
            'pawns = {black = "11-6", pink = "pink6"}\nstones = [17]',
            "black stands on a plank across 6-11, pink stands on pink6 and a stone is on "
            "island 17, all at one moment",
        ),
        ('planks = ["Pink2 11-17"]', "pink2 lies across 11-17"),
    ],
)
def test_a_goal_in_words(goal, words):
    assert in_words(puzzle(goal).goal, "pink") == words


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("", "goal: is empty"),
        ("help = false\nfell = []", "goal: is empty"),
        ('fell = ["green"]', 'goal.fell: "green" is not in the game'),
        ('winner = "mauve"', 'goal.winner: "mauve" is not in the game'),
        ('pawns = {red = "pink"}', 'goal.pawns.red: "red" is not in the game'),
        ("pawns = {pink = 6}", "no pawn stands on the stone 6"),
        ('pawns = {pink = "pink9"}', "there is no plank pink9"),
        ("stones = [99]", "goal.stones: this board has no island 99"),
        ('stones = ["red"]', "red is a village"),
        ('planks = ["6-99"]', "no island 99"),
        ('planks = ["pink-black"]', "is no span"),
        ('planks = ["1-27"]', "no plank reaches across it"),
        ('planks = ["yellow2 6-11"]', "yellow2 is not in the game"),
        ('pawns = {pink = "yellow2"}', "yellow2 is not in the game"),
        ('planks = ["pink2"]', "needs a span"),
        ("survive = 2\nhelp = true", "goal.survive: stands alone; take out `help`"),
        ("survive = 0", "goal.survive: must be from 1"),
        ("survive = 31", "goal.survive: 31 slots go past the horizon"),
        ("survve = 3", 'did you mean "survive"'),
    ],
)
def test_bad_goals(goal, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        rdsolve.solve(puzzle(goal))


def test_a_twin_replaces_the_goal_and_may_ask_for_the_plain_win():
    twins = '[[twin]]\ngoal = {survive = 2}\n[[twin]]\ngoal = {winner = "pink"}\n[[twin]]\nslot = 2'
    one, two, three = puzzle(f'fell = ["black"]\n{twins}').twins
    assert (one.goal, three.goal) == (Goal(survive=2), Goal(fell=("black",)))
    assert Question.of(two).goal == Goal()


def test_playing_on_takes_what_is_done_off_the_goal():
    line = "stone1 17", "stone2 1 2"
    assert rdsolve.apply(puzzle("survive = 5"), *line).goal == Goal(survive=3)
    both = puzzle('fell = ["black"]\nstones = [22]')
    assert rdsolve.apply(both, line[0]).goal == both.goal
    assert rdsolve.apply(both, *line).goal == Goal(stones=("22",))
    met = rewrite(before := puzzle('fell = ["black"]'), rdsolve.apply(before, *line))
    assert "A comment to keep" in met
    assert "goal" not in met


def test_a_line_ends_at_its_goal():
    question = Question.of(puzzle("stones = [17]"))
    line = rdsolve.Action("stone1", ("17",)), rdsolve.Action("stone2", ("1", "2"))
    assert fault_of(question, line[:1]) is None
    assert "pink has met the goal" in fault_of(question, line)
    assert "a stone is on island 17" in fault_of(question, line[1:])


def test_what_has_not_declared_a_goal_refuses_it():
    free = {"stone_placement": "island"}
    asked = puzzle('fell = ["pink"]')
    asked = replace(asked, position=asked.position.with_others_waiting("pink"))
    for ask in (rdsolve.advise, lambda each: rdsolve.solve(each.under(free))):
        with pytest.raises(UnsupportedError, match="the goal fell"):
            ask(asked)
