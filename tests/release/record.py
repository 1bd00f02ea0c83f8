"""Record what the release does, for the tests in this folder to hold today's code to.

    git worktree add ../release 57c1b62
    python -m tests.release.record ../release

| folder      | holds                                                                        |
|-------------|------------------------------------------------------------------------------|
| `inputs/`   | puzzles, boards and claims, as a user would write them                       |
| `written/`  | what the release wrote from those; `cases.py` has the command for each       |
| `recorded/` | its exit codes, JSON and flags, and the names and signatures of its API      |

This replaces the last two. Run it after adding a case. Never edit them to make a test pass: a
failure means that somebody's file or script no longer works. `patterns.py` says what may change.
"""

import ast
import inspect
import json
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Mapping
from contextlib import chdir
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from tests.release import cases
from tests.release.patterns import pattern

RELEASE = "57c1b62"


def use_release(checkout):
    """This comes before any import of rdsolve, so the functions below import what they need."""
    git = ["git", "-C", checkout]
    head = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True)
    if not head.startswith(RELEASE) or subprocess.check_output([*git, "diff", "HEAD"]):
        sys.exit(f"{checkout} is not a clean checkout of {RELEASE}")
    sys.dont_write_bytecode, os.environ["PYTHONDONTWRITEBYTECODE"] = True, "1"
    sys.path.insert(0, str(checkout))
    if not Path(import_module("rdsolve").__file__).is_relative_to(checkout):
        sys.exit(f"another rdsolve than the one in {checkout} was imported")


def answer(line):
    from tests.release.running import cli

    result = cli(f"{line} --json")
    print(result.code, line)
    return {"exit": result.code, "json": pattern(result.json, cases.loose_keys(line, result.json))}


def save_from_the_workbench(folder):
    from tests.release.running import serving

    folder.mkdir()
    shutil.copy("inputs/solo.toml", folder / "saved.toml")
    with serving("saved.toml", folder) as workbench:
        base = workbench.ask("start")["file"]["text"]
        text = workbench.ask("edit", {"text": base, "edit": {"op": "stone", "name": "1"}})["text"]
        text = workbench.job({"task": "expect", "text": text})["result"]["text"]
        workbench.ask("save", {"text": text, "base": base})
        measured = workbench.ask("survey", cases.SURVEY)
    (folder / "board.toml").write_text(measured["file"])
    (folder / "game.toml").write_text(measured["game"])
    (folder / "on-my-board.toml").write_text('board = "board.toml"\n[players.pink]\n')


def copy_claims(checkout, folder):
    """The release's own claim file for each method, as a user would have copied it."""
    folder.mkdir()
    for path in (checkout / "proofs").rglob("*.toml"):
        if re.search("^method = ", path.read_text(), re.MULTILINE):
            shutil.copy(path, folder)


def save_a_plan(task, path):
    """Fast Downward's plan for the exported task, which names the release's PDDL actions."""
    driver = Path(find_spec("up_fast_downward").origin).parent / "downward" / "fast-downward.py"
    files = [task / "domain.pddl", task / "problem.pddl"]
    search = ["--search", "astar(blind())"]
    command = [sys.executable, driver, "--plan-file", path, *files, *search]
    subprocess.run(command, check=True, capture_output=True)


def write_files(checkout):
    """Fill `written/`, and give the answers of the commands that did."""
    written = Path("written")
    written.mkdir()
    lines = [*map(cases.writing, cases.WRITES), *(cases.ordering(name, 2) for name in cases.ORDERS)]
    answers = {line: answer(line) for line in [*lines, *map(cases.journalling, cases.JOURNALS)]}
    save_from_the_workbench(written / "workbench")
    copy_claims(checkout, written / "claims")
    save_a_plan(written / "pddl", written / "plan.txt")
    certificate = json.loads((written / "shortest.json").read_text())
    (written / "tampered.json").write_text(json.dumps(certificate | {"length": 1}))
    return answers


def puzzles():
    from tests.release.surface import puzzle_data

    return {name: puzzle_data(f"written/{name}") for name in cases.SAVED_PUZZLES}


def flags():
    """Each command's flags. One that takes a value ends with `=`."""
    from rdsolve.cli.app import group

    return {
        name: [
            flag + "=" * (not option.is_flag)
            for option in group.get_command(None, name).params
            for flag in option.opts
            if flag.startswith("-")
        ]
        for name in group.list_commands(None)
    }


def is_ours(cls):
    return cls.__module__.startswith("rdsolve.")


