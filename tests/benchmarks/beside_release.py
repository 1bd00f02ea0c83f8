"""Sets of cases as whole `solve` processes, for this checkout and for the release in one run.

    python -m tests.benchmarks.beside_release [--release CHECKOUT] [--limit 30] [SET...]

CHECKOUT is commit 57c1b62, compiled in place. Times are in imports: multiples of the CPU time of
`python -c "import networkx, click"`, which is measured between the cases. Exits with 1 if a set
misses a threshold, and with 70 if the two disagree on an answer.
"""

import argparse
import math
import re
import resource
import signal
import statistics
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rdsolve.files.writing import dict_to_toml
from rdsolve.model.house_rules import READINGS, RULE_KEYS
from tests.benchmarks import families, from_play, measure, scaling, suite

HERE = Path(__file__).parents[2]
CASES = HERE / "tests" / "cases"
_CASES_PER_YARDSTICK = 4


class Task(NamedTuple):
    path: Path
    max_turns: int


class Set(NamedTuple):
    """`tasks` takes a folder to write in. `slowest` is also where a process is stopped."""

    tasks: Callable
    slowest: float = 30
    median: float = math.inf
    proven: float = 1
    peak_mb: float = 1000
    released: bool = True


class Outcome(NamedTuple):
    """`length` is None if no line wins, and `bound` is 0 if the process had to be stopped."""

    proven: bool
    length: int | None
    bound: int
    imports: float
    peak_mb: float


def _files(name, _folder):
    for path in sorted((CASES / name).glob("*.toml"), key=lambda path: (len(path.name), path)):
        yield Task(path, int(re.match(r"# max_turns (\d+)", path.read_text("utf-8"))[1]))


def _saved(cases, folder):
    return (Task(case.save(folder), case.max_turns) for case in cases())


def _under(changes, cases):
    for case in cases():
        rules = replace(case.position.rules, **changes)
        yield case._replace(position=replace(case.position, rules=rules))


def _members(family, seeds):
    return (suite.Case(family, f"{family}-{s}", *families.member(family, s)) for s in seeds)


def _set(cases, **thresholds):
    return Set(partial(_saved, cases), **thresholds)


def _written_out(puzzles, folder):
    for number, (puzzle, max_turns) in enumerate(puzzles()):
        path = Path(folder, f"{number}.toml")
        path.write_text(dict_to_toml(puzzle.to_dict()), "utf-8")
        yield Task(path, max_turns)


def _played(puzzles, **thresholds):
    return Set(partial(_written_out, puzzles), **thresholds)


SETS = {
    "easy": Set(lambda _: [Task(CASES / "standard" / "standard-11.toml", 6)] * 21, median=1.5),
    "standard": _set(suite.standard, median=2),
    "tight": Set(partial(_files, "tight")),
    "hard": _set(suite.hard),
    "two-stones": _set(partial(_under, {"stone_supply": 2}, lambda: suite.empty_boards(False))),
    "lake": _set(lambda: [scaling.crossing(scaling.lake(270))], slowest=100, peak_mb=300),
    "random": _set(partial(_members, "random", range(1000))),
    "written": Set(partial(_files, "written"), median=2),
    "more-written": _played(partial(from_play.opponents, "written", (2, 3, 4), 48), median=2),
    "slow-written": _played(
        partial(from_play.opponents, "written", (2, 3, 4), None, from_play.SLOW)
    ),
    "bare": _played(partial(from_play.opponents, "bare", (2, 3, 4), 24), proven=0),
    "more-open": _played(partial(from_play.opponents, "open", (2,), 24), slowest=100, proven=0.9),
    "open-3": _played(partial(from_play.opponents, "open", (3,), 24), slowest=100, proven=0),
    "survive": _played(partial(from_play.goals, "survive"), proven=0.95, released=False),
    "fell": _played(partial(from_play.goals, "fell"), proven=0.95, released=False),
    "help": _played(partial(from_play.goals, "help"), proven=0.95, released=False),
    "open": Set(partial(_files, "open"), slowest=100, proven=0.9),
} | {
    f"{key}={str(value).lower()}": _set(
        partial(_under, {key: value}, suite.standard), median=2, released=False
    )
    for key in READINGS
    for value in RULE_KEYS[key].values
    if value != RULE_KEYS[key].default
}


