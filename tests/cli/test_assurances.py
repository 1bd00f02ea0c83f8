"""An answer says what it took for granted, and what people type means what they meant."""

import pytest

import rdsolve
from tests.cli.running import ROOT, cli
from tests.files.samples import CROSSING

OPEN = 'hero = "pink"\n%s\n[players.pink]\n[players.black]\n%s'


def test_a_dragon_that_comes_too_late_is_refused():
    later = cli("apply", "-", "stone1 9", stdin=OPEN % ("", 'then = "?"')).out
    result = cli("apply", "-", "--as", "black", "dragon-pink", stdin=later)
    assert (result.code, result.out) == (2, "")
    assert 'write program = ["dragon-pink"] under [players.black]' in result.err
    assert cli("apply", "-", "--as", "black", "stone1 3", stdin=later).code == 0
    edited = later.replace('then = "?"', 'program = ["dragon-pink"]')
    assert "has resolved, though the dragon" in cli("replay", "-", stdin=edited).err


def test_a_dragon_that_has_cancelled_cannot_be_taken_back():
    text = OPEN % ('next = "black"', 'program = ["dragon-pink"]')
    text = text.replace("[players.pink]", '[players.pink]\nprogram = ["stone1 cancelled"]')
    assert "been cancelled" in cli("apply", "-", "--as", "black", "stone1 3", stdin=text).err
    assert cli("apply", "-", "--as", "black", "dragon-pink", stdin=text).code == 0


def test_an_applied_dragon_cancels_a_card_that_resolves_before_it():
    text = OPEN % ('first = "black"', 'program = ["stone1 5", "stone2 7 8"]')
    puzzle = rdsolve.puzzle_from_text(text)
    assert rdsolve.apply(puzzle, "dragon-black", "stone1 1").position.stones == ("1", "7", "8")
    assert rdsolve.apply(puzzle, "stone1 1", "dragon-black").position.stones == ("1", "5")
    planned = puzzle.position.with_program("pink", [rdsolve.Action("dragon-black")])
    assert rdsolve.apply(planned, "stone1 1", colour="pink").position.stones == ("1", "5")


@pytest.mark.parametrize(
    ("black", "told"),
    [
        ("", 'only waits. For a win against any play, write then = "?" under [players.black]'),
        ('then = "?"', 'may play anything. For a win that nobody resists, write then = "wait"'),
        ('program = ["dragon-pink"]', "black follows its program and then only waits. For a"),
        ('program = ["wait"]\nthen = "?"', "any play, take out `program` under [players.black]"),
    ],
)
def test_an_answer_says_what_it_assumed(black, told):
    assert told in cli("solve", "-", "--max-turns", 1, stdin=OPEN % ("", black)).out


def test_every_kind_of_answer_says_so(tmp_path):
    (file := tmp_path / "p.toml").write_text(CROSSING)
    proof, strategy = tmp_path / "proof.json", tmp_path / "strategy.json"
    found = cli("solve", file, "--certificate", proof, "--strategy", strategy, "--json").json
    assert found["opponents"] == {"black": {"program": [], "then": "wait"}}
    for line in (
        ["certify", proof],
        ["certify", strategy],
        ["analyse", file],
        ["render", file, "--solution"],
    ):
        assert "black only waits" in cli(*line).out, line
    compared = ["compare", file, "--rule", "u_turn=false"]
    assert "Assumed: opponents" in cli(*compared).out
    assert cli(*compared, "--json").json["results"][0]["rule"]["assumed"] == "black only waits"
    assert "Assumed: pink only waits" in cli("solve", file, "--as", "black").out
    assert "Assumed: black" in cli("solve", ROOT / "tests/release/inputs/bridges.toml").out
    assert "Assumed" not in cli("solve", "empty-river").out


@pytest.mark.parametrize("text", ["", "# Mine\n", "{}", 'title = "Mine"\nformat = 1', "[board]"])
def test_an_empty_board_file_is_not_the_standard_board(tmp_path, text):
    (board := tmp_path / "board.toml").write_text(text)
    (puzzle := tmp_path / "p.toml").write_text('board = "board.toml"\n[players.pink]')
    assert "says nothing of a board" in cli("check", puzzle).err
    assert cli("analyse", board, "--games", 0).code == 2
    assert cli("prove", "supply-never-binds", "--board", board).code == 2


@pytest.mark.parametrize(
    ("planks", "pawn", "told"),
    [
        ('["pink2 6-11"]', "11 - 6", "@ pink on pink2"),
        ('["pink2 6-11"]', "pink-6", "no plank lies across pink-6"),
        ('["pink2 6-11", "red2 6-11"]', "6-11", "pink2 and red2 lie across 6-11"),
    ],
)
def test_a_pawn_may_name_its_plank_by_the_span(planks, pawn, told):
    text = f'stones = [6, 11]\nplanks = {planks}\nplayers.pink.pawn = "{pawn}"'
    result = cli("check", "-", stdin=text)
    assert told in result.out + result.err


def test_an_action_that_names_a_span_gets_a_hint():
    assert "name the plank" in cli("check", "leapfrog", "--try", "move1 12-14").err


@pytest.mark.parametrize(
    "text",
    [
        "[players.white]",
        'hero = "White"\n[players.pink]',
        'planks = ["white2 6-11"]\n[players.pink]',
        'planks = ["pink6 white-6"]\n[players.pink]',
        'players.black.program = ["dragon-white"]',
        'seed = 1\nrules.game = "bridges"\n[players.white]',
    ],
)
def test_white_is_the_first_editions_pink(text):
    result = cli("check", "-", stdin=text)
    assert (result.code, 'did you mean "pink"? The first edition' in result.err) == (2, True)


@pytest.mark.parametrize("form", ["text", "csv", "html", "json"])
def test_no_report_drives_the_terminal(tmp_path, form):
    title = "a\\u001b]0;x\\u0007\\u009b31m\\rb"
    (file := tmp_path / "p.toml").write_text(CROSSING.replace("Crossing", title))
    printed = [cli("analyse", file, "--format", form).out, rdsolve.analyse(file).report(form)]
    printed += [cli("render", file).out, rdsolve.to_toml(rdsolve.load_puzzle(file))]
    for text in printed:
        assert "31m" in text
        assert not set(text.replace("\r\n", "")) & set("\x1b\x07\x9b\r")
