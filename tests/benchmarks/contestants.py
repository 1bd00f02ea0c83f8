"""rdsolve and its peers, each run on one case under the same limits of CPU time and memory."""

import resource
import signal
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import NamedTuple

from rdsolve.exports.pddl_plans import read_plan
from rdsolve.files.notation import parse_full_action
from tests import planners
from tests.asking import replay_win
from tests.benchmarks import measure

_PREPARATION_SECONDS = 120  # for work that is off the clock, only so that nothing runs for ever
_OUT_OF_TIME = (-signal.SIGPROF, -signal.SIGXCPU, 23)
_PLANNER_OUT_OF_MEMORY = 22


class Limits(NamedTuple):
    seconds: int
    megabytes: int


class Result(NamedTuple):
    """`status` is solved, timeout, memory or missing. A solved case's `length` is None if no line
    wins. `solving` and `whole` are CPU seconds; `solving` is the limit unless the case is solved.
    """

    status: str
    solving: float | None = None
    whole: float | None = None
    length: int | None = None


def _limited(seconds, limits, *command, **options):
    def restrict():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_AS, (limits.megabytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    return measure.run(*command, preexec_fn=restrict, **options)


def _length(case, line):
    """A line's length, once the reference has played it to a win."""
    replay_win(case.position, case.hero, line)
    return len(line) + case.position.has_resolved(case.hero)


def _entrant(name, case, folder, limits):
    path = case.save(folder)
    command = "-m", "tests.benchmarks.entrant", name, path, case.max_turns, limits.seconds
    run = _limited(limits.seconds + _PREPARATION_SECONDS, limits, sys.executable, *command)
    if run.code == -signal.SIGPROF:
        return Result("timeout", limits.seconds, run.cpu)
    if run.code:
        raise RuntimeError(f"{name} failed on {case.name} with exit code {run.code}")
    answer = run.json()
    if answer.get("memory"):
        return Result("memory", limits.seconds, run.cpu)
    line = answer["line"] and [parse_full_action(a, case.position.board) for a in answer["line"]]
    return Result("solved", answer["seconds"], run.cpu, line and _length(case, line))


def _ours(case, folder, limits):
    """Its whole-process time is that of the command that a user would type."""
    result = _entrant("rdsolve", case, folder, limits)
    if result.status != "solved":
        return result
    run = measure.rdsolve("solve", case.save(folder), "--max-turns", case.max_turns, "--json")
    assert run.json()["length"] == result.length
    return result._replace(whole=run.cpu)


def _grounded(case, folder, limits):
    """Export and ground the task once for both planners, and give the time that took.

    SymK's translator is a copy of Fast Downward's, and they write the same format.
    """
    note = folder / "grounding-seconds"
    if not note.exists():
        path = case.save(folder)
        export = "export", "pddl", path, "--out", folder, "--max-turns", case.max_turns
        translate = "-m", "fast_downward.translate", "domain.pddl", "problem.pddl"
        if not find_spec("fast_downward"):
            copy = planners.home("up_symk") / "builds/release/bin/translate"
            translate = copy, *translate[2:]
        runs = [
            measure.rdsolve(*export),
            _limited(_PREPARATION_SECONDS, limits, sys.executable, *translate, cwd=folder),
        ]
        assert not any(run.code for run in runs), f"{case.name} could not be grounded"
        note.write_text(str(sum(run.cpu for run in runs)))
    return float(note.read_text())


def _planner(package, search, case, folder, limits):
    binaries, task = planners.home(package) / "builds/release/bin", folder / "output.sas"
    before = _grounded(case, folder, limits)
    if (binaries / "preprocess").exists():
        with task.open() as given:
            task = folder / "preprocessed.sas"
            command = binaries / "preprocess", "--no_h2", "--sas-file", task
            before += _limited(_PREPARATION_SECONDS, limits, *command, stdin=given, cwd=folder).cpu
    plan = folder / f"{package}.plan"
    with task.open() as given:
        command = binaries / "downward", "--search", search, "--internal-plan-file", plan
        run = _limited(limits.seconds, limits, *command, stdin=given, cwd=folder)
    whole = before + run.cpu
    if run.code in _OUT_OF_TIME or run.cpu > limits.seconds:
        return Result("timeout", limits.seconds, whole)
    if run.code == _PLANNER_OUT_OF_MEMORY:
        return Result("memory", limits.seconds, whole)
    # Both searches are complete, so running out of states (12) is a proof too.
    if run.code in (*planners.UNSOLVABLE, 12):
        return Result("solved", run.cpu, whole)
    if run.code:
        raise RuntimeError(f"{package} failed on {case.name}: {run.code}\n{run.output[-500:]}")
    text = plan.read_text()
    length = _length(case, read_plan(case.position, case.hero, text))
    assert length == planners.plan_cost(text), f"{case.name}: a plan's cost is not its length"
    return Result("solved", run.cpu, whole, length)


class Contestant(NamedTuple):
    package: str
    attempt: Callable

    def run(self, case, folder, limits):
        return self.attempt(case, folder, limits) if find_spec(self.package) else Result("missing")


def _planning(package, search):
    return Contestant(package, partial(_planner, package, search))


CONTESTANTS = {
    "rdsolve": Contestant("rdsolve", _ours),
    "z3": Contestant("z3", partial(_entrant, "z3")),
    "CaDiCaL": Contestant("pysat", partial(_entrant, "cadical")),
    # LM-cut takes the model too, but a relaxed card can be resolved any number of times.
    "Fast Downward": _planning("up_fast_downward", "astar(pdb(cegar_pattern(max_time=1)))"),
    "SymK": _planning("up_symk", "sym_fw(variable_ordering=fd_ordering(),max_tr_time=500)"),
}
