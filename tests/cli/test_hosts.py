"""Other shells and systems, as far as they can be imitated here."""

import errno

import pytest

from rdsolve.cli import output
from tests.cli.running import cli

SCENARIO = '[players.pink]\n[expect]\nlegal = ["stone1 1"]'


def test_a_pattern_that_the_shell_left_is_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "[x]").mkdir()
    for name in ("a.toml", "b.toml", "c", "[x]/d.toml"):
        (tmp_path / name).write_text(SCENARIO)
    found = cli("verify", "*.toml", "[x]/?.toml", "--json").json["results"]
    assert [result["file"] for result in found] == ["a.toml", "b.toml", "[x]/d.toml"]
    assert cli("verify", "*.json").code == 2
    assert cli("solve", "c", "--program", "?").code == 1


@pytest.mark.parametrize("line", ["rules", "rules --json"])
@pytest.mark.parametrize(("number", "code"), [(errno.EINVAL, 141), (errno.ENOSPC, 70)])
def test_windows_closed_pipe_is_quiet(line, number, code, monkeypatch):
    def write(*text, file=None, flush=False):
        if file is None:
            raise OSError(number, "refused")

    monkeypatch.setattr(output, "print", write, raising=False)
    assert cli(*line.split()).code == code


@pytest.mark.parametrize(
    ("words", "offer"),
    [
        ("sol", "plain,solve"),
        ("solve --max", "plain,--max-turns"),
        ("solve --rule x puz", "file,puz"),
        ("verify --junit re", "file,re"),
        ("--version export pd", "plain,pddl"),
        ("nothing --ver", "plain,--version"),
    ],
)
def test_completion(words, offer, monkeypatch):
    monkeypatch.setenv("_RDSOLVE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"rdsolve {words}")
    monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
    assert cli() == (0, f"{offer}\n", "")


@pytest.mark.parametrize(("compiled", "slow"), [(False, True), (False, False), (True, True)])
def test_slow_uncompiled_work_says_so(compiled, slow, monkeypatch):
    monkeypatch.setattr("rdsolve.engines.is_compiled", lambda: compiled)
    monkeypatch.setattr("rdsolve.cli.app._SLOW_SECONDS", -1 if slow else 1e9)
    output.note_if_uncompiled.cache_clear()
    assert cli("solve", "leapfrog").err.count("not compiled") == (slow and not compiled)