def public(names):
    return sorted(name for name in names if not name.startswith("_") or name == "_repr_svg_")


def members(cls):
    """The attributes and methods that a class doesn't have from Python's own."""
    from tests.release.surface import field_order, parameters

    names = public({name for base in cls.__mro__ if is_ours(base) for name in vars(base)})
    methods = [
        name
        for name in names
        if inspect.isroutine(getattr(cls, name)) and callable(getattr(cls, name))
    ]
    return {
        "fields": field_order(cls),
        "is_tuple": issubclass(cls, tuple),
        "attributes": [name for name in names if name not in (*methods, *field_order(cls))],
        "methods": {name: parameters(getattr(cls, name)) for name in methods},
    }


def defined_in(module):
    """The public names that a module defines, and not those that it imports for itself."""
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign):
            names += [target.id for target in node.targets]
        elif isinstance(node, ast.AnnAssign):
            names.append(node.target.id)
    return public(names)


def described(thing):
    from tests.release.surface import parameters, plain

    if inspect.isclass(thing) and is_ours(thing):
        record = members(thing)
        if issubclass(thing, Exception):
            record["bases"] = [base.__name__ for base in thing.__mro__[1:-2]]
        if Protocol not in thing.__bases__ and (
            record["fields"] or inspect.isfunction(thing.__init__)
        ):
            record["parameters"] = parameters(thing)
        return record
    if inspect.isfunction(inspect.unwrap(thing)):
        return {"parameters": parameters(thing)}
    value = plain(thing)
    return {"value": {"<including>": value} if isinstance(value, list) else value}


def names():
    model = import_module("rdsolve.model")
    inner = [f"model.{each.name}" for each in pkgutil.iter_modules(model.__path__)]
    modules = ["rdsolve", *(f"rdsolve.{name}" for name in ("bridges", "errors", *inner))]
    return {
        f"{module.__name__}.{name}": described(getattr(module, name))
        | ({"exported": True} if hasattr(module, "__all__") else {})
        for module in map(import_module, modules)
        for name in getattr(module, "__all__", None) or defined_in(module)
    }


def builtin_kind(value):
    from tests.release.surface import KINDS

    kinds = (kind for kind, types in KINDS.items() if isinstance(value, types))
    return None if hasattr(value, "_fields") else next(kinds, None)


def reachable():
    """Each class that the samples lead to, under the shortest expression for one of its kind."""
    from tests.release.surface import samples

    found, seen, waiting = {}, {}, deque(samples().items())
    while waiting:
        path, thing = waiting.popleft()
        if id(thing) in seen:
            continue
        seen[id(thing)] = thing
        if is_ours(cls := type(thing)) and not isinstance(thing, dict):
            record = members(cls)
            own = public(
                {*record["fields"], *record["attributes"], *getattr(thing, "__dict__", ())}
            )
            values = {name: getattr(thing, name) for name in own}
            record["attributes"] = {name: builtin_kind(value) for name, value in values.items()}
            found.setdefault(cls, (path, record))
            waiting += [(f"{path}.{name}", value) for name, value in values.items()]
        elif isinstance(thing, Mapping):
            waiting += [(f"{path}[{k!r}]", v) for k, v in thing.items() if isinstance(k, str)]
        elif isinstance(thing, tuple | list):
            waiting += [(f"{path}[{index}]", item) for index, item in enumerate(thing)]
    return dict(found.values())


def laid_out(data, depth=0):
    """JSON with a line for each key of the first two levels, so that a change is easy to read."""
    if depth == 2 or not isinstance(data, dict):
        return json.dumps(data)
    indent = " " * (depth + 1)
    rows = (f"{indent}{json.dumps(key)}: {laid_out(item, depth + 1)}" for key, item in data.items())
    return "{\n" + ",\n".join(rows) + f"\n{indent[1:]}}}"


def main(checkout):
    use_release(checkout)
    from tests.release.running import HERE, copy_into

    with TemporaryDirectory() as scratch, chdir(scratch):
        copy_into(Path(), "inputs")
        answers = write_files(checkout)
        answers |= {line: answer(line) for line in cases.QUESTIONS}
        records = {"answers": answers, "puzzles": puzzles(), "flags": flags()}
        records |= {"names": names(), "reachable": reachable()}
        shutil.rmtree(HERE / "written", ignore_errors=True)
        shutil.copytree("written", HERE / "written")
    (HERE / "recorded").mkdir(exist_ok=True)
    for name, data in records.items():
        (HERE / "recorded" / f"{name}.json").write_text(laid_out(data) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
