"""The free-stone solver against searches that try every point."""

import random
from dataclasses import replace

import pytest

import rdsolve
from rdsolve.engines.common.engine import Wanted
from rdsolve.engines.free import FreeEngine, lines
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from tests import asking, strategies
from tests.free_strategies import TooManyError, every_point, exhaustive, free_position, tiny_board


def agrees(position, hero, turns, length):
    """Check the solver against the true length, and give its status."""
    found = FreeEngine(Question.ask(position, hero, turns), Budget()).solve(Wanted())
    truth = position.slots_within(turns) + 1 if length is None else length
    assert found.lower_bound <= truth
    if found.length is not None:
        assert found.length >= truth
        asking.replay_win(position, hero, found.actions)
    if found.status in ("shortest", "none"):
        assert found.length == length
    return found.status


def mostly_settled(statuses, wins):
    assert statuses.count("shortest") >= wins
    assert statuses.count("none") >= wins
    assert statuses.count("shortest") + statuses.count("none") >= 0.95 * len(statuses)


def seeds(quick, thorough):
    return pytest.mark.parametrize("count", [quick, pytest.param(thorough, marks=pytest.mark.slow)])


@seeds(60, 1500)
@pytest.mark.parametrize("placement", ["water", "island"])
def test_agrees_with_playing_every_action_on_tiny_boards(placement, count):
    statuses = []
    for rng in map(random.Random, range(count)):
        position, hero = free_position(rng, tiny_board(rng, placement), placement)
        try:
            length = exhaustive(position, hero, min(position.slots_within(1), 4), most=400)
        except TooManyError:
            continue
        if length or position.slots_within(1) <= 4:
            statuses.append(agrees(position, hero, 1, length))
    mostly_settled(statuses, wins=3)


@seeds(120, 1500)
def test_agrees_with_the_centred_solver_when_the_rim_leaves_no_choice(count):
    statuses = []
    for rng in map(random.Random, range(count)):
        board = strategies.small_board(rng, islands=rng.randint(2, 6))
        position, hero = strategies.legal_position(rng, replace(board, island_radius=10))
        turns = rng.randint(1, 2)
        length = asking.solve(position, hero, max_turns=turns).length
        free = replace(position, rules=replace(position.rules, stone_placement="island"))
        statuses.append(agrees(free, hero, turns, length))
    mostly_settled(statuses, wins=20)


@seeds(150, 3000)
def test_agrees_with_the_centred_solver_under_other_readings(count):
    statuses = []
    for rng in map(random.Random, range(count)):
        board = strategies.small_board(rng, islands=rng.randint(2, 5))
        position, hero = strategies.legal_position(rng, replace(board, island_radius=10))
        position, turns = strategies.with_other_rules(rng, position), rng.randint(1, 2)
        length = asking.solve(position, hero, max_turns=turns).length
        free = replace(position, rules=replace(position.rules, stone_placement="island"))
        statuses.append(agrees(free, hero, turns, length))
    mostly_settled(statuses, wins=15)


def test_move2_falls_home_for_want_of_a_second_step():
    """The pawn has one step, to a dead end, and home is three steps from the goal."""
    villages = {"pink": {"at": [40, 50], "goal": "red"}, "red": {"at": [160, 50], "goal": "pink"}}
    islands = {"1": [100, 50], "2": [40, 160], "3": [100, 160], "4": [160, 160]}
    board = {"size": [200, 200], "village_radius": 20, "villages": villages, "islands": islands}
    puzzle = {
        "board": board,
        "stones": [1, 2, 3, 4],
        "planks": ["red3 pink-1", "red4 red-1", "red5 2-3", "red6 3-4"],
        "players": {"pink": {"pawn": "red5", "hand": ["move2"]}},
        "rules": {"u_turn": False, "slots": 1, "stone_placement": "island"},
    }
    assert agrees(rdsolve.puzzle_from_dict(puzzle).position, "pink", 3, 3) == "shortest"


def test_a_win_before_any_help_is_shortest():
    lean_in = rdsolve.load_puzzle("lean-in")
    data = rdsolve.to_dict(lean_in) | {"hero": "pink", "goal": {"help": True}}
    data["players"]["red"] = {"program": ["wait"] * 4, "then": "?", "reserve": []}
    found = rdsolve.solve(rdsolve.puzzle_from_dict(data))
    assert (found.status, found.length, found.goal.help) == ("shortest", 4, True)


@seeds(40, 600)
def test_agrees_with_the_centred_solver_on_an_island_at_every_point(count):
    """Stones of no size overlap only on one point, so the two games are then the same."""
    statuses = []
    for rng in map(random.Random, range(count)):
        position, hero = free_position(rng, tiny_board(rng, "water", 0), "water", stones=5)
        bare = replace(position, stones=(), planks=())
        everywhere = lines.centred(position, [position.stone_at(p) for p in every_point(bare)])
        exact = asking.solve(everywhere, hero, max_turns=1)
        statuses.append(agrees(position, hero, 1, exact.length))
    mostly_settled(statuses, wins=5)
