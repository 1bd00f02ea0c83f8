import json

import pytest

import rdsolve
from rdsolve.rules import messages
from rdsolve.rules.catalogue import RULE_IDS
from tests.cli.running import cli
from tests.files.samples import CROSSING, crossing

FILES = {
    "good.toml": crossing(end="[expect]\nlength = 2"),
    "wrong.toml": crossing(end="[expect]\nlength = 1"),
    "plain.toml": CROSSING,
    "stuck.toml": crossing(pink='hand = ["stone1"]'),
    "illegal.toml": crossing('lost = ["pink2"]'),
    "open.toml": crossing(pink='program = ["move1", "stone1"]'),
    "foul.toml": crossing(pink='program = ["move1 black4"]'),
    "won.toml": '[players.pink]\npawn = "black"',
    "empty.toml": "[players.pink]\n[expect]\nlength = 11",
    "typo.toml": "stones = [",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bare").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


EXITS = {
    "solve good.toml": 0,
    "solve wrong.toml": 0,
    "solve won.toml": 0,
    "solve stuck.toml": 1,
    "solve empty.toml --max-turns 2": 1,
    "solve empty.toml --time-limit 0": 3,
    "solve illegal.toml": 2,
    "solve typo.toml": 2,
    "solve missing.toml": 2,
    "solve bare": 2,
    "solve": 2,
    "solve good.toml --max-turns 0": 2,
    "solve good.toml --max-turns 1000000": 2,
    "solve good.toml --time-limit nan": 2,
    "solve good.toml --time-limit -1": 2,
    "solve good.toml --as red": 2,
    "solve good.toml --rule slots": 2,
    "solve good.toml --rule slot=3": 2,
    "slove good.toml": 2,
    "check good.toml": 0,
    "check illegal.toml": 1,
    "check good.toml --rule stone_limit=1": 1,
    "check good.toml --try move1+pink6": 0,
    "check good.toml --try move1+pink6 --as black": 1,
    "check good.toml --try stone1+99": 2,
    "check good.toml --try stone1": 2,
    "moves good.toml JUMP": 0,
    "moves stuck.toml jump": 1,
    "moves good.toml leap": 2,
    "moves illegal.toml jump": 2,
    "replay good.toml": 0,
    "replay open.toml": 1,
    "replay foul.toml": 1,
    "replay illegal.toml": 2,
    "verify good.toml": 0,
    "verify good.toml wrong.toml": 1,
    "verify empty.toml --time-limit 0": 3,
    "verify plain.toml": 2,
    "verify bare": 2,
    "verify good.toml typo.toml": 2,
    "new --players 6": 0,
    "new --players 7": 2,
    "new --out good.toml": 2,
    "new --out good.toml --force": 0,
    "new --out good.toml/below": 2,
    "apply good.toml move1+pink6": 0,
    "apply good.toml move1+black4": 1,
    "apply won.toml stone1+1": 1,
    "apply good.toml hop": 2,
    "apply illegal.toml move1+pink6": 2,
    "rules": 0,
    "rules Plank-Reach": 0,
    "rules win_mid_move": 0,
    "rules castling": 2,
    "puzzles": 0,
}


@pytest.mark.parametrize(("line", "code"), EXITS.items())
def test_exit_codes(line, code):
    arguments = [word.replace("+", " ") for word in line.split()]
    text, data = cli(*arguments), cli(*arguments, "--json")
    assert (text.code, data.code) == (code, code)
    assert isinstance(data.json, dict)
    assert "Traceback" not in text.err
    if code == 2:
        assert text.err.startswith("rdsolve: ")
        assert text.err.count("\n") == 1
        assert "status" not in data.json


@pytest.mark.parametrize(("error", "code"), [(KeyError("x"), 70), (KeyboardInterrupt(), 130)])
def test_a_fault_or_an_interrupt_never_looks_like_an_answer(monkeypatch, error, code):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("rdsolve.api.solving.solve", fail)
    result = cli("solve", "good.toml", "--json")
    assert (result.code, set(result.json)) == (code, {"error", "kind"})


def test_solve_gives_the_line_and_every_shortest_one():
    data = cli("solve", "-", "--all", "--json", stdin=CROSSING.encode("utf-16")).json
    assert [data[key] for key in ("status", "length", "turns", "lower_bound")] == [
        *("shortest", 2, 1, 2)
    ]
    assert data["actions"] == ["jump black4 pink3", "move2 black6 black"]
    assert data["programs"] == [["jump", "move2"]]
    assert data["routes"] == [["17-22", "black-22", "black"]]


def test_solve_shows_five_cards():
    text = cli("solve", "good.toml").out
    assert "pink wins in 2 slots (1 turn). Proven shortest." in text
    assert [row.split()[0] for row in text.split("Turn 1\n")[1].splitlines()] == list("12345")


def test_no_win_has_no_length():
    data = cli("solve", "stuck.toml", "--all", "--json").json
    assert (data["status"], data["length"], data["programs"]) == ("none", None, [])


def test_check_lists_every_broken_rule_and_a_repair():
    data = cli("check", "good.toml", "--try", "plank1 pink1 17-22", "--json").json
    assert {each["rule"] for each in data["violations"]} == {"plank-reach", "plank-parallel"}
    repair = cli("check", "illegal.toml", "--json").json["repair"]
    assert [piece.split()[0] for piece in repair["remove"]] == ["pink2"]


def test_under_a_dragon_a_card_has_one_outcome_but_its_choices_are_still_judged():
    text = crossing(black='program = ["dragon-pink"]')
    assert cli("moves", "-", "move1", "--json", stdin=text).json["choices"] == ["move1 cancelled"]
    assert cli("check", "-", "--try", "move1 black4", stdin=text).code == 1


def test_a_stopped_replay_still_gives_a_puzzle_file():
    data = cli("replay", "open.toml", "--json").json
    assert [step["action"] for step in data["steps"]] == ["move1 pink6", "wait"]
    again = cli("moves", "-", "move1", "--json", stdin=json.dumps(data["position"]))
    assert "twice" in again.json["reason"]


@pytest.mark.parametrize(
    ("players", "colours"),
    [
        (2, "pink black"),
        (3, "pink blue red"),
        (4, "green blue red yellow"),
        (5, "green blue black red yellow"),
    ],
)
def test_new_seats_the_right_colours(players, colours):
    puzzle = rdsolve.puzzle_from_text(cli("new", "--players", players).out)
    assert puzzle.position.colours == tuple(colours.split())


def test_the_examples_in_a_new_files_comments_are_valid():
    lines = cli("new").out.splitlines()
    shown = [
        line[2:] if line.startswith("# ") and ("= " in line or line[2] == "[") else line
        for line in lines
    ]
    puzzle = rdsolve.puzzle_from_text("\n".join(shown))
    assert (puzzle.position.rules.stone_limit, puzzle.expect.length) == (2, 11)
    assert len(puzzle.position.player("black").program) == 2


@pytest.mark.parametrize("out", ["next.toml", "next.json"])
def test_apply_leaves_its_input_alone(tmp_path, out):
    assert cli("apply", "good.toml", "move1 pink3", "--as", "black", "--out", out).code == 0
    puzzle = rdsolve.load_puzzle(out)
    assert (puzzle.hero, str(puzzle.position.player("black").pawn)) == ("pink", "pink3")
    assert puzzle.expect is None
    assert (tmp_path / "good.toml").read_text() == FILES["good.toml"]


def test_a_refused_action_saves_nothing(tmp_path):
    assert cli("apply", "good.toml", "move1 pink6", "move1 pink", "--out", "good.toml").code == 1
    assert (tmp_path / "good.toml").read_text() == FILES["good.toml"]


def test_a_title_cannot_drive_the_terminal():
    text = CROSSING.replace("Crossing", "\\u001b[2J")
    assert cli("replay", "-", stdin=text).out.startswith("\\x1b[2J")


def test_rules_says_whose_a_rule_is_and_what_changes_it():
    assert "our ruling" in cli("rules", "plank-parallel").out
    assert "parallel_planks (now false)" in cli("rules", "plank-parallel").out


def test_every_reported_rule_is_explained():
    with open(messages.__file__) as source:
        text = source.read()
    assert [rule for rule in RULE_IDS if f'"{rule}"' not in text] == []
    reported = {part.split('"')[1] for part in text.split("return _broken(")[1:]}
    assert reported <= set(RULE_IDS)
