"""Particular answers: reasons, limits, and positions on which a bound is only just right."""

import json
import math
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.engines import is_compiled
from rdsolve.engines.solo.deadlines import Deadlines
from rdsolve.engines.solo.dominance import Dominance
from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.errors import IllegalPositionError
from rdsolve.files.boards import standard_board
from rdsolve.files.puzzles import puzzle_from_text
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import dragon
from rdsolve.model.position import Position, Rules
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.questions.spare_cards import spare_cards
from tests import asking
from tests.asking import shortest_lines, solve
from tests.benchmarks import scaling
from tests.benchmarks.families import member
from tests.engines.solo import plain
from tests.engines.solo.walks import kernel_without
from tests.strategies import legal_position, small_board

CASES = Path(__file__).parents[2] / "cases"
EMPTY = Position.start(standard_board(), ["pink"])


def solved(text, **options):
    puzzle = puzzle_from_text(text)
    return solve(puzzle.position, puzzle.hero, **options)


def hand_without(*cards):
    return json.dumps([card for card in EMPTY.player("pink").hand if card not in cards])


WALLED = """
hero = "pink"
stones = [1]
planks = ["red4 pink-1"]
rules.village_limit = 1
players.red.pawn = "red4"
players.pink.hand = ["stone1", "stone2", "plank1", "plank2", "remove", "move1", "move2"]
"""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("players.pink = {}\nboard.plank_lengths = [20]", "no chain of spans"),
        ('players.pink.reserve = ["pink1"]', "longer than size 1"),
        ("players.pink.reserve = []", "there is none that pink can get"),
        ('players.pink.reserve = ["pink6"]', "it takes two to pass a stone"),
        ("players.pink = {}\nrules.stone_limit = 1", "never have two planks at once"),
        ("players.pink = {}\nrules.stone_supply = 0", "than the supply of 0"),
        (WALLED, "walled in"),
        (f"players.pink.hand = {hand_without('move1', 'move2')}", "no move card"),
        (f"players.pink.hand = {hand_without('plank1', 'plank2')}", "no plank card"),
        (f"players.pink.hand = {hand_without('stone1', 'stone2')}", "no stone card"),
        (
            f"players.pink.hand = {hand_without('remove')}\n"
            'players.pink.reserve = ["pink3", "pink4", "pink5", "pink6"]',
            "too few planks: every route to black needs 5, and pink has 4",
        ),
        ('players.pink.hand = ["stone2", "plank2", "remove", "move2"]', "cards run out, after 4"),
    ],
)
def test_a_none_by_argument_says_why_and_holds_for_ever(text, words):
    solution = solved(text)
    assert (solution.status, solution.length, solution.every_horizon) == ("none", None, True)
    assert words in solution.reason


def test_a_none_for_want_of_time_claims_no_more():
    solution = solve(EMPTY, "pink", max_turns=2)
    assert (solution.status, solution.lower_bound, solution.every_horizon) == ("none", 11, False)


def test_an_opponent_who_acts_after_the_horizon_may_break_the_wall():
    waits = json.dumps(["wait"] * 10)
    solution = solved(f'{WALLED}players.red.program = {waits}\nplayers.red.then = "?"', max_turns=2)
    assert (solution.status, solution.every_horizon) == ("none", False)


def test_the_plain_search_finds_no_win_where_an_argument_says_never():
    argued = 0
    for seed in range(150):
        rng = random.Random(seed)
        position, hero = plain.question(rng, small_board(rng, 3, 2))
        if solve(position, hero, max_turns=1).every_horizon:
            task = Task(position, hero, asking.solo_slots(position, hero, 3))
            assert kernel_without(task, None, "path bound").search(task.horizon) is None, seed
            argued += 1
    assert argued > 30


