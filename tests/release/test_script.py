"""A program written against the release's Python API, which must go on working unchanged."""

import dataclasses
import json
import pickle
from fractions import Fraction
from pathlib import Path

import networkx as nx
import pytest

import rdsolve
from rdsolve import bridges, errors
from rdsolve.model import cards, geometry
from rdsolve.model.actions import ANY, WAIT, Action, Lost
from rdsolve.model.graphs import place_graph, span_graph
from rdsolve.model.pieces import Laid, Plank, Span, is_point, point_name, support_order
from rdsolve.model.position import Position, Rules

pytestmark = pytest.mark.usefixtures("shared_folder")

BOARD = "inputs/board.toml"


def load(name, **overrides):
    return rdsolve.load_puzzle(f"inputs/{name}.toml", **overrides)


def test_loading_and_writing():
    puzzle = load("solo")
    assert (puzzle.title, puzzle.author, puzzle.hint) == ("Past the guard", "rdsolve", "Go over.")
    assert (puzzle.hero, puzzle.source, puzzle.warnings) == ("pink", "inputs/solo.toml", ())
    assert (puzzle.expect.length, puzzle.expect.needs) == (3, ("jump",))
    assert [twin.expect.length for twin in puzzle.twins] == [2]
    assert rdsolve.puzzle_from_text(rdsolve.to_toml(puzzle)) == puzzle
    assert rdsolve.puzzle_from_dict(json.loads(json.dumps(rdsolve.to_dict(puzzle)))) == puzzle
    assert pickle.loads(pickle.dumps(puzzle)) in {puzzle}
    assert dataclasses.replace(puzzle, hero="black") == load("solo", hero="black")
    assert load("solo", rules={"stone_limit": 2}).position.rules == Rules(stone_limit=2)
    text = Path("inputs/duel.toml").read_text()
    assert rdsolve.puzzle_from_text(text, source="mine", folder=Path("inputs")) == load("duel")
    assert rdsolve.new_puzzle(3).position.colours == ("pink", "blue", "red")
    assert "pink" in rdsolve.picture(puzzle)
    assert isinstance(rdsolve.__version__, str)


def test_solving():
    puzzle = load("solo").twins[0]
    solution = rdsolve.solve(puzzle, max_turns=1, time_limit=600, memory_mb=50, all_lines=True)
    assert (solution.status, solution.length, solution.lower_bound) == ("shortest", 2, 2)
    assert list(map(str, solution.actions)) == ["jump black4 pink3", "move2 black6 black"]
    assert repr(solution.actions[0]) == "<Action jump black4 pink3>"
    assert solution.programs == (("jump", "move2"),)
    assert solution.routes == (("17-22", "black-22", "black"),)
    assert solution.steps[0].before == puzzle.position
    assert solution.steps[-1].after.winner == "pink"
    assert rdsolve.solve(puzzle, engine="smt").actions == solution.actions
    assert rdsolve.solve(load("no-win")).status == "none"
    assert rdsolve.solve(load("endless"), time_limit=0).status == "undecided"
    assert isinstance(solution, rdsolve.Solution)
    for thing in (puzzle, puzzle.position, solution):
        assert "<svg" in thing._repr_svg_()


def test_forced_wins():
    duel = load("duel")
    solution = rdsolve.solve(duel, max_turns=1, strategy=True)
    assert (solution.forced, sorted(solution.program)) == (True, ["move1", "move2"])
    assert rdsolve.certify(solution.strategy).valid
    assert rdsolve.solve(duel, program="move2,move1").length == 2
    [refutation] = rdsolve.solve(duel, program=["move1"]).refutations
    [defence] = refutation.defences
    assert (defence.colour, defence.slot, str(defence.action)) == ("black", 4, "dragon-pink")
    advice = rdsolve.advise(duel, seed=1, samples=2)
    assert isinstance(advice, rdsolve.Advice)
    assert advice.programs[0].forced_length == 2


def test_playing():
    puzzle = load("solo").twins[0]
    jump = Action("jump", (Plank("black", 4), Plank("pink", 3)))
    assert rdsolve.legal_actions(puzzle, "jump") == [jump]
    assert rdsolve.legal_actions(puzzle, "move1") == [Action("move1", (Plank("pink", 6),))]
    later = rdsolve.apply(puzzle, jump)
    assert (later.position.player("pink").pawn, later.position.slot) == (Plank("pink", 3), 2)
    assert rdsolve.apply(later, "move2 black6 black").position.winner == "pink"
    assert "1" in rdsolve.apply(puzzle, "stone1 1", colour="black").position.stones
    replay = rdsolve.replay(load("programs"))
    assert isinstance(replay, rdsolve.Replay)
    assert (replay.winner, len(replay.steps), replay.stopped) == ("pink", 5, None)
    assert isinstance(rdsolve.replay(load("wrong")).stopped, rdsolve.IllegalActionError)


