import pytest

import rdsolve
from rdsolve.files import shipped
from tests.cli.running import cli


@pytest.mark.parametrize(
    "name", ["02-leapfrog", "Leapfrog", "leapfrog.toml", "puzzles/02-leapfrog.toml"]
)
def test_a_shipped_puzzle_is_named_from_any_folder(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert rdsolve.load_puzzle(name).title == "Leapfrog"


def test_a_users_file_comes_before_a_shipped_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "leapfrog.toml").write_text('title = "Mine"\n[players.pink]')
    assert rdsolve.load_puzzle("leapfrog.toml").title == "Mine"


def test_a_near_miss_is_named():
    with pytest.raises(rdsolve.InputError, match='did you mean "02-leapfrog"'):
        rdsolve.load_puzzle("leapfrg")


def test_each_composed_puzzle_has_an_idea_and_an_answer():
    puzzles = [rdsolve.load_puzzle(path) for path in shipped.folder("puzzles").glob("*.toml")]
    assert len(puzzles) >= 12
    assert all(each.description and each.hint and each.expect for each in puzzles)


def test_a_hint_is_shown_only_when_asked_for():
    hint = rdsolve.load_puzzle("leapfrog").hint
    assert hint not in cli("puzzles", "leapfrog").out
    assert hint in cli("puzzles", "leapfrog", "--hint").out
