"""What only a real process shows: signals, pipes, encodings, hash seeds and imports."""

import os
import signal
import subprocess
import sys

import pytest

from tests.cli.running import ROOT, process, start
from tests.files.samples import CROSSING

CASE = ROOT / "tests/cases/small/small-48.toml"


@pytest.mark.parametrize("arguments", [["rules"], ["new"], ["solve", CASE, "--json"], ["--help"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with start(*arguments, stdout=writer) as child:
        os.close(writer)
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_every_process_without_a_traceback(tmp_path, jobs):
    (tmp_path / "0.toml").write_text("[players.pink]\n[expect]\nlength = 11")
    for number in range(1, 400):
        (tmp_path / f"{number}.toml").write_text("[players.pink]\n[expect]\nlength = 11")
    with start("verify", tmp_path, "--jobs", jobs, start_new_session=True) as child:
        assert child.stdout.readline().startswith(b"passed")
        os.killpg(child.pid, signal.SIGINT)
        # The pipes close only when the workers, which share them, have ended too.
        _, err = child.communicate(timeout=30)
    assert (child.returncode, err) == (130, b"rdsolve: interrupted\n")


def test_a_stream_that_is_not_utf8(tmp_path):
    (file := tmp_path / "p.toml").write_text(CROSSING.replace("Crossing", "Sông 龍"), "utf-8")
    env = {"PYTHONIOENCODING": "ascii"}
    assert process("replay", file, env=env).out.startswith("S\\xf4ng \\u9f8d")
    assert 'title = "Sông 龍"' in process("apply", file, "stone1 1", env=env).out


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", CASE, "--all"],
        ["check", CASE, "--rule", "stone_limit=0"],
        ["moves", CASE, "plank2"],
    ],
)
def test_output_is_the_same_for_any_hash_seed(arguments):
    first, second = (process(*arguments, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first.code in (0, 1)
    assert (first.code, first.out) == (second.code, second.out)


def imported_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    return set(run.stderr.decode().split())


def test_heavy_packages_load_only_when_needed():
    assert not imported_by("import rdsolve") & {"networkx", "click"}
    solving = imported_by(f"from rdsolve.cli.app import run; assert not run(['solve', r'{CASE}'])")
    assert not solving & {"z3", "tomlkit", "multiprocessing", "constraint"}
