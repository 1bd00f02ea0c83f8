"""The release's files open whole and can be made again, and today's hold all that they did.

Its certificates, strategies, claims and counterexamples are checked in `cases.QUESTIONS`.
"""

import csv
import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

import rdsolve
from tests.release import cases
from tests.release.patterns import assert_matches, pattern
from tests.release.running import HERE, assert_answers_as_released, cli, recorded
from tests.release.surface import puzzle_data

pytestmark = pytest.mark.usefixtures("folder")

PAGES = [name for name in cases.REMAKES if name.endswith((".svg", ".html"))]


def files_at(path):
    return sorted(path.iterdir()) if path.is_dir() else [path]


def test_saved_puzzles_open_whole():
    found = {name: puzzle_data(f"written/{name}") for name in cases.SAVED_PUZZLES}
    assert_matches(recorded("puzzles"), found)


def test_a_plan_for_an_exported_task_is_read():
    puzzle = rdsolve.load_puzzle("inputs/crossing.toml")
    line = rdsolve.read_plan(puzzle, Path("written/plan.txt").read_text())
    assert [action.card for action in line] == ["stone1", "plank2", "move2", "move1"]
    assert rdsolve.apply(puzzle, *line).position.winner == "pink"


@pytest.mark.parametrize("name", cases.REMAKES)
def test_own_output_is_replaced_without_force(name):
    files = files_at(Path("written", name))
    for file in files:
        os.utime(file, (1e9, 1e9))
    assert_answers_as_released(cases.writing(name))
    assert [file for file in files if file.stat().st_mtime == 1e9] == []


@pytest.mark.parametrize("name", PAGES)
def test_an_edited_page_is_replaced_only_with_force(name):
    path = Path("written", name)
    edited = path.read_bytes().replace(b"<svg ", b'<svg class="mine" ', 1)
    path.write_bytes(edited)
    assert cli(cases.writing(name)).code == 2
    assert path.read_bytes() == edited
    cli(f"{cases.writing(name)} --force")
    assert path.read_bytes() != edited


def same_puzzle(old, new):
    assert_matches(pattern(puzzle_data(str(old)), ["title"]), puzzle_data(str(new)))


def sound_scenarios(old, new):
    assert [each.passed for each in rdsolve.verify(new)] == [True] * len(files_at(old))


def same_proof(old, new):
    """Another line or another strategy is as good, if it is valid."""
    data = json.loads(old.read_bytes())
    wanted = pattern(data, ["actions", "sha256", "method"]) | (
        {"nodes": "<list>"} if "nodes" in data else {}
    )
    assert_matches(wanted, json.loads(new.read_bytes()))
    assert rdsolve.certify(new).valid


def same_report(old, new):
    assert_matches(pattern(json.loads(old.read_bytes()), ["actions"]), json.loads(new.read_bytes()))


def same_columns(old, new):
    was, now = (next(csv.reader(path.read_text("utf-8").splitlines())) for path in (old, new))
    assert now[: len(was)] == was


def same_junit(old, new):
    def outline(element):
        varying = dict.fromkeys({"time", "message"} & element.attrib.keys(), "")
        return element.attrib | varying | {"tag": element.tag, "parts": list(map(outline, element))}

    assert_matches(*(outline(ElementTree.parse(path).getroot()) for path in (old, new)))


def same_pieces(old, new):
    was, now = (
        {(each.get("data-kind"), each.get("data-name")) for each in ElementTree.parse(path).iter()}
        for path in (old, new)
    )
    assert was <= now


def same_graphs(old, new):
    def data(path):
        graph = nx.read_graphml(path)
        edges = {" ".join(sorted(ends)): values for ends, values in graph.edges.items()}
        return {"size": [len(graph), len(edges)], "nodes": dict(graph.nodes), "edges": edges}

    for file in files_at(old):
        assert_matches(data(file), data(new / file.name))


def same_verdict(old, new):
    import z3

    solvers = [z3.Solver(ctx=z3.Context()) for _ in range(2)]
    for solver, path in zip(solvers, (old, new), strict=True):
        solver.from_file(str(path / "puzzle.smt2"))
    assert [str(solver.check()) for solver in solvers] == ["sat", "sat"]


COMPARISONS = {
    **{name: same_puzzle for name in cases.SAVED_PUZZLES if "applied" in name or "new." in name},
    "counterexamples": sound_scenarios,
    "difference.toml": sound_scenarios,
    "shortest.json": same_proof,
    "none.json": same_proof,
    "strategy.json": same_proof,
    "analysis.json": same_report,
    "analysis.csv": same_columns,
    "board-analysis.csv": same_columns,
    "junit.xml": same_junit,
    "picture.svg": same_pieces,
    "bridges.svg": same_pieces,
    "graphml": same_graphs,
    "smt2": same_verdict,
}


@pytest.mark.parametrize("name", COMPARISONS)
def test_a_new_file_holds_what_the_old_one_did(name):
    shutil.rmtree("written")
    os.mkdir("written")
    assert_answers_as_released(cases.writing(name))
    COMPARISONS[name](HERE / "written" / name, Path("written", name))


@pytest.mark.parametrize("name", cases.ORDERS)
def test_a_half_finished_order_is_resumed(name):
    first, second = files_at(Path("written", name))
    first.write_bytes(first.read_bytes() + b"# A remark of the user's.\n")
    kept = first.read_bytes(), second.read_bytes()
    result = cli(f"{cases.ordering(name, 3)} --json")
    assert result.code == 0, result.err
    assert (result.json["resumed"], len(result.json["files"])) == (2, 3)
    assert (first.read_bytes(), second.read_bytes()) == kept
    assert [each.passed for each in rdsolve.verify(first.parent)] == [True] * 3
    assert cli(f"analyse written/{name} --jobs 1 --json").json["duplicates"] == []


@pytest.mark.parametrize("change", ["--seed 3", "--rule village_limit=2"])
def test_another_order_does_not_take_over_those_files(change):
    assert cli(f"{cases.ordering('generated-to-order', 3)} {change}").code == 2
    assert len(files_at(Path("written/generated-to-order"))) == 2
