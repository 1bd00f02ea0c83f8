import doctest
import random
import shutil
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

import rdsolve
from rdsolve.errors import IllegalActionError, InputError
from rdsolve.files.boards import standard_board
from rdsolve.model.actions import Action
from rdsolve.model.cards import is_dragon
from rdsolve.model.position import Position
from rdsolve.play.advice import advise
from rdsolve.play.all_programs import all_programs, screened
from rdsolve.play.calibration import Tally
from rdsolve.play.estimates import mean, proportion, student
from rdsolve.play.games import play_game
from rdsolve.play.local_search import LocalSearch
from rdsolve.play.measuring import Outcome, Results, mix_chance, results
from rdsolve.play.model_opponents import ModelOpponents
from rdsolve.play.policies import POLICIES, HabitPolicy
from rdsolve.play.program_search import Effort, ProgramSearch, restricted_nash
from rdsolve.play.sampling import Sampler, seated
from rdsolve.play.secret_cards import in_secret
from rdsolve.play.threats import find_threats
from rdsolve.questions.budget import Budget
from tests import strategies
from tests.benchmarks.matches import Idler
from tests.cli.running import ROOT, cli
from tests.duels import small_duel
from tests.minimax import Minimax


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


def test_the_fall_risk_follows_the_position():
    """Pink's move comes after the only plank card, so it falls if that card is cancelled."""
    puzzle = rdsolve.puzzle_from_text(
        """
        hero = "pink"
        slot = 4
        stones = [6, 17, 22]
        planks = ["pink2 17-22", "black6 pink-6"]
        players.pink = { pawn = "pink2", program = ["plank1", "move2"] }
        [players.black]
        pawn = "black6"
        hand = ["dragon-pink", "stone1", "stone2", "move1", "move2"]
        played = ["move1", "move2"]
        """
    )
    (only,) = rdsolve.advise(puzzle, samples=100).programs
    assert only.program == ("plank1", "move2")
    assert 0.1 < only.fall_risk.value < 0.95


def test_the_worst_dragon_is_the_one_that_stops_the_win():
    text = GUARDED.replace('"stone1"]', '"stone1"], program = ["stone1", "move1"]')
    (only,) = rdsolve.advise(rdsolve.puzzle_from_text(text, hero="pink"), samples=40).programs
    assert only.worst_dragon.slot == 5


@pytest.mark.parametrize("seed", range(15))
def test_advised_programs_are_legal_under_any_rules(seed):
    position, hero = small_duel(rng := random.Random(seed))
    position = strategies.with_other_rules(rng, position)
    moment = in_secret(position, hero)
    if position.winner or not moment.ahead:
        with pytest.raises(rdsolve.RdsolveError):
            advise(position, hero, 0, 1)
        return
    advice = advise(position, hero, 0, 1)
    assert sum(each.weight for each in advice.programs) == pytest.approx(1)
    for each in advice.programs:
        assert moment.commit(each.program).stage != "commit"
        assert tuple(card.card for card in each.plan) == each.program


@pytest.mark.parametrize("seed", range(24))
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
    assert play_game(new_game(), seats).winner == "black"


def test_advice_gets_on_against_a_player_who_builds_nothing():
    seats = {"pink": Idler(0), "black": "advice"}
    assert play_game(new_game(), seats, max_turns=6).winner == "black"


def test_only_games_that_outlast_the_turn_are_corrected():
    assert Tally(2, 30, 70, 0, 0).chance(0.5, -1) == proportion(30, 100)
    assert Tally(1, 0, 0, 30, 70).chance(0.5, -1) == proportion(30, 100)
    assert Tally(3, 0, 0, 30, 70).chance(1, 0) == pytest.approx(proportion(30, 100))
    assert Tally(4, 0, 0, 25, 75).chance(0.5, 0).value == pytest.approx(0.25)
    value, low, high = Tally(2, 40, 10, 40, 10).chance(0.5, 0)
    assert low < value == pytest.approx(0.4 + 0.5 * 2 / 3)
    assert high - low == pytest.approx(0.1554, abs=1e-3)


def table(name):
    return ROOT / "tests" / "play" / "positions" / f"{name}.toml"


def test_it_opens_with_a_threat_and_what_stops_it():
    data = cli("advise", table("advice-no-threat"), "--samples", 20, "--json").json
    (threat,) = data["threats"]
    assert [threat[key] for key in ("colour", "length", "forced")] == ["red", 1, False]
    assert {(stop["card"], stop["slot"]) for stop in threat["stops"]} == {
        ("remove", 1),
        ("dragon-red", 1),
    }
    played = [each for each in data["programs"] if each["weight"]]
    assert {each["program"][0] for each in played} <= {"remove", "dragon-red"}


def test_a_lost_game_is_called_lost():
    said = cli("advise", table("advice-already-lost"), "--samples", 20).out
    assert said.index("red wins in 1 slot") < said.index("It is forced") < said.index("Advice for")
    assert "No sampled game was won" in said


