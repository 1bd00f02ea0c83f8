"""`prove` against the SMT engine on the empty board: python -m tests.benchmarks.proving"""

import statistics
import sys
import tempfile

from tests.benchmarks.measure import rdsolve, report

ABOUT_PLAY = (
    "two-dragons-do-no-more",
    "dragons-are-never-cancelled",
    "no-win-in-the-first-turn",
    "no-early-fall",
)


def main():
    solves = [rdsolve("solve", "empty-river", "--engine", "smt", "--json") for _ in range(3)]
    assert all(solve.json()["length"] == 11 for solve in solves)
    engine = statistics.median(solve.cpu for solve in solves)
    print(f"the SMT engine on the empty board: {engine:.1f} s, {solves[0].peak_mb:.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        proving = rdsolve("prove", "--out", folder, "--json")
        alone = {name: rdsolve("prove", name, "--out", folder, "--json") for name in ABOUT_PLAY}
    for result in proving.json()["results"]:
        print(f"  {result['name']}: {result['status']}, {result['seconds']:.1f} s by the clock")
        assert result["status"] == result["expected"]
    print(f"prove: {proving.cpu:.1f} s")
    met = [
        report("prove / engine", proving.cpu / engine, 20),
        report("prove, peak MB", proving.peak_mb, 1000),
    ]
    for name, run in alone.items():
        (result,) = run.json()["results"]
        assert result["status"] == result["expected"]
        print(f"{name}: {run.cpu:.1f} s")
        met.append(report(f"{name} / engine", run.cpu / engine, 20))
        met.append(report(f"{name}, peak MB", run.peak_mb, 1000))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