def test_one_removal_can_both_clear_a_span_and_free_a_stone():
    text = """
    stones = [2]
    planks = ["pink3 pink-2"]
    players.pink = { pawn = "pink3", reserve = ["pink1", "pink2"] }
    rules.stone_supply = 1
    [board]
    size = [300, 180]
    village_radius = 20
    island_radius = 10
    plank_lengths = [40, 60, 85]
    villages.black = { at = [260, 100], goal = "pink" }
    villages.pink = { at = [40, 100], goal = "black" }
    islands = { 1 = [101, 123], 2 = [129, 115] }
    spans = { black-1 = 3 }
    """
    puzzle = puzzle_from_text(text)
    task = Task(puzzle.position, "pink", asking.solo_slots(puzzle.position, "pink", 3))
    unpruned = kernel_without(task, None, "path bound", "sketches")
    length = next(deadline for deadline in range(1, 16) if unpruned.search(deadline))
    assert solved(text).length == length


def test_a_jump_over_a_parallel_plank_can_win():
    text = """
    hero = "pink"
    stones = [25]
    planks = ["pink1 black-25", "red1 black-25"]
    players.pink = { pawn = "pink1", program = ["jump"] }
    players.red.pawn = "red1"
    rules.parallel_planks = true
    """
    assert list(map(str, solved(text).actions)) == ["jump red1 black"]


def test_a_hero_at_the_goal_has_one_empty_line():
    solution = solve(EMPTY.with_pawn("pink", "black"), "pink", all_lines=True)
    assert (solution.status, solution.length, solution.actions) == ("shortest", 0, ())
    assert solution.programs == solution.routes == ((),)


def test_an_illegal_position_gets_no_answer():
    with pytest.raises(IllegalPositionError):
        solve(replace(EMPTY, stones=("pink",)), "pink")


@pytest.mark.parametrize(
    ("limit", "word"), [({"memory_mb": 0.1}, "memory"), ({"time_limit": 0}, "time")]
)
def test_a_limit_gives_undecided_with_a_true_bound(limit, word):
    solution = solve(EMPTY, "pink", **limit)
    assert (solution.status, solution.length) == ("undecided", None)
    assert word in solution.reason
    assert solution.lower_bound <= 11


def test_a_long_chain_has_a_bound_before_any_search():
    """46 stones, 47 planks of which 41 are taken up again, and 48 steps, over 100 turns."""
    ends = {"pink": (50, "black"), "black": (2420, "pink")}
    board = {
        "size": [2500, 200],
        "village_radius": 20,
        "plank_lengths": [*range(45, 51)],
        "villages": {name: {"at": [x, 100], "goal": goal} for name, (x, goal) in ends.items()},
        "islands": {str(n): [60 + 50 * n, 100] for n in range(1, 47)},
    }
    data = {"board": board, "players": {"pink": {}}, "rules": {"stone_supply": 1000}}
    question = Question.of(rdsolve.puzzle_from_dict(data), 100)
    solution = engines.solve(question, Budget(memory_mb=20, nodes=5_000))
    # A turn has one remove, so the 41st comes in turn 41 or later.
    assert solution.lower_bound > 40 * 5


def test_a_limit_gives_the_best_line_so_far():
    """A win with slots to spare is found long before the shortest is proven."""
    question = Question.ask(*member("short-supply", 65))
    solution = engines.solve(question, Budget(nodes=80_000))
    assert (solution.status, solution.steps[-1].after.winner) == ("found", question.hero)
    assert 15 < solution.lower_bound < solution.length == len(solution.actions)
    assert "80,000 positions" in solution.reason


@pytest.mark.parametrize("family", ["short-supply", "long-line"])
def test_searches_that_are_cut_short_and_taken_up_again_give_the_same_length(family):
    for seed in range(3, 9):
        question = Question.ask(*member(family, seed))
        task, lengths = Task(question.position, question.hero, question.slots), set()
        for allowance in (1, math.inf):
            deadlines = Deadlines(task, Kernel(task, Budget()), task.horizon)
            lengths.add(len(deadlines.settle(allowance)))
        assert len(lengths) == 1