@pytest.mark.parametrize("seed", range(30))
def test_threats_are_those_of_plain_minimax(seed):
    position, rival = small_duel(random.Random(seed), players=2, slots=2, cards=4)
    (hero,) = set(position.colours) - {rival}
    moment, limit = in_secret(position, hero), position.slots_within(1)
    alone = moment.position.with_others_waiting(rival)
    length = Minimax().length(alone, rival, limit)
    forced = length and Minimax().length(in_secret(moment.position, rival).position, rival, limit)
    found = [(each.colour, each.length, each.forced) for each in find_threats(moment, Budget())]
    assert found == [(rival, length, bool(forced))] * bool(length)


GUARDED = """
hero = "black"
slot = 4
stones = [22]
planks = ["pink6 black-22"]
players.pink = { pawn = "pink6", hand = ["move1", "stone1"] }
players.black = {}
"""


def test_the_odds_of_survival_are_exact_and_a_guess_is_mixed():
    advice = rdsolve.advise(rdsolve.puzzle_from_text(GUARDED), samples=100)
    assert (advice.survival.value, advice.defence, advice.odds) == (Fraction(1, 2), None, None)
    slots = Counter()
    for each in advice.programs:
        slots[each.program.index("dragon-pink")] += each.weight
        assert each.if_read.value == 0
    assert min(slots[0], slots[1]) >= 0.3


def test_a_sure_defence_is_proven_and_played():
    text = GUARDED.replace('hand = ["move1", "stone1"]', 'program = ["stone1", "move1"]')
    advice = rdsolve.advise(rdsolve.puzzle_from_text(text), samples=40)
    assert advice.defence[1] == advice.programs[0].program[1] == "dragon-pink"
    assert [each.safe for each in advice.programs] == [
        each.program[1] == "dragon-pink" for each in advice.programs
    ]


def test_no_estimate_has_a_safe_program_lose_in_this_turn():
    puzzle = rdsolve.load_puzzle(table("second-turn").with_suffix(".txt"))
    sampler = Sampler(in_secret(puzzle.position, "pink"), 0, Budget())
    program = sampler.numbers(0, ["plank2", "move1", "jump", "dragon-black", "move2"])
    tables = [seated(each, 0, program) for each in sampler.usual_tables(40)]
    (reply,) = ProgramSearch(sampler, Effort(0, 100, 1)).replies(1, tables, 1)
    trials = [((program, reply), seed) for seed in range(40)]
    assert set(results(sampler, program, trials).outcomes) == {Outcome(False, is_now=True)}
    sampler.safe.add(program)
    counts = Counter(results(sampler, program, trials).outcomes)
    assert counts == {Outcome(False, is_now=False): 20, Outcome(True, is_now=False): 20}


def test_the_leading_program_has_the_most_games():
    first, *others = rdsolve.advise(rdsolve.puzzle_from_text(GUARDED), samples=40).programs
    assert first.fall_risk == proportion(0, 160)
    assert others[-1].fall_risk == proportion(0, 40)


def test_a_mix_counts_each_trial_once():
    won, lost = (Results(2, [Outcome(w, True)] * n, [], 0) for w, n in ((True, 40), (False, 10)))
    assert mix_chance([won, lost], [1, 0]) == proportion(40, 40)
    assert mix_chance([won, lost], [0.5, 0.5]) == proportion(10, 20)
    assert mix_chance([won, lost], [0.9, 0.1]) == proportion(36, 40)


def sampler_of(name, seed):
    puzzle = rdsolve.load_puzzle(table(name))
    return Sampler(in_secret(puzzle.position, puzzle.hero), seed, Budget())


@pytest.mark.parametrize("seed", range(2))
def test_local_search_finds_the_order_of_cards_that_wins_at_once(seed):
    sampler = sampler_of("advice-seed", seed)
    start = sampler.numbers(sampler.hero, ["plank2", "remove", "stone1", "jump", "move2"])
    best = LocalSearch(sampler, sampler.usual_tables(100), 1).ranked([start], 150_000)[0]
    wanted = ["remove", "plank2", "jump", "move2"]
    assert [card for card in sampler.names(sampler.hero, best) if card in wanted] == wanted


def test_screening_finds_the_rare_programs_that_win_at_once():
    sampler = sampler_of("advice-crowded", 0)
    programs = all_programs(sampler, 50_000)
    found = screened(sampler, programs, sampler.usual_tables(100), 200_000, 5, only_wins=True)
    wanted = ["plank2", "move1", "jump", "move2"]
    assert (len(programs), len(found)) == (48_720, 5)
    assert [card for card in sampler.names(sampler.hero, found[0]) if card in wanted] == wanted


@pytest.mark.parametrize("dragons", [0, 1, 2])
def test_all_programs_are_the_legal_ones_or_a_sample_of_them(dragons):
    start = rdsolve.new_puzzle(4, rules={"dragons_per_turn": dragons, "slots": 3}).position
    sampler = Sampler(in_secret(start, "red"), 0, Budget())
    legal = [
        sampler.numbered(cards)
        for cards in permutations(start.player("red").hand, 3)
        if sum(map(is_dragon, cards)) <= dragons
    ]
    assert all_programs(sampler, 1_000) == sorted(legal)
    some = all_programs(sampler, 50)
    assert 40 < len(some) <= 50
    assert set(some) < set(legal)


