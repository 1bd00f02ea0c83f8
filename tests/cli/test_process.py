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


@pytest.mark.parametrize(
    ("jobs", "send", "number", "ending"),
    [
        (1, os.killpg, signal.SIGINT, (130, b"rdsolve: interrupted\n")),
        (2, os.killpg, signal.SIGINT, (130, b"rdsolve: interrupted\n")),
        (2, os.kill, signal.SIGKILL, (-signal.SIGKILL, b"")),
    ],
)
def test_a_stopped_batch_leaves_no_process_and_no_traceback(tmp_path, jobs, send, number, ending):
    for count in range(500):
        expect = 'choices.jump = ["jump falls"]' if count < 16 else "routes = 1"
        (tmp_path / f"{count:03}.toml").write_text(f"[players.pink]\n[expect]\n{expect}")
    with start("verify", tmp_path, "--jobs", jobs, start_new_session=True) as child:
        assert all(child.stdout.readline().startswith(b"passed") for _ in range(16))
        send(child.pid, number)
        # The pipes close only when the workers, which share them, have ended too.
        _, err = child.communicate(timeout=30)
    assert (child.returncode, err) == ending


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


def test_importing_rdsolve_loads_no_library():
    assert not imported_by("import rdsolve") & {"networkx", "click"}


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_an_easy_solve_loads_only_what_it_needs(options):
    """The case is won in the first slot, so the rest of the program is filled in too."""
    line = ["solve", str(ROOT / "tests/cases/standard/standard-11.toml"), *options]
    solving = imported_by(f"from rdsolve.cli.app import run; assert not run({line})")
    added = solving - imported_by("import networkx, click")
    packages = {name.partition(".")[0] for name in added if not name.startswith("_")}
    assert packages - sys.stdlib_module_names <= {"rdsolve", "cython_runtime"}
    assert not packages & {
        "asyncio",
        "concurrent",
        "ctypes",
        "decimal",
        "multiprocessing",
        "sqlite3",
    }
    apart = (
        "bridges engines.duel engines.free engines.smt exports jobs logic play prover studio web"
    )
    apart += " files.outputs files.writing rules.region"
    assert not added & {f"rdsolve.{name}" for name in apart.split()}
