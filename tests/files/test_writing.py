import os
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

import rdsolve
from rdsolve.errors import InputError
from rdsolve.files.editing import rewrite
from rdsolve.files.puzzles import load_puzzle, puzzle_from_text
from rdsolve.files.template import new_game_text
from rdsolve.files.writing import position_to_toml, write_atomic
from rdsolve.rules import programs, turns
from tests.files.samples import crossing
from tests.strategies import legal_position, rngs


def played_on(rng, position):
    """The position a few cards later, often in mid-slot."""
    for _ in range(rng.randint(0, 7)):
        cards = programs.playable_cards(position, position.next)
        if position.winner or not cards:
            break
        actions = list(turns.legal_actions(position, position.next, rng.choice(cards)))
        position = turns.resolve(position, rng.choice(actions)).after
    return position


@given(rngs, st.text(st.sampled_from("\"'\\e\x1b\x7f\n\r\t#é="), max_size=8))
def test_a_position_loads_back_equal(rng, title):
    position, hero = legal_position(rng)
    position = played_on(rng, position)
    puzzle = puzzle_from_text(position_to_toml(position, hero, title=title))
    assert (puzzle.position, puzzle.hero, puzzle.title) == (position, hero, title)


@given(rngs)
def test_editing_keeps_comments_and_meaning(rng):
    position, hero = legal_position(rng)
    text = position_to_toml(played_on(rng, position), hero)
    old = puzzle_from_text("# mine\n" + text.replace("[players.", "# theirs\n[Players."))
    new = rdsolve.Puzzle(played_on(rng, old.position), hero)
    edited = rewrite(old, new)
    assert puzzle_from_text(edited) == new
    assert edited.startswith("# mine\n")
    assert edited.count("# theirs") == len(position.players)


def test_a_new_key_goes_above_the_comments_on_what_follows():
    old = puzzle_from_text(new_game_text(1))
    edited = rewrite(old, rdsolve.apply(old, "stone1 6"))
    assert edited.index('\nplayed = ["stone1"]') < edited.index("# [expect]")
    assert "\nreserve" not in edited


def test_a_reserve_is_listed_once_its_default_would_be_wrong():
    old = puzzle_from_text(crossing("# mine", end="[expect]\nlength = 2"))
    edited = rewrite(old, rdsolve.apply(old, "remove black6"))
    assert 'reserve = ["black6", "pink1", "pink4", "pink5"]' in edited
    assert edited.startswith("# mine")
    assert "expect" not in edited


def test_a_board_path_is_kept_only_where_it_still_leads_to_the_board(tmp_path):
    (tmp_path / "b.toml").write_text("bearing = 4")
    (tmp_path / "p.toml").write_text('# mine\nboard = "b.toml"\n[players.pink]')
    old = load_puzzle(tmp_path / "p.toml")
    new = rdsolve.apply(old, "stone1 6")
    assert 'board = "b.toml"' in rewrite(old, new, tmp_path)
    elsewhere = rewrite(old, new, tmp_path / "sub")
    assert puzzle_from_text(elsewhere) == new
    assert "# mine" in elsewhere


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    (target := tmp_path / "p.toml").write_text("old")
    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(InputError, match=r"p\.toml: can't write it: No space"):
        write_atomic(target, "new")
    assert (target.read_text(), os.listdir(tmp_path)) == ("old", ["p.toml"])


def test_a_write_keeps_links_and_permissions(tmp_path):
    (target := tmp_path / "real").write_text("old")
    target.chmod(0o600)
    (link := tmp_path / "link").symlink_to(target)
    write_atomic(link, "new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)
