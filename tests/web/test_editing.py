import base64
import json
import tomllib

import pytest
from hypothesis import given, settings, strategies as st

import rdsolve
from rdsolve.files import shipped
from rdsolve.files.documents import parse_document
from rdsolve.files.template import new_game_text
from rdsolve.web import documents, edits, scenario
from rdsolve.web.named import NamedFile
from rdsolve.web.request import Posted
from tests.web.serving import client, task, text_of

web = client()
NEW = new_game_text(2)
BOARD = """\
size = [200, 100]
islands = { 1 = [100, 50] }
[villages]
pink = { at = [20, 50], goal = "black" }
black = { at = [180, 50], goal = "pink" }
"""
ON_BOARD = '# Mine\nboard = "boards/tiny.toml"\nstones = [1]\n[players.pink]\n'


def edited(text, *changes):
    for change in changes:
        reply = web.post("/api/edit", json={"text": text, "edit": change}).json
        assert "text" in reply, reply
        text = reply["text"]
    return text


def view(text, **tool):
    return web.post("/api/view", json={"text": text, "tool": tool or None}).json["view"]


def upload(**files):
    listed = [
        {"name": f"{name}.toml", "data": base64.b64encode(data).decode()}
        for name, data in files.items()
    ]
    return web.post("/api/open", json={"files": listed}).json


COLOURS = st.sampled_from(["pink", "black", "red"])
ISLANDS = st.sampled_from(["2", "6", "11", "17"])
PLANKS = st.builds("{}{}".format, COLOURS, st.sampled_from([2, 6]))
CARDS = st.lists(st.sampled_from(["move1", "jump", "dragon-black"]), max_size=2, unique=True)


def change(op, **keys):
    return st.fixed_dictionaries({"op": st.just(op), "force": st.just(True), **keys})


CHANGES = st.one_of(
    change("stone", name=ISLANDS),
    change("plank", name=st.builds("{} {}-{}".format, PLANKS, ISLANDS | COLOURS, ISLANDS)),
    change("pawn", colour=COLOURS, name=PLANKS | COLOURS),
    change("erase", name=PLANKS | ISLANDS),
    change("keep", name=PLANKS, where=COLOURS | st.sampled_from([None, "lost"])),
    change("seat", colour=COLOURS),
    change("set", key=st.sampled_from(["hero", "first", "next"]), value=COLOURS),
    change("set", key=st.just("slot"), value=st.integers(0, 3)),
    change("set", key=st.just("title"), value=st.text(max_size=5)),
    change("set", key=st.sampled_from(["hand", "played", "program"]), colour=COLOURS, value=CARDS),
    change("rule", key=st.just("stone_limit"), value=st.sampled_from([1, 3])),
    change("rule", key=st.just("stone_placement"), value=st.sampled_from(["water", "centre"])),
)
STARTS = [
    NEW,
    "# Mine\n" + text_of("feed-the-dragon"),
    '# Mine\nplayers = { pink = { pawn = "pink" } }\n',
    json.dumps({"players": {"pink": None}, "expect": {"length": 11, "routes": None}}),
]


@settings(max_examples=20)
@given(st.sampled_from(STARTS), st.lists(CHANGES, min_size=3, max_size=8))
def test_the_file_always_says_what_was_edited(start, changes):
    text = start
    for each in changes:
        response = web.post("/api/edit", json={"text": text, "edit": each})
        assert response.status_code in (200, 422), response.json
        if response.status_code == 200:
            wanted = edits.apply(documents.load(text), Posted.of(each))
            text = response.json["text"]
            assert rdsolve.puzzle_from_text(text) == wanted
    report = rdsolve.check(rdsolve.puzzle_from_text(text), repair=False)
    assert {v["message"] for v in view(text)["violations"]} == {
        v.message for v in report.violations
    }
    assert text.startswith("{") == start.startswith("{")
    kept, had = (parse_document(each).fields.get("expect") for each in (text, start))
    assert (kept and kept.entries()["length"]) == (had and had.entries()["length"])


