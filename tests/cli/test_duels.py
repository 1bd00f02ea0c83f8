"""Forced wins and advice, as a user meets them."""

import json
import signal
import time

import pytest

from rdsolve.files.writing import position_to_toml
from tests.cli.running import cli, start
from tests.duels import late_game

LAST_PLANK = """
hero = "pink"
first = "black"
stones = [6, 22]
planks = ["pink6 black-22", "black6 pink-6"]
[players.pink]
pawn = "pink6"
[players.black]
"""
TWO_STEPS = """
hero = "pink"
first = "black"
stones = [17, 22]
planks = ["pink2 17-22", "pink6 black-22"]
[players.pink]
pawn = "pink2"
[players.black]
"""


def solve(text, *options):
    return cli("solve", "-", "--max-turns", 1, *options, stdin=text)


def test_a_forced_win_gives_the_program_and_a_longest_defence():
    result = solve(LAST_PLANK + 'then = "?"', "--json", "--all")
    found = result.json
    assert (result.code, found["status"], found["length"]) == (0, "shortest", 2)
    assert found["program"] == ["move2", "move1"]
    assert found["actions"] == ["move2 cancelled", "move1 black"]
    assert found["programs"] == [["move1", "move2"], ["move2", "move1"]]
    assert found["routes"] == [["black"]]
    assert "Commit now: move2 move1" in solve(LAST_PLANK + 'then = "?"').out


def test_no_forced_win_names_the_defence():
    result = solve(TWO_STEPS + 'then = "?"')
    assert result.code == 1
    assert "against move2, black plays dragon-pink in slot 1" in result.out


@pytest.mark.parametrize(
    ("program", "code", "words"),
    [
        ("move2,move1", 0, "this program wins within 2 slots"),
        ("Stone1, MOVE1", 1, "black plays dragon-pink in slot 2"),
        ("?,move1", 0, "Commit now: move2 move1"),
        ("stone1", 1, "doesn't win even if the opponents only wait"),
    ],
)
def test_a_given_program_is_judged(program, code, words):
    result = cli("solve", "-", "--program", program, stdin=LAST_PLANK + 'then = "?"')
    assert (result.code, words in result.out) == (code, True), result


@pytest.mark.parametrize(
    ("program", "words"),
    [("move1,move1", "[program-card]"), ("mvoe1", "move1"), (",", "a card or ?"), ("wait", "card")],
)
def test_a_bad_program_is_refused(program, words):
    result = solve(LAST_PLANK, "--program", program)
    assert (result.code, words in result.err) == (2, True), result


def test_tries_name_their_one_defence():
    tries = solve(LAST_PLANK + 'then = "?"', "--tries", "--json").json["tries"]
    told = {tuple(each["program"]): each["text"] for each in tries}
    assert told[("move1",)] == "black plays dragon-pink in slot 1"
    assert told["stone1", "move2"] == "black plays dragon-pink in slot 2"
    assert ("move1", "move2") not in told


@pytest.mark.parametrize(
    ("entries", "rule"),
    [('["move1", "?", "move1"]', "[program-card]"), ('["dragon-black"]', "[program-card]")],
)
def test_an_opponents_illegal_program_is_refused(entries, rule):
    result = solve(f"{LAST_PLANK}program = {entries}")
    assert (result.code, rule in result.err) == (2, True), result


@pytest.mark.parametrize("hand", ["", 'hand = ["move1"]\n'])
def test_an_illegal_written_choice_is_made_against_the_hero_and_told(hand):
    text = TWO_STEPS.replace("[players.black]", f"{hand}[players.black]")
    found = solve(text + 'reserve = []\nprogram = ["remove pink2"]', "--json").json
    assert found["length"] == (None if hand else 2)
    assert "[remove-occupied]" in found["notes"][0]


def test_a_legal_written_choice_is_kept():
    text = TWO_STEPS.replace("[17, 22]", "[1, 17, 22]") + "reserve = []\n"
    assert solve(text + 'program = ["remove 1"]', "--json").json["length"] == 1
    assert solve(text + 'program = ["remove"]', "--json").json["length"] == 2


@pytest.fixture
def strategy(tmp_path):
    path = tmp_path / "strategy.json"
    walker = LAST_PLANK.replace('"pink6"\n', '"pink6"\nhand = ["move1", "move2", "jump"]\n')
    assert solve(walker + 'program = ["?"]', "--strategy", path).code == 0
    return path


def test_a_strategy_is_certified_and_shares_its_nodes(strategy):
    assert cli("certify", strategy).code == 0
    nodes = json.loads(strategy.read_text())["nodes"]
    answers = sum(len(node.get("plays", ())) for node in nodes)
    assert answers > 10 * len(nodes)


