"""Where the other pawns go: what the bounds assume of it, and what a passed walk does."""

import random

import pytest

from rdsolve.engines.duel.kernel import Kernel
from rdsolve.files.puzzles import puzzle_from_text
from rdsolve.model.pieces import Laid
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.rules import building, legality
from tests.duels import building_duel, crowded_duel, jumping_duel, walking_duel
from tests.engines.duel.test_pruning import (
    agree_along_games,
    agree_nearby,
    kernels,
    moved_pawn,
    verdicts_agree,
)


def opening(stones, planks, rules="", **players):
    """Pink is the hero, and red is first. A player is its pawn, reserve and other keys."""
    text = f'format = 1\nhero = "pink"\nfirst = "red"\nstones = {stones}\nplanks = {planks}\n'
    text += f"rules = {{ {rules} }}\n"
    for colour, (pawn, reserve, keys) in players.items():
        text += f'players.{colour} = {{ pawn = "{pawn}", reserve = {reserve}, {keys} }}\n'
    return Moment.opening(puzzle_from_text(text).position, "pink")


def verdicts(openings, limit):
    """One kernel's, which must be the plain search's too."""
    kernel = Kernel(openings[0], limit, Budget())
    found = [kernel.wins(each, limit) for each in openings]
    assert found == [Kernel(e, limit, Budget(), plain=True).wins(e, limit) for e in openings]
    return found


def at_the_gap(program, planks=(), reserve=(), hand=("stone1",)):
    """Pink is four steps from its goal, with a move2. It needs red's pawn on 11-17 to jump over."""
    road = ["pink2 6-11", "pink3 17-22", "pink6 black-22", "red6 red-20", "red2 17-20"]
    return opening(
        [6, 11, 12, 14, 17, 20, 22] if planks else [6, 11, 17, 20, 22],
        [*road, "pink4 20-22", *planks],
        pink=("pink2", [], f"hand = {[*hand, 'jump', 'move2']}"),
        red=("red6", list(reserve), f"program = {program}"),
    )


def test_a_written_walk_ends_where_its_plank_is_written_to_go():
    start = at_the_gap(["plank1 red4 11-17", "move2 red2 red4"], reserve=["red1", "red4"])
    assert verdicts([start], 3) == [True]


@pytest.mark.parametrize(("reserve", "wins"), [(["red4"], True), (["red1", "red4"], False)])
def test_a_player_lays_the_plank_that_it_must_walk_to_if_it_has_no_other(reserve, wins):
    assert verdicts([at_the_gap(["plank1", "move2 red2 red4"], reserve=reserve)], 3) == [wins]


def test_the_hero_may_move_the_plank_that_a_walk_is_written_to_end_on():
    program = ["stone1 1", "stone2 2 3", "move2 red2 red4"]
    start = at_the_gap(program, ["red4 12-14"], hand=("remove", "plank1"))
    assert verdicts([start], 4) == [True]


def test_a_zone_minds_which_plank_a_walk_is_written_to_end_on():
    layouts = ["red5 11-17", "red4 12-14"], ["red4 11-17", "red5 12-14"]
    openings = [at_the_gap(["stone1 1", "move2 red2 red4"], planks) for planks in layouts]
    assert verdicts(openings, 3) == [False, True]


@pytest.mark.parametrize("jump", ["jump", "jump falls"])
def test_a_passed_walk_may_offer_another_opponent_a_jump(jump):
    def start(span):
        return opening(
            [2, 4, 8, 11, 12, 14, 17, 22],
            ["pink3 17-22", "pink6 black-22", "blue2 8-11", "red2 4-8", f"red6 {span}"],
            pink=("pink3", [], 'program = ["stone1 25", "move2"]'),
            red=("red2", [], 'program = ["move1"]'),
            blue=("blue2", [], f'program = ["{jump}"]'),
        )

    # A walk is passed only where the hero has won before.
    assert verdicts([start("12-14"), start("2-4"), start("yellow-8")], 2) == [True, True, False]


def test_a_passed_walk_may_end_on_the_plank_that_the_hero_needs_to_take():
    def start(span):
        return opening(
            [2, 4, 11, 12, 14, 17, 22],
            ["pink4 11-17", "pink6 black-22", "red1 pink-2", f"red4 {span}"],
            pink=("pink4", [], 'program = ["remove", "plank1", "move2", "move1"]'),
            red=("red1", [], 'program = ["move1"]'),
        )

    assert verdicts([start("12-14"), start("2-4")], 4) == [True, False]


