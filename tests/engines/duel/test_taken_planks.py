"""The bound counts a span as empty where a written remove is sure to take its plank."""

from collections import Counter

from rdsolve.engines.duel.kernel import Kernel
from rdsolve.questions.budget import Budget
from tests.duels import removing_duel
from tests.engines.duel.test_other_pawns import opening, verdicts
from tests.engines.duel.test_pruning import agree_along_games, agree_nearby, verdicts_agree

ROAD = ["pink2 6-11", "pink4 11-17", "pink3 17-22", "pink6 black-22"]
PARALLEL = "parallel_planks = true"
TAKES = ["stone1 1", "remove pink6"]


def road(cards, red=TAKES, reserve=(), planks=ROAD, own=(), rules="", **others):
    """Pink is four steps from its goal. Red, who plays first, can hold no plank under size 5."""
    held = ["red2", "red3", "red4", *reserve]
    return opening(
        [6, 11, 12, 17, 20, 22],
        planks,
        rules,
        pink=("pink2", list(own), f"hand = {cards}"),
        red=("red", held, f"program = {red}"),
        **others,
    )


def test_a_plank_that_is_sure_to_be_taken_refutes_a_length_at_once():
    start = road(["move1", "stone1", "stone2", "remove"], ["stone1 1", "wait", "remove pink6"])
    kernel = Kernel(start, 16, Budget())
    assert kernel.wins(start, 16, nodes=1) is False


def test_the_hero_may_get_there_first():
    late = ["stone1 1", "wait", "remove pink6"]
    cards = ["move1", "move2", "stone1", "stone2", "plank1"]
    assert verdicts([road(cards), road(cards, late)], 6) == [False, True]


def test_the_hero_may_lay_another_as_soon_as_it_is_taken():
    start = road(["move2", "plank1"], own=["black6"], rules="slots = 2")
    assert verdicts([start], 3) == [True]


def test_a_zone_minds_whether_the_reserve_can_hold_it():
    holders = {"own": ["red6"]}, {"reserve": ["red6"]}
    openings = [road(["move2", "stone1"], rules="slots = 2", **holder) for holder in holders]
    assert verdicts(openings, 3) == [False, True]


def test_a_zone_minds_which_plank_it_is():
    layouts = [*ROAD, "red6 green-12"], [*ROAD[:3], "red6 black-22", "pink6 green-12"]
    openings = [road(["move2", "stone1"], planks=planks, rules="slots = 2") for planks in layouts]
    assert verdicts(openings, 3) == [False, True]


def test_the_hero_may_cancel_the_remove():
    assert verdicts([road(["move2", "dragon-red"], rules="slots = 2")], 3) == [True]


def test_so_may_another_opponent():
    blue = ("blue", [], 'program = ["wait", "dragon-red"]')
    assert verdicts([road(["move2", "stone1"], rules="slots = 2", blue=blue)], 3) == [True]


def test_another_pawn_may_come_to_stand_on_it():
    black = ("black", [], 'program = ["move1 pink6"]')
    assert verdicts([road(["move2", "jump"], black=black)], 2) == [True]


def test_a_written_move2_may_end_on_it():
    blue = ("blue2", [], 'program = ["move2 blue3 pink6"]')
    start = road(["move2", "jump"], planks=[*ROAD, "blue2 17-20", "blue3 20-22"], blue=blue)
    assert verdicts([start], 2) == [True]


def test_a_pawn_may_leave_it_just_after_the_remove():
    yellow = ("pink6", [], 'program = ["move1 black"]')
    start = road(["move2"], ["remove pink6"], rules="slots = 1", yellow=yellow)
    assert verdicts([start], 2) == [True]


def test_an_earlier_turns_remove_may_fill_the_reserve():
    red, planks = ["remove red6", "remove pink6"], [*ROAD, "red6 red-20"]
    blue = ("blue", [], 'program = ["wait", "move1"]')
    start = road(["move1", "jump"], red, planks=planks, rules="slots = 1", blue=blue)
    assert verdicts([start], 4) == [True]


def test_a_parallel_plank_may_be_left():
    planks, rules = [*ROAD, "red6 black-22"], f"slots = 2, {PARALLEL}"
    assert verdicts([road(["move2", "stone1"], planks=planks, rules=rules)], 3) == [True]


def test_a_parallel_plank_may_be_laid_before_the_remove():
    start = road(["plank1", "move2"], own=["black6"], rules=f"slots = 2, {PARALLEL}")
    assert verdicts([start.commit(["plank1", "move2"])], 3) == [True]


def test_rivals_who_take_planks_from_the_way():
    wins = Counter(verdicts_agree(seed, 100_000, removing_duel) for seed in range(150))
    assert min(wins[True], wins[False]) >= 30
    assert sum(agree_nearby(seed, 10_000, removing_duel) for seed in range(15)) >= 5
    assert sum(agree_along_games(seed, 5_000, removing_duel) for seed in range(15)) >= 100
