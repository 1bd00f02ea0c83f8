"""The workbench takes the release's requests on every route, and its replies mean the same."""

import base64
import json
import tomllib
from pathlib import Path

import pytest

import rdsolve
from tests.release import cases
from tests.release.patterns import assert_matches
from tests.release.running import HERE, serving


def text_of(name):
    return (HERE / "inputs" / f"{name}.toml").read_text("utf-8")


SOLO = text_of("solo")
# A posted puzzle can't name a board file, and the strategy has this one with its board in full.
DUEL = json.dumps(json.loads((HERE / "written" / "strategy.json").read_bytes())["puzzle"])
PROGRAMS = text_of("programs")
TARGETS = {"<each>": {"name": "<text>"}}
FILM = {"entries": {"<each>": {"action": "<text>"}}, "frames": {"<each>": {"svg": "<text>"}}}
WIN = [{"commit": ["move1", "move2"]}, {"show": "move1"}, {"act": "move1 black"}]


@pytest.fixture(scope="module")
def workbench(shared_folder):
    Path("mine.toml").write_text(SOLO)
    with serving("mine.toml", shared_folder) as server:
        yield server


def test_the_page(workbench):
    status, page = workbench.send("GET", "/")
    assert (status, "<script" in page) == (200, True)


def test_the_file_is_given_and_saved(workbench):
    start = workbench.ask("start")
    file = {"name": "mine.toml", "path": "<text>", "text": SOLO, "problem": None}
    assert_matches({"file": file, "fresh": "<text>", "limit": "<number>"}, start)
    body = {"text": start["fresh"], "base": SOLO}
    assert workbench.ask("save", body)["base"] == Path("mine.toml").read_text() == start["fresh"]
    assert workbench.send("POST", "/api/save", body)[0] == 409


def test_the_library(workbench):
    entry = {"name": "02-leapfrog", "shelf": "<text>", "title": "<text>", "playable": True}
    assert_matches({"puzzles": {"<including>": [entry]}}, workbench.ask("library"))
    fetched = workbench.ask("shipped", {"name": "02-leapfrog"})
    assert rdsolve.puzzle_from_text(fetched["text"]) == rdsolve.load_puzzle("leapfrog")


def test_a_puzzle_is_opened_with_its_board(workbench):
    files = [
        {"name": f"{name}.toml", "data": base64.b64encode(text_of(name).encode()).decode()}
        for name in ("duel", "board")
    ]
    opened = workbench.ask("open", {"files": files})
    assert opened["name"] == "duel.toml"
    assert rdsolve.puzzle_from_text(opened["text"]) == rdsolve.load_puzzle("inputs/duel.toml")


def test_a_survey_gives_the_same_board(workbench):
    defaults = {"paints": "<table>", "measures": {"bearing": 5}, "plank_lengths": "<list>"}
    assert_matches(defaults, workbench.ask("survey"))
    reply = workbench.ask("survey", cases.SURVEY)
    assert_matches({"size": [300, 200], "spans": 3, "warnings": [], "svg": "<text>"}, reply)
    saved = tomllib.loads(Path("written/workbench/board.toml").read_text())
    assert_matches(saved, tomllib.loads(reply["file"]))
    game = rdsolve.load_puzzle("written/workbench/game.toml")
    assert rdsolve.puzzle_from_text(reply["game"]).position == game.position


@pytest.mark.parametrize(
    ("route", "body", "wanted"),
    [
        (
            "view",
            {"text": SOLO},
            {"text": SOLO, "view": {"game": "dragons", "hero": "pink", "svg": "<text>"}},
        ),
        ("view", {"text": text_of("bridges")}, {"view": {"game": "bridges", "violations": []}}),
        ("view", {"text": text_of("illegal")}, {"view": {"violations": [{"rule": "plank-reach"}]}}),
        ("view", {"text": SOLO, "tool": {"kind": "stone"}}, {"view": {"targets": TARGETS}}),
        ("view", {"text": SOLO, "tool": {"kind": "erase"}}, {"view": {"targets": TARGETS}}),
        (
            "view",
            {"text": SOLO, "tool": {"kind": "plank", "name": "pink5"}},
            {"view": {"targets": TARGETS}},
        ),
        (
            "view",
            {"text": SOLO, "tool": {"kind": "pawn", "name": "pink"}},
            {"view": {"targets": TARGETS}},
        ),
        (
            "edit",
            {"text": SOLO, "edit": {"op": "pawn", "colour": "pink", "name": "black4"}},
            {"objections": [{"rule": "pawn-shared"}]},
        ),
        (
            "probe",
            {"text": text_of("water"), "point": "279,280"},
            {"at": [279, 280], "why": [{"rule": "stone-spacing"}], "reaches": "<list>"},
        ),
        (
            "game",
            {"text": DUEL, "side": "hero", "draft": ["move1", "move2"]},
            {"stage": "commit", "commit": ["move1", "move2"]},
        ),
        ("game", {"text": DUEL, "side": "hero", "moves": WIN[:1]}, {"stage": "engine"}),
        (
            "game",
            {"text": DUEL, "side": "opponents", "moves": WIN[:1]},
            {"stage": "reveal", "offered": {"<any order>": ["stone1", "move1", "dragon-pink"]}},
        ),
        (
            "game",
            {"text": DUEL, "side": "hero", "moves": WIN[:2], "parts": ["black"]},
            {"stage": "won", "moves": WIN},
        ),
    ],
)
def test_a_request(workbench, route, body, wanted):
    assert_matches(wanted, workbench.ask(route, body))


