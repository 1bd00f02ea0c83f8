"""`rdsolve odds` on tests/cases/open: late positions of whole games, with full hands.

Each is a whole process. Exits with 1 if a target is missed.
"""

import statistics
import sys
from pathlib import Path

from tests.benchmarks import measure

CASES = Path(__file__).parents[1] / "cases" / "open"
ALLOWED = 100


def main():
    unit = measure.yardstick()
    print(f"yardstick: {unit:.3f} s")
    runs, ratios = [], []
    for path in sorted(CASES.glob("*.toml")):
        # The limit is on the clock, and only ends a run that has missed by far.
        runs.append(measure.rdsolve("odds", path, "--json", "--time-limit", 10 * ALLOWED * unit))
        ratios.append(runs[-1].cpu / unit)
        found = runs[-1].json()
        sizes = len(found["programs"]), len(found["defences"])
        print(f"{path.stem}: {found['value']}, mixes of {sizes}, {ratios[-1]:.1f} yardsticks")
    quick = sum(not run.code and run.cpu <= ALLOWED * unit for run in runs)
    print(f"yardsticks: median {statistics.median(ratios):.1f}, most {max(ratios):.1f}")
    share = 100 * quick / len(runs)
    return all(
        [
            measure.report(f"% exact within {ALLOWED} yardsticks", share, 95, at_least=True),
            measure.report("peak MB", max(run.peak_mb for run in runs), 1000),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