@pytest.mark.parametrize(
    ("seed", "length"),
    [
        pytest.param(2135, 20, id="a parallel plank has a size"),
        pytest.param(2985, 26, id="a parallel plank takes room"),
        pytest.param(2924, 23, id="a stone that is taken carries no plank"),
        pytest.param(3014, 26, id="a jump needs a plank to land on"),
        pytest.param(6258, 16, id="one plank is not both ends of a step"),
        pytest.param(8203, 22, id="a dumped plank lies somewhere"),
        pytest.param(14945, 20, id="a plank that is laid again keeps its colour"),
        pytest.param(22287, 29, id="no more planks are laid than the game has"),
        pytest.param(25006, 23, id="a slow path does not hide a quick win"),
        pytest.param(19873, 23, id="a plank of another colour waits for an empty reserve"),
        pytest.param(46569, 11, id="the pawn is located among many stones too"),
        pytest.param(137873, 26, id="a pawn keeps its plank until it falls"),
        pytest.param(77487, None, id="a parallel plank with no room is no landing"),
        pytest.param(77069, None, id="a leg is entered by its near end"),
        pytest.param(32282, 28, id="a move2 has no place to go there and back"),
        pytest.param(5166, 26, id="a leg keeps its colour among parallel planks"),
        pytest.param(37027, 26, id="no removal takes away a step into a village"),
        pytest.param(158570, None, id="a third plank needs a stone and a removal"),
        pytest.param(170775, None, id="two locked stones that lie apart have four planks"),
        pytest.param(263225, 12, id="the search is eager once it follows more stones"),
        pytest.param(192059, 35, id="a pawn card is idle only early in its turn"),
    ],
)
def test_the_bound_sees_what_a_short_supply_forbids(seed, length):
    question = Question.ask(*member("short-supply", seed))
    solution = engines.solve(question, Budget(nodes=300_000), explain=False)
    assert (solution.status, solution.length) == ("shortest" if length else "none", length)


def test_the_bound_sees_that_a_pawn_beside_its_goal_needs_three_whole_moves():
    """The hero has no `move1`, can't win in mid-move, and no stone carries three planks."""
    question = Question.ask(*member("short-supply", 25262))
    bound = Kernel(Task(question.position, question.hero, question.slots), Budget()).bound
    assert bound.passes(10, False)
    bound.count_whole_moves()
    assert (bound.passes(10, False), bound.passes(13, False)) == (False, True)


def test_the_bound_sees_that_a_full_stone_leaves_no_move_to_the_goal():
    """The plank to the goal needs the place of the pawn's own, and no move comes back to it."""
    question = Question.ask(*member("short-supply", 33500))
    assert engines.solve(question, Budget(nodes=50_000), explain=False).status == "none"


