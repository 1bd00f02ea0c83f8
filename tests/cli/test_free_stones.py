"""Free stones through the command line, as a user meets them."""

import doctest
import re
import shlex

import pytest

import rdsolve
from rdsolve.engines.free import engine
from rdsolve.rules.legality import position_violations
from tests.cli.running import ROOT, cli

WATER = '[players.pink]\n[rules]\nstone_placement = "water"\n'
ISLAND = WATER.replace("water", "island")
NEAR_GOAL = """
hero = "pink"
stones = [17, 22]
planks = ["pink4 17-22"]
"""


def duel(black, pink=""):
    return f'{NEAR_GOAL}[players.pink]\npawn = "pink4"\n{pink}\n[players.black]\n{black}\n'


def solved(text, *options, mode="water"):
    return cli("solve", "-", "--json", "--rule", f"stone_placement={mode}", *options, stdin=text)


def test_the_shipped_puzzles_and_boundaries_hold():
    result = cli("verify", ROOT / "puzzles/free-stones", "--json")
    assert result.code == 0, result.out
    assert len(result.json["results"]) >= 11


def test_the_manuals_examples_run():
    page = (ROOT / "docs/free-stones.md").read_text("utf-8")
    (example,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert rdsolve.verify(rdsolve.puzzle_from_text(example))[0].passed
    sessions = re.findall(r"```console\n\$ rdsolve (.*?)\n(.*?)```", page, re.DOTALL)
    assert sessions
    for line, shown in sessions:
        out = cli(*shlex.split(line)).out
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out


@pytest.mark.parametrize("text", [WATER, ISLAND])
def test_the_empty_board_is_proven_and_its_line_can_be_applied(text):
    answer = cli("solve", "-", "--json", stdin=text).json
    assert (answer["status"], answer["length"], answer["lower_bound"]) == ("shortest", 11, 11)
    assert answer["slack"] >= 2
    end = rdsolve.puzzle_from_text(cli("apply", "-", *answer["actions"], stdin=text).out)
    assert end.position.winner == "pink"
    assert cli("solve", "-", "--max-turns", 2, "--json", stdin=text).json["status"] == "none"


@pytest.mark.parametrize("rule", ["stone_supply=0", "stone_limit=1"])
def test_an_impossible_crossing_is_proven(rule):
    assert solved(WATER, "--rule", rule).json["status"] == "none"


def test_a_written_program_is_kept_to():
    text = WATER.replace("]\n", ']\nprogram = ["stone2 260,150 260,230", "?", "plank2"]\n', 1)
    answer = cli("solve", "-", "--json", stdin=text).json
    assert answer["status"] == "shortest"
    assert answer["actions"][0] == "stone2 260,150 260,230"
    assert answer["actions"][2].startswith("plank2")
    illegal = text.replace("260,230", "260,160")
    assert cli("solve", "-", "--json", stdin=illegal).json["status"] == "none"


def test_a_limit_is_never_an_answer(monkeypatch):
    assert solved(WATER, "--time-limit", 1e-6).json["status"] == "undecided"
    monkeypatch.setattr(engine, "DEFAULT_WORK", 1)
    result = solved(WATER)
    assert (result.code, result.json["status"]) == (3, "undecided")
    assert "work" in result.json["reason"]


def test_a_gap_between_bound_and_line_is_reported_as_found():
    """Only move2 is left, and entering the goal with its first step doesn't win."""
    text = """slot = 5\nstones = [22]\nplanks = ["pink6 black-22"]
        [players.pink]\npawn = "pink6"\nplayed = ["stone1", "plank1", "move1", "jump"]"""
    result = solved(text, "--rule", "win_mid_move=false")
    assert (result.code, result.json["status"]) == (3, "found")
    assert (result.json["lower_bound"], result.json["length"]) == (1, 2)


def test_opponents_who_act():
    result = solved(duel('then = "?"'))
    assert (result.code, result.json["status"]) == (3, "undecided")
    assert "opponent" in result.json["reason"]
    late = solved(duel('program = ["wait", "wait", "wait"]\nthen = "?"')).json
    assert (late["status"], late["length"]) == ("shortest", 2)
    written = solved(duel('program = ["jump falls"]')).json
    assert (written["status"], written["length"]) == ("found", 2)


def test_without_stone_cards_every_question_has_the_centred_answer():
    text = duel('program = ["jump"]', 'hand = ["plank1", "move1", "move2"]')
    free, centred = (solved(text, "--all", mode=mode).json for mode in ("island", "centre"))
    assert free["status"] == "shortest"
    assert all(free[key] == centred[key] for key in ("length", "programs", "routes"))


@pytest.mark.parametrize("text", [WATER, ISLAND])
@pytest.mark.parametrize("card", ["stone1", "stone2"])
def test_moves_describes_the_region_with_legal_examples(text, card):
    answer = cli("moves", "-", card, "--json", stdin=text).json
    assert answer["complete"] is False
    assert answer["region"]["points"] > 5000
    assert len(answer["choices"]) >= 3
    assert all(rdsolve.check(rdsolve.puzzle_from_text(text), a).legal for a in answer["choices"])
    assert "too many to list" in cli("moves", "-", card, stdin=text).out


def test_a_plank_out_of_reach_is_mended_by_moving_a_stone():
    answer = cli("check", "water-reach", "--try", "plank1 pink1 200,300-144,300", "--json").json
    assert "1.00 mm short" in answer["violations"][0]["message"]
    assert answer["repair"]["move"] == {"stone": "144,300", "to": "145,300", "millimetres": 1.0}


def test_compare_shows_smaller_planks_and_the_empty_board():
    answer = cli("compare", "--rule", "stone_placement=island", "--json").json
    spans = {span["span"]: span for span in answer["spans"]}
    assert (spans["11-17"]["centre"], spans["11-17"]["island"]) == (4, 2)
    for span in spans.values():
        stones = [end for end in span["at"].split("-") if end[0].isdigit()]
        data = {"stones": stones, "planks": [f"red{span['island']} {span['at']}"]}
        data |= {"players": {"pink": {}}, "rules": {"stone_placement": "island"}}
        assert not position_violations(rdsolve.puzzle_from_dict(data).position)
    assert {line["rule"]["status"] for line in answer["empty_board"]} == {"shortest"}
    files = cli("compare", "lean-in", "--against", "stone_placement=centre", "--json").json
    assert [files["results"][0][side]["length"] for side in ("rule", "against")] == [4, 7]


@pytest.mark.parametrize(
    ("text", "point", "cause"),
    [
        (WATER, "521,10", "off the board"),
        (ISLAND, "10,9999", "off the board"),
        (WATER, "-5,10", "negative"),
        (WATER, "5,-10", "negative"),
        (WATER, "100.5,100", "whole millimetres"),
        (WATER, "9" * 400 + ",1", "far off the board"),
        (WATER, "1e999,1", "far off the board"),
        (WATER, "nan,1", "not a point"),
        (WATER, "1,2,3", "not a point"),
        (WATER, "12", "no islands"),
        ("[players.pink]", "100,100", "stone_placement"),
    ],
)
def test_a_bad_point_gets_its_cause(text, point, cause):
    in_file = cli("check", "-", stdin=f'stones = ["{point}"]\n{text}')
    in_action = cli("check", "-", "--try", f"stone1 {point}", stdin=text)
    for result in (in_file, in_action):
        assert result.code == 2
        assert cause in result.err


@pytest.mark.parametrize("mode", ["water", "island"])
@pytest.mark.parametrize(
    "command",
    [
        "solve FILE --all",
        "solve FILE --engine smt",
        "solve FILE --certificate OUT",
        "solve FILE --strategy OUT",
        "solve FILE --tries",
        "solve FILE --program stone1,plank1",
        "export pddl FILE --out OUT",
        "export smt2 FILE --out OUT",
        "export graphml FILE --out OUT",
        "advise FILE",
        "generate --length 3 --count 1 --seed 1 --out OUT",
        "prove stones-conserved",
    ],
)
def test_what_needs_centres_says_so(tmp_path, mode, command):
    (tmp_path / "FILE").write_text("[players.pink]")
    words = [tmp_path / word if word.isupper() else word for word in command.split()]
    result = cli(*words, "--rule", f"stone_placement={mode}")
    assert result.code == 2
    assert f'stone_placement = "{mode}"' in result.err
    assert not (tmp_path / "OUT").exists()