class Scripted(rdsolve.Policy):
    """A user's own policy, which plays a line that it was given."""

    def __init__(self, line):
        self.line = {action.card: action for action in line}

    def program(self, position, colour):
        assert isinstance(position, Position)
        spare = [card for card in position.player(colour).hand if card not in self.line]
        return [*self.line, *spare][: position.rules.slots]

    def act(self, position, colour):
        return self.line[position.player(colour).entry().card]


def test_a_policy_of_ones_own():
    puzzle = load("crossing")
    line = rdsolve.solve(puzzle).actions
    game = rdsolve.play_game(puzzle, {"pink": Scripted(line)})
    assert isinstance(game, rdsolve.Game)
    assert (game.winner, game.turns) == ("pink", 1)
    assert tuple(step.action for step in game.steps) == line


@pytest.mark.parametrize("policy", ["advice", "habit", "racer", "random"])
def test_the_built_in_policies(policy):
    puzzle = load("crossing")
    game = rdsolve.play_game(puzzle, policy, seed=1, max_turns=1)
    assert (game.turns, game.steps[0].before.stones) == (1, ())
    assert rdsolve.play_game(puzzle, {"pink": policy}, seed=1, max_turns=1) == game


def test_checking():
    puzzle = load("solo")
    report = rdsolve.check(puzzle, "plank1 pink1 17-22")
    assert isinstance(report, rdsolve.Report)
    assert not report.legal
    assert {each.rule for each in report.violations} == {"plank-parallel", "plank-reach"}
    assert all(isinstance(each, rdsolve.Violation) for each in report.violations)
    assert rdsolve.check(puzzle, report.repair.action).legal
    assert rdsolve.check(load("illegal"), repair=False).repair is None
    assert rdsolve.explain_rule("plank-parallel").origin == "ruling"
    assert rdsolve.explain_rule("try-colour").id == "try-colour"


def test_verifying():
    crossing = bridges.load_puzzle("inputs/bridges.toml")
    verdicts = rdsolve.verify(
        load("solo"), crossing, "inputs/wrong.toml", Path("written/generated")
    )
    assert [each.status for each in verdicts] == ["passed", "passed", "failed", "passed", "passed"]
    assert isinstance(failed := verdicts[2], rdsolve.Verdict)
    assert (failed.file, failed.passed, len(failed.failures)) == ("inputs/wrong.toml", False, 1)
    assert not rdsolve.verify("inputs/solo.toml", rules={"stone_limit": 1})[0].passed


def test_proving():
    puzzle = load("one-step")
    certificate = rdsolve.certificate(puzzle, rdsolve.solve(puzzle))
    assert rdsolve.certify(json.loads(json.dumps(certificate))).valid
    assert rdsolve.certify(certificate | {"length": 0}).status == "rejected"
    results = rdsolve.prove("supply-never-binds", board=BOARD, rules={"stone_supply": 2})
    assert (result := next(results)).status == "refuted"
    assert rdsolve.verify(rdsolve.puzzle_from_dict(result.scenario))[0].passed
    assert rdsolve.compare({"stone_supply": 9}, {"stone_supply": 8}, board=BOARD).status == "same"
    paths = rdsolve.export(puzzle, "pddl", "task", max_turns=1)
    assert paths == [Path("task/domain.pddl"), Path("task/problem.pddl")]
    assert all("(define" in path.read_text() for path in paths)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("InputError", lambda: load("misspelt")),
        ("InputError", lambda: rdsolve.puzzle_from_text('board = "board.toml"\n[players.pink]')),
        ("UnsupportedError", lambda: rdsolve.solve(load("water"), engine="smt")),
        ("IllegalPositionError", lambda: rdsolve.solve(load("illegal"))),
        ("IllegalActionError", lambda: rdsolve.apply(load("water"), "stone1 279,280")),
        ("OpenChoiceError", lambda: rdsolve.apply(load("duel"), "move1 black")),
        ("GameOverError", lambda: rdsolve.apply(load("one-step"), "move1 black", "stone1 1")),
        ("LimitError", lambda: rdsolve.check(load("illegal"), time_limit=0)),
    ],
)
def test_errors(name, call):
    assert getattr(rdsolve, name) is getattr(errors, name)
    with pytest.raises(getattr(errors, name)):
        call()


