"""The shipped collection. `verify` checks every file with the search, in test_verify."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import rdsolve
from rdsolve.rules.turns import play_line
from rdsolve.studio.duplicates import layout_key
from tests.cli.running import ROOT

FOLDER = ROOT / "puzzles" / "collection"
NAMES = sorted(path.stem for path in FOLDER.glob("*.toml"))
SAMPLE = ("03-order-001", "04-remove-001", "05-jump-001", "08-fall-001")


@cache
def puzzle(name):
    return rdsolve.load_puzzle(FOLDER / f"{name}.toml")


def test_there_are_a_hundred_distinct_puzzles():
    puzzles = list(map(puzzle, NAMES))
    assert len({layout_key(each.position, each.hero) for each in puzzles}) == len(NAMES) == 100
    assert sum(each.expect.length >= 15 for each in puzzles) >= 5


@pytest.mark.parametrize("idea", ["jump", "remove", "fall"])
def test_each_idea_is_needed_in_earnest(idea):
    def shows(step, hero):
        if idea == "fall":
            return step.action.outcome == "falls" and step.before.player(hero).pawn != hero
        return step.action.card == idea and any(step.action.parts)

    themed = [puzzle(name) for name in NAMES if idea in name]
    lines = [
        (play_line(each.position, each.hero, each.expect.solution), each.hero) for each in themed
    ]
    assert sum(any(shows(step, hero) for step in steps) for steps, hero in lines) >= 5


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=() if n in SAMPLE else pytest.mark.slow) for n in NAMES]
)
def test_the_smt_engine_confirms_the_length(name):
    position, length = puzzle(name).position, puzzle(name).expect.length
    found = rdsolve.solve(puzzle(name), engine="smt", max_turns=position.turns_spanned(length))
    assert (found.status, found.length) == ("shortest", length)


@pytest.mark.slow
def test_the_script_makes_puzzles_of_the_same_names_and_lengths(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["sh", FOLDER / "remake.sh", tmp_path], check=True, env=os.environ | {"PATH": path}
    )
    made = {file.stem: rdsolve.load_puzzle(file) for file in tmp_path.iterdir()}
    lengths = {name: each.expect.length for name, each in made.items()}
    assert lengths == {name: puzzle(name).expect.length for name in NAMES}
    assert {verdict.status for verdict in rdsolve.verify(tmp_path)} == {"passed"}
