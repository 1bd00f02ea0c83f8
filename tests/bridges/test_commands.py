"""The commands on bridges files, as a user runs them."""

import json
import re
import tomllib

import pytest

import rdsolve
from rdsolve import bridges
from rdsolve.bridges.catalogue import RULE_IDS
from rdsolve.cli.app import group
from rdsolve.files import shipped
from tests.cli.running import cli

FOLDER = shipped.folder("puzzles") / "bridges"
GAME = """# My own note.
hero = "pink"
whirlpools = [22]
bridges = ["pink 11-17", "red 17-22", "pink black-22", "black pink-6", "black 6-7"]

[rules]
game = "bridges"

[players.black]
pawns = [7]

[players.pink]
pawns = [11]  # Another note.
hand = ["clear", "push"]
"""
LINE = ["cross 11 17", "pay 17 22 push", "clear 22, cross 17 22", "cross 22 black"]


def run(command, *arguments, text=GAME):
    return cli(command, "-", *arguments, stdin=text)


def test_solve():
    result = run("solve", "--json", "--engine", "search", "--time-limit", "60")
    assert result.code == 0
    wanted = {"status": "shortest", "length": 4, "turns": 4, "cards": 2, "actions": LINE}
    assert wanted.items() <= result.json.items()
    assert "pink wins in 4 turns, with 2 cards. Proven shortest." in run("solve").out


@pytest.mark.parametrize(
    ("arguments", "code", "status", "every_horizon"),
    [
        (["--max-turns", "3"], 1, "none", False),
        (["--time-limit", "0"], 3, "undecided", False),
        (["--as", "black", "--max-turns", "2"], 0, "shortest", False),
    ],
)
def test_solve_within_limits(arguments, code, status, every_horizon):
    result = run("solve", "--json", *arguments)
    assert (result.code, result.json["status"]) == (code, status)
    assert result.json["every_horizon"] == every_horizon
    assert run("solve", *arguments).code == code


def test_too_few_cards_is_proven_for_every_horizon():
    result = run("solve", text=GAME.replace('"clear", "push"', '"clear"'))
    assert result.code == 1
    assert "can't force a win at all" in result.out


def test_the_memory_limit_ends_a_search_as_undecided():
    text = cli("new", "--game", "bridges").out + 'then = "?"'
    result = run("solve", "--json", "--memory-limit", "1", text=text)
    assert (result.code, result.json["length"]) == (3, None)
    assert "memory" in result.json["reason"]


def test_check_names_every_broken_rule():
    assert run("check").code == run("check", "--try", "CROSS 11-17").code == 0
    result = run("check", "--json", "--try", "whirlpool 7, cross 17 22")
    assert result.code == 1
    assert {violation["rule"] for violation in result.json["violations"]} == {
        *("card-hand", "whirlpool-empty", "try-pawn", "try-colour", "island-blocked")
    }


@pytest.mark.parametrize("command", ["solve", "replay", "moves all", "apply pass"])
def test_an_illegal_position_gets_no_answer(command):
    text = GAME.replace("[22]", "[11]")
    result = run(*command.split(), text=text)
    assert (result.code, result.out) == (2, "")
    assert "[island-shared]" in result.err
    assert run("check", text=text).code == 1


def test_moves():
    assert run("moves", "push", "--json").json["choices"] == ["push black 7 6, cross 11 17"]
    assert len(run("moves", "all", "--json").json["choices"]) == 4
    result = run("moves", "whirlpool")
    assert result.code == 1
    assert "[card-hand]" in result.out


def test_apply_keeps_comments_and_its_result_can_be_played_on():
    text = GAME
    for turn in LINE:
        text = run("apply", turn, text=text).out
    assert "# My own note." in text
    assert "# Another note." in text
    end = bridges.puzzle_from_text(text)
    assert end == bridges.apply(bridges.puzzle_from_text(GAME), *LINE)
    assert end.position.winners == ("pink",)
    assert run("solve", "--json", text=text).json["length"] == 0
    assert run("solve", "--as", "black", text=text).code == 1
    assert run("moves", "all", text=text).code == 1
    assert "pink has won" in run("apply", "pass", text=text).err


def test_two_people_can_take_turns_with_apply():
    text = GAME.replace("[7]", '[7]\nthen = "?"')
    assert run("apply", "pass", "pass", text=text).code == 1
    text = run("apply", "cross 11 17", text=text).out
    after = run("apply", "cross 7 6", "--as", "black", "--json", text=text).json["position"]
    assert (after["hero"], after["next"]) == ("pink", "pink")
    assert [after["players"][colour]["pawns"] for colour in ("pink", "black")] == [[17], [6]]


def test_a_push_forfeits_a_payment_even_where_a_second_pawn_stays():
    puzzle = bridges.puzzle_from_text(
        GAME.replace("pawns = [7]", 'paid = "black 22"').replace("[22]", "[]")
    )
    assert bridges.apply(puzzle, "cross 11 17").position.player("black").paid == ("black", "22")
    black = bridges.apply(puzzle, "push black black 22, cross 11 17").position.player("black")
    assert (black.pawns, black.paid) == (("22", "black"), None)