def test_each_reply_of_the_model_opponents_has_its_share_of_the_tables():
    sampler = sampler_of("advice-seed", 0)
    opponents = ModelOpponents(sampler, [[], [], []], 0, 0)
    opponents._replies[1] = replies = [(-3,), (-2,), (-2,)]
    counts = Counter(each[1] for each in opponents.tables(100))
    assert [counts[reply] for reply in replies[:2]] == [20, 40]


def test_an_opponent_who_has_laid_no_plank_is_expected_to_go_on_so():
    def laying(reserve):
        text = (
            f"stones = [1, 2, 3, 6, 11, 17, 22, 25]\nhero = 'pink'\nplayers.pink = {{}}\n{reserve}"
        )
        sampler = Sampler(in_secret(rdsolve.puzzle_from_text(text).position, "pink"), 0, Budget())
        programs = (sampler.names(1, each[1]) for each in sampler.usual_tables(100))
        return sum(bool({"plank1", "plank2"} & set(cards)) for cards in programs)

    assert laying("players.black = {}") < 25
    assert laying('lost = ["black1"]\nplayers.black = {}') > 50


def test_in_mid_turn_it_ranks_the_choices_of_the_card():
    text = """
    hero = "pink"
    slot = 4
    stones = [11, 17, 22, 6]
    planks = ["pink3 17-22", "black6 pink-6", "black2 6-11"]
    players.pink = { pawn = "pink3", program = ["plank1", "move2"] }
    players.black = { pawn = "black", program = ["stone1"], played = ["dragon-pink", "remove"] }
    """
    data = cli("advise", "-", "--samples", 40, "--json", stdin=text).json
    best, *others = data["choices"]
    assert (best["action"], best["forced_length"]) == ("plank1 pink6 black-22", 2)
    assert "black-22" in best["why"]
    assert others
    assert all(each["win_chance"] and not each["forced"] for each in others)


def test_it_rates_the_users_own_program():
    def rated(program):
        return cli("advise", "-", "--samples", 40, "--program", program, "--json", stdin=GUARDED)

    poor, short = (rated(cards).json["rated"] for cards in ("stone1,stone2", "dragon-pink"))
    assert (poor["program"], poor["win_chance"]["value"]) == (["stone1", "stone2"], 0)
    assert short["program"][0] == "dragon-pink"
    assert len(short["program"]) == 2
    assert [rated(cards).code for cards in ("jump,jump", "jump,move1,move2", "hop")] == [2, 2, 2]


def test_a_hand_that_runs_out_before_a_written_card_ends_the_program():
    text = """
    slot = 3
    players.pink = { hand = ["stone1", "jump"], program = ["?", "?", "jump"] }
    """
    (only,) = rdsolve.advise(rdsolve.puzzle_from_text(text), samples=2).programs
    assert only.program == ("stone1",)


def test_a_goal_is_refused():
    said = cli("advise", "-", stdin=GUARDED + "goal.survive = 2")
    assert (said.code, "the goal survive" in said.err) == (2, True)


def test_the_policy_takes_a_win_on_offer():
    puzzle = rdsolve.load_puzzle(table("win-on-offer"))
    for seed in range(3):
        game = rdsolve.play_game(puzzle, {"pink": "habit", "black": "advice"}, seed=seed)
        assert (game.winner, game.turns) == ("black", 1)


def test_regret_matching_finds_a_known_equilibrium():
    rows, columns = restricted_nash([[1, 0], [0, 0.5]], 1, 500)
    assert rows + columns == pytest.approx([1 / 3, 2 / 3] * 2, abs=0.02)
    assert restricted_nash([[1, 0], [0, 0.5]], 0, 500)[0] == pytest.approx([1, 0], abs=0.01)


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


def test_uncompiled_source_gives_the_same_search_and_the_same_game(tmp_path, capsys):
    script = (
        "import rdsolve;"
        "found = rdsolve.solve(rdsolve.load_puzzle('after-you'), all_lines=True);"
        "game = rdsolve.play_game(rdsolve.new_puzzle(3), 'habit', seed=4);"
        "print(found.nodes, found.programs, found.actions, [step.action for step in game.steps])"
    )
    for folder in ("rdsolve", "puzzles"):
        binaries = shutil.ignore_patterns("*.so", "*.pyd")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=binaries)
    exec(script, {})
    there = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert capsys.readouterr().out == there


def test_students_quantiles_are_those_of_the_tables():
    table = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 9: 2.262, 30: 2.042, 120: 1.980, 10**5: 1.962}
    assert {freedom: round(student(freedom), 3) for freedom in table} == table


@pytest.mark.parametrize("samples", [2, 3, 10])
def test_the_interval_of_a_mean_covers_95_in_100(samples):
    rng = random.Random(samples)
    found = [mean([rng.gauss(0, 1) for _ in range(samples)]) for _ in range(2000)]
    assert 0.935 < sum(each.low < 0 < each.high for each in found) / 2000 < 0.965
