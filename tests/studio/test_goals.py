"""Other goals in the analysis, the pictures, the booklet and the generator."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import rdsolve
from rdsolve import Goal
from rdsolve.files import shipped
from rdsolve.questions.duel import Moment
from tests.cli.running import cli
from tests.minimax import Minimax

FALL = """hero = "pink"
stones = [2, 6, 11, 17]
planks = ["pink6 pink-6", "pink2 6-11", "black4 11-17"]
[players.pink]
reserve = []
[players.black]
pawn = "black4"
reserve = []
program = ["wait", "move1"]
[goal]
fell = ["black"]
"""
WORDS = "black falls in the river"


def puzzle(text=FALL):
    return rdsolve.puzzle_from_text(text)


def words_of(markup):
    return " ".join(re.sub(r"<style.*?</style>|<[^>]*>", " ", markup, flags=re.DOTALL).split())


def test_the_analysis_names_the_goal_and_shows_how_it_stands_without_a_piece():
    analysis = rdsolve.analyse(puzzle())
    (record,) = analysis.results
    assert (record["status"], record["goal"]) == ("sound", {"fell": ["black"]})
    assert list(record["without"]) == record["redundant"]
    assert record["without"]["stone 2"] == record["lines"]
    line = record["without"]["plank pink2 6-11"][0]["actions"]
    bare = FALL.replace(', "pink2 6-11"', "") + f"[expect]\nsolution = {line}"
    assert line != record["actions"]
    assert rdsolve.verify(puzzle(bare))[0].failures == ()
    assert f"plank pink2 6-11: {'; '.join(line)}" in analysis.report()
    assert all(WORDS in analysis.report(form) for form in ("text", "csv", "html"))


def test_a_duels_variations_are_shown_to_stand_without_a_piece():
    roads = """hero = "pink"
stones = [17, 22, 25]
planks = ["pink2 17-22", "pink4 22-25"]
players.pink = {pawn = "pink4", reserve = ["pink1", "pink6"]}
players.black = {then = "?", reserve = [], hand = ["remove", "move1"]}"""
    (record,) = rdsolve.analyse(puzzle(roads), max_turns=1).results
    plan, variation = record["without"]["plank pink2 17-22"]
    assert variation["against"].startswith("black plays remove")
    assert variation["actions"][-1] != plan["actions"][-1]


def test_one_position_with_two_goals_is_two_puzzles():
    one = puzzle()
    other = replace(one, goal=Goal(stones=("1",)))
    assert rdsolve.analyse(one, other).duplicates == []
    assert len(rdsolve.analyse(one, one).duplicates) == 1


def test_surviving_where_nobody_can_win_is_trivial():
    safe = replace(puzzle(), goal=Goal(survive=2))
    assert rdsolve.analyse(safe, max_turns=1).results[0]["flaws"] == ["trivial"]


@pytest.mark.parametrize("how", [{}, {"solution": True}, {"animate": True}])
def test_a_picture_states_the_goal(how):
    told = words_of(rdsolve.render(puzzle(), **how))
    assert f"Goal: {WORDS}." in told
    assert ("the goal is met" in told) == bool(how)


def test_a_solution_draws_itself_though_nobody_has_won():
    assert WORDS in words_of(rdsolve.solve(puzzle())._repr_svg_())


def test_a_booklet_states_the_goal_and_the_rules_of_a_duel():
    told = words_of(rdsolve.booklet(puzzle()).html)
    assert f"You are pink. Goal: {WORDS}. Meet it in 2 slots, against any defence." in told
    assert "Commit all of a turn's cards in advance" in told.replace("&#x27;", "'")
    assert "in advance" not in rdsolve.booklet("leapfrog").html


def test_a_restricted_hand_is_not_said_to_play_any_cards():
    duel = rdsolve.load_puzzle("belt-and-braces")
    few = replace(duel, position=duel.position.with_changed("black", hand=("move1", "dragon-pink")))
    for draw in (rdsolve.render, lambda each: rdsolve.booklet(each).html):
        assert "plays any cards" in draw(duel)
        assert "plays any cards" not in draw(few)


def test_a_replay_says_whether_the_goal_is_met(tmp_path):
    path = tmp_path / "fall.toml"
    path.write_text(FALL.replace("reserve = []", 'program = ["remove pink2"]\nreserve = []', 1))
    assert f"Goal: {WORDS}. It is met in slot 2 of turn 1." in cli("replay", path).out
    path.write_text(FALL)
    assert cli("replay", path, "--json").json["goal_met"] is False


@pytest.mark.parametrize("kind", ["survive", "fell", "help"])
def test_a_generated_puzzle_has_its_goal_and_leaves_the_hero_something_to_do(kind):
    made = rdsolve.generate(2, goal=kind, rules={"u_turn": False})
    (found,) = made.puzzles
    position, hero = found.position, found.hero
    assert kind in found.goal.kinds
    assert [verdict.failures for verdict in rdsolve.verify(found)] == [()]
    assert found.expect.length == 2
    (other,) = set(position.colours) - {hero}
    if kind == "fell":
        assert found.goal.fell == (other,)
        assert not Minimax().wins(Moment.opening(position, hero, found.goal), 1)
    else:
        alone = hero if kind == "help" else other
        wins = rdsolve.solve(
            rdsolve.Puzzle(position.with_others_waiting(alone), alone), max_turns=1
        )
        assert (wins.length in (1, 2)) == (kind == "survive")


def test_opponents_cannot_both_resist_and_help():
    with pytest.raises(rdsolve.InputError, match="--goal help can't go with --duel"):
        rdsolve.generate(2, goal="help", duel=True)


def test_each_shipped_goal_has_an_idea_and_an_answer():
    puzzles = [rdsolve.load_puzzle(path) for path in shipped.locate("goals").iterdir()]
    assert len(puzzles) == 8
    assert all(each.title and each.description and each.hint and each.expect for each in puzzles)
    kinds = {kind for each in puzzles for kind in each.goal.kinds}
    assert kinds >= {"survive", "fell", "help", "pawns", "winner"}


@pytest.mark.parametrize(
    ("name", "defence", "reply"),
    [
        ("i-insist", "jump pink6 pink", "move1 pink6"),
        ("no-vacancy", "plank1 black6 2-6", "move2 pink[12] black6"),
    ],
)
def test_the_defence_that_is_a_puzzles_idea_is_among_its_variations(name, defence, reply):
    *variations, _ = rdsolve.solve(rdsolve.load_puzzle(name), max_turns=1).variations
    (found,) = (each for each in variations if str(each.defences[0][0].action) == defence)
    assert any(re.fullmatch(reply, str(step.action)) for step in found.steps)


def test_the_analysis_shows_the_line_that_solve_does():
    bath = rdsolve.load_puzzle(Path(__file__).parents[1] / "questions/inputs/early-bath.toml")
    (record,) = rdsolve.analyse(bath).results
    assert record["actions"] == list(map(str, rdsolve.solve(bath).actions))
    assert record["actions"][0] == "move1 falls"
