import random
from collections import Counter

import pytest

import rdsolve
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.scenarios import falls
from tests.minimax import Minimax, TooLargeError

STRANDED = """
stones = [1, 4, 6, 11, 17, 22]
planks = ["red2 1-4", "pink6 pink-6", "pink2 6-11", "pink4 11-17", "pink3 17-22", "red6 black-22"]
players.pink = { pawn = "%s", hand = ["move1", "move2", "jump", "stone1", "stone2"] }
expect.%s = ["fall"]
"""


@pytest.mark.parametrize(
    ("pawn", "key", "failures"),
    [
        ("red2", "needs", ()),
        ("red2", "forbids", ("forbids: a shortest line has a fall",)),
        ("pink4", "needs", ("needs: a shortest line does without a fall",)),
        ("pink3", "forbids", ()),
    ],
)
def test_a_fall_can_be_expected(pawn, key, failures):
    puzzle = rdsolve.puzzle_from_text(STRANDED % (pawn, key))
    assert rdsolve.verify(puzzle)[0].failures == failures


def kinds(search, moment, length):
    """Whether the lines that win in time have a fall: a set of one answer or both."""
    if moment.is_over:
        return {False}
    found = set()
    for step, later in search.options(moment, length)[1]:
        if search.wins(later, length):
            found |= {True} if step and step.fell else kinds(search, later, length)
    return found


def near_home(rng):
    """A bridge of two planks, and a dead end of up to three that starts at the hero's village."""
    islands = {1: [150, 100], 2: [40, 180], 3: [120, 200], 4: [200, 200]}
    villages = {
        "pink": {"at": [40, 100], "goal": "black"},
        "black": {"at": [260, 100], "goal": "pink"},
    }
    dead_end = [p for p in ("black1 pink-2", "black2 2-3", "black3 3-4") if rng.random() < 0.8]
    places = rng.sample([p.split()[0] for p in dead_end] + ["pink"], min(2, len(dead_end) + 1))
    hand = rng.sample(["move1", "move2", "jump", "dragon-black"], rng.randint(2, 4))
    black = {"pawn": places[-1] if places[1:] and rng.random() < 0.5 else "black"}
    data = {
        "board": {"villages": villages, "islands": islands, "plank_lengths": [90, 91, 92]},
        "hero": "pink",
        "first": rng.choice(["pink", "black"]),
        "stones": list(islands),
        "planks": ["pink1 pink-1", "pink2 black-1", *dead_end],
        "players": {"pink": {"pawn": places[0], "hand": hand}, "black": black},
        "rules": {"slots": rng.randint(2, len(hand))},
    }
    return rdsolve.puzzle_from_dict(data).position


def test_falls_are_those_of_plain_search():
    seen = Counter()
    for seed in range(150):
        position, hero, turns = near_home(random.Random(seed)), "pink", 3
        best = rdsolve.solve(rdsolve.Puzzle(position, hero), max_turns=turns)
        if not best.length:
            continue
        try:
            wanted = kinds(Minimax(2_000), Moment.opening(position, hero), best.length)
        except TooLargeError:
            continue
        question = Question.ask(position, hero, turns)
        found = {each for each in (True, False) if falls.some_line(question, best, each, Budget())}
        assert found == wanted, seed
        seen[frozenset(found)] += 1
        seen["unclear"] += falls._by_routes(question, best.length, True, Budget()) is None
    assert len(+seen) == 4, seen