@pytest.mark.parametrize(
    ("family", "seed", "length"),
    [
        pytest.param("short-supply", 45110, None, id="few planks among many spare stones"),
        pytest.param("short-supply", 59797, 28, id="few spare stones are alike too"),
        pytest.param("short-supply", 46225, 28, id="a wrong first move does not hide a right one"),
        pytest.param("short-supply", 67093, None, id="a jump needs two loose stones"),
        pytest.param("short-supply", 21741, 26, id="the planks of a plan get their sizes"),
        pytest.param("short-supply", 54233, None, id="eight spurs keep their places and colours"),
        pytest.param("short-supply", 90786, 23, id="no jump begins beside the other pawn"),
        pytest.param("short-supply", 91359, None, id="two planks are too few for most legs"),
        pytest.param("short-supply", 94976, None, id="a leg is reached only from the goal"),
        pytest.param("short-supply", 98379, None, id="room on a stone takes removals of its own"),
        pytest.param("short-supply", 81664, 23, id="a plan spares a search after each wrong move"),
        pytest.param("short-supply", 112594, None, id="a plank between two pawns needs a stone"),
        pytest.param("short-supply", 196653, 25, id="a plank is lost before a stone is put down"),
        pytest.param("short-supply", 209063, None, id="a doubled leg doesn't become bare"),
        pytest.param("short-supply", 190914, 30, id="plank2 loses its second plank, not its first"),
        pytest.param("short-supply", 136398, None, id="room in the reserve costs a stone's planks"),
        pytest.param("long-line", 2805, None, id="one long plank is not two legs at once"),
        pytest.param("random", 2196, None, id="the pawn falls in every turn"),
        pytest.param("restricted-hand", 21483, None, id="a full stone leaves no place to land"),
        pytest.param("restricted-hand", 14042, None, id="no stone card gives a jump its landing"),
        pytest.param("restricted-hand", 13275, 26, id="a crowded path is too slow with any sizes"),
        pytest.param("restricted-hand", 19850, 27, id="a move2 with no place to go falls"),
        pytest.param("restricted-hand", 1024, 26, id="every turn needs its stone card"),
        pytest.param("restricted-hand", 1757, 10, id="a dumped plank needs a stone, of plenty"),
        pytest.param("restricted-hand", 3130, 16, id="one stone a turn is what takes the time"),
        pytest.param("restricted-hand", 9755, 26, id="no jump leads to a plank that is far off"),
    ],
)
def test_a_hard_position_is_settled_within_a_million_nodes(family, seed, length):
    question = Question.ask(*member(family, seed))
    solution = engines.solve(question, Budget(nodes=1_000_000), explain=False)
    assert (solution.status, solution.length) == ("shortest" if length else "none", length)


@pytest.mark.parametrize("engine", ["search", "smt"])
def test_a_stone_card_may_wait_for_a_remove_when_every_island_has_its_stone(engine):
    puzzle = rdsolve.load_puzzle(Path(__file__).parent / "inputs" / "put-back.toml")
    solution = rdsolve.solve(puzzle, engine=engine)
    assert (solution.status, solution.length) == ("shortest", 11)


def test_names_and_verdicts_that_are_dropped_leave_the_same_length():
    question = Question.ask(*member("short-supply", 1046))
    task, found = Task(question.position, question.hero, question.slots), []
    for most_names in (200, 10**9):
        kernel = Kernel(task, Budget())
        search = kernel.bound.path_search()
        search.most_names = most_names
        found.append(
            (len(Deadlines(task, kernel, task.horizon).settle()), search.facts.names.count)
        )
    assert [length for length, _ in found] == [28, 28]
    assert found[0][1] < 1000 < found[1][1]


@pytest.mark.parametrize(("seed", "length"), [(229707, 18), (231243, 0)])
def test_older_verdicts_give_way_when_a_path_runs_out_of_memory(seed, length):
    question = Question.ask(*member("short-supply", seed))
    task = Task(question.position, question.hero, question.slots)
    kernel = Kernel(task, Budget(memory_mb=3))
    kernel.bound.path_search().most_verdicts = 10**9
    assert len(Deadlines(task, kernel, task.horizon).settle()) == length


def test_a_hard_path_is_not_searched_again_when_its_verdicts_are_dropped():
    question = Question.ask(*member("short-supply", 65))
    kernel = Kernel(Task(question.position, question.hero, question.slots), budget := Budget())
    kernel.bound.path_search().most_verdicts = 0
    assert not kernel.bound.passes(19, False)
    first = budget.nodes
    assert not kernel.bound.passes(19, False)
    assert budget.nodes - first < first / 4


def test_the_bound_sees_that_one_stone_a_turn_leaves_few():
    question = Question.ask(*member("long-line", 2013))
    solution = engines.solve(question, Budget(nodes=200_000), explain=False)
    assert (solution.status, solution.length) == ("shortest", 22)