def near_the_goal(program, pawn):
    """Pink is on 11-17, three steps from its goal. Red has the pawn that is given."""
    road = ["pink4 11-17", "pink3 17-22", "pink6 black-22", "red2 4-8", "red6 yellow-8"]
    return opening(
        [4, 6, 8, 11, 17, 22],
        road,
        pink=("pink4", [], f"program = {program}"),
        red=(pawn, [], 'program = ["stone1 1"]'),
    )


@pytest.mark.parametrize(
    ("program", "wins_with", "loses_with"),
    [
        pytest.param(["move2", "move1"], "red2", "pink3", id="in the way"),
        pytest.param(["move2", "move1"], "red2", "pink6", id="on the last plank"),
        pytest.param(["jump", "move1"], "pink3", "red2", id="to jump over"),
        pytest.param(["move2 pink3 pink6", "move1"], "red2", "pink3", id="in a written way"),
    ],
)
def test_a_win_minds_a_pawn_that_has_no_walk_left(program, wins_with, loses_with):
    openings = [near_the_goal(program, pawn) for pawn in (wins_with, loses_with)]
    assert verdicts(openings, 2) == [True, False]
    assert verdicts(openings[::-1], 2) == [False, True]


def test_a_win_serves_wherever_else_such_a_pawn_stands():
    first, other = (near_the_goal(["move2", "move1"], pawn) for pawn in ("red2", "red6"))
    kernel = Kernel(first, 2, Budget())
    assert kernel.wins(first, 2)
    assert kernel.wins(other, 2, nodes=0)


@pytest.mark.parametrize("make", [jumping_duel, crowded_duel, building_duel])
def test_one_kernel_serves_as_the_pawns_are_moved_about(make):
    assert sum(agree_nearby(seed, 10_000, make, moved_pawn) for seed in range(12)) >= 3


@pytest.mark.parametrize("remove", ["remove", "remove none"])
def test_a_win_minds_the_pawn_that_keeps_a_plank_from_being_taken(remove):
    def start(pawn):
        return opening(
            [12, 14, 16, 22],
            ["pink6 black-22", "red2 12-14", "blue6 blue-16"],
            pink=("pink6", [], 'program = ["dragon-blue", "plank2", "plank1", "move1"]'),
            red=("red2", [], f'program = ["{remove}", "plank1", "move2"]'),
            blue=(pawn, [], "program = []"),
        )

    assert verdicts([start("blue6"), start("blue")], 4) == [True, False]


def _neighbours(position):
    """The positions with one pawn or one plank somewhere else, of which some are illegal."""
    for colour in position.colours:
        for place in colour, *(laid.plank for laid in position.planks):
            yield position.with_changed(colour, pawn=place)
    for laid in position.planks:
        without = position.with_planks(other for other in position.planks if other != laid)
        yield without
        for span in building.open_spans(without, laid.plank):
            yield without.with_planks((*without.planks, Laid(laid.plank, span)))


def losses_next_to_a_win(seed, nodes=10_000):
    """A kernel that knows all the wins among them must still see the losses. Gives how many."""
    question = walking_duel(seed)
    start = Moment.opening(question.position, question.hero)
    if legality.position_violations(question.position) or start.is_over:
        return 0
    plain, pruned = kernels(start, question.horizon, 0)
    limits = (n for n in range(1, question.horizon + 1) if plain.wins(start, n, nodes))
    if not (limit := next(limits, 0)):
        return 0
    near = [each for each in _neighbours(start.position) if not legality.position_violations(each)]
    random.Random(seed).shuffle(near)
    moments = (Moment.opening(each, question.hero) for each in near)
    known = [(each, plain.wins(each, limit, nodes)) for each in moments if not each.is_over]
    assert all(pruned.wins(each, limit) for each, wins in known if wins), seed
    losses = [each for each, wins in known if wins is False]
    assert not any(pruned.wins(each, limit) for each in losses), seed
    return len(losses)


def test_no_win_serves_for_a_loss_next_to_it():
    assert sum(losses_next_to_a_win(seed) for seed in (*range(50), 212, 350)) >= 300


def test_pawns_that_walk_and_jump_as_is_written():
    wins = [verdicts_agree(seed, 100_000, jumping_duel) for seed in range(100)]
    assert min(wins.count(True), wins.count(False)) >= 10


def test_such_pawns_in_nearby_positions():
    assert sum(agree_nearby(seed, 20_000, jumping_duel) for seed in (*range(12), 21, 321, 323)) >= 7


def test_such_pawns_along_games():
    assert sum(agree_along_games(seed, 5_000, jumping_duel) for seed in range(15)) >= 100
