"""A result that the release stored is reused for the same question, and for no other.

An entry's name is a digest of the version and of the reprs of the question's objects. Renaming one
of those classes, or giving one a field, changes every digest and loses every journal without a
sign. So each stored result is first changed to one that no solver would give, and must come back.
"""

import json
from pathlib import Path

import pytest

from tests.release import cases
from tests.release.running import assert_answers_as_released, cli

pytestmark = pytest.mark.usefixtures("folder")

MARK = 23
OF_SCENARIOS = [name for name in cases.JOURNALS if name != "analyse-board"]


def mark_entries(name):
    """Change one count in each entry, and give the number of entries."""
    paths = list(Path("written/journals", name).iterdir())
    for path in paths:
        entry = json.loads(path.read_bytes())
        key = next(key for key in ("scenarios", "programs", "turns", "length") if key in entry)
        changed = {"status": "shortest", key: MARK} if key == "length" else {key: MARK}
        path.write_text(json.dumps(entry | changed))
    return len(paths)


def reused(line):
    """For each file, whether its result is the journal's."""
    results = cli(f"{line} --json").json["results"]
    return [MARK in (each.get("scenarios"), each.get("programs")) for each in results]


@pytest.mark.parametrize("name", cases.JOURNALS)
def test_a_resumed_run_answers_as_released(name):
    assert_answers_as_released(cases.journalling(name))


@pytest.mark.parametrize("name", OF_SCENARIOS)
def test_every_result_for_a_scenario_is_reused(name):
    count = mark_entries(name)
    assert reused(cases.journalling(name)) == [True] * count


def test_every_crossing_and_game_of_a_board_is_reused():
    mark_entries("analyse-board")
    [board] = cli(f"{cases.journalling('analyse-board')} --json").json["boards"]
    tables = [board["crossings"], *board["without_size"].values()]
    assert {crossing["length"] for table in tables for crossing in table.values()} == {MARK}
    assert board["self_play"]["turns"]["value"] == MARK


@pytest.mark.parametrize("name", ["verify", "analyse"])
def test_a_changed_board_file_is_worked_out_again(name):
    mark_entries(name)
    board = Path("inputs/board.toml")
    board.write_text(board.read_text().replace("[170, 100]", "[171, 100]"))
    assert reused(cases.journalling(name))[:3] == [True, False, False]


@pytest.mark.parametrize("name", ["verify-overrides", "analyse-overrides"])
def test_another_rule_is_worked_out_again(name):
    mark_entries(name)
    assert reused(f"{cases.journalling(name)} --rule village_limit=2") == [False]


def test_a_board_under_another_rule_is_worked_out_again():
    mark_entries("analyse-board")
    result = cli(f"{cases.journalling('analyse-board')} --rule village_limit=2 --json")
    assert result.json["boards"][0]["crossings"]["pink"]["length"] == 4
