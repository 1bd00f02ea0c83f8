"""Forced wins: `python -m tests.benchmarks.duels [PART…]`.

The parts are `speed` and `minimax`; the default is both. `beside_release` has the harder sets.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from rdsolve.engines import solve
from rdsolve.files.writing import position_to_toml
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from tests.benchmarks import measure
from tests.duels import late_game
from tests.minimax import Minimax, TooLargeError

POSITIONS = 200
MINIMAX_LIMIT = 5
"""For each position, in yardsticks. A timeout counts as this, so the ratio is a lower bound."""


def timed(position, hero, turns, budget, explain=True):
    start = time.process_time()
    solution = solve(Question.ask(position, hero, turns), budget, explain=explain)
    return time.process_time() - start, solution


def whole_process(position, hero, command, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "position.toml")
        path.write_text(position_to_toml(position, hero))
        return measure.rdsolve(command, path, "--json", *options)


def speed(yardstick):
    runs = [timed(*late_game(seed), 1, Budget()) for seed in range(POSITIONS)]
    print("lengths:", dict(Counter(solution.length for _, solution in runs)))
    print(f"all {POSITIONS}, with their explanations: {sum(cpu for cpu, _ in runs):.2f} s")
    slowest = max(range(POSITIONS), key=lambda seed: runs[seed][0])
    run = whole_process(*late_game(slowest), "solve", "--max-turns", 1)
    return [
        measure.report("undecided", sum(s.status == "undecided" for _, s in runs), 0),
        measure.report("slowest, as a process / yardstick", run.cpu / yardstick, 30),
        measure.report("its peak MB", run.peak_mb, 1000),
    ]


def minimax(yardstick):
    ours = theirs = timeouts = 0
    for seed in range(0, POSITIONS, 10):
        position, hero = late_game(seed)
        cpu, solution = timed(position, hero, 1, Budget(), explain=False)
        ours += cpu
        limit, start = MINIMAX_LIMIT * yardstick, time.process_time()
        try:
            length = Minimax(seconds=limit).length(position, hero, position.slots_within(1))
            assert length == solution.length, f"minimax disagrees on seed {seed}"
        except TooLargeError:
            timeouts += 1
        theirs += min(time.process_time() - start, limit)
    print(f"kernel {ours:.2f} s; minimax {theirs:.0f} s, with {timeouts} timeouts of {limit:.1f} s")
    return [measure.report("minimax / kernel", theirs / ours, 100, at_least=True)]


PARTS = {part.__name__: part for part in (speed, minimax)}

if __name__ == "__main__":
    unit = measure.yardstick()
    print(f"yardstick: {unit:.3f} s")
    verdicts = [met for name in sys.argv[1:] or PARTS for met in PARTS[name](unit)]
    sys.exit(not all(verdicts))