def _solve(checkout, task, seconds, yardstick):
    def restrict():
        resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(seconds), math.ceil(seconds) + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    command = *measure.RDSOLVE, "solve", task.path, "--max-turns", task.max_turns, "--json"
    run = measure.run(*command, cwd=checkout, preexec_fn=restrict)  # `-m` looks in `cwd` first.
    assert run.code in (0, 1, 3, -signal.SIGXCPU), f"{task.path}: exit code {run.code}"
    answer = run.json() if run.code >= 0 else {"status": "", "length": None, "lower_bound": 0}
    proven = answer["status"] in ("shortest", "none") and run.cpu <= seconds
    figures = run.cpu / yardstick, run.peak_mb
    return Outcome(proven, answer["length"], answer["lower_bound"], *figures)


def disagree(one, other):
    """Whether either has a line that is shorter than the other's bound."""
    return any(a.length is not None and a.length < b.bound for a, b in [(one, other), (other, one)])


def _words(outcome):
    answer = outcome.length or "none" if outcome.proven else "undecided"
    return f"{answer} in {outcome.imports:.1f}, {outcome.peak_mb:.0f} MB"


def _outcomes(tasks, checkouts, limits, verbose):
    """For each task, an outcome for each checkout. They take turns, so both meet the same load."""
    yardsticks = [measure.yardstick(1) for _ in range(3)]
    for number, task in enumerate(tasks):
        if number % _CASES_PER_YARDSTICK == 0:
            yardsticks.append(measure.yardstick(1))
        yardstick = statistics.median(yardsticks[-5:])
        runs = zip(checkouts, limits, strict=False)
        row = [_solve(checkout, task, limit * yardstick, yardstick) for checkout, limit in runs]
        if verbose:
            print(task.path.stem, *map(_words, row), sep=" | ", flush=True)
        if disagree(row[0], row[-1]):
            print(f"THE ANSWERS DIFFER on {task.path.name}: {row}", file=sys.stderr)
            sys.exit(70)
        yield row


def _summary(outcomes):
    times = [outcome.imports for outcome in outcomes]
    proven, peak = sum(o.proven for o in outcomes), max(o.peak_mb for o in outcomes)
    return proven, statistics.median(times), max(times), peak


def run_set(name, release, limit, release_limit, every, verbose):
    """Print a row for each checkout, and say whether this one meets the set's thresholds."""
    chosen = SETS[name]
    checkouts = {"today": HERE} | ({"release": release} if release and chosen.released else {})
    with tempfile.TemporaryDirectory() as folder:
        tasks = list(chosen.tasks(folder))[::every]
        limits = limit or chosen.slowest, release_limit or limit or chosen.slowest
        rows = list(_outcomes(tasks, checkouts.values(), limits, verbose))
    summaries = [_summary(column) for column in zip(*rows, strict=True)]
    proven, median, _, peak = summaries[0]
    met = proven >= chosen.proven * len(rows) and median <= chosen.median and peak <= chosen.peak_mb
    for who, (proven, median, slowest, peak) in zip(checkouts, summaries, strict=True):
        missed = " MISSED" * (who == "today" and not met)
        cells = name, who, f"{proven} of {len(rows)}", f"{median:.2f}", f"{slowest:.1f}"
        print("|", " | ".join(cells), f"| {peak:.0f} MB |{missed}", flush=True)
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"{', '.join(SETS)}; or readings")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT")
    parser.add_argument("--limit", type=float, help="imports for each case; default: the set's own")
    parser.add_argument("--release-limit", type=float, help="another limit for the release")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth case")
    parser.add_argument("--verbose", action="store_true", help="print each case")
    options = parser.parse_args()
    if unknown := set(options.sets) - {*SETS, "readings"}:
        parser.error(f"there is no set {min(unknown)}")
    if options.release and not (options.release / "rdsolve").is_dir():
        parser.error(f"{options.release} is not a checkout of rdsolve")
    wanted = options.sets or SETS
    names = [name for name in SETS if name in wanted or ("=" in name and "readings" in wanted)]
    for checkout in filter(None, (HERE, options.release)):  # The first run writes the byte code.
        for name in "standard", "written":
            first = min((CASES / name).iterdir())
            measure.run(*measure.RDSOLVE, "solve", first, "--time-limit", 0.1, cwd=checkout)
    print("| set | code | proven | median | slowest | peak memory |\n" + "|---" * 6 + "|")
    settings = options.release, options.limit, options.release_limit, options.every, options.verbose
    return all([run_set(name, *settings) for name in names])  # noqa: C419 - every set is run


if __name__ == "__main__":
    sys.exit(not main())
