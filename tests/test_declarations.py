"""A key or a card that only the reference has learnt is refused by name, never answered under.

Each experiment edits a copy of the package, as a developer might, and runs the commands on it.
"""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.errors import UnsupportedError
from rdsolve.questions.goals import Goal
from rdsolve.questions.question import Question
from tests.cli.running import cli

PACKAGE = Path(rdsolve.__file__).parent
PUZZLE = """
hero = "pink"
stones = [6, 11, 17, 22]
planks = ["pink2 6-11", "black4 11-17", "pink3 17-22", "black6 black-22"]
players.pink.pawn = "black4"
players.black.pawn = "black"
"""
COMMANDS = [
    "solve p.toml",
    "solve p.toml --engine smt",
    "solve p.toml --tries",
    "solve p.toml --rule stone_placement=island",
    "check p.toml",
    "compare --rule stone_limit=2",
    "compare p.toml --rule stone_limit=2",
    "prove supply-never-binds",
    "advise p.toml",
    "analyse standard",
    "generate --length 3 --out made",
    "export pddl p.toml --out made",
    "export smt2 p.toml --out made",
    "export graphml p.toml --out made",
]
RUNNER = """
import shlex, sys
from rdsolve.cli.app import run
for command in sys.argv[1:]:
    print(run([*shlex.split(command), "--json"]))
"""


def run_edited(folder, edits, commands):
    """Each command's JSON and exit code."""
    shutil.copytree(PACKAGE, folder / "rdsolve")
    shutil.copytree(PACKAGE.parent / "proofs", folder / "proofs")
    (folder / "p.toml").write_text(PUZZLE)
    for name, old, new in edits:
        path = folder / "rdsolve" / name
        assert path.read_text().count(old) == 1
        path.write_text(path.read_text().replace(old, new + old))
    command = [sys.executable, "-c", RUNNER, *commands]
    lines = subprocess.check_output(command, cwd=folder, text=True).splitlines()
    return [
        (json.loads(data), int(code)) for data, code in zip(lines[::2], lines[1::2], strict=True)
    ]


def test_a_rule_that_only_the_reference_knows(tmp_path):
    edits = [
        (
            "model/house_rules.py",
            "    stone_placement: Placement = ",
            '    one_per_village: bool = _key(False, _FLAG, "move-occupied", "one pawn in each")\n',
        ),
        (
            "rules/movement.py",
            "    holds_one = isinstance(place, Plank)",
            "    if position.rules.one_per_village:\n"
            "        return any(other != colour for other in position.pawns_on(place))\n",
        ),
    ]
    commands = [f"{command} --rule one_per_village=true" for command in COMMANDS]
    replay = 'apply p.toml "move2 pink3 black6" "move1 black" --rule one_per_village=true'
    usual, reference, *others = run_edited(tmp_path, edits, ["solve p.toml", replay, *commands])
    assert (usual[0]["length"], usual[1]) == (2, 0)
    assert [violation["rule"] for violation in reference[0]["violations"]] == ["move-occupied"]
    for command, (data, code) in zip(COMMANDS, others, strict=True):
        assert (code, "one_per_village = true" in data["error"]) == (2, True), command


def test_a_new_rule_keeps_a_stored_order_until_it_is_set(tmp_path):
    order = f"generate --length 2 --jobs 1 --out {tmp_path / 'made'}"
    assert cli(*order.split()).code == 0
    key = '    extra: bool = _key(False, _FLAG, "winning", "a key that changes nothing")\n\n'
    edits = [("model/house_rules.py", "    def __repr__(", key)]
    [(resumed, _)] = run_edited(tmp_path, edits, [order])
    assert resumed["resumed"] == 1
    script = "from rdsolve import Rules; print(repr(Rules(extra=True)))"
    assert "extra=True" in subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, text=True
    )


def test_a_card_that_only_the_reference_knows(tmp_path):
    edits = [
        ("model/cards.py", "    )\n}", '        Card("move3", "pawn", 3, 8),\n'),
        (
            "rules/effects.py",
            '    if card == "jump":\n        yield from movement.jumps',
            '    if card == "move3":\n'
            '        for two in _pawn_parts(position, colour, "move2"):\n'
            "            for last in movement.steps(position.with_pawn(colour, two[-1]), colour):\n"
            "                yield (*two, last)\n"
            "        return\n",
        ),
    ]
    moves, *others = run_edited(tmp_path, edits, ["moves p.toml move3", *COMMANDS])
    assert "move3 pink3 black6 black" in moves[0]["choices"]
    for command, (data, code) in zip(COMMANDS, others, strict=True):
        assert (code, "the card move3" in data["error"]) == (2, True), command


class Stalemate(Goal):
    kinds = ("stalemate",)


@pytest.mark.parametrize("engine", ["search", "smt"])
def test_a_goal_that_no_engine_knows(engine):
    puzzle = rdsolve.puzzle_from_text(PUZZLE)
    question = replace(Question.ask(puzzle.position, puzzle.hero), goal=Stalemate())
    with pytest.raises(UnsupportedError, match="the goal stalemate"):
        engines.solve(question, name=engine)
