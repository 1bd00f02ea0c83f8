"""Set-up and solving on boards of 27, 54, 108 and 270 islands, as dense as the standard one.

python -m tests.benchmarks.scaling
"""

import math
import random
import sys
import tempfile
import time
import tracemalloc
from dataclasses import replace

from rdsolve.engines.common.tables import Tables
from rdsolve.files.boards import standard_board
from rdsolve.model.board import Island, Village
from rdsolve.model.graphs import span_graph
from rdsolve.model.position import Position, Rules
from tests.benchmarks import measure, suite

ISLANDS = (27, 54, 108, 270)
_PITCH = 64  # mm between neighbouring islands, about the standard board's
_TURNS = 20


def lake(islands):
    """A seeded, shaken lattice in a disc, with the standard pieces and six villages round it."""
    rng, standard = random.Random(islands), standard_board()
    lattice = [
        (_PITCH * (column + row % 2 / 2), _PITCH * row * math.sqrt(3) / 2)
        for row in range(-20, 21)
        for column in range(-20, 21)
    ]
    points = sorted(lattice, key=lambda point: round(math.hypot(*point)))[:islands]
    half = round(math.hypot(*points[-1])) + 150

    def on_board(x, y):
        return round(half + x + rng.randint(-8, 8)), round(half + y + rng.randint(-8, 8))

    villages = []
    for number, colour in enumerate(standard.seats):
        right, down = math.sin(number * math.pi / 3), -math.cos(number * math.pi / 3)
        out = max(x * right + y * down for x, y in points) + 75
        villages.append(Village(colour, on_board(out * right, out * down), standard.goals[colour]))
    named = tuple(Island(str(n), on_board(*point)) for n, point in enumerate(points, 1))
    return replace(standard, size=(2 * half,) * 2, villages=tuple(sorted(villages)), islands=named)


def _set_up(board):
    span_graph.cache_clear()
    start = time.process_time()
    return Tables(replace(board)), time.process_time() - start


def set_up(board):
    """The spans, the least CPU time of seven, and the peak bytes, of its graph and its tables."""
    seconds = min(_set_up(board)[1] for _ in range(7))
    tracemalloc.start()
    tables, _ = _set_up(board)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return len(tables.spans), seconds, peak


def crossing(board):
    """One player crosses the empty board, with a stone for each island."""
    position = Position.start(board, ["pink"], Rules(stone_supply=len(board.islands)))
    return suite.Case("scale", "lake", position, "pink", _TURNS)


def main():
    print("| islands | spans | set-up | its memory | shortest crossing | whole process | peak |")
    print("|---" * 7 + "|")
    figures = []
    with tempfile.TemporaryDirectory() as folder:
        for islands in ISLANDS:
            spans, seconds, peak = set_up(board := lake(islands))
            figures.append((spans, seconds, peak))
            path = crossing(board).save(folder)
            run = measure.rdsolve(
                "solve", path, "--max-turns", _TURNS, "--time-limit", 30, "--json"
            )
            answer = run.json()
            length = answer["length"] or f"{answer['status']}, at least {answer['lower_bound']}"
            print(
                f"| {islands} | {spans} | {1000 * seconds:.1f} ms | {peak / 2**20:.2f} MB "
                f"| {length} | {run.cpu:.2f} s | {run.peak_mb:.0f} MB |",
                flush=True,
            )
    (few, *small), (many, *large) = figures[0], figures[-1]
    allowed = round(many * math.log(many) / (few * math.log(few)), 1)
    names = "growth of set-up time", "growth of set-up memory"
    met = [measure.report(n, b / a, allowed) for n, a, b in zip(names, small, large, strict=True)]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
