import re

import pytest

import rdsolve
from rdsolve.files.boards import standard_board
from rdsolve.model.symmetry import symmetries
from rdsolve.studio.duplicates import layout_key, puzzle_key

PUZZLE = """
hero = "pink"
stones = [6, 11, 17]
planks = ["pink2 6-11", "red4 11-17"]
[players.pink]
pawn = "red4"
reserve = ["pink3", "pink6"]
[players.black]
program = ["wait", "dragon-pink"]
"""


def key(text, of=puzzle_key):
    puzzle = rdsolve.puzzle_from_text(text)
    return of(puzzle.position, puzzle.hero)


def renamed(text, names):
    return re.sub(r"[a-z]+|(?<![a-z\d])\d+", lambda word: names.get(word[0], word[0]), text)


def test_images_have_one_key_and_one_answer():
    images = [renamed(PUZZLE, each) for each in symmetries(standard_board())]
    assert len(set(images)) == 6
    assert len(set(map(key, images))) == 1
    assert len({rdsolve.solve(rdsolve.puzzle_from_text(image)).length for image in images}) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [("red4", "blue4"), ("players.black", "players.green"), ('pink"]', 'pink", "wait"]')],
)
def test_a_change_of_names_keeps_the_key(old, new):
    assert key(PUZZLE.replace(old, new)) == key(PUZZLE)


@pytest.mark.parametrize(
    ("old", "new", "same_layout"),
    [
        ("red4", "red5", False),
        ("17]", "17, 22]", False),
        ('pawn = "red4"', 'pawn = "pink2"', False),
        ('"pink3", ', "", False),
        ("[players.pink]", "[rules]\nslots = 4\n[players.pink]", False),
        ("red4", "pink4", True),
        ('"wait", ', "", True),
        ("reserve =", 'hand = ["move1"]\nreserve =', True),
        ("program =", 'then = "?"\nprogram =', False),
    ],
)
def test_a_real_change_gives_another_key(old, new, same_layout):
    other = PUZZLE.replace(old, new)
    assert key(other) != key(PUZZLE)
    assert (key(other, layout_key) == key(PUZZLE, layout_key)) == same_layout
