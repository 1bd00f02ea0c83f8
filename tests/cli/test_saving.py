"""Every option that saves a file, against every kind of file that may be in its way.

A new option fails `test_every_option_that_saves_has_a_row` until it has a row in `SAVES`.
"""

import os
import shlex
import shutil
from pathlib import Path

import pytest

import rdsolve
from tests.cli.running import ROOT, cli, options_named

INPUTS = ROOT / "tests/release/inputs"
# Each kind of output, with a line that saves it at OUT, or as that file in the folder OUT.
SAVES = {
    "start": "new --out OUT",
    "puzzle": "apply leapfrog 'stone1 1' --out OUT",
    "certificate": "solve one-step.toml --certificate OUT",
    "strategy": "solve one-step.toml --strategy OUT",
    "junit": "verify solo.toml --junit OUT",
    "picture": "render one-step.toml --out OUT",
    "booklet": "booklet one-step.toml --out OUT",
    "difference": "compare --rule slots=4 --out OUT",
    **{
        f"{form} report": f"analyse one-step.toml --format {form} --out OUT"
        for form in ("text", "json", "csv", "html")
    },
    "every-game-ends.toml": "prove every-game-ends --board board.toml --out OUT",
    "domain.pddl": "export pddl one-step.toml --out OUT",
    "problem.pddl": "export pddl one-step.toml --out OUT",
    "puzzle.smt2": "export smt2 one-step.toml --length 1 --out OUT",
    "spans.graphml": "export graphml one-step.toml --out OUT",
    "places.graphml": "export graphml one-step.toml --out OUT",
    "x-001.toml": "generate --length 1 --board board.toml --name x --jobs 1 --out OUT",
}
PUZZLES = {"start", "puzzle", "difference", "every-game-ends.toml", "x-001.toml"}
UNSTAMPED = {
    "puzzle",
    "certificate",
    "strategy",
    "junit",
    "text report",
    "json report",
    "csv report",
}


def save(kind, folder, *more):
    """The result, and the file."""
    path = Path(folder, kind if "." in kind else "out")
    out = folder if "." in kind else path
    return cli(*(out if word == "OUT" else word for word in shlex.split(SAVES[kind])), *more), path


@pytest.fixture(scope="module", autouse=True)
def samples(tmp_path_factory):
    """The content of one file of each kind, and of some that are the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(shutil.copytree(INPUTS, tmp_path_factory.mktemp("saving") / "inputs"))
        yield {kind: save(kind, f"{kind}.d")[1].read_bytes() for kind in SAVES} | {
            "notes": b"My notes\n",
            "image": b"\x89PNG\0\xff",
            "settings": b'{"kind": "none", "results": [], "players": 2}',
            "board": (INPUTS / "board.toml").read_bytes(),
            "other junit": b'<?xml version="1.0"?>\n<testsuites><testsuite name="pytest"/>',
        }


def test_every_option_that_saves_has_a_row():
    rows = {(words[0], words[words.index("OUT") - 1]) for words in map(str.split, SAVES.values())}
    assert options_named(lambda option: "--out" in option.opts or option.metavar == "OUT") == rows


@pytest.mark.parametrize("kind", SAVES)
def test_only_output_of_the_same_kind_is_replaced(kind, samples, tmp_path):
    path = save(kind, tmp_path)[1]
    own = PUZZLES if kind == "puzzle" else {kind} - {"start"}
    for other, content in samples.items():
        path.write_bytes(content)
        result = save(kind, tmp_path)[0]
        assert ("--force" in result.err) == (other not in own), other
        assert other in own or path.read_bytes() == content, other
    assert "--force" not in save(kind, tmp_path, "--force")[0].err
    assert path.read_bytes() != content


@pytest.mark.parametrize("kind", [kind for kind in SAVES if kind not in UNSTAMPED])
def test_what_the_user_has_edited_is_kept(kind, samples, tmp_path):
    path = save(kind, tmp_path)[1]
    path.write_bytes(edited := samples[kind] + b"\n# My remark\n")
    save(kind, tmp_path)
    assert path.read_bytes() == edited


@pytest.mark.parametrize("kind", SAVES)
def test_a_path_that_cannot_be_written_is_told_of_first(kind, tmp_path):
    (tmp_path / "file").write_text("")
    result = save(kind, tmp_path / "file")[0]
    assert str(tmp_path / "file") in result.err.splitlines()[0]
    assert (result.code, result.out) == (2, "") or kind == "every-game-ends.toml"


@pytest.mark.parametrize(
    "line", ["solve P --strategy P", "solve P --certificate P", "verify --junit P P"]
)
def test_the_path_is_checked_before_the_work(line, tmp_path, monkeypatch):
    path = Path(shutil.copy("solo.toml", tmp_path))
    monkeypatch.setattr("rdsolve.engines.solve", None)
    assert cli(*line.replace("P", str(path)).split()).code == 2
    assert path.read_bytes() == (INPUTS / "solo.toml").read_bytes()


@pytest.mark.parametrize("kind", ["certificate", "strategy", "junit"])
def test_a_dash_is_not_taken_for_a_files_name(kind):
    result = cli(*SAVES[kind].replace("OUT", "-").split())
    assert (result.code, os.path.exists("-")) == (2, False)
    assert result.err.startswith("rdsolve: -: can't write it: this output can't go to standard")


def test_an_export_is_written_whole_or_not_at_all(tmp_path):
    (tmp_path / "problem.pddl").write_text("(define (problem mine))")
    with pytest.raises(rdsolve.InputError, match=r"problem\.pddl: the file exists"):
        rdsolve.export(rdsolve.load_puzzle("one-step.toml"), "pddl", tmp_path)
    assert os.listdir(tmp_path) == ["problem.pddl"]


def test_two_outputs_do_not_share_a_path(tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    assert cli("solve", "solo.toml", "--certificate", one, "--strategy", one).code == 2
    assert cli("solve", "duel.toml", "--certificate", one, "--strategy", two).code == 0
    assert one.read_bytes() == two.read_bytes()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("analysis.csv", "csv report"),
        ("board-analysis.csv", "csv report"),
        ("analysis.json", "json report"),
        ("difference.toml", "difference"),
    ],
)
def test_the_releases_output_is_known_again(name, kind, tmp_path):
    shutil.copy(ROOT / "tests/release/written" / name, tmp_path / "out")
    assert "--force" not in save(kind, tmp_path)[0].err


def test_a_boards_text_report_is_known_again(tmp_path):
    line = ["analyse", "one-step-board.toml", "--games", 0, "--jobs", 1, "--out", tmp_path / "r"]
    assert [cli(*line).code for _ in range(2)] == [0, 0]
