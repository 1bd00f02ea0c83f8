"""Free stones: how many positions are proven shortest, in what time and memory.

    python -m tests.benchmarks.free_stones [POSITIONS [FIRST_SEED]]

Each position is solved by a whole `rdsolve solve` process, and its line is replayed here.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from rdsolve.files.boards import standard_board
from rdsolve.files.notation import parse_action
from rdsolve.files.writing import position_to_toml
from rdsolve.model.position import Position, Rules
from tests.asking import replay_win
from tests.benchmarks import measure
from tests.benchmarks.free_positions import mid_game

TIMES = 60
PEAK_MB = 1024


def solved(position, hero):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "position.toml")
        path.write_text(position_to_toml(position, hero))
        run = measure.rdsolve("solve", path, "--json")
    assert "error" not in run.json(), run.output
    if actions := run.json()["actions"]:
        replay_win(position, hero, [parse_action(text, position.board) for text in actions])
    return run


def measured(placement, seeds):
    unit = measure.yardstick()
    print(f"{placement}: the yardstick takes {unit:.3f} s")
    start = Position.start(standard_board(), ["pink"], Rules(stone_placement=placement))
    empty = solved(start, "pink")
    print(f"  empty board: {empty.json()['status']}, length {empty.json()['length']}")
    runs = {seed: solved(*mid_game(seed, placement)) for seed in seeds}
    proven = 0
    for seed, run in runs.items():
        answer = run.json()
        if answer["status"] == "shortest" and run.cpu <= TIMES * unit and run.peak_mb < PEAK_MB:
            proven += 1
        else:
            figures = f"length {answer['length']}, bound {answer['lower_bound']}"
            print(f"  seed {seed}: {answer['status']}, {figures}, {run.cpu / unit:.0f} yardsticks")
    times = [run.cpu / unit for run in runs.values()]
    print(f"  yardsticks: median {statistics.median(times):.1f}, slowest {max(times):.1f}")
    peak = max(run.peak_mb for run in (empty, *runs.values()))
    return [
        empty.json()["status"] == "shortest",
        measure.report("  empty board, yardsticks", empty.cpu / unit, TIMES),
        measure.report("  proven in time, %", 100 * proven / len(runs), 95, at_least=True),
        measure.report("  peak MB", peak, PEAK_MB),
    ]


def main(count=100, first=0):
    seeds = range(first, first + count)
    return 0 if all(measured("water", seeds) + measured("island", seeds)) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
