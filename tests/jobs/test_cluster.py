"""Batches on a real Dask scheduler and two worker processes, all started here on 127.0.0.1."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from rdsolve.jobs.batch import JOBS_PER_WORKER, Workers
from tests.cli.running import ROOT, cli, start

GENERATE = ("generate", "--length", 5, "--count", 24, "--json", "--out")


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1"]
    command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, env=environment, **quiet) as child:
        try:
            yield child
        finally:
            child.kill()


def address_in(path):
    try:
        return json.loads(path.read_text())["address"]
    except (OSError, ValueError):
        return None


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.toml")}


def test_a_cluster_that_loses_a_worker_gives_what_one_core_does(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    # The cluster runs in another folder, so it can't read a file by the path that it is given.
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        note = elsewhere / "scheduler.json"
        scheduler = stack.enter_context(
            dask(elsewhere, "scheduler", "--port", 0, "--scheduler-file", note)
        )
        address = until(lambda: address_in(note))
        flags = (address, "--no-nanny", "--nthreads", 1, "--local-directory", elsewhere)
        workers = [stack.enter_context(dask(elsewhere, "worker", *flags)) for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)

        with start(*GENERATE, "cluster", "--scheduler", address) as run:
            until(lambda: contents(tmp_path / "cluster"))
            workers[0].kill()
            assert len(contents(tmp_path / "cluster")) < 24
            out, err = run.communicate(timeout=120)
        assert (run.returncode, len(json.loads(out)["files"])) == (0, 24), err
        assert cli(*GENERATE, "core", "--jobs", 1).code == 0
        assert contents(tmp_path / "cluster") == contents(tmp_path / "core")

        for command in (("verify", "core", "bridges"), ("analyse", "core/len05-s0-001.toml")):
            remote = cli(*command, "--json", "--scheduler", address)
            assert (remote.code, remote.out) == cli(*command, "--json", "--jobs", 1)[:2]

        with start(*GENERATE, "orphan", "--count", 9999, "--scheduler", address) as run:
            until(lambda: contents(tmp_path / "orphan"))
            scheduler.kill()
            out, err = run.communicate(timeout=120)
        assert (run.returncode, "was lost" in json.loads(out)["error"]) == (3, True), err
        assert b"Traceback" not in err


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("rdsolve.jobs.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = cli("verify", "leapfrog", "--scheduler", address)
    assert (result.code, "no Dask scheduler answers" in result.err) == (2, True)


def test_a_blank_address_starts_no_cluster():
    pytest.importorskip("distributed")
    assert "tcp://HOST:PORT" in cli("verify", "leapfrog", "--scheduler", "").err


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = cli("verify", "leapfrog", "--scheduler", "")
    assert (result.code, "[dask]" in result.err) == (2, True)


def test_an_endless_stream_is_read_only_a_little_ahead():
    numbers = iter(range(10**9))
    results = Workers(2).map(abs, numbers)
    assert [next(results) for _ in range(50)] == list(range(50))
    results.close()
    assert next(numbers) <= 50 + 2 * JOBS_PER_WORKER
