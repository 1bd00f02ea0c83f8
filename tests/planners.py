"""Running Fast Downward and SymK, from their Python packages, on an exported task."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

# Their documented exit codes for "proven that there is no plan".
UNSOLVABLE = (10, 11)

_FOLDERS = {"up_fast_downward": "downward", "up_symk": "symk"}


def home(package):
    """The planner's folder, or None. Importing the package itself needs unified-planning."""
    spec = find_spec(package)
    return spec and Path(spec.origin).parent / _FOLDERS[package]


def write_task(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, "ascii")


def plan_cost(plan):
    """A plan file ends with a comment such as `; cost = 7 (general cost)`."""
    return int(plan.rpartition("cost = ")[2].split()[0])


def optimal_plan(folder, search="astar(blind())"):
    """Fast Downward's plan for the task in a folder, or None if it proves that there is none."""
    driver = home("up_fast_downward") / "fast-downward.py"
    command = [sys.executable, driver, "domain.pddl", "problem.pddl", "--search", search]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    if done.returncode in UNSOLVABLE:
        return None
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return (folder / "sas_plan").read_text()
