import csv
import io
import json

import pytest

import rdsolve
from rdsolve.files import shipped
from rdsolve.studio.analysis import folders
from rdsolve.studio.analysis.selfplay import summary
from tests.cli.running import cli

# Two finished ways to black, by island 25 or 26.
FORK = """
stones = [1, 17, 22, 25, 26]
planks = ["red2 17-22", "red4 22-25", "blue2 22-26", "red1 black-25", "blue1 black-26"]
[players.pink]
pawn = "red2"
reserve = []
"""
# West and east are joined only through islands 1 and 2. Island 3 is a dead end, and 4 is cut off.
NECK = """
size = [300, 300]
village_radius = 20
plank_lengths = [20, 60]
villages = { east = { at = [230, 50], goal = "west" }, west = { at = [20, 50], goal = "east" } }
islands = { 1 = [90, 50], 2 = [160, 50], 3 = [90, 115], 4 = [250, 250] }
"""


def source(name):
    return shipped.locate(name).read_text("utf-8")


def analysed(text, *flags):
    result = cli("analyse", "-", "--json", *flags, stdin=text)
    (record,) = result.json["results"]
    assert result.code == {"sound": 0, "flawed": 1, "error": 2, "undecided": 3}[record["status"]]
    return record


def test_a_sound_puzzle():
    record = analysed(source("leapfrog"))
    assert (record["status"], record["length"], record["programs"]) == ("sound", 3, 1)
    assert (record["needs"], record["redundant"]) == (["move1", "move2", "jump"], [])
    assert record["difficulty"]["estimate"] == round(3 + 2 * 1 + 0.25 * 5 + 4 * 1, 1)
    assert "estimate" in cli("analyse", "leapfrog").out


def test_unwinnable_is_a_flaw_unless_it_is_the_point():
    assert analysed(source("marooned"))["flaws"] == []
    assert analysed(source("marooned").partition("[expect]")[0])["flaws"] == ["unwinnable"]


def test_walking_home_is_trivial_and_each_spare_piece_is_named():
    record = analysed(FORK)
    assert (record["flaws"], record["routes"]) == (["trivial"], 2)
    assert "stone 1" in record["redundant"]
    assert "plank red4 22-25" in record["redundant"]
    assert "plank red4 22-25" not in analysed(FORK + "[expect]\nroutes = 2")["redundant"]


def test_a_shorter_line_is_shown():
    cook = analysed(source("leapfrog").replace("length = 3", "length = 5"))["cook"]
    assert (cook["kind"], cook["claimed"], len(cook["actions"])) == ("shorter", 5, 3)


@pytest.mark.parametrize(("line", "other"), [("red4 red1", "22-26"), ("blue2 blue1", "22-25")])
def test_a_second_route_is_not_the_designers(line, other):
    cook = analysed(FORK + f'[expect]\nsolution = ["move2 {line}", "move1 black"]')["cook"]
    assert (cook["kind"], cook["route"][0]) == ("route", other)


def test_a_second_program_is_shown_as_a_line_that_wins():
    claim = '[expect]\nprograms = 1\nsolution = ["move2 red4 red1", "move1 black"]'
    actions = analysed(FORK + claim)["cook"]["actions"]
    assert [action.split()[0] for action in actions] == ["move1", "move2"]
    assert rdsolve.apply(rdsolve.puzzle_from_text(FORK), *actions).position.winner == "pink"


def test_each_dragon_delays_as_it_would_in_a_file():
    text = source("take-a-dive").partition("[expect]")[0]
    hand = 'hand = ["stone1", "stone2", "plank1", "plank2", "remove", "move1", "move2", "jump"]'
    dragon = analysed(text)["dragon"]
    for entry, length in dragon["lengths"].items():
        program = ["wait"] * (int(entry) - 1) + ["dragon-red"]
        file = f'hero = "red"\n{text}{hand}\n[players.blue]\nprogram = {json.dumps(program)}'
        assert rdsolve.solve(rdsolve.puzzle_from_text(file)).length == length
    assert (len(dragon["lengths"]), dragon["length"]) == (7, max(dragon["lengths"].values()))


def test_no_time_is_undecided_and_an_illegal_position_is_an_error():
    record = analysed(source("leapfrog"), "--time-limit", 0)
    assert (record["status"], record["flaws"], "length" in record) == ("undecided", [], False)
    assert "pawn-place" in analysed('[players.pink]\npawn = "red1"')["reason"]


def test_free_stones_get_what_can_be_known():
    record = analysed(
        source("last-plank").partition("[expect]")[0], "--rule", "stone_placement=island"
    )
    assert (record["status"], record["length"]) == ("sound", 2)