def test_edits_keep_the_comments_and_twins():
    text = edited(
        NEW + '[[twin]]\nfirst = "black"\n',
        {"op": "stone", "name": "6"},
        {"op": "plank", "name": "pink6 pink-6"},
        {"op": "seat", "colour": "red"},
        {"op": "keep", "name": "pink1", "where": "lost"},
        {"op": "rule", "key": "stone_limit", "value": "2"},
        {"op": "seat", "colour": "red"},
    )
    assert [line for line in NEW.splitlines() if line.startswith("#") and line not in text] == []
    assert tomllib.loads(text)["twin"] == [{"first": "black"}]


def test_a_stone_takes_its_planks_along_and_their_pawn_goes_home():
    text = edited(text_of("last-plank"), {"op": "erase", "name": "22"})
    pink = rdsolve.to_dict(rdsolve.puzzle_from_text(text))["players"]["pink"]
    assert pink == {"pawn": "pink", "reserve": ["pink1", "pink3", "pink6"]}


def test_a_leaving_player_takes_its_dragon_and_roles_along():
    text = edited(
        NEW,
        {"op": "set", "colour": "black", "key": "hand", "value": ["jump", "dragon-pink"]},
        {"op": "seat", "colour": "pink"},
    )
    puzzle = rdsolve.puzzle_from_text(text)
    assert (puzzle.hero, puzzle.position.player("black").hand) == ("black", ("jump",))


@pytest.mark.parametrize("plank", ["yellow1", "yellow4", "yellow6"])
def test_spans_are_lit_as_the_checker_judges_them(plank):
    text = text_of("rush-hour")
    puzzle = rdsolve.puzzle_from_text(text)
    spans = [each for each in view(text, kind="plank", name=plank)["targets"] if "to" in each]
    legal = {str(a) for a in rdsolve.legal_actions(puzzle, "plank1") if f" {plank} " in str(a)}
    lit = {f"plank1 {plank} {each['name']}" for each in spans if not each["why"]}
    assert lit == legal - {f"plank1 {plank} lost"}
    for each in [each for each in spans if each["why"]][:3]:
        report = rdsolve.check(puzzle, f"plank1 {plank} {each['name']}", repair=False)
        assert {why["rule"] for why in each["why"]} == {v.rule for v in report.violations}


def test_stones_are_renamed_when_their_placement_changes():
    def placing(mode):
        return {"op": "rule", "key": "stone_placement", "value": mode}

    start = text_of("last-plank")
    water = edited(start, placing("water"))
    assert "240,167" in rdsolve.puzzle_from_text(water).position.stones
    assert rdsolve.puzzle_from_text(edited(water, placing("centre"))) == documents.load(start)
    adrift = edited(water, {"op": "stone", "name": "400,260"})
    refused = web.post("/api/edit", json={"text": adrift, "edit": placing("centre")})
    assert "400,260 is not at an island's centre" in refused.json["error"]


def test_every_shipped_puzzle_can_be_shown():
    listed = web.get("/api/library").json["puzzles"]
    assert {each["name"] for each in listed} <= set(shipped.puzzles())
    for each in listed:
        text = web.post("/api/shipped", json={"name": each["name"]}).json["text"]
        assert view(text, kind="stone")["svg"].startswith("<svg"), each


def test_uploads_are_decoded_as_the_commands_decode_them():
    written = 'title = "Café"\n[players.pink]\n'
    assert upload(a=written.encode("utf-16"))["text"] == written
    assert upload(a=written.encode("cp1252"))["text"] == written
    assert "a.toml: stone: unknown key" in upload(a=b"stone = [6]\n[players.pink]")["error"]


def test_a_board_file_opens_alone_or_with_its_puzzle():
    assert "choose both files" in upload(a=ON_BOARD.encode())["error"]
    together = upload(tiny=BOARD.encode(), a=ON_BOARD.encode())
    position = rdsolve.puzzle_from_text(together["text"]).position
    assert (together["name"], position.board.size, position.stones) == (
        "a.toml",
        (200, 100),
        ("1",),
    )
    assert rdsolve.puzzle_from_text(upload(b=BOARD.encode())["text"]).position.board.size[0] == 200


