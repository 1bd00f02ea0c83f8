"""The cases that every contestant is given."""

import random
from pathlib import Path
from typing import NamedTuple

from rdsolve.files.boards import standard_board
from rdsolve.files.puzzles import load_puzzle
from rdsolve.files.writing import position_to_toml
from rdsolve.model.position import Position
from rdsolve.questions.answers import DEFAULT_TURNS
from tests.benchmarks.families import member

STANDARD = Path(__file__).parents[1] / "cases" / "standard"

SLOWEST = {
    "crowded": (30, 37, 65),
    "short-reserve": (46, 83, 95),
    "long-line": (2, 13, 36),
    "dragons": (45, 48, 59),
    "restricted-hand": (8, 12, 79),
    "no-win": (36, 41, 58),
    "random": (506, 1188, 1386),
}
"""Seeds among those that took rdsolve longest: see `families`."""


class Case(NamedTuple):
    family: str
    name: str
    position: Position
    hero: str
    max_turns: int = DEFAULT_TURNS

    def save(self, folder):
        path = Path(folder, f"{self.name}.toml")
        path.write_text(position_to_toml(self.position, self.hero), "utf-8")
        return path


def standard():
    for path in sorted(STANDARD.glob("*.toml"), key=lambda path: (len(path.name), path.name)):
        puzzle = load_puzzle(path)
        yield Case("standard", path.stem, puzzle.position, puzzle.hero, puzzle.expect.max_turns)


def empty_board(seat, players):
    board = standard_board()
    others = random.Random(players).sample([s for s in board.seats if s != seat], players - 1)
    return Case("empty", f"empty-{seat}-{players}", Position.start(board, [seat, *others]), seat)


def empty_boards(every):
    """One player alone; then each seat with two to six players, or else with one such number."""
    yield empty_board("pink", 1)
    for number, seat in enumerate(standard_board().seats):
        for players in range(2, 7) if every else [2 + number % 5]:
            yield empty_board(seat, players)


def hard():
    for family, seeds in SLOWEST.items():
        for seed in seeds:
            yield Case(family, f"{family}-{seed}", *member(family, seed))


def cases(every_table=False):
    return [*standard(), *empty_boards(every_table), *hard()]
