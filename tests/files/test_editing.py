import json
import random
from difflib import ndiff
from pathlib import Path

import pytest

import rdsolve
from rdsolve import bridges
from rdsolve.errors import InputError
from rdsolve.files import toml_edits
from rdsolve.files.editing import revise, rewrite, with_key
from rdsolve.files.text import parse
from rdsolve.files.toml_layout import comments_in
from rdsolve.rules.legality import position_violations
from rdsolve.web import edits
from rdsolve.web.named import NamedFile
from rdsolve.web.request import Posted
from tests.cli.running import cli
from tests.files.layouts import Writer
from tests.files.test_writing import played_on
from tests.logic import chaos
from tests.strategies import legal_position

CLUB = (Path(__file__).parent / "inputs/comments.toml").read_text()
DOTTED = (Path(__file__).parent / "inputs/comments-dotted.toml").read_text()


def edited(text, **edit):
    old = rdsolve.puzzle_from_text(text)
    return revise(old, edits.apply(old, Posted.of(edit)))


def changed_lines(old, new):
    return [line for line in ndiff(old.splitlines(), new.splitlines()) if line[0] in "+-"]


@pytest.mark.parametrize(
    ("text", "edit", "lines"),
    [
        (CLUB, {"op": "stone", "name": "1"}, ["+   1,"]),
        (CLUB, {"op": "plank", "name": "pink3 17-22"}, ['+   "pink3 17-22",']),
        (
            CLUB,
            {"op": "plank", "name": "pink6 black-22"},
            ['-   "pink6 pink-6",  # C10 the way in', '+   "pink6 black-22",  # C10 the way in'],
        ),
        (CLUB, {"op": "erase", "name": "22"}, ["-   22,  # C07 last one"]),
        (CLUB, {"op": "seat", "colour": "red"}, ["- [players.red]", '- pawn = "red"  # C21 red']),
        (
            CLUB,
            {"op": "rule", "key": "stone_limit", "value": 3},
            ["- stone_limit = 4  # C23 we allow four", "+ stone_limit = 3  # C23 we allow four"],
        ),
        (
            DOTTED,
            {"op": "seat", "colour": "red"},
            ['+ players.red.pawn = "red"', '+ hero = "pink"'],
        ),
    ],
    ids=lambda value: value["op"] if isinstance(value, dict) else "",
)
def test_an_edit_changes_only_its_own_lines(text, edit, lines):
    assert changed_lines(text, edited(text, **edit)) == lines


def test_expectations_are_changed_in_place():
    text = with_key(CLUB, "expect", {"length": 4, "routes": 1})
    lines = ["- length = 5  # C25 checked by hand", "+ length = 4  # C25 checked by hand"]
    assert changed_lines(CLUB, text) == [*lines, "+ routes = 1"]
    assert comments_in(with_key(CLUB, "expect", {"solvable": False})) == comments_in(CLUB)


def test_a_pawn_named_by_its_span_follows_its_plank():
    text = 'stones = [6, 11, 17]\nplanks = ["pink2 6-11"]\nplayers.pink.pawn = "6-11"  # here\n'
    assert '"6-11"  # here' in edited(text, op="stone", name="1")
    assert '"pink2"  # here' in edited(text, op="plank", name="pink2 11-17")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_saved_as_it_was_stored(tmp_path, encoding):
    (tmp_path / "b.toml").write_text("bearing = 4")
    text = "# Café\nBoard = 'b.toml'  # measured\nstones = [6]\n[players.pink]\n".replace(
        "\n", "\r\n"
    )
    (path := tmp_path / "p.toml").write_bytes(text.encode(encoding))
    named = NamedFile(str(path))
    base = named.record()["text"]
    named.save(edited(base, op="stone", name="1"), base)
    assert path.read_bytes() == text.replace("[6]", "[6, 1]").encode(encoding)
    assert cli("apply", path, "stone1 2", "--out", path).code == 0
    saved = path.read_bytes().decode(encoding)
    assert saved.startswith(text.replace("[6]", "[6, 1, 2]").partition("[players")[0])
    assert "\n" not in saved.replace("\r\n", "")
    assert "# measured\r\n" in cli("apply", path, "stone2 3 4").out


def test_json_is_said_to_have_no_comments(tmp_path):
    result = cli("apply", "-", "stone1 1", "--out", tmp_path / "p.json", stdin=DOTTED)
    assert result.err.index("JSON has no comments") < result.err.index("wrote")


def test_the_bridges_game_keeps_its_comments_too():
    text = 'seed = 3  # lucky\nrules = { game = "bridges", pawns = 1 }\n[players.pink]  # me\n'
    old = bridges.puzzle_from_text(text)
    new = bridges.apply(old, bridges.legal_actions(old, "cross")[0])
    assert rewrite(old, new).startswith(text)
    assert bridges.puzzle_from_text(rewrite(old, new)) == new


