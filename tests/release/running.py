"""Reaching rdsolve as a user does: by the command line, or by the workbench's routes."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import urlsplit

import rdsolve
from rdsolve.cli.app import run
from tests.release.patterns import assert_matches

HERE = Path(__file__).resolve().parent


@cache
def recorded(name):
    return json.loads((HERE / "recorded" / f"{name}.json").read_text("utf-8"))


def copy_into(folder, *names):
    """Commands run on copies and name them by relative paths, as they did when recorded."""
    for name in names:
        shutil.copytree(HERE / name, folder / name)


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cli(line, stdin=""):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    given = io.TextIOWrapper(io.BytesIO(stdin.encode()))
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", given):
        code = run(shlex.split(line))
    return Result(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def assert_answers_as_released(line):
    result, wanted = cli(f"{line} --json"), recorded("answers")[line]
    assert result.code == wanted["exit"], result.err
    assert_matches(wanted["json"], result.json)


def start(line, folder=None):
    """`python -m rdsolve`, from the same copy of rdsolve that this process has imported."""
    return subprocess.Popen(
        [sys.executable, "-m", "rdsolve", *shlex.split(line)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(Path(rdsolve.__file__).parents[1])},
        stdout=subprocess.PIPE,
    )


class Workbench(NamedTuple):
    port: int

    def send(self, method, path, body=None):
        """The status and the content of the reply."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            data = None if body is None else json.dumps(body)
            connection.request(method, path, data, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            is_json = reply.getheader("Content-Type").startswith("application/json")
            return reply.status, (json.loads if is_json else bytes.decode)(reply.read())

    def ask(self, path, body=None):
        status, reply = self.send("GET" if body is None else "POST", f"/api/{path}", body)
        assert status == 200, reply
        return reply

    def job(self, body):
        """The last word on a job."""
        key = self.ask("jobs", body)["job"]
        while (news := self.ask(f"jobs/{key}"))["state"] == "running":
            assert "progress" in news
        return news


@contextmanager
def serving(file, folder):
    with start(f"serve {file} --host 127.0.0.1 --port 0 --no-browser --json", folder) as server:
        try:
            yield Workbench(urlsplit(json.loads(server.stdout.readline())["url"]).port)
        finally:
            server.terminate()
