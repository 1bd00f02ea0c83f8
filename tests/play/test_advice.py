import doctest
import random
import shutil
import subprocess
import sys

import pytest

import rdsolve
from rdsolve.errors import IllegalActionError, InputError
from rdsolve.files.boards import standard_board
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.play.advice import advise, in_secret
from rdsolve.play.estimates import mean, proportion, student
from rdsolve.play.games import play_game
from rdsolve.play.policies import POLICIES, HabitPolicy
from tests import strategies
from tests.cli.running import ROOT
from tests.duels import small_duel


def new_game(*colours):
    return Position.start(standard_board(), colours or ("pink", "black"))


def test_wilson_and_normal_intervals_match_their_formulas():
    assert proportion(0, 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)
    assert proportion(5, 10) == pytest.approx((0.5, 0.2366, 0.7634), abs=1e-4)
    assert mean([1, 3]) == pytest.approx((2, -10.706, 14.706), abs=1e-3)
    assert mean([1]) is None


@pytest.mark.parametrize("name", ["the-fork", "the-decoy", "a-dragon-in-each-turn"])
def test_a_forced_win_comes_first_and_is_played_out(name):
    puzzle = rdsolve.load_puzzle(name)
    solution = rdsolve.solve(puzzle, max_turns=2)
    first = rdsolve.advise(puzzle, samples=2).programs[0]
    assert first.forced_length == solution.length
    assert first.program[: len(solution.program)] == solution.program
    seats = dict.fromkeys(puzzle.position.colours, "habit") | {puzzle.hero: "advice"}
    for seed in range(3):
        assert rdsolve.play_game(puzzle, seats, seed=seed, max_turns=2).winner == puzzle.hero


def test_the_worst_dragon_and_the_fall_risk_follow_the_position():
    """Pink's move comes after the only plank card, so it falls if that card is cancelled."""
    puzzle = rdsolve.puzzle_from_text(
        """
        hero = "pink"
        slot = 4
        stones = [17, 22]
        planks = ["pink2 17-22"]
        players.pink = { pawn = "pink2", program = ["plank1", "move2"] }
        players.black = {}
        """
    )
    (only,) = rdsolve.advise(puzzle, samples=100).programs
    assert only.program == ("plank1", "move2")
    assert 0.1 < only.fall_risk.value < 0.6
    assert only.worst_dragon.slot == 4
    assert only.worst_dragon.win_chance.value < only.win_chance.value


@pytest.mark.parametrize("seed", range(15))
def test_advised_programs_are_legal_under_any_rules(seed):
    position, hero = small_duel(random.Random(seed))
    moment = in_secret(position, hero)
    if position.winner or not moment.ahead:
        with pytest.raises(rdsolve.RdsolveError):
            advise(position, hero, 0, 1)
        return
    for each in advise(position, hero, 0, 1).programs:
        assert moment.commit(each.program).stage != "commit"


@pytest.mark.parametrize("seed", range(40))
def test_the_reference_accepts_every_policys_play_under_any_rules(seed):
    rng = random.Random(seed)
    position = strategies.with_other_rules(rng, strategies.legal_position(rng)[0])
    names = list(POLICIES) if seed < 8 else ["habit", "random"]
    game = play_game(position, {c: rng.choice(names) for c in position.colours}, max_turns=3)
    assert game.winner == (game.steps[-1].after if game.steps else position).winner
    assert game.winner or game.turns == 3


def test_six_players_play_the_same_game_from_the_same_seed():
    start = new_game(*standard_board().seats)
    one, again, other = (play_game(start, "habit", seed=seed) for seed in (5, 5, 6))
    assert one == again != other
    assert one.winner


@pytest.mark.parametrize("rival", ["random", "racer"])
def test_advice_beats_simple_rivals(rival):
    seats = {"pink": rival, "black": "advice"}
    assert [play_game(new_game(), seats, seed=seed).winner for seed in range(3)] == ["black"] * 3


def test_a_policy_that_breaks_the_rules_is_stopped():
    class Cheat(HabitPolicy):
        cards = ("move1",) * 5

        def program(self, position, colour):
            return self.cards

        def act(self, position, colour):
            return Action("move1", ("black",))

    cheat, start = Cheat(), new_game("pink")
    for cheat.cards, error in [
        (("move1",) * 5, IllegalActionError),
        (("move1",), InputError),
        (("move1", "move2", "jump", "stone1", "stone2"), IllegalActionError),
        (("stone1", "move2", "jump", "move1", "stone2"), InputError),
    ]:
        with pytest.raises(error):
            play_game(start, {"pink": cheat})
    with pytest.raises(InputError, match="the policies are"):
        play_game(start, "clever")


def test_the_manuals_examples():
    results = doctest.testfile(str(ROOT / "docs" / "duels.md"), module_relative=False)
    assert results.attempted
    assert not results.failed


def test_uncompiled_source_gives_the_same_search_and_the_same_game(tmp_path):
    script = (
        "import rdsolve;"
        "found = rdsolve.solve(rdsolve.load_puzzle('after-you'), all_lines=True);"
        "game = rdsolve.play_game(rdsolve.new_puzzle(3), 'habit', seed=4);"
        "print(found.nodes, found.programs, found.actions, [step.action for step in game.steps])"
    )
    for folder in ("rdsolve", "puzzles"):
        binaries = shutil.ignore_patterns("*.so", "*.pyd")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=binaries)
    here, there = (
        subprocess.check_output([sys.executable, "-c", script], cwd=cwd) for cwd in (ROOT, tmp_path)
    )
    assert here == there


def test_students_quantiles_are_those_of_the_tables():
    table = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 9: 2.262, 30: 2.042, 120: 1.980, 10**5: 1.962}
    assert {freedom: round(student(freedom), 3) for freedom in table} == table


@pytest.mark.parametrize("samples", [2, 3, 10])
def test_the_interval_of_a_mean_covers_95_in_100(samples):
    rng = random.Random(samples)
    found = [mean([rng.gauss(0, 1) for _ in range(samples)]) for _ in range(2000)]
    assert 0.935 < sum(each.low < 0 < each.high for each in found) / 2000 < 0.965
