"""Positions in which one fact decides, which a zone might leave out. Pink is the hero."""

import pytest

from rdsolve.engines.duel.kernel import Kernel
from rdsolve.files.puzzles import puzzle_from_text
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import Goal

LAST_STONE = """
first = "black"
rules.stone_supply = {}
stones = [8, 11, 17, 21, 22]
planks = ["pink3 21-22", "pink2 17-22", "pink6 black-22", "black3 8-11"]
players.pink = {{ pawn = "pink2", reserve = [], program = {} }}
players.black = {{ pawn = "black3", program = ["wait", "stone1", "plank2", "move2", "move1"] }}
"""
LED_AWAY = """
first = "black"
stones = [6, 8, 11, 14, 17, 22]
planks = ["black2 6-11", "black6 pink-6", "pink6 black-22", {}]
players.pink = {{ pawn = "pink6", reserve = ["pink1"], program = ["stone1", "move1"] }}
players.black = {{ pawn = "black2", reserve = [], program = {} }}
"""
CROSSED = """
first = "black"
stones = [6, 11, 20, 24, {}]
planks = ["black2 6-11", {}]
[players.black]
pawn = "black2"
reserve = ["black6"]
program = ["wait", "wait", "plank1 black6 pink-6", "move2"]
[players.pink]
pawn = "pink2"
reserve = {}
program = ["stone1", "plank1", "plank2", "move2", "move1"]
"""
"""Black gets home first, unless pink lays 2-3 across its way."""


def opening(text):
    position = puzzle_from_text(f'format = 1\nhero = "pink"\n{text}').position
    return Moment.opening(position, "pink")


def verdicts(limit, *texts, plain=True, endings_by_solo=False):
    """One kernel's, for each in turn. A fresh kernel's must be the same."""
    starts = [opening(text) for text in texts]
    shared = Kernel(starts[0], limit, Budget())
    if endings_by_solo:
        shared.ending_allowance = 0
    found = [shared.wins(start, limit) for start in starts]
    assert found == [Kernel(start, limit, Budget(), plain).wins(start, limit) for start in starts]
    return found


def test_the_longer_plank_is_laid_because_the_shorter_is_written_for_later():
    text = """
    rules.slots = 4
    stones = [6, 11, 17, 22]
    planks = ["pink2 6-11"]
    players.black = { program = ["move1"] }
    [players.pink]
    pawn = "pink2"
    reserve = ["pink4", "pink5", "pink6"]
    program = ["plank1", "plank2 pink4 17-22 pink6 black-22", "move2", "move1", "move1"]
    """
    assert verdicts(5, text) == [True]


def test_a_stone_may_serve_only_to_empty_the_supply():
    program = ["stone1", "plank1", "plank2", "move1", "move2"]
    assert verdicts(5, LAST_STONE.format(6, program)) == [True]
    assert verdicts(5, LAST_STONE.format(27, program), plain=False) == [False]


def test_a_stone_may_serve_only_to_fill_the_last_island():
    text = f"""
    stones = {list(range(2, 28))}
    planks = ["pink6 black-22"]
    players.pink = {{ pawn = "pink6", program = ["stone1", "stone2 none none", "move1"] }}
    players.black = {{ program = ["move1"] }}
    """
    assert verdicts(3, text) == [True]


@pytest.mark.parametrize(
    ("program", "illegal", "legal"),
    [
        (["move1 pink4", "move2"], '"pink4 14-17"', '"pink4 11-14"'),
        (
            ["move1 pink4", "move2"],
            '"pink4 14-17", "black4 11-14"',
            '"pink4 11-14", "black4 14-17"',
        ),
        (
            ["move2 black4 pink4"],
            '"pink4 14-17", "black4 6-8", "black5 11-14"',
            '"pink4 14-17", "black5 6-8", "black4 11-14"',
        ),
    ],
)
def test_a_written_walk_leads_the_opponent_away_where_it_is_legal(program, illegal, legal):
    texts = [LED_AWAY.format(planks, program) for planks in (illegal, legal)]
    assert verdicts(2, *texts) == [False, True]


@pytest.mark.parametrize("island", [2, 3])
def test_a_stone_on_either_end_lets_one_more_make_a_span(island):
    bridge = '"pink2 20-24", "pink3 24-27", "pink6 black-27"'
    texts = [CROSSED.format(f"27, {stone}", bridge, ["pink4"]) for stone in (21, island)]
    assert verdicts(5, *texts) == [False, True]


def test_a_stone_that_is_there_already_leaves_the_new_one_for_another_island():
    reserve = ["pink3", "pink4", "pink6"]
    texts = [CROSSED.format(f"2, {stone}", '"pink2 20-24"', reserve) for stone in (21, 3)]
    assert verdicts(5, *texts, plain=False) == [False, True]


