import tomllib
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import rdsolve
from rdsolve.files.boards import standard_board
from rdsolve.model.position import Rules
from rdsolve.rules.legality import position_violations
from rdsolve.studio.duplicates import layout_key
from rdsolve.studio.generator import annealing, run
from rdsolve.studio.generator.request import Request
from rdsolve.studio.generator.scripts import script_hand, scripted
from tests.cli.running import cli, process
from tests.strategies import house_rules, small_board

TINY = """
size = [300, 100]
village_radius = 20
plank_lengths = [60]
villages = { east = { at = [230, 50], goal = "west" }, west = { at = [20, 50], goal = "east" } }
islands = { 1 = [90, 50], 2 = [160, 50] }
"""


def generate(folder, flags, *more):
    return cli("generate", "--out", folder, "--json", "--jobs", 1, *flags.split(), *more)


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in sorted(Path(folder).iterdir())}


def lessened(data):
    """The file with one piece struck out, as a designer would edit it."""
    lists = [("stones",), ("planks",), *(("players", c, "reserve") for c in data["players"])]
    for *tables, key in lists:
        for index in range(99):
            table = copy = deepcopy(data)
            for name in tables:
                table = table[name]
            if index >= len(table[key]):
                break
            del table[key][index]
            yield copy
    for colour, player in data["players"].items():
        if colour == data["hero"]:
            continue
        changes = [{"pawn": colour}]
        for index in range(len(program := player.get("program", []))):
            changes.append({"program": [*program[:index], "wait", *program[index + 1 :]]})
        for change in changes:
            if player | change != player:
                yield data | {"players": data["players"] | {colour: player | change}}


def assert_minimal(path):
    data = tomllib.loads(Path(path).read_text("utf-8"))
    del data["expect"]["solution"]
    data["expect"]["max_turns"] = rdsolve.solve(rdsolve.load_puzzle(path)).turns
    verdicts = rdsolve.verify(*map(rdsolve.puzzle_from_dict, lessened(data)))
    assert {verdict.status for verdict in verdicts} == {"failed"}


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--length 1", {"length": 1}),
        ("--length 7 --unique route", {"length": 7, "routes": 1}),
        ("--length 2 --unique program", {"length": 2, "programs": 1}),
        ("--length 4 --needs jump --needs remove", {"needs": ("remove", "jump")}),
        ("--length 3 --forbids stone1,remove --players 3", {"forbids": ("stone1", "remove")}),
        ("--length 2 --duel", {"length": 2, "max_turns": 1}),
        ("--length 5 --rule slots=3 --as red", {"length": 5}),
    ],
)
def test_puzzles_are_as_asked_minimal_and_distinct(tmp_path, flags, expected):
    files = generate(tmp_path, flags, "--count", 2).json["files"]
    assert [verdict.passed for verdict in rdsolve.verify(*files)] == [True, True]
    puzzles = list(map(rdsolve.load_puzzle, files))
    assert len({layout_key(each.position, each.hero) for each in puzzles}) == 2
    for file, puzzle in zip(files, puzzles, strict=True):
        assert {key: getattr(puzzle.expect, key) for key in expected} == expected
        assert not puzzle.warnings
        assert_minimal(file)
        assert "--players" not in flags or len(puzzle.position.players) == 3
        assert "--as" not in flags or (puzzle.hero, puzzle.position.rules.slots) == ("red", 3)
        assert rdsolve.solve(puzzle).forced == ("--duel" in flags)


@pytest.mark.parametrize("seeds", [range(25), pytest.param(range(25, 200), marks=pytest.mark.slow)])
def test_any_board_and_rules_give_only_sound_puzzles(seeds, tmp_path, monkeypatch):
    monkeypatch.setattr(annealing, "STALE_PER_SLOT", 500)
    found = 0
    for seed in seeds:
        rng = Random(seed)
        unique = rng.choice([(), ("routes",), ("programs",)])
        needs = rng.choice([(), (), ("remove",), ("jump",), ("fall",), ("dragon-green",)])
        request = Request(small_board(rng), house_rules(rng), rng.randint(1, 7), unique, needs)
        request = replace(
            request, players=rng.choice([None, 2]), forbids=rng.choice([(), ("stone1",)])
        )
        request = replace(request, duel=request.length < 3 and rng.random() < 0.5)
        if not request.obstacle() and (find := annealing.attempt(request, seed, seed)[0]):
            (tmp_path / "made.toml").write_text(run.scenario_text(request, find, "Made"))
            assert rdsolve.verify(tmp_path / "made.toml")[0].failures == (), seed
            assert_minimal(tmp_path / "made.toml")
            found += 1
    assert found >= len(seeds) // 5


def test_every_script_gives_a_position_or_none():
    rng, made = Random(0), []
    for length in [6, 7, 9, 20] * 40:
        request = Request(standard_board(), Rules(), length, ("programs",))
        made.append(scripted(request, "red", script_hand(request, rng), rng))
    assert sum(bool(each) and not position_violations(each) for each in made) > 40