def _drop_a_defence(data):
    del next(node for node in data["nodes"] if "shows" in node)["shows"]["remove"]


def _drop_a_choice(data):
    next(node for node in data["nodes"] if len(node.get("plays", ())) > 1)["plays"].popitem()


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (_drop_a_defence, 1),
        (_drop_a_choice, 1),
        (lambda data: data.update(length=1), 1),
        (lambda data: data.update(length=3), 1),
        (lambda data: data["nodes"][-1].update(commit=["move1", "jump"]), 1),
        (lambda data: data["nodes"][-1].update(commit=["move1", "move1"]), 1),
        (lambda data: data["nodes"].append({"won": True}), 1),
        (lambda data: data["puzzle"].update(rules={"dragons_per_turn": 0, "slots": 1}), 1),
        (lambda data: data["puzzle"]["players"]["black"].update(then="?"), 1),
        (lambda data: data["nodes"][-1].update(next=10**6), 2),
        (lambda data: data["nodes"].insert(0, []), 2),
        (lambda data: data.update(length="2"), 2),
        (lambda data: data.pop("nodes"), 2),
    ],
)
def test_a_changed_strategy_is_rejected(strategy, change, code):
    data = json.loads(strategy.read_text())
    change(data)
    strategy.write_text(json.dumps(data))
    assert cli("certify", strategy).code == code


def test_no_strategy_is_written_without_a_win(tmp_path):
    assert solve(TWO_STEPS + 'then = "?"', "--strategy", tmp_path / "none.json").code == 1
    assert not list(tmp_path.iterdir())


def test_a_solo_line_is_a_strategy_too(tmp_path):
    assert cli("solve", "leapfrog", "--strategy", tmp_path / "line.json").code == 0
    assert cli("certify", tmp_path / "line.json").code == 0


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('["move2 cancelled", "move1 black"]', 0),
        ('["move1 black"]', 1),
        ('["stone1 1", "move1 black"]', 1),
        ('["move2 cancelled", "move2 black"]', 1),
    ],
)
def test_a_designers_solution_must_be_best_play(line, code):
    text = f'{LAST_PLANK}then = "?"\n[expect]\nmax_turns = 1\nsolution = {line}'
    assert cli("verify", "-", stdin=text).code == code


def test_the_shipped_duels_verify():
    results = cli("verify", "duels", "--json").json["results"]
    assert [result["passed"] for result in results] == [True] * 6


@pytest.fixture
def endless(tmp_path):
    path = tmp_path / "endless.toml"
    path.write_text(position_to_toml(*late_game(16)))
    return path


def test_a_limit_gives_undecided_with_the_bound(endless):
    result = cli("solve", endless, "--time-limit", 0.3, "--json")
    assert (result.code, result.json["status"], result.json["length"]) == (3, "undecided", None)
    assert result.json["lower_bound"] >= 2


def test_without_a_time_limit_later_turns_are_given_up(endless, monkeypatch):
    monkeypatch.setattr("rdsolve.engines.duel.engine.LATER_TURNS_NODES", 20_000)
    monkeypatch.setattr("rdsolve.engines.duel.explanations.EXPLANATION_NODES", 20_000)
    result = cli("solve", endless, "--json")
    assert (result.code, "give a time limit" in result.json["reason"]) == (3, True)
    assert result.json["lower_bound"] >= 6


def test_ctrl_c_stops_the_kernel(endless):
    with start("solve", endless, "--time-limit", 100) as child:
        child.stderr.readline()  # The first line of progress: the search is under way.
        time.sleep(0.1)
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 130


def test_advice_is_labelled_ranked_and_repeatable():
    text = f"rules.slots = 3{TWO_STEPS}"
    first, again, other = (
        cli("advise", "-", "--samples", 30, "--seed", seed, "--json", stdin=text).json
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert (first["estimate"], first["forced_win"]) == (True, "none")
    chances = [each["win_chance"] for each in first["programs"]]
    assert all(chance["low"] <= chance["value"] <= chance["high"] for chance in chances)
    values = [chance["value"] for chance in chances]
    assert values == sorted(values, reverse=True)
    assert "an estimate, not a proof" in cli("advise", "-", "--samples", 1, stdin=text).out


def test_advice_refuses_a_finished_game_and_keeps_its_time_limit():
    over = cli("advise", "-", stdin=TWO_STEPS.replace('pawn = "pink2"', 'pawn = "black"'))
    assert (over.code in (1, 2), "the game is over" in over.err) == (True, True)
    assert cli("advise", "-", "--time-limit", 0, stdin=TWO_STEPS).code == 3
