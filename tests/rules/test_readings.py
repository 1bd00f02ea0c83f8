"""The reference under each other reading of the rulebook."""

from pathlib import Path

import pytest

import rdsolve
from rdsolve.errors import InputError
from rdsolve.model.actions import Action
from rdsolve.rules import turns
from tests.minimax import Minimax

CASES = sorted((Path(__file__).parents[1] / "cases" / "reading").glob("*.toml"))
PLANKS = ("pink6 pink-6", "pink2 6-11")


def position(pink, black=None, red=None, planks=PLANKS, stones=(6, 11), **rules):
    players = {"pink": pink, "black": black or {}} | ({"red": red} if red else {})
    data = {"hero": "pink", "stones": [*stones], "planks": [*planks], "players": players}
    return rdsolve.puzzle_from_dict(data | {"rules": rules}).position


def actions(position, card, colour="pink"):
    return [str(action) for action in turns.legal_actions(position, colour, card)]


def broken(position, action):
    return [(v.rule, v.message) for v in turns.action_violations(position, "pink", Action(action))]


@pytest.mark.parametrize("path", CASES[::3], ids=lambda path: path.stem)
def test_plain_minimax_gives_the_known_answers(path):
    puzzle = rdsolve.load_puzzle(path)
    horizon = puzzle.position.slots_within(puzzle.expect.max_turns)
    assert Minimax().length(puzzle.position, puzzle.hero, horizon) == puzzle.expect.length


def test_a_village_that_holds_one_keeps_out_a_step_but_not_a_fall():
    shut = position({"pawn": "pink6"}, red={"pawn": "pink"}, village_holds_one=True)
    assert actions(shut, "move1") == ["move1 pink2"]
    assert actions(shut, "jump") == ["jump falls"]
    assert turns.resolve(shut, Action("jump falls")).after.pawns_on("pink") == ["pink", "red"]


def test_without_u_turns_move2_falls_where_move1_does_not():
    dead_end = position({}, planks=["pink6 pink-6"], u_turn=False)
    assert actions(dead_end, "move1") == ["move1 pink6"]
    assert actions(dead_end, "move2") == ["move2 falls"]
    assert "u_turn" in broken(dead_end, "move2 pink6 pink")[0][1]


def test_a_pawn_that_may_stay_never_falls():
    assert actions(position({}, planks=[], move2_may_stay=True), "move2") == ["move2 stays"]
    assert broken(position({}, planks=[], move2_may_stay=True), "move2 falls")
    assert "move2_may_stay" in broken(position({}), "move2 stays")[0][1]


def test_a_jump_from_a_village():
    assert actions(position({}, {"pawn": "pink6"}), "jump") == ["jump pink6 pink2"]
    barred = position({}, {"pawn": "pink6"}, jump_from_village=False)
    assert actions(barred, "jump") == ["jump falls"]


@pytest.mark.parametrize(
    ("losing", "lost"),
    [("unfit", ["pink1"]), ("last-resort", []), ("any", ["pink1", "pink6"])],
)
def test_which_planks_may_be_lost(losing, lost):
    start = position({"reserve": ["pink1", "pink6"]}, planks=[], stones=[6], lose_plank=losing)
    wanted = [f"plank1 {plank} lost" for plank in lost]
    assert [action for action in actions(start, "plank1") if "lost" in action] == wanted
    each = ["plank1 pink1 lost", "plank1 pink6 lost"]
    assert [action for action in each if not broken(start, action)] == wanted


def test_a_forfeit_cancels_a_dragon_and_ends_with_the_turn():
    pink = {"program": ["remove", "dragon-black", "stone1 7"]}
    black = {"program": ["wait", "stone1 6", "wait"]}
    start = position(pink, black, planks=[], stones=[], slots=2, remove_loses_turn=True)
    played = [str(step.action) for step in turns.replay(start) if step.action.names_card]
    assert played == ["remove none", "dragon-black cancelled", "stone1 6", "stone1 7"]


def test_declining_to_remove_forfeits_nothing():
    start = position({}, optional_remove=True, remove_loses_turn=True)
    assert not turns.resolve(start, Action("remove none")).after.player("pink").forfeited


def test_forfeited_needs_its_key_and_is_saved():
    with pytest.raises(InputError, match="remove_loses_turn = true"):
        position({"forfeited": True})
    puzzle = rdsolve.Puzzle.of(position({"forfeited": True}, remove_loses_turn=True))
    assert rdsolve.puzzle_from_dict(puzzle.to_dict()).position.player("pink").forfeited