def any_edit(rng, position):
    colour, plank = rng.choice(position.colours), str(chaos.any_plank(rng, position))
    cards = [chaos.any_card(rng, position) for _ in range(rng.randint(0, 3))]
    return rng.choice(
        [
            {"op": "stone", "name": chaos.any_support(rng, position)},
            {"op": "plank", "name": f"{plank} {chaos.any_span(rng, position)}"},
            {"op": "pawn", "colour": colour, "name": str(chaos.any_place(rng, position))},
            {"op": "erase", "name": chaos.any_support(rng, position)},
            {"op": "keep", "name": plank, "where": rng.choice([colour, "lost"])},
            *[{"op": "seat", "colour": rng.choice(position.board.seats)}] * 2,
            {"op": "rule", "key": "stone_limit", "value": rng.choice([2, 3])},
            {"op": "set", "key": "title", "value": rng.choice(["", 'a "#" \\ b\u00a0c'])},
            {"op": "set", "key": rng.choice(["hero", "first", "next"]), "value": colour},
            {"op": "set", "colour": colour, "key": "then", "value": rng.choice(["?", "wait"])},
            {"op": "set", "colour": colour, "key": "program", "value": cards},
            {"op": "set", "colour": colour, "key": "hand", "value": sorted(set(cards))},
        ]
    )


def at(data, path):
    for name in path:
        data = {key.lower(): value for key, value in data.items()}.get(name) if data else None
    return data


def assert_kept(writer, text, result, gone):
    """Every comment, but for those of a list's item that has gone, and those of a removed table."""
    old, new, kept = parse(text, ""), parse(result, ""), set(comments_in(result))
    for comment, (path, item) in writer.owners.items():
        if path and any(path[: len(table)] == table for table in gone):
            continue
        if item is not None and (at(new, path) or []).count(item) < at(old, path).count(item):
            continue
        assert comment in {each.strip() for each in kept}, (
            f"{comment} {path} {item}\n{changed_lines(text, result)}"
        )
    assert ("\r\n" in text) == ("\r\n" in result)


def laid_out(rng):
    position, hero = legal_position(rng)
    data = rdsolve.to_dict(rdsolve.Puzzle(played_on(rng, position), hero, "A # title"))
    for table, key in [(data, "first"), *((each, "reserve") for each in data["players"].values())]:
        if rng.random() < 0.4 and "next" not in data:
            del table[key]
    rng.shuffle(data["planks"])
    writer = Writer(rng)
    return writer, writer.file(data | {"expect": {"length": 3, "needs": ["jump"]}})


@pytest.mark.parametrize("count", [75, pytest.param(600, marks=pytest.mark.slow)])
def test_every_comment_survives_any_edit_in_any_layout(count):
    for seed in range(count):
        writer, text = laid_out(rng := random.Random(seed))
        old = rdsolve.puzzle_from_text(text)
        try:
            new = edits.apply(old, Posted.of(any_edit(rng, old.position)))
        except InputError:
            continue
        result = revise(old, new)
        assert rdsolve.puzzle_from_text(result) == new, seed
        assert revise(old, old) == text
        gone = [("players", c) for c in old.position.colours if c not in new.position.colours]
        assert_kept(writer, text, result, gone)


def test_every_comment_survives_play():
    for seed in range(60):
        writer, text = laid_out(rng := random.Random(seed))
        old = rdsolve.puzzle_from_text(text)
        if position_violations(old.position):
            continue
        new = old.moved(played_on(rng, old.position))
        result = old.document.form.lined(rewrite(old, new))
        assert rdsolve.puzzle_from_text(result) == new, seed
        assert "expect" not in map(str.lower, parse(result, ""))
        assert_kept(writer, text, result, [("expect",)])


def any_data(rng, depth=3):
    kind = rng.choice(["scalar", "list", "table", "table"][: 4 if depth else 2])
    if kind == "table" or depth == 3:
        return {key: any_data(rng, depth - 1) for key in rng.sample("abcd", rng.randint(0, 3))}
    values = [1, 2, "x", "it's # ]", "y" * 50]
    return rng.choices(values, k=rng.randint(0, 4)) if kind == "list" else rng.choice(values)


def test_any_toml_can_be_made_to_say_anything():
    for seed in range(400):
        writer = Writer(rng := random.Random(seed))
        text, wanted = writer.file(any_data(rng)).replace("\r", ""), any_data(rng)
        result = toml_edits.edited(text, wanted)
        assert json.dumps(parse(result, ""), sort_keys=True) == json.dumps(wanted, sort_keys=True)
        unowned = {comment for comment, (_, item) in writer.owners.items() if item is None}
        assert unowned <= set(comments_in(result)), seed


def test_a_reading_that_is_set_to_its_default_is_written():
    written = cli("new", "--rule", "u_turn=true").out
    assert rdsolve.puzzle_from_text(written).rules_set == {"u_turn": True}
