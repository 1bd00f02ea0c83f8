"""How much of the bridges game `solve` decides: new two-player games from seeds 1 to 10.

The limit is a count of positions, so that the tally is the same on any machine.
"""

from collections import Counter
from statistics import median
from time import process_time

from rdsolve import bridges
from rdsolve.bridges.solver import solve
from rdsolve.questions.budget import Budget

NODES = 100_000
SETUPS = [("pass", 2, 2), ("?", 1, 0), ("?", 2, 0), ("?", 1, 1), ("?", 2, 2)]


def main():
    print("opponent  pawns  cards  median CPU s  results")
    for then, pawns, cards in SETUPS:
        results, seconds = Counter(), []
        for seed in range(1, 11):
            puzzle = bridges.puzzle_from_text(
                f'seed = {seed}\nhero = "pink"\nplayers.pink = {{}}\nplayers.black.then = "{then}"',
                rules={"game": "bridges", "pawns": pawns, "cards": cards},
            )
            started = process_time()
            results[solve(puzzle.position, "pink", budget=Budget(nodes=NODES)).status] += 1
            seconds.append(process_time() - started)
        print(
            f"{then:8}  {pawns:5}  {cards:5}  {median(seconds):12.2f}  {dict(results)}", flush=True
        )


if __name__ == "__main__":
    main()
