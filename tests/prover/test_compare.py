from pathlib import Path

import pytest

import rdsolve
from tests.cli.running import cli

SMALL = Path(__file__).with_name("small-board.toml")


@pytest.mark.parametrize(
    ("rule", "card", "planks", "stones"),
    [
        ("slots=4", None, 0, 0),
        ("dragons_per_turn=0", "dragon-pink", 0, 0),
        ("stone_supply=2", "stone1", 0, 2),
        ("stone_limit=1", "plank1", 1, 1),
        ("village_limit=1", "plank1", 1, 2),
        ("reserve_colours=1", "remove", 1, 1),
        ("parallel_planks=true", "plank1", 1, 1),
        ("adjacent_across_village=true", "move2", 2, 2),
        ("win_mid_move=false", "move2", 1, 1),
        ("jump_on_same_stone=false", "jump", 3, 2),
        ("village_holds_one=true", "move1", 1, 1),
        ("u_turn=false", "move2", 1, 1),
        ("move2_may_stay=true", "move2", 0, 0),
        ("jump_from_village=false", "jump", 2, 1),
        ("optional_remove=true", "remove", 0, 1),
        ("remove_loses_turn=true", "remove", 0, 0),
        ("lose_plank=any", "plank1", 0, 1),
        ("lose_plank=last-resort", "plank1", 0, 1),
    ],
)
def test_each_key_changes_something(tmp_path, rule, card, planks, stones):
    out = tmp_path / "difference.toml"
    result = cli("compare", "--rule", rule, "--board", SMALL, "--out", out, "--json")
    assert (result.code, result.json["status"]) == (1, "differ")
    scenario = result.json["scenario"]
    assert (result.json["action"] or "").partition(" ")[0] == (card or "")
    assert (len(scenario["planks"]), len(scenario["stones"])) == (planks, stones)
    (verdict,) = rdsolve.verify(out)
    assert (verdict.passed, verdict.scenarios) == (True, 2)
    out.write_text("# Mine.")
    assert cli("compare", "--rule", rule, "--board", SMALL, "--out", out).code == 2


@pytest.mark.parametrize(
    "arguments",
    [
        ["--rule", "stone_limit=3"],
        ["--rule", "stone_supply=7"],
        ["--rule", "dragons_per_turn=2"],
        ["--rule", "stone_limit=6", "--against", "stone_limit=7"],
        ["--rule", "slots=1", "--rule", "remove_loses_turn=true", "--against", "slots=1"],
    ],
)
def test_rules_that_make_no_difference(arguments):
    result = cli("compare", *arguments, "--board", SMALL)
    assert (result.code, result.out[:15]) == (0, "Proven the same")


def test_a_second_dragon_needs_two_opponents():
    found = rdsolve.compare({"dragons_per_turn": 2})
    assert found.action.startswith("dragon-")
    assert len(found.scenario["players"]) == 3
    assert rdsolve.verify(rdsolve.puzzle_from_dict(found.scenario))[0].passed


def test_whose_answers_change(tmp_path):
    start = 'stones = [22, 26]\nplanks = ["pink1 black-26", "pink2 22-26"]\n[players.pink]\n'
    (tmp_path / "near.toml").write_text(start + 'pawn = "pink1"\nhand = ["move2"]')
    (tmp_path / "next.toml").write_text(start + 'pawn = "pink2"')
    result = cli("compare", "--rule", "win_mid_move=false", tmp_path, "--json")
    near, following = result.json["results"]
    assert (result.code, near["changed"], following["changed"]) == (1, True, False)
    assert (near["against"]["length"], near["rule"]["status"]) == (1, "none")
    assert "length 1 -> illegal" in cli("compare", "--rule", "stone_limit=1", tmp_path).out
    assert cli("compare", "--rule", "stone_limit=4", tmp_path).code == 0


def test_a_limit_is_not_a_proof():
    assert cli("compare", "--rule", "stone_supply=30", "--time-limit", 0).code == 3


@pytest.mark.parametrize("arguments", [[], ["--rule", "stone_limt=2"], ["--against", "slots"]])
def test_bad_usage(arguments):
    assert cli("compare", *arguments).code == 2