def test_a_misspelt_board_file_is_blamed_for_the_misspelling():
    told = upload(b=BOARD.replace("islands", "ilands").encode())["error"]
    assert told == 'b.toml: ilands: unknown key; did you mean "islands"?'
    assert '"players"' in upload(a=b"size = [9, 9]\n[plaers.pink]")["error"]


def test_a_board_that_the_puzzle_does_not_name_is_not_ignored():
    told = upload(a=NEW.encode(), tiny=BOARD.encode())["error"]
    assert "a.toml doesn't name the board file tiny.toml" in told


def test_a_new_hero_stops_waiting():
    text = NEW.replace('# program = ["wait"', 'program = ["wait"')
    change = {"op": "set", "key": "hero", "value": "black"}
    reply = web.post("/api/edit", json={"text": text, "edit": change}).json
    assert tomllib.loads(reply["text"])["players"]["black"]["program"] == ["?", "dragon-pink"]
    assert (reply["view"]["obstacle"], "can't wait" in reply["note"]) == (None, True)
    assert "can't wait" in view(text.replace('hero = "pink"', 'hero = "black"'))["obstacle"]


def test_a_stone_asked_for_twice_goes_down_once():
    stone = {"op": "stone", "name": "6"}
    assert edited(NEW, stone, stone) == edited(NEW, stone)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards/tiny.toml").write_text(BOARD)
    (tmp_path / "mine.toml").write_text(ON_BOARD)
    return tmp_path / "mine.toml"


def test_the_named_file_is_saved_with_its_board_path(file):
    own = client(NamedFile(str(file)))
    base = own.get("/api/start").json["file"]["text"]
    text = edited(base, {"op": "erase", "name": "1"})
    assert own.post("/api/save", json={"text": text, "base": base}).status_code == 200
    assert tomllib.loads(file.read_text())["board"] == "boards/tiny.toml"
    assert file.read_text().startswith("# Mine")
    assert rdsolve.load_puzzle(file) == rdsolve.puzzle_from_text(text)


@pytest.mark.parametrize(
    ("on_disk", "posted", "listening", "told"),
    [
        (ON_BOARD + "# More\n", NEW, "127.0.0.1", "changed on disk"),
        ("half a [", NEW, "127.0.0.1", "not valid TOML"),
        (ON_BOARD, "nonsense", "127.0.0.1", "not valid TOML"),
        (ON_BOARD, NEW, "workbench.test", "saves no file"),
    ],
)
def test_a_refused_save_leaves_the_file_alone(file, on_disk, posted, listening, told):
    own = client(NamedFile(str(file)), listening)
    base = own.get("/api/start").json["file"]["text"]
    file.write_text(on_disk)
    assert told in own.post("/api/save", json={"text": posted, "base": base}).json["error"]
    assert file.read_text() == on_disk


def test_a_twins_board_file_is_verified_and_keeps_its_path(file):
    twin = '\n[[twin]]  # small\nboard = "boards/tiny.toml"\nexpect = { solvable = true }\n'
    file.write_text(written := f"[players.pink]\n{twin}")
    own = client(NamedFile(str(file)))
    base = own.get("/api/start").json["file"]["text"]
    for text in (base, upload(a=written.encode(), tiny=BOARD.encode())["text"]):
        assert task(scenario.verify, text=text)["status"] == "passed"
    assert "twin 1's board is in the file" in upload(a=written.encode())["error"]
    own.post("/api/save", json={"text": f"# Saved\n{base}", "base": base})
    assert file.read_text() == f"# Saved\n{written}"


def test_a_shipped_puzzle_is_never_saved_to():
    own = client(NamedFile("leapfrog"))
    text = own.get("/api/start").json["file"]["text"]
    assert "use Download" in own.post("/api/save", json={"text": text, "base": text}).json["error"]