def test_a_folder_in_every_format(tmp_path):
    title = "=cmd|<script>"
    (tmp_path / "a.toml").write_text(f"title = '{title}'{FORK}")
    (tmp_path / "b.toml").write_text(FORK.replace("red", "green"))
    (tmp_path / "c.toml").write_text(source("jetsam"))
    (tmp_path / "neck.toml").write_text(NECK)
    run = ("analyse", tmp_path, "--jobs", 1)
    assert cli(*run, "--json").json["duplicates"] == [[str(tmp_path / f"{n}.toml") for n in "ab"]]
    rows = list(csv.DictReader(io.StringIO(cli(*run, "--format", "csv").out)))
    assert [row["status"] for row in rows] == ["flawed", "flawed", "sound", "skipped"]
    assert (rows[0]["title"], rows[1]["duplicate_of"]) == ("'" + title, rows[0]["file"])
    cli(*run, "--out", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "=cmd|&lt;script&gt;" in page
    assert "<script" not in page
    assert cli(*run, "--out", tmp_path / "a.toml").code == 2


def test_a_journal_spares_finished_work_but_not_an_edited_file(tmp_path, monkeypatch):
    for name in ("jetsam", "leapfrog"):
        (tmp_path / f"{name}.toml").write_text(source(name))
    run = ("analyse", tmp_path, "--json", "--jobs", 1, "--journal", tmp_path / "journal")
    first, guarded, done = cli(*run).json, folders._guarded, []
    monkeypatch.setattr(
        folders, "_guarded", lambda work, job: done.append(job.title) or guarded(work, job)
    )
    assert (cli(*run).json, done) == (first, [])
    (tmp_path / "leapfrog.toml").write_text(source("leapfrog").replace("length = 3", "length = 4"))
    assert (cli(*run).code, done) == (1, ["Leapfrog"])


def test_a_board_with_a_neck(tmp_path):
    (tmp_path / "neck.toml").write_text(NECK)
    run = ("analyse", tmp_path / "neck.toml", "--games", 4, "--jobs", 1, "--policy", "random")
    (board,) = cli(*run, "--json").json["boards"]
    west = {"goal": "east", "planks": 3, "separate_routes": 1, "choke_points": ["1", "2"]}
    assert (board["seats"]["west"], board["unusable_islands"]) == (west, ["3", "4"])
    assert board["traffic"] == {"1": 1, "2": 1, "3": 0, "4": 0}
    # Only size 2 reaches, and one plank can't be stepped off to be lifted.
    assert board["crossings"]["west"] == {"status": "none", "length": None}
    assert cli(*run, "--json").json["boards"] == [board]


def test_two_rule_sets_side_by_side(tmp_path):
    path = tmp_path / "neck.toml"
    path.write_text(NECK.replace("[20, 60]", "[60, 60, 60]"))
    run = ("analyse", path, "--against", "slots=2", "--games", 6, "--jobs", 1)
    boards = cli(*run, "--json").json["boards"]
    for board, slots in zip(boards, (5, 2), strict=True):
        file = f"board = 'neck.toml'\n[rules]\nslots = {slots}\n[players.west]\n"
        for size, reserve in ((None, ""), ("2", 'reserve = ["west1", "west3"]')):
            found = board["without_size"][size] if size else board["crossings"]
            puzzle = rdsolve.puzzle_from_text(file + reserve, folder=tmp_path)
            assert found["west"]["length"] == rdsolve.solve(puzzle).length
    rows = list(csv.DictReader(io.StringIO(cli(*run, "--format", "csv").out)))
    wins = [row for row in rows if row["table"] == "Wins by seat"]
    assert len(wins) == 4
    assert all(float(row["low"]) <= float(row["value"]) <= float(row["high"]) for row in wins)
    assert cli(*run, "--format", "html").out.count("<svg") > 5


def test_self_play_figures():
    def game(first, winner, turns):
        order = ["a", "b"] if first == "a" else ["b", "a"]
        cards = {"cards": {"jump": 1, "dragon": 3}, "outcomes": {"falls": 1}}
        return {"order": order, "winner": winner, "turns": turns, **cards}

    found = summary(
        "ab", [game("a", "a", 2), game("b", "a", 4), game("a", None, 30), game("b", "b", 6)]
    )
    assert found["wins_by_seat"]["a"] == {"value": 0.5, "low": 0.15, "high": 0.85}
    assert [each["value"] for each in found["wins_by_order"].values()] == [0.5, 0.25]
    values = [
        found["turns"],
        found["unfinished"],
        found["cards"]["dragon"],
        found["wins_when_first"]["b"],
    ]
    assert [each["value"] for each in values] == [4, 0.25, 0.75, 0.5]
