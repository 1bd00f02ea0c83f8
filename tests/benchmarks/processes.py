"""Whole commands against the time of `python -c "import networkx, click"`, and their memory.

python -m tests.benchmarks.processes
"""

import os
import resource
import signal
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from rdsolve.files.writing import position_to_toml
from tests.benchmarks import measure, suite
from tests.benchmarks.families import member, timed_solutions

POSITIONS = 1000
_LIMIT = 10  # CPU seconds; a position that reaches it counts as undecided
_EASY = suite.STANDARD / "standard-11.toml"


def _restrict():
    resource.setrlimit(resource.RLIMIT_CPU, (_LIMIT, _LIMIT + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _solve(case, folder):
    command = *measure.RDSOLVE, "solve", case.save(folder), "--max-turns", case.max_turns
    run = measure.run(*command, preexec_fn=_restrict)
    assert run.code in (0, 1, 3, -signal.SIGXCPU), f"{case.name}: exit code {run.code}"
    return run


def _undecided(runs):
    return sum(run.code not in (0, 1) for run in runs)


def easy_solve():
    # Taken in turns, so that a change in the machine's load falls on both.
    ratios = [measure.rdsolve("solve", _EASY).cpu / measure.yardstick(1) for _ in range(15)]
    yield measure.report("an easy solve, in imports", statistics.median(ratios), 1.5)


def known_cases(folder):
    groups = {
        "standard cases and the empty board": [*suite.standard(), suite.empty_board("pink", 1)],
        "empty boards": [*suite.empty_boards(every=True)],
        "hard families": [*suite.hard()],
    }
    for name, cases in groups.items():
        runs, imports = [], []
        for number, case in enumerate(cases):
            runs.append(_solve(case, folder))
            if number % 3 == 0:
                imports.append(measure.yardstick(1))
        ratios = [run.cpu / statistics.median(imports) for run in runs]
        yield measure.report(f"{name}: undecided", _undecided(runs), 0)
        if name != "hard families":
            yield measure.report(f"{name}: median, in imports", statistics.median(ratios), 2)
        yield measure.report(f"{name}: slowest, in imports", max(ratios), 30)
        yield measure.report(f"{name}: peak MB", max(run.peak_mb for run in runs), 300)


def _timed():
    """Without choosing the line of least work, which `verify` does not do."""
    answers = timed_solutions("random", range(POSITIONS), _LIMIT, explain=False)
    return [(seconds, seed, replace(solution, steps=())) for seconds, seed, solution in answers]


def _has_full_hand(seed):
    position, hero = member("random", seed)
    return len(position.player(hero).hand) == 7 + len(position.players)


def random_positions(timed, folder):
    """All are solved in one process; the three slowest then again, as whole commands."""
    full = [entry for entry in timed if _has_full_hand(entry[1])]
    for name, group in ("random positions", timed), ("those with a full hand", full):
        group = sorted(group, key=lambda entry: entry[0])
        marks = {"median": 0.5, "90%": 0.9, "99%": 0.99, "slowest": 1}
        shown = (
            f"{k} {1000 * group[int(v * (len(group) - 1))][0]:.1f} ms" for k, v in marks.items()
        )
        print(f"{name} ({len(group)}): solving: {', '.join(shown)} (seed {group[-1][1]})")
        undecided = sorted(seed for _, seed, solution in group if solution.status == "undecided")
        print(f"{name}: undecided seeds: {undecided}")
        cases = [suite.Case("random", "random", *member("random", s)) for _, s, _ in group[-3:]]
        runs = [_solve(case, folder) for case in cases]
        slowest = max(run.cpu for run in runs) / measure.yardstick()
        yield measure.report(f"{name}: undecided", len(undecided), 0)
        yield measure.report(f"{name}: slowest, in imports", slowest, 30)
        yield measure.report(f"{name}: peak MB", max(run.peak_mb for run in runs), 300)
    nones = [solution for *_, solution in timed if solution.status == "none"]
    print(f"no win: {len(nones)}, of which {sum(s.every_horizon for s in nones)} at any horizon")


def verifying(timed, folder):
    """The random positions as scenarios, each expecting the answer that it got."""
    folder.mkdir()
    for _, seed, solution in timed:
        if solution.status != "undecided":
            expect = {"length": solution.length} if solution.length else {"solvable": False}
            text = position_to_toml(*member("random", seed), expect=expect)
            (folder / f"{seed}.toml").write_text(text, "utf-8")
    solving = sum(seconds for seconds, _, solution in timed if solution.status != "undecided")
    cores = os.cpu_count()
    one, many = (measure.rdsolve("verify", folder, "--jobs", n, "--json") for n in (1, cores))
    count, start_up = len(one.json()["results"]), measure.yardstick()
    for jobs, run in (1, one), (cores, many):
        print(
            f"verify of {count}, --jobs {jobs}: {run.wall:.1f} s on the clock, {run.cpu:.1f} s of "
            f"CPU ({solving:.1f} s is solving), {run.peak_mb:.0f} MB"
        )
    print(f"verify: --jobs {cores} is {one.wall / many.wall:.2f} times as fast by the clock")
    verdicts = [[(r["file"], r["passed"]) for r in run.json()["results"]] for run in (one, many)]
    assert verdicts[0] == verdicts[1], "the results depend on the number of workers"
    yield measure.report("verify: failures", sum(not passed for _, passed in verdicts[0]), 0)
    # A start-up for each scenario would make this 1 or more.
    overhead = (one.cpu - solving) / count / start_up
    yield measure.report("verify: time beside solving, in imports per scenario", overhead, 0.1)


def main():
    print(f"the import takes {measure.yardstick():.3f} s")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = [*easy_solve(), *known_cases(folder)]
        # Linux counts a parent's peak memory into its children's, so this process stays small.
        with ProcessPoolExecutor(1) as pool:
            timed = pool.submit(_timed).result()
        met += [*random_positions(timed, folder), *verifying(timed, folder / "scenarios")]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