@pytest.mark.parametrize(
    ("lost", "turns"),
    [
        ((1, 1, 1, 1), [0, 0, 0, 0]),
        ((0, 1, 1, 2), [0, 5, 5, 5]),
        ((2, 1, 1, 1), [0, 5, 5, 5]),
        ((1, 1, 2, 1), [0, 5, 10, 15]),
    ],
)
def test_turns_share_verdicts_only_if_as_many_slots_are_live_from_then_on(lost, turns):
    position = Position.start(standard_board(), ["pink", "blue", "red"])
    for rank, colour in enumerate(["blue", "red"]):
        hits = {5 * turn + turn + rank for turn, slots in enumerate(lost) if slots > rank}
        program = (Action(dragon("pink")) if slot in hits else WAIT for slot in range(20))
        position = position.with_program(colour, tuple(program))
    task = Task(position, "pink", asking.solo_slots(position, "pink", 4))
    assert list(Dominance(task, 1, Budget()).turn[::5]) == turns


def test_a_parallel_plank_needs_room_beside_the_pawn_that_is_in_the_way():
    """The goal holds one plank, another pawn stands on that, and the hero has no `jump`."""
    solution = engines.solve(Question.ask(*member("short-supply", 17811)), Budget(nodes=1000))
    assert (solution.status, solution.every_horizon) == ("none", True)
    assert "walled in" in solution.reason


def test_a_long_crossing_is_found_without_wandering():
    """A pawn that wastes its spare steps is found out only many turns later."""
    case = scaling.crossing(scaling.lake(270))
    question = Question.ask(case.position, case.hero, case.max_turns)
    solution = engines.solve(question, Budget(nodes=400_000), explain=False)
    assert (solution.status, solution.length) == ("shortest", 73)


def test_a_listing_cut_short_is_undecided_but_keeps_its_line():
    solution = solve(EMPTY, "pink", all_lines=True, memory_mb=2)
    assert (solution.status, solution.length, solution.programs) == ("undecided", 11, None)


def test_a_listing_answers_without_being_written_out():
    puzzle = rdsolve.load_puzzle(CASES / "standard" / "standard-22.toml")
    listing = shortest_lines(puzzle.position, puzzle.hero, 6, kind="programs")
    programs = list(listing)
    assert listing.count == len(set(programs)) > 1
    for card in puzzle.position.player(puzzle.hero).hand:
        assert listing.always_holds(card) == all(card in program for program in programs)
        assert listing.ever_holds(card) == any(card in program for program in programs)


def test_spare_cards_complete_a_legal_program():
    text = """
    hero = "pink"
    stones = [25]
    planks = ["pink1 black-25"]
    players.red = {}
    players.blue = {}
    [players.pink]
    pawn = "pink1"
    hand = ["move1", "jump", "stone1", "dragon-red", "dragon-blue"]
    program = ["?", "?", "jump"]
    """
    spare = spare_cards(solved(text), "pink")
    assert spare[1] == "jump"
    assert sorted(card.partition("-")[0] for card in spare) == ["dragon", "jump", "stone1"]


def fingerprints():
    """Lines and node counts, which change with any difference in arithmetic."""
    found = []
    for seed in range(12):
        position, hero = legal_position(random.Random(seed), standard_board(), Rules())
        solution = solve(position, hero, max_turns=2)
        found.append([solution.nodes, *map(str, solution.actions)])
    return [is_compiled(), found]


UNCOMPILED = """
import importlib.machinery as m, json, sys
source = m.FileFinder.path_hook((m.SourceFileLoader, m.SOURCE_SUFFIXES))
def hook(path):
    if "engines" not in path.replace("\\\\", "/").split("/"):
        raise ImportError
    return source(path)
sys.path_hooks.insert(0, hook)
from tests.engines.solo.test_answers import fingerprints
print(json.dumps(fingerprints()))
"""


def test_the_same_source_does_the_same_uncompiled():
    run = subprocess.run(
        [sys.executable, "-c", UNCOMPILED], cwd=CASES.parents[1], capture_output=True, check=True
    )
    assert json.loads(run.stdout) == [False, fingerprints()[1]]
