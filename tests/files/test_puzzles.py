import json
import tomllib

import pytest
from hypothesis import given, settings

from rdsolve.errors import InputError
from rdsolve.files.boards import standard_board
from rdsolve.files.puzzles import load_puzzle, puzzle_from_dict, puzzle_from_text
from rdsolve.files.writing import position_to_dict
from rdsolve.rules.legality import position_violations
from tests.files.samples import CROSSING, crossing
from tests.strategies import legal_position, rngs

CLEAN = puzzle_from_text(CROSSING)
SOLO = "\n[players.pink]\n"


def names(items):
    return " ".join(map(str, items))


def test_defaults():
    position = CLEAN.position
    assert position.board is standard_board()
    assert (position.first, position.slot, position.colours) == ("pink", 1, ("pink", "black"))
    assert names(position.player("pink").reserve) == "pink1 pink4 pink5"
    assert position.player("pink").hand[-1] == "dragon-black"


def test_a_default_reserve_leaves_out_lost_and_listed_planks():
    text = crossing(top='lost = ["pink1"]', black='reserve = ["pink4"]')
    assert names(puzzle_from_text(text).position.player("pink").reserve) == "pink5"


@pytest.mark.parametrize(
    "raw",
    [
        CROSSING.encode("utf-8-sig"),
        CROSSING.encode("utf-16"),
        CROSSING.encode("utf-16-be"),
        CROSSING.encode("utf-32"),
        ("# café\n" + CROSSING).encode("cp1252"),
        CROSSING.replace("\n", "\r\n").encode(),
        CROSSING.replace("\n", "\r").encode(),
        CROSSING.replace("pink", "Pink").replace("stones", "STONES").encode(),
        CROSSING.replace("-", " \u2013 ").encode(),
        CROSSING.replace(" ", "\u00a0").encode(),
        CROSSING.replace("[6, 11, 17, 22]", '["22", " 11", 17.0, "06"]').encode(),
        f"```toml\n{CROSSING}```\n".encode(),
        json.dumps(tomllib.loads(CROSSING), sort_keys=True).encode("utf-16"),
    ],
    ids=lambda raw: str(len(raw)),
)
def test_files_as_people_save_them(tmp_path, raw):
    (tmp_path / "p.toml").write_bytes(raw)
    assert load_puzzle(tmp_path / "p.toml") == CLEAN


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no players"),
        ("hero = pink", "line 1: not valid TOML.*in quotes"),
        ("\nhero = \u201cpink\u201d", "line 2.*straight quotes"),
        ('{"players": {"pink": {}},}', "line 1: not valid JSON"),
        ('{"slot": 1, "slot": 2}', "given twice"),
        ('[{"players": {}}]', "one object"),
        ("format = 2\nfuture = 1", "format: 2 is newer"),
        ("stoness = []" + SOLO, 'stoness: unknown key; did you mean "stones"'),
        (SOLO + "stones = [1]", "players.pink.stones: misplaced.*top of the file"),
        (SOLO + "[expect]\nstones = [1]", "expect.stones: misplaced"),
        (SOLO + "[[twin]]\npawn = 1", "twin 1: pawn: misplaced"),
        (SOLO + "[twin]", "double brackets"),
        ("stone_limit = 2" + SOLO, r"belongs under \[rules\]"),
        (SOLO + "[players.Pink]", "given twice"),
        (SOLO + "[players.black]", "hero: is required"),
        ('hero = "red"' + SOLO, "not in the game"),
        ("[players.pinc]", 'did you mean "pink"'),
        ("players = []", "one table for each player"),
        ("[players]", "1 to 6 players"),
        ("slot = 6" + SOLO, "slot: must be from 1 to 5"),
        ("slot = true" + SOLO, "must be a whole number"),
        ("stones = 6" + SOLO, "must be a list"),
        ("stones = [99]" + SOLO, "stones: this board has no island 99"),
        ('planks = ["pink2"]' + SOLO, "a plank and its span"),
        (SOLO + 'then = "move1"', '"wait" or "\\?"'),
        (SOLO + 'hand = ["jump", "Jump"]', "listed twice"),
        (SOLO + 'hand = ["dragon-red"]', "no card of this player's"),
        (SOLO + "[rules]\nslots = 0", "rules.slots: must be from 1"),
        (SOLO + "[rules]\nwin_mid_move = 1", "true or false"),
        (SOLO + '[rules]\ngame = "chess"', "rules.game: can't be"),
        (SOLO + "[board]\nplank_lengths = [50, 40]", "shortest to the longest"),
        (SOLO + "[board.islands]\nx = [1, 1]", "whole number"),
        (SOLO + "[board.islands]\n1 = [1, 1]\n2 = [1, 1]", "both at"),
        (SOLO + "[board.islands]\n1 = [1.5, 1]", "board.islands.1: must be a whole number"),
        (SOLO + '[board.spans]\n"6-11" = 7', "from 0 to 6"),
        (SOLO + '[board.spans]\n"6-11" = 1\n"11-6" = 2', "given twice"),
        ('board = "other.toml"' + SOLO, "path is not allowed"),
    ],
)
def test_bad_input_names_its_place_and_cause(text, complaint):
    with pytest.raises(InputError, match=f"^p.toml: .*{complaint}"):
        puzzle_from_text(text, source="p.toml")


