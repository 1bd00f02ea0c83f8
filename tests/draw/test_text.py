import re

from hypothesis import given

import rdsolve
from rdsolve.draw.text import MAX_COLUMNS, MAX_ROWS, picture
from rdsolve.report.lines import describe, line_text
from rdsolve.rules import turns
from tests.files.samples import CROSSING, crossing
from tests.strategies import legal_position, rngs


def test_the_standard_board_shows_every_name_stone_and_pawn():
    drawing, key = rdsolve.picture(rdsolve.puzzle_from_text(CROSSING)).rsplit("\n\n", 1)
    assert sorted(map(int, re.findall(r"\d+", drawing))) == list(range(1, 28))
    assert re.findall(r"PINK|BLACK|\(\d+\)|[@&]", drawing) == [
        *("PINK", "(6)", "@", "(11)", "&", "(17)", "(22)", "BLACK")
    ]
    assert "& black on black4, bound for pink" in key


def test_a_large_board_fits_a_screen():
    islands = {n: [n % 40 * 60, 600 + n // 40 * 60] for n in range(1000)}
    puzzle = rdsolve.puzzle_from_dict({"players": {"pink": {}}, "board": {"islands": islands}})
    rows = rdsolve.picture(puzzle).splitlines()
    assert len(rows) <= MAX_ROWS + 3
    assert max(map(len, rows)) <= MAX_COLUMNS + 12


@given(rngs)
def test_any_position_is_drawn_and_any_action_described(rng):
    position, hero = legal_position(rng)
    assert all(str(laid) in picture(position, hero) for laid in position.planks)
    for card in position.player(hero).hand:
        for action in turns.legal_actions(position, hero, card):
            words = describe(position, hero, action)
            assert "None" not in words
            assert all(str(part).split()[0] in words for part in action.parts if part)


def test_a_line_shows_the_whole_turn():
    pink = 'played = ["stone1"]\nprogram = ["jump black4 pink3", "move2 black6 black"]'
    steps = rdsolve.replay(rdsolve.puzzle_from_text(crossing("slot = 2", pink))).steps
    assert line_text(steps, "pink", ["stone2", "remove"]).splitlines() == [
        "Turn 1",
        "  1  stone1              (already played)",
        "  2  jump black4 pink3   jump over black on black4 (11-17) to pink3 (17-22)",
        "  3  move2 black6 black  step to black6 (black-22), then to village black, and win",
        "  4  stone2              (fills the program; never resolves)",
        "  5  remove              (fills the program; never resolves)",
    ]


def test_each_opponent_has_its_own_mark():
    drawing, key = rdsolve.picture(rdsolve.new_puzzle(6)).rsplit("\n\n", 1)
    marks = {line.split()[1]: line[0] for line in key.splitlines()}
    assert len(set(marks.values())) == 6
    assert all(colour.upper() + mark in drawing for colour, mark in marks.items())
