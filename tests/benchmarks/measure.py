"""Time and memory of whole processes, and the yardstick that the benchmarks divide by.

Times are CPU seconds (user and system, children included), which a busy machine distorts less
than it does the clock. Every process may keep its byte code, as an installed package has it.
Needs a Unix system.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

RDSOLVE = (sys.executable, "-m", "rdsolve")
_BYTE_CODE = str(Path(__file__).parents[2] / "build" / "byte-code")


class Run(NamedTuple):
    code: int
    output: str
    cpu: float
    wall: float
    peak_mb: float

    def json(self):
        return json.loads(self.output)


def run(*command, **options):
    """Run a command to its end. `options` go to `subprocess.Popen`."""
    if sys.dont_write_bytecode:
        keeping = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _BYTE_CODE}
        options["env"] = {**options.get("env", os.environ), **keeping}
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [str(word) for word in command], stdout=output, stderr=subprocess.DEVNULL, **options
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read().decode(errors="replace")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(process.returncode, text, usage.ru_utime + usage.ru_stime, wall, peak)


def rdsolve(*arguments):
    return run(*RDSOLVE, *arguments)


def yardstick(repeats=7):
    """The median time of `python -c "import networkx, click"`."""
    runs = [run(sys.executable, "-c", "import networkx, click") for _ in range(repeats)]
    return statistics.median(one.cpu for one in runs)


def report(name, figure, target, *, at_least=False):
    """Print a figure beside its target, and say whether it meets it."""
    met = figure >= target if at_least else figure <= target
    bound = "at least" if at_least else "at most"
    print(f"{name}: {figure:.4g} ({bound} {target:g}: {'met' if met else 'MISSED'})", flush=True)
    return met
