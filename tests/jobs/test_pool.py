import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial

import pytest

from rdsolve.errors import LimitError
from rdsolve.jobs.batch import Workers
from rdsolve.jobs.pool import ProcessPool
from tests.cli.running import ROOT, cli

INPUTS = ROOT / "tests/release/inputs"


def killed_once(folder, number):
    if number % 7 == 3 and not (mark := folder / str(number)).exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return -number


def test_a_killed_workers_job_is_run_again(tmp_path):
    results = Workers(2).map(partial(killed_once, tmp_path), range(20))
    assert list(results) == [-number for number in range(20)]
    assert len(os.listdir(tmp_path)) == 3


def test_a_job_that_kills_every_worker_is_undecided():
    with pytest.raises(LimitError, match="keep being ended"):
        list(Workers(2).map(os._exit, [1, 1]))


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(ProcessPool, "_open", lambda self: None)
    monkeypatch.setattr("rdsolve.jobs.pool.sys", type("sys", (), {"platform": "win32"}))
    assert ProcessPool(128).size == 61


def run_script(folder, text):
    """From a working folder that has an rdsolve of its own, which must not be imported."""
    (folder / "cwd/rdsolve").mkdir(parents=True)
    (folder / "cwd/rdsolve/__init__.py").write_text("print('the wrong rdsolve')")
    (script := folder / "script.py").write_text(text)
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run([sys.executable, script], cwd=folder / "cwd", env=env, capture_output=True)
    return run.returncode, run.stdout.decode() + run.stderr.decode()


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_plain_script_may_use_workers(method, tmp_path):
    script = f"""
import multiprocessing, os, rdsolve
multiprocessing.set_start_method({method!r})
before = dict(os.environ)
print([each.status for each in rdsolve.verify("leapfrog", "last-plank", jobs=2)])
assert os.environ == before and __import__("__main__").before is before
"""
    assert run_script(tmp_path, script) == (0, "['passed', 'passed']\n")


def test_the_workbench_searches_with_the_installed_code(tmp_path):
    script = """
from rdsolve.web.jobs import Jobs
jobs = Jobs()
request = {"text": "[players.pink]", "turns": 1, "seconds": 60}
print(jobs[jobs.start("solve", request)].news(60)["state"])
"""
    assert run_script(tmp_path, script) == (0, "done\n")


def damaged(entry):
    """Each way to spoil an entry, with its checksum and, as the release wrote it, without."""
    old = {key: value for key, value in entry.items() if key != "checksum"}
    first = next(iter(entry))
    yield from (b"", b"\xff{", b"[]", b"{}", b"[" * 100_000, json.dumps(entry).encode()[:-9])
    for each in (
        {"status": "passed"},
        entry | {"status": "failed"},
        entry | {"odd": 1},
        old | {first: 7},
        {key: value for key, value in old.items() if key != first},
    ):
        yield json.dumps(each).encode()


@pytest.mark.parametrize(
    "line", ["verify solo.toml", "analyse one-step.toml", "analyse one-step-board.toml --games 2"]
)
def test_a_damaged_journal_entry_is_worked_out_again(line, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(INPUTS, tmp_path / "inputs"))
    words = [*line.split(), "--json", "--jobs", 1, "--journal", tmp_path / "journal"]
    first = cli(*words)
    paths = list((tmp_path / "journal").iterdir())
    for contents in zip(*(damaged(json.loads(p.read_bytes())) for p in paths), strict=True):
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        assert cli(*words)[:2] == first[:2], contents[0][:200]
        assert paths[0].read_bytes() != contents[0]