def islands(count, gap=60):
    return {str(n): [20 + n % 30 * gap, 600 + n // 30 * gap] for n in range(count)}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("#" * 1_000_001, "size limit"),
        ("a = " + "[" * 100_000, "nested"),
        ('{"a": ' + "[" * 20 + "]" * 20 + "}", "nested"),
        ("a." * 400_000 + "b = 1", "nested"),
        ("slot = " + "9" * 10_000, "digits"),
        ("slot = 0x" + "f" * 10_000 + SOLO, "huge number"),
        (SOLO + "program = [" + '"?",' * 501 + "]", "limit is 500"),
        (json.dumps({"players": {}, "board": {"islands": islands(1001)}}), "limit is 1,000"),
        (json.dumps({"players": {}, "board": {"islands": islands(900, 1)}}), "10000 spans"),
        (json.dumps({"players": {}, "board": {"plank_lengths": [9] * 11}}), "limit is 10"),
    ],
    ids=lambda value: value[:12],
)
def test_limits(text, complaint):
    with pytest.raises(InputError, match=complaint):
        puzzle_from_text(text)


def test_a_large_board_loads():
    data = {"players": {"pink": {}}, "board": {"size": [2000, 2000], "islands": islands(270)}}
    puzzle = puzzle_from_dict(data)
    assert (len(puzzle.position.board.islands), puzzle.warnings) == (270, ())


def test_a_board_file_is_found_beside_its_puzzle(tmp_path):
    (tmp_path / "mine.toml").write_text('bearing = 7\n[spans]\n"11 - 6" = 3\n')
    (tmp_path / "p.toml").write_text('board = "mine.toml"' + SOLO)
    board = load_puzzle(tmp_path / "p.toml").position.board
    assert (board.bearing, board.islands) == (7, standard_board().islands)
    assert [(str(span), size) for span, size in board.spans] == [("6-11", 3)]


def test_overrides_change_the_rules_and_the_hero_only():
    puzzle = puzzle_from_text(CROSSING, rules={"Stone_Limit": "2"}, hero="BLACK")
    assert (puzzle.hero, puzzle.position.first) == ("black", "pink")
    assert puzzle.position.rules.stone_limit == 2


def test_what_the_rules_forbid_loads_and_is_a_violation():
    text = 'stones = ["red", 6, 6]\nplanks = ["red1 red-pink"]' + SOLO + "pawn = 6"
    broken = {violation.rule for violation in position_violations(puzzle_from_text(text).position)}
    assert broken >= {"stone-island", "stone-spacing", "plank-support", "pawn-place"}


@pytest.mark.parametrize("played", ["", 'played = ["stone1"]'])
def test_a_resolved_card_may_be_listed_as_played(played):
    puzzle = puzzle_from_text(crossing('next = "black"', f'program = ["stone1 6"]\n{played}'))
    assert (puzzle.position.resolved, puzzle.position.player("pink").played) == (1, ())
    assert not puzzle.warnings
    assert not position_violations(puzzle.position)


def test_played_cards_that_miss_the_slot_warn():
    assert "players.pink.played" in puzzle_from_text(crossing("slot = 3")).warnings[0]


def test_a_twin_replaces_keys_whole():
    end = "[rules]\nslots = 4\n[expect]\nlength = 2\n[[twin]]\nrules.stone_limit = 2\n"
    (twin,) = puzzle_from_text(crossing(end=end)).twins
    assert (twin.position.rules.slots, twin.position.rules.stone_limit) == (5, 2)
    assert (twin.position.planks, twin.expect.length) == (CLEAN.position.planks, 2)


def test_expectations_are_read_only_when_wanted():
    puzzle = puzzle_from_text(crossing(end='[expect]\nviolations = ["stone-limt"]'))
    with pytest.raises(InputError, match='did you mean "stone-limit"'):
        _ = puzzle.expect


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in reversed(value)}
    return value


@given(rngs)
def test_the_order_of_keys_never_matters(rng):
    position, hero = legal_position(rng)
    assert puzzle_from_dict(reversed_keys(position_to_dict(position, hero))).position == position


JUNK = [None, True, -1, 0, 10**40, 1.5, float("nan"), "", "x", "pink", "1-", [], [[]], {}, {"a": 1}]


@settings(max_examples=400)
@given(rngs)
def test_a_wrong_value_anywhere_is_refused_or_harmless(rng):
    data = position_to_dict(*legal_position(rng))
    holder, key = data, rng.choice(list(data))
    while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = rng.choice(JUNK)
    try:
        puzzle = puzzle_from_dict(data)
    except InputError:
        return
    position_violations(puzzle.position)
    again = puzzle_from_dict(position_to_dict(puzzle.position, puzzle.hero))
    assert again.position == puzzle.position