@pytest.mark.parametrize(
    ("edit", "wanted"),
    [
        ({"op": "stone", "name": "1"}, {"stones": [1, 6, 11, 17, 22]}),
        (
            {"op": "plank", "name": "pink1 17-22", "force": True},
            {"planks": {"<including>": ["pink1 17-22"]}},
        ),
        (
            {"op": "pawn", "colour": "pink", "name": "pink3"},
            {"players": {"pink": {"pawn": "pink3"}}},
        ),
        ({"op": "erase", "name": "22"}, {"stones": [6, 11, 17]}),
        ({"op": "keep", "name": "pink1", "where": "lost"}, {"lost": ["pink1"]}),
        ({"op": "seat", "colour": "red"}, {"players": {"red": {"pawn": "red"}}}),
        ({"op": "set", "key": "title", "value": "Mine"}, {"title": "Mine"}),
        (
            {"op": "set", "colour": "black", "key": "then", "value": "?"},
            {"players": {"black": {"then": "?"}}},
        ),
        ({"op": "rule", "key": "stone_limit", "value": 2}, {"rules": {"stone_limit": 2}}),
    ],
)
def test_an_edit(workbench, edit, wanted):
    reply = workbench.ask("edit", {"text": SOLO, "edit": edit})
    assert "svg" in reply["view"]
    assert_matches(wanted, rdsolve.to_dict(rdsolve.puzzle_from_text(reply["text"])))


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        (
            {"task": "solve", "text": SOLO, "turns": 1, "seconds": 600},
            {"status": "shortest", "length": 3, "verdict": "<text>", "film": FILM},
        ),
        ({"task": "solve", "text": text_of("bridges"), "turns": 3}, {"status": "none"}),
        ({"task": "replay", "text": PROGRAMS}, {"status": "replayed", "film": FILM}),
        ({"task": "repair", "text": text_of("illegal")}, {"say": "<text>"}),
        (
            {"task": "verify", "text": text_of("wrong")},
            {"status": "failed", "failures": ["<text>"]},
        ),
        ({"task": "analyse", "text": PROGRAMS}, {"findings": {"<each>": "<any>"}}),
        ({"task": "expect", "text": PROGRAMS}, {"text": "<text>", "say": "<text>"}),
        (
            {"task": "other-side", "text": DUEL, "side": "opponents", "length": 2},
            {"moves": [{"commit": {"<any order>": ["move1", "move2"]}}]},
        ),
        (
            {"task": "hints", "text": DUEL, "side": "hero", "moves": WIN[:2]},
            {"hints": {"<including>": [{"move": WIN[2]}]}},
        ),
        ({"task": "judge", "text": DUEL, "side": "hero", "moves": WIN}, {"say": "<text>"}),
    ],
    ids=lambda value: value.get("task", ""),
)
def test_a_job(workbench, body, wanted):
    assert_matches({"state": "done", "result": wanted}, workbench.job(body))


def test_a_job_is_cancelled(workbench):
    body = {"task": "solve", "text": text_of("endless"), "turns": 50, "seconds": 600}
    key = workbench.ask("jobs", body)["job"]
    status, reply = workbench.send("DELETE", f"/api/jobs/{key}")
    assert (status, reply["state"]) == (200, "cancelled")


def test_refusals(workbench):
    status, reply = workbench.send("POST", "/api/view", {"text": text_of("misspelt")})
    assert (status, "stoens" in reply["error"]) == (422, True)
    assert workbench.send("GET", "/api/jobs/unknown")[0] == 404
    failed = {"state": "failed", "error": "<text>", "violations": [{"rule": "plank-reach"}]}
    assert_matches(failed, workbench.job({"task": "solve", "text": text_of("illegal")}))