def test_a_deliberate_fall(tmp_path):
    (file,) = generate(tmp_path, "--length 8 --unique route --needs fall").json["files"]
    puzzle = rdsolve.load_puzzle(file)
    falls = [step for step in rdsolve.solve(puzzle).steps if step.action.outcome == "falls"]
    assert any(step.before.player(puzzle.hero).pawn != puzzle.hero for step in falls)
    assert puzzle.expect.needs == ("fall",)
    assert rdsolve.verify(puzzle)[0]
    assert_minimal(file)


@pytest.mark.parametrize("length", [11, pytest.param(14, marks=pytest.mark.slow)])
def test_a_long_puzzle_with_one_program_and_a_jump(length, tmp_path):
    flags = f"--length {length} --unique program --needs jump --seed 1"
    (file,) = generate(tmp_path, flags).json["files"]
    (program,) = rdsolve.solve(rdsolve.load_puzzle(file), all_lines=True).programs
    assert (len(program), "jump" in program) == (length, True)
    assert_minimal(file)


def test_files_depend_on_the_seed_alone(tmp_path):
    flags = "--length 4 --unique route --count 5 --name p"
    generate(tmp_path / "one", flags)
    generate(tmp_path / "other", flags, "--seed", 1)
    two = process(
        "generate",
        *flags.split(),
        "--out",
        tmp_path / "two",
        "--jobs",
        2,
        env={"PYTHONHASHSEED": "7"},
    )
    assert two.code == 0
    assert contents(tmp_path / "one") == contents(tmp_path / "two") != contents(tmp_path / "other")


def test_an_interrupted_run_resumes_where_it_stopped(tmp_path, monkeypatch):
    flags, attempt, tried = "--length 2 --count 8", run.attempt, []
    generate(tmp_path / "whole", flags)

    def watched(request, seed, number, budget):
        tried.append(number)
        if tried == [0, 1, 2, 3, 4]:
            raise KeyboardInterrupt
        return attempt(request, seed, number, budget)

    monkeypatch.setattr(run, "attempt", watched)
    assert generate(tmp_path / "parts", flags).code == 130
    kept = len(contents(tmp_path / "parts"))
    assert generate(tmp_path / "parts", flags).json["resumed"] == kept > 0
    assert tried[5] >= kept
    assert contents(tmp_path / "parts") == contents(tmp_path / "whole")


def test_a_gap_is_filled_and_edits_are_kept(tmp_path):
    _, second, third = map(Path, generate(tmp_path, "--length 3 --count 3").json["files"])
    third.write_text(third.read_text("utf-8") + "# mine\n")
    before = contents(tmp_path)
    second.unlink()
    assert generate(tmp_path, "--length 3 --count 3").code == 0
    assert contents(tmp_path) == before


def test_another_file_is_replaced_only_by_force(tmp_path):
    (tmp_path / "p-002.toml").write_text("mine")
    refused = generate(tmp_path, "--length 2 --count 2 --name p")
    assert (refused.code, contents(tmp_path)) == (2, {"p-002.toml": "mine"})
    assert generate(tmp_path, "--length 2 --count 2 --name p --force").code == 0
    assert generate(tmp_path, "--length 3 --count 2 --name p").code == 2


@pytest.mark.parametrize(
    "flags",
    [
        "--length 3 --needs jump --forbids jump",
        "--length 1 --needs remove",
        "--length 4 --forbids move1,move2,jump",
        "--length 2 --duel --players 1",
        "--length 2 --players 7",
        "--length 2 --rule stone_supply=0",
        "--length 30 --rule slots=50",
    ],
)
def test_an_impossible_request_says_why(tmp_path, flags):
    result = generate(tmp_path, flags)
    assert (result.code, result.json["status"], result.json["files"]) == (1, "impossible", [])
    assert result.json["reason"] in result.err


@pytest.mark.parametrize(
    "flags",
    [
        "--needs jmup",
        "--forbids fall",
        "--name ../up",
        "--board nowhere.toml",
        "--rule stone_placement=water",
    ],
)
def test_a_bad_request_is_refused(tmp_path, flags):
    assert generate(tmp_path, f"--length 3 {flags}").code == 2


def test_a_time_limit_keeps_what_was_found(tmp_path):
    result = generate(tmp_path, "--length 2 --count 100000 --time-limit 1")
    assert (result.code, "time limit" in result.err) == (3, True)
    assert sorted(Path(file).name for file in result.json["files"]) == list(contents(tmp_path))


def test_a_board_with_few_puzzles_runs_dry(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "PATIENCE", 10 * run.LEAST_WORK)
    (tmp_path / "tiny.toml").write_text(TINY)
    result = generate(tmp_path / "out", "--length 1 --count 50 --board", tmp_path / "tiny.toml")
    assert (result.code, "nothing new" in result.err) == (3, True)
    assert {verdict.passed for verdict in rdsolve.verify(tmp_path / "out")} == {True}