def test_the_hero_fills_the_island_on_which_an_opponent_has_written_a_stone():
    text = """
    first = "black"
    rules.slots = 6
    stones = [1, 4, 6, 11, 17, 20, 22]
    planks = ["black3 6-11", "pink3 17-20", "pink5 17-22", "pink6 black-22"]
    [players.black]
    pawn = "black3"
    reserve = ["black1", "black2"]
    program = ["wait", "wait", "stone1 2", "plank2 black2 2-6 black1 pink-2", "move2", "move1"]
    [players.pink]
    pawn = "pink3"
    reserve = ["pink2", "pink4"]
    program = ["stone1", "plank2", "plank1", "stone2", "move2", "move1"]
    """
    assert verdicts(6, text, plain=False) == [True]


@pytest.mark.parametrize("span", ["20-22", "20-26"])
def test_of_two_ways_that_each_lack_a_plank_one_gets_it_from_the_opponent(span):
    text = f"""
    first = "black"
    rules.slots = 3
    stones = [9, 19, 20, 22, 26]
    planks = ["pink5 9-19", "pink6 black-22", "pink1 black-26"]
    players.black = {{ reserve = ["black1", "black6"], program = ["plank1 black6 {span}"] }}
    players.pink = {{ pawn = "pink5", hand = ["plank1", "move1", "move2"] }}
    """
    assert verdicts(4, text) == [True]


def test_an_ending_that_only_the_stones_decide():
    text = """
    rules.slots = 4
    stones = {}
    planks = ["pink2 6-11"]
    players.black = {{ program = ["move1"] }}
    [players.pink]
    pawn = "pink2"
    hand = ["stone1", "plank1", "plank2", "move1", "move2"]
    """
    texts = [text.format(stones) for stones in ([6, 11], [6, 11, 17], [6, 11, 17, 22])]
    assert verdicts(6, *texts, plain=False, endings_by_solo=True) == [False, True, True]


def test_a_stone_is_still_on_credit_as_the_ending_starts():
    text = """
    rules.slots = 2
    stones = [6, 11, 17]
    planks = ["pink2 6-11", "pink4 11-17"]
    players.black = { program = ["move1"] }
    players.pink = { pawn = "pink2", program = ["stone1", "move1"] }
    """
    assert verdicts(5, text, plain=False, endings_by_solo=True) == [True]


def test_the_longer_plank_is_laid_so_that_an_obstacle_of_its_size_can_be_taken():
    text = """
    rules = { slots = 4, village_limit = 1 }
    stones = [6, 11, 17, 22, 25]
    planks = ["pink2 6-11", "pink3 17-22", "black6 black-25"]
    players.black = { program = ["jump"] }
    [players.pink]
    pawn = "pink2"
    reserve = ["pink4", "pink6"]
    program = ["plank1", "remove", "plank2", "move2", "move2"]
    """
    assert verdicts(5, text) == [True]


def test_the_longer_plank_is_laid_since_it_would_later_fit_only_where_it_helps_the_opponent():
    text = """
    first = "black"
    rules.village_limit = 1
    stones = [6, 11, 25, 26]
    planks = ["pink4 25-26", "black2 6-11"]
    players.black = { pawn = "black2", program = ["wait", "wait", "move2"] }
    [players.pink]
    pawn = "pink4"
    reserve = ["pink1", "pink6"]
    program = ["plank1", "plank2", "move2"]
    """
    assert verdicts(3, text) == [True]


def test_a_helper_with_open_cards_lays_its_plank_after_the_way_is_cleared():
    text = """
    first = "black"
    rules.village_limit = 1
    stones = [17, 22, 25]
    planks = ["pink2 17-22", "black1 black-25"]
    players.black = { hand = ["plank1", "stone1", "stone2"], then = "?" }
    players.pink = { pawn = "pink2", reserve = ["pink3"], program = ["remove", "move2"] }
    """
    start = opening(text)._replace(goal=Goal(help=True))
    assert Kernel(start, 2, Budget()).wins(start, 2)


def test_a_gift_beyond_a_missing_stone_frees_the_hero_to_lay_another_plank_first():
    text = """
    first = "black"
    stones = [1, 3]
    planks = ["pink1 pink-1"]
    players.black = { reserve = ["black1"], program = ["wait", "wait", "plank1 black1 1-2"] }
    players.pink.pawn = "pink1"
    players.pink.program = ["plank2", "stone1", "plank1", "move1", "move2", "move1"]
    [board]
    size = [400, 200]
    village_radius = 20
    plank_lengths = [45, 53, 61, 69]
    spans = { "1-2" = 1, "2-3" = 2, "black-3" = 3 }
    villages.pink = { at = [60, 100], goal = "black" }
    villages.black = { at = [320, 100], goal = "pink" }
    islands = { 1 = [120, 100], 2 = [180, 100], 3 = [240, 100] }
    """
    assert verdicts(6, text) == [True]
