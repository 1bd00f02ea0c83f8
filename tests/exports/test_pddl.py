"""A real optimal planner, given the export, agrees with the solver, and its plans replay."""

import json
import random
from dataclasses import replace

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.exports.pddl import pddl_files
from rdsolve.exports.pddl_plans import read_plan
from rdsolve.model.actions import ANY, Action
from rdsolve.questions.goals import WIN
from rdsolve.questions.question import Question
from rdsolve.rules import legality
from tests import planners
from tests.cli.running import cli
from tests.duels import some_goal
from tests.strategies import legal_position, small_board, with_other_rules

needs_planner = pytest.mark.skipif(
    not planners.home("up_fast_downward"), reason="up-fast-downward is not installed"
)

# pink - 1 - black in a row. Only size 2 reaches from island 1, and island 2 is out of the way.
BOARD = """
[board]
size = [300, 200]
village_radius = 20
plank_lengths = [40, 85]
villages = { pink = { at = [50, 50], goal = "black" }, black = { at = [250, 50], goal = "pink" } }
islands = { 1 = [150, 50], 2 = [150, 190] }
"""


def bridged(*hand, reserve=(), rules="", stones="1"):
    """The way is built, but the first slot must be spent on another card: move2 is played."""
    return rdsolve.puzzle_from_text(f"""
        slot = 2
        stones = [{stones}]
        planks = ["pink2 pink-1", "black2 black-1"]
        rules = {{ slots = 2, {rules or "stone_limit = 3"} }}
        [players.pink]
        pawn = "pink2"
        hand = {["move2", *hand]}
        played = ["move2"]
        reserve = {list(reserve)}
        {BOARD}""")


def planned(position, hero, max_turns, folder, goal=WIN):
    """The planner's line, after checking it and its cost against the solver's answer."""
    planners.write_task(folder, pddl_files(position, hero, max_turns, goal))
    plan = planners.optimal_plan(folder)
    ours = engines.solve(Question.ask(position, hero, max_turns, goal))
    assert ours.status in ("shortest", "none")
    assert (plan and planners.plan_cost(plan)) == ours.length
    if plan is None:
        return None
    line = read_plan(position, hero, plan, goal)
    assert not line or len(line) + position.has_resolved(hero) == ours.length
    return list(map(str, line))


@needs_planner
@pytest.mark.parametrize(
    ("puzzle", "spent"),
    [
        (bridged("stone2"), "stone2 2 none"),
        (bridged("stone1", rules="stone_supply = 1"), "stone1 none"),
        (bridged("plank2", reserve=["pink1"]), "plank2 pink1 lost none"),
        (bridged("remove", reserve=["pink1"], rules="reserve_colours = 1"), "remove none"),
        (bridged("remove", stones="1, 2"), "remove 2"),
        (bridged("remove"), None),  # It must take black2, which is the way to the goal.
        (bridged("remove", rules="optional_remove = true"), "remove none"),
    ],
)
def test_every_action_is_compulsory(puzzle, spent, tmp_path):
    line = planned(puzzle.position, "pink", 2, tmp_path)
    assert line == (spent and [spent, "move2 black2 black"])


def random_question(seed):
    rng = random.Random(seed)
    position, hero = legal_position(rng, small_board(rng, rng.randint(2, 3), rng.randint(1, 2)))
    player = position.player(hero)
    if rng.random() < 0.3:
        program = tuple(rng.choice([ANY, Action(rng.choice(player.hand))]) for _ in range(3))
        written = position.with_player(replace(player, program=program))
        position = position if legality.position_violations(written) else written
    if rng.random() < 0.2:
        position = replace(position, resolved=position.order.index(hero))
    position = with_other_rules(rng, position) if seed % 2 else position
    return position, hero, max(1, 10 // position.rules.slots)


@needs_planner
@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(n, marks=pytest.mark.slow) for n in range(12, 200))]
)
def test_optimal_cost_is_the_shortest_length(seed, tmp_path):
    planned(*random_question(seed), tmp_path)


@needs_planner
@pytest.mark.parametrize("count", [6, pytest.param(300, marks=pytest.mark.slow)])
def test_optimal_cost_under_other_goals(count, tmp_path):
    reached = 0
    for seed in range(count):
        position, hero, _ = random_question(seed)
        goal = some_goal(random.Random(seed), position, hero)
        max_turns = position.turns_spanned(4)
        reached += bool(planned(position, hero, max_turns, tmp_path, goal))
    assert reached >= count // 6


@needs_planner
def test_a_slot_that_the_hero_has_resolved_counts(tmp_path):
    puzzle = rdsolve.puzzle_from_text(f"""
        hero = "pink"
        next = "black"
        stones = [1]
        planks = ["pink2 pink-1", "black2 black-1"]
        players.pink = {{ pawn = "pink2", program = ["dragon-black"] }}
        players.black = {{}}
        {BOARD}""")
    assert planned(puzzle.position, "pink", 1, tmp_path) == ["move2 black2 black"]


@needs_planner
def test_from_the_command_line_with_any_colour_and_lm_cut(tmp_path):
    source = tmp_path / "puzzle.json"
    source.write_text(
        json.dumps(rdsolve.to_dict(bridged("stone2"))).replace("black", "grün"), "utf-8"
    )
    result = cli("export", "pddl", source, "--out", tmp_path, "--json")
    assert result.json["files"] == [str(tmp_path / "domain.pddl"), str(tmp_path / "problem.pddl")]
    assert (tmp_path / "domain.pddl").read_bytes().isascii()
    plan = planners.optimal_plan(tmp_path, "astar(lmcut())")
    line = rdsolve.read_plan(rdsolve.load_puzzle(source), plan)
    assert list(map(str, line)) == ["stone2 2 none", "move2 grün2 grün"]


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("(fly away)", "line 1 of the plan"),
        ("; nothing\n(step village-black)", "line 2 of the plan"),
        ("(play stone2 t0 t1 two-stones)\n(put-island-2)", "stone2"),
        ("(play stone2 t0 t1 two-stones)\n(put-island-2)\n(none-put)", "before the hero wins"),
        ("(play stone2 t0 t1 two-stones)\n(none-put)\n(none-put)", "must"),
    ],
)
def test_a_wrong_plan_is_refused(plan, message):
    with pytest.raises(rdsolve.RdsolveError, match=message):
        rdsolve.read_plan(bridged("stone2"), plan)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ('players.pink.program = ["stone1 6"]', [], 'write "stone1" alone'),
        ('hero = "pink"\nplayers = { pink = {}, black = { then = "?" } }', [], "only wait"),
        ("players.pink = {}", ["--rule", "stone_placement=water"], "island's centre"),
        ("players.pink = {}", ["--length", "4"], "--max-turns"),
    ],
)
def test_what_the_model_cannot_say_is_refused(text, options, message, tmp_path):
    result = cli("export", "pddl", "-", "--out", tmp_path, *options, stdin=text)
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.err
