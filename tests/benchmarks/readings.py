"""`rdsolve readings` on the standard cases: `python -m tests.benchmarks.readings [SECONDS]`.

Each is a whole process, with that time limit. Exits with 1 if the median passes 30 yardsticks.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import median

from tests.benchmarks.measure import rdsolve, report, yardstick

CASES = Path(__file__).parents[1] / "cases" / "standard"


def main(seconds=60):
    files = sorted(CASES.glob("*.toml"))
    runs = {f.stem: rdsolve("readings", f, "--time-limit", seconds, "--json") for f in files}
    unit, times = yardstick(), sorted((run.cpu, name) for name, run in runs.items())
    print(f"{len(runs)} cases: {dict(Counter(run.json()['status'] for run in runs.values()))}")
    print(f"median searches: {median(run.json()['searches'] for run in runs.values())}")
    print("slowest:", ", ".join(f"{name} {cpu / unit:.1f}" for cpu, name in times[-3:]))
    return report("median, in yardsticks", median(cpu for cpu, _ in times) / unit, 30)


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
