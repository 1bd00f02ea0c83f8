"""Running the command line from a test: in this process, or in one of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from rdsolve.cli.app import group, run

ROOT = Path(__file__).resolve().parents[2]


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cli(*arguments, stdin=""):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    given = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", given):
        code = run([str(argument) for argument in arguments])
    return Result(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def options_named(wanted):
    """Each command's name with each of its options that passes this test."""
    commands = {name: group.get_command(None, name) for name in group.list_commands(None)}
    return {(name, o.opts[0]) for name in commands for o in commands[name].params if wanted(o)}


def start(*arguments, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen(
        [sys.executable, "-m", "rdsolve", *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": str(ROOT)} | (env or {}),
        **options,
    )


def process(*arguments, **options):
    with start(*arguments, **options) as child:
        out, err = child.communicate(timeout=120)
    return Result(child.returncode, out.decode(), err.decode())
