"""Files that load, files that don't, random layouts and the manual."""

import doctest
import json
import re
import shlex
from hashlib import sha256

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

import rdsolve
from rdsolve import bridges
from rdsolve.bridges import schema
from rdsolve.bridges.catalogue import CATALOGUE
from rdsolve.draw.bridges_text import picture
from rdsolve.files.writing import dict_to_toml
from rdsolve.rules import catalogue
from tests.bridges.plain import games, small
from tests.cli.running import ROOT, cli, process

PLAIN = {"rules": {"game": "bridges"}, "bridges": ["pink pink-6"], "players": {"pink": {}}}


def with_pink(**keys):
    return {"players": {"pink": keys}}


@given(games())
def test_a_position_is_written_and_read_back_equal(position):
    puzzle = bridges.Puzzle(position, "pink", title='A "title"')
    data = bridges.to_dict(puzzle)
    assert bridges.puzzle_from_text(dict_to_toml(data)) == puzzle
    assert bridges.puzzle_from_text(json.dumps(data)) == puzzle
    assert all(str(bridge.span) in picture(position, "pink") for bridge in position.bridges)


def test_the_default_hand_is_what_has_not_been_used():
    data = PLAIN | with_pink(played=["Push", "clear"])
    player = bridges.puzzle_from_text(json.dumps(data), rules={"cards": 1}).position.mover
    assert (player.hand, player.pawns) == (("whirlpool",), ("pink", "pink"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stones": [6]}, "stones: this is a key of the main game"),
        ({"planks": []}, 'did you mean "bridges"'),
        (with_pink(pawn=6), 'did you mean "pawns"'),
        ({"rules": {"game": "bridges", "stone_placement": "water"}}, "key of the main game"),
        ({"expect": {"programs": 1}}, "key of the main game"),
        ({"rules": {}}, 'needs game = "bridges" under [rules]'),
        ({"rules": {"game": "bridge"}}, 'did you mean "bridges"'),
        ({"rules": {"game": "bridges", "pawns": 0}}, "rules.pawns: must be from 1 to 12"),
        ({"rules": {"game": "bridges", "cards": 1.5}}, "must be a whole number"),
        ({"whirlpool": [6]}, 'did you mean "whirlpools"'),
        (with_pink(whirlpools=[6]), "misplaced key"),
        ({"expect": {"whirlpools": [6]}}, "misplaced key"),
        ({"whirlpools": ["120,85"]}, "no coordinates"),
        ({"whirlpools": [99]}, "no island 99"),
        ({"whirlpools": [-6]}, "a dash"),
        ({"whirlpools": [10**40]}, "a huge number"),
        ({"bridges": ["pink-6"]}, "its colour and two ends"),
        ({"bridges": ["pnik 6-11"]}, 'did you mean "pink"'),
        ({"bridges": "pink 6-11"}, "must be a list"),
        ({"bridges": None}, "there are no bridges"),
        ({"seed": 1}, "keep one"),
        ({"seed": -1, "bridges": None}, "seed: must be from 0"),
        ({"players": {"pink": {}, "red": {}}}, "hero: is required"),
        ({"players": None}, "there are no players"),
        ({"next": "red"}, "not in the game"),
        ({"format": 2}, "upgrade rdsolve"),
        (with_pink(pawns=[]), "a place for each pawn"),
        (with_pink(hand=["jump"]), "it belongs to the main game"),
        (with_pink(played=["push"] * 3), "more push cards than the 2 dealt"),
        (with_pink(paid=6), "write FROM TO"),
        (with_pink(then="push"), 'must be "pass" or "?"'),
        (with_pink(program=["move1 pink1"]), "it belongs to the main game"),
        (with_pink(program=["push 6 11"]), "push COLOUR FROM TO"),
        (with_pink(program=["pay 6 11"]), "pay FROM TO CARD"),
        (with_pink(program=["cross 6 11, clear 7"]), "more than a turn"),
        (with_pink(program=["clear 6, clear 7, cross 6 11"]), "more than a turn"),
        (with_pink(program=["clear 6, pass"]), "more than a turn"),
        (with_pink(program=[""]), "names no turn"),
    ],
)
def test_bad_input_gets_one_message(change, message):
    result = cli("check", "-", stdin=json.dumps(PLAIN | change))
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith("rdsolve: standard input: ")
    assert message in result.err
    assert result.err.count("\n") == 1