def test_the_bridges_game():
    puzzle = bridges.load_puzzle("inputs/bridges.toml")
    assert bridges.puzzle_from_text(json.dumps(bridges.to_dict(puzzle))) == puzzle
    solution = bridges.solve(puzzle, max_turns=4, time_limit=600, memory_mb=50)
    assert (solution.status, solution.length, solution.cards) == ("shortest", 4, 2)
    assert bridges.apply(puzzle, *solution.actions).position.winners == ("pink",)
    [turn] = bridges.legal_actions(puzzle, "cross")
    assert (str(turn), turn.kind, turn.attempt.end) == ("cross 11 17", "cross", "17")
    assert bridges.Turn() in bridges.legal_actions(puzzle)
    assert (report := bridges.check(puzzle, turn)).legal
    assert [each.rule for each in bridges.check(puzzle, "cross 11 6").violations] == ["try-bridge"]
    replay = bridges.replay(bridges.load_puzzle("inputs/bridges-programs.toml"))
    assert (replay.winners, replay.stopped) == (("pink",), None)
    kinds = [bridges.Puzzle, bridges.Solution, bridges.Report, bridges.Replay]
    assert all(map(isinstance, [puzzle, solution, report, replay], kinds))


def test_a_position_built_from_the_model():
    board = load("duel").position.board
    plank, span = Plank("pink", 3), Span.between("3", "black")
    position = (
        Position.start(board, ["pink", "black"], Rules(slots=4))
        .with_stones(["3"])
        .with_planks([Laid(plank, span)])
        .with_reserve("pink", board.planks_of("pink")[:2])
        .with_pawn("pink", plank)
    )
    assert rdsolve.solve(rdsolve.Puzzle(position, "pink")).length == 1
    assert (position.order, position.next, position.winner) == (("pink", "black"), "pink", None)
    assert (position.span_of(plank), position.planks_on("3")) == (("black", "3"), [plank])
    assert (position.pawns_on(plank), position.is_support("2")) == (["pink"], False)
    assert (position.slots_within(2), position.turns_spanned(5)) == (8, 2)
    assert position.player("black").entry() == WAIT
    assert list(place_graph(position)[plank]) == ["black"]
    assert (
        str(Action("plank2", (Laid(plank, span), Lost(plank)))) == "plank2 pink3 black-3 pink3 lost"
    )
    assert (ANY.is_open, WAIT.names_card, Action("jump").is_open) == (True, False, True)
    assert rdsolve.Action is Action


def test_the_standard_board():
    board = rdsolve.new_puzzle().position.board
    assert board.seats == ("pink", "green", "blue", "black", "red", "yellow")
    assert (board.goals["pink"], len(board.islands), list(board.sizes)) == (
        "black",
        27,
        [1, 2, 3, 4, 5, 6],
    )
    assert board.size_needed(Span.between("6", "pink")) == 6
    graph = span_graph(board)
    edge = graph.edges["6", "11"]
    assert (edge["span"], edge["size"], edge["covers"]) == (Span("6", "11"), 2, ())
    assert (graph.nodes["6"]["kind"], graph.nodes["6"]["at"]) == ("island", board.points["6"])
    assert nx.shortest_path_length(graph, "pink", "black") == 5


def test_cards_names_and_geometry():
    hand = cards.full_hand("pink", ["pink", "red"])
    assert hand == (*cards.BASIC_CARDS, "dragon-red")
    assert tuple(sorted(set(hand), key=cards.card_order)) == hand
    assert (cards.dragon("red"), cards.is_dragon("jump")) == ("dragon-red", False)
    assert list(map(cards.part_count, ["move1", "jump", "dragon-red", "wait"])) == [1, 2, 0, 0]
    assert sorted(["1,2", "11", "6", "red"], key=support_order) == ["red", "6", "11", "1,2"]
    assert (point_name((1, 2)), is_point("12")) == ("1,2", False)
    assert geometry.within((0, 0), (3, 4), 5)
    assert geometry.segments_cross((0, 0), (2, 2), (0, 2), (2, 0))
    assert geometry.gap_squared((0, 0), (2, 2), (1, 0)) == Fraction(1, 2)
    assert [geometry.clears((0, 0), (9, 0), 2, (4, 3), radius) for radius in (2, 3)] == [
        True,
        False,
    ]