def test_an_illegal_turn_leaves_the_file_alone(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(GAME)
    result = cli("apply", path, "cross 11 17", "cross 17 22", "--out", path)
    assert result.code == 1
    assert "[try-colour]" in result.err
    assert path.read_text() == GAME


def test_apply_carries_a_board_file_and_overrides_to_another_folder(tmp_path):
    (tmp_path / "board.toml").write_text("plank_width = 11")
    (tmp_path / "game.toml").write_text('board = "board.toml"\n' + GAME)
    out = tmp_path / "later" / "game.toml"
    assert cli("apply", tmp_path / "game.toml", "pass", "--rule", "cards=1", "--out", out).code == 0
    position = bridges.load_puzzle(out).position
    assert (position.board.plank_width, len(position.player("black").hand)) == (11, 3)


def test_replay():
    result = run("replay", "--json", text=f"{GAME}program = {LINE}")
    assert (result.code, result.json["winner"], len(result.json["steps"])) == (0, "pink", 8)
    end = bridges.puzzle_from_text(json.dumps(result.json["position"]))
    assert end.position.winners == ("pink",)
    for entry, cause in (("?", "open"), ("cross 17 22", "try-colour")):
        result = run("replay", "--json", text=f"{GAME}program = {[LINE[0], entry]}")
        assert (result.code, len(result.json["steps"])) == (1, 2)
        assert cause in result.json["stopped"]


def test_the_shipped_files_hold_and_break_every_rule():
    verdicts = rdsolve.verify(FOLDER)
    assert [verdict.failures for verdict in verdicts if not verdict.passed] == []
    assert len(verdicts) == len(list(FOLDER.rglob("*.toml")))
    text = "".join(path.read_text() for path in FOLDER.glob("edge-cases/*.toml"))
    assert [rule for rule in RULE_IDS if f'"{rule}"' not in text] == []


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.toml")), ids=lambda path: path.stem)
def test_a_puzzle_is_set_out_with_its_hint_only_on_request(path):
    hint = bridges.load_puzzle(path).hint
    assert hint not in cli("puzzles", path.stem).out
    assert hint in cli("puzzles", path.stem, "--hint").out


@pytest.mark.parametrize(
    ("expect", "failure"),
    [
        ("length = 3", "length: expected 3, but the shortest takes 4 turns"),
        ("cards = 0", "cards: expected 0"),
        ("solvable = false", "solvable: expected false"),
        ("solvable = true\nmax_turns = 3", "no line wins within 3 turns"),
        ('needs = ["push"]', "does without playing push"),
        (f"solution = {LINE[:3]}", "it doesn't win"),
        (f"solution = {['pass', *LINE]}", "it wins in 5 turns"),
        (f"solution = {[*LINE, 'pass']}", "the game is over"),
        (f"solution = {LINE[::-1]}", "[try-pawn]"),
        ('legal = ["cross 11 6"]', "[try-bridge]"),
        ('illegal = { "pass" = ["turn-try"] }', "is legal"),
        ("choices.cross = []", "there is also cross 11 17"),
        ('choices.pay = ["pass"]', "not among them: pass"),
        ('violations = ["island-shared"]', "is legal"),
        ('after.winners = ["pink"]', "expected pink, found none"),
        ("after.pawns.pink = [17]", "expected 17, found 11"),
        ("after.hands.pink = []", "found clear push"),
        ("after.whirlpools = []", "found 22"),
    ],
)
def test_each_expectation_can_fail(expect, failure):
    result = run("verify", text=f"{GAME}[expect]\n{expect}")
    assert result.code == 1
    assert failure in result.out


def test_a_line_that_wins_only_if_the_opponent_helps_is_no_solution():
    text = (FOLDER / "3-tied-hands.toml").read_text().replace("whirlpool 21, ", "")
    result = run("verify", text=text)
    assert result.code == 1
    assert "forced win" in result.out


def test_verify_takes_a_folder_of_both_games(tmp_path):
    (tmp_path / "a.toml").write_text(GAME + "[expect]\nlength = 4")
    (tmp_path / "b.toml").write_text('[players.pink]\n[expect]\nlegal = ["stone1 6"]')
    (tmp_path / "c.json").write_text(json.dumps(tomllib.loads(GAME + "[expect]\nlength = 5")))
    for jobs in (1, 2):
        result = cli("verify", tmp_path, "--json", "--jobs", jobs)
        assert result.code == 1
        assert [each["passed"] for each in result.json["results"]] == [True, True, False]
    assert cli("verify", tmp_path / "a.toml", "--time-limit", 0).code == 3


def test_rules():
    listed = cli("rules", "--game", "bridges", "--json").json["rules"]
    assert set(RULE_IDS) < {rule["id"] for rule in listed}
    assert {rule["origin"] for rule in listed} == {"ruling"}
    assert "discards a card" in " ".join(cli("rules", "try-colour").out.split())
    assert "pawns (now 3)" in cli("rules", "pawns", "--game", "bridges", "--rule", "pawns=3").out


OTHERS = {
    "advise": [],
    "analyse": [],
    "compare": ["--rule", "slots=3"],
    "export": ["--out", "out"],
}


@pytest.mark.parametrize("name", sorted(OTHERS.keys() & set(group.list_commands(None))))
def test_other_commands_refuse_a_bridges_file(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli(name, *["smt2"] * (name == "export"), FOLDER / "1-make-room.toml", *OTHERS[name])
    assert result.code == 2
    assert "doesn't apply to the bridges game" in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("option", ["--all", "--tries", "--engine smt", "--certificate out"])
def test_options_of_the_main_game_are_refused(option):
    result = run("solve", *option.split())
    assert result.code == 2
    assert re.search(f"{option.split()[0]} .*doesn't apply to the bridges game", result.err)


def test_the_main_games_loader_points_to_this_one():
    with pytest.raises(rdsolve.UnsupportedError, match=r"rdsolve\.bridges"):
        rdsolve.puzzle_from_text(GAME)
    with pytest.raises(rdsolve.InputError, match='game = "bridges"'):
        bridges.load_puzzle("leapfrog")