WORDS = st.lists(
    st.sampled_from(
        [
            *[
                "push",
                "clear",
                "whirlpool",
                "cross",
                "pay",
                "pass",
                "pink",
                "red",
                "6",
                "11",
                "0",
                "?",
                ",",
                "-",
                "é",
            ]
        ]
    ),
    max_size=8,
).map(" ".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS,
    lambda values: (
        st.lists(values, max_size=3)
        | st.dictionaries(st.sampled_from([*schema.HOMES, "pink"]), values, max_size=2)
    ),
    max_leaves=5,
)


@settings(max_examples=200)
@given(st.data(), VALUES)
def test_no_value_of_any_key_is_a_fault_of_ours(data, value):
    homes = {"": schema.PUZZLE_KEYS, "pink": schema.PLAYER_KEYS, "expect": schema.EXPECT_KEYS}
    home = data.draw(st.sampled_from(list(homes)))
    change = {data.draw(st.sampled_from(homes[home])): value}
    change = {"": change, "pink": with_pink(**change), "expect": {"expect": change}}[home]
    text = json.dumps(PLAIN | {"expect": {"solvable": False}} | change)
    assert cli("verify", "-", stdin=text).code in (0, 1, 2)


@pytest.mark.parametrize("players", range(1, 7))
@pytest.mark.parametrize("seed", [0, 7, 2**63 - 1])
def test_a_new_game_is_legal_and_gives_each_player_a_path_of_its_colour(players, seed):
    text = cli("new", "--game", "bridges", "--seed", seed, "--players", players).out
    puzzle = bridges.puzzle_from_text(text)
    position = puzzle.position
    assert bridges.check(puzzle).legal
    assert len(position.players) == players
    for colour in position.colours:
        own = nx.Graph(bridge.span for bridge in position.bridges if bridge.colour == colour)
        assert nx.has_path(own, colour, position.board.goals[colour])


def test_a_seed_always_means_the_same_bridges():
    text = process("new", "--game", "bridges", "--seed", 3, env={"PYTHONHASHSEED": "5"}).out
    laid = bridges.puzzle_from_text(text).position.bridges
    assert sha256(" ".join(map(str, laid)).encode()).hexdigest()[:12] == "f247e4782fa3"
    seeded = PLAIN | {"bridges": None, "hero": "pink", "players": {"pink": {}, "black": {}}}
    for seed in (3, 4):
        puzzle = bridges.puzzle_from_text(json.dumps(seeded | {"seed": seed}))
        assert (puzzle.position.bridges == laid) == (seed == 3)


def test_a_seed_lays_a_users_board_or_says_why_not():
    assert bridges.solve(small("seed = 1\n[players.pink]\n[players.black]")).status == "shortest"
    with pytest.raises(rdsolve.InputError, match="no room"):
        small("seed = 1\n[players.pink]\n[players.black]\n[players.red]")
    with pytest.raises(rdsolve.InputError, match="no chain of spans"):
        small("seed = 1\nboard.spans = { pink-1 = 0, pink-2 = 0 }\n[players.pink]")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--seed 1", "add --game bridges"),
        ("--rule pawns=1", "belongs to the bridges game"),
        ("--game bridges --seed -1", "--seed"),
        ("--game bridges --rule slots=3", "key of the main game"),
        ("--game bridges --rule game=dragons", "keep one"),
        ("--game bridges --as red", "not in the game"),
    ],
)
def test_new_refuses_options_that_do_not_fit(arguments, message):
    result = cli("new", *arguments.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_the_manual(tmp_path, monkeypatch):
    path = ROOT / "docs" / "bridges.md"
    page = path.read_text("utf-8")
    assert [
        rule.id for rule in CATALOGUE.values() if f"`{rule.id}` | {rule.text}" not in page
    ] == []
    assert not CATALOGUE.keys() & catalogue.CATALOGUE.keys()
    names = {*schema.HOMES, *bridges.__all__} - set(rdsolve.files.schema.BOARD_KEYS)
    assert [name for name in sorted(names) if not re.search(rf"`\[*{name}\b", page)] == []
    (example,) = re.findall(r"^```toml\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert rdsolve.verify(bridges.puzzle_from_text(example))[0].passed
    monkeypatch.chdir(tmp_path)
    sessions = re.findall(r"^\$ rdsolve (.*)\n((?:(?!\$|```).*\n)*)", page, re.MULTILINE)
    assert sessions
    for line, shown in sessions:
        printed = cli(*shlex.split(line)).out
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
    results = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
