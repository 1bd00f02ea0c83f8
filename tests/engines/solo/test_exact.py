"""The solver against the reference's plain search, and against itself with less pruning."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings

from rdsolve.engines.common.listing import Listing
from rdsolve.engines.solo.collector import Collector
from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.files.boards import standard_board
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from rdsolve.rules import effects
from tests import asking
from tests.asking import solve
from tests.benchmarks.families import member
from tests.engines.solo import plain
from tests.engines.solo.positions import (
    beside_held_planks,
    between_pawns,
    borrowed_planks,
    cramped,
    crowded_stones,
    far_from_home,
    few_cards,
    few_parallel_planks,
    few_planks,
    few_planks_in_whole_moves,
    full_stones,
    locked_stones,
    medium,
    mixed,
    no_card_to_spare,
    no_stone_card,
    one_colour,
    one_long_plank,
    one_loose_stone,
    one_stone_a_turn,
    parallel_colours,
    parallel_jumps,
    pinched,
    plenty_of_stones,
    spare_stones,
    stranded,
    tiny,
    whole_moves_only,
    with_dragons,
    without_single_steps,
)
from tests.engines.solo.walks import (
    check_bound_beside_a_line,
    check_skipping,
    check_written_cards,
    compare_along_walks,
    exact_moves,
    follow_lines,
    kernel_without,
)
from tests.strategies import house_rules, legal_position, rngs, with_other_rules


def winnable(rng, board, shortest, longest):
    """A question whose length the solver puts in a range. The tests check that it is right."""
    while True:
        position, hero = plain.question(rng, board(rng))
        turns = position.turns_spanned(longest)
        length = solve(position, hero, max_turns=turns).length
        if length and shortest <= length <= longest:
            return position, hero, turns


@given(rngs)
@settings(max_examples=25)
def test_lengths_programs_and_routes_equal_the_plain_search(rng):
    found = plain.Plain(None, 0)
    while found.length is None:
        position, hero, turns = winnable(rng, tiny, 2, 5)
        found = plain.plain_search(position, hero, turns, budget=800)
        solution = solve(position, hero, max_turns=turns, all_lines=True)
        assert solution.length > found.searched or solution.length == found.length
    assert solution.status == "shortest"
    assert solution.programs == tuple(sorted(found.programs))
    assert solution.routes == tuple(sorted(found.routes))


@given(rngs)
@settings(max_examples=25)
def test_no_win_is_missed_in_any_question(rng):
    position, hero = plain.question(rng, tiny(rng))
    found = plain.plain_search(position, hero, 2, budget=500)
    solution = solve(position, hero, max_turns=2)
    assert solution.lower_bound == found.length or solution.lower_bound > found.searched
    assert found.length in (None, solution.length)


def kernel_actions(task, kernel, moves=()):
    state = kernel.state
    for move in exact_moves(kernel):
        state.play(move)
        if state.time or state.won():
            yield from task.actions([*moves, move])
        else:
            yield from kernel_actions(task, kernel, (move,))
        state.undo()


@given(rngs)
def test_the_kernel_has_exactly_the_actions_of_the_reference(rng):
    position, hero = plain.question(rng)
    task = Task(position, hero, asking.solo_slots(position, hero, 2))
    kernel = Kernel(task, Budget())
    kernel.moves.every_card = True
    expected = Counter(action for action, _, _ in plain.successors(position, hero))
    assert Counter(kernel_actions(task, kernel) if task.horizon else ()) == expected


def test_the_kernel_has_every_stone_pair_of_the_standard_board():
    position, hero = Position.start(standard_board(), ["pink"]), "pink"
    task = Task(position, hero, asking.solo_slots(position, hero, 1))
    pairs = {a for a in kernel_actions(task, Kernel(task, Budget())) if a.card == "stone2"}
    assert pairs == set(effects.card_actions(position, hero, "stone2"))
    assert len(pairs) == 27 * 26


def walk_lengths(seeds, board, without):
    lengths = []
    for seed in seeds:
        rng = random.Random(seed)
        rules = house_rules(rng)
        if rng.random() < 0.3:
            rules = replace(rules, stone_limit=2)
        position, hero = plain.question(rng, board(rng), rules)
        lengths += compare_along_walks(rng, position, hero, rng.randint(2, 4), without)
    return lengths


COMPARISONS = [
    pytest.param(tiny, ["path bound", "sketches"], id="no pruning"),
    pytest.param(medium, ["sketches"], id="without sketches"),
    pytest.param(medium, ["path bound"], id="without the path bound"),
    pytest.param(medium, ["one path"], id="without the one-path search"),
    pytest.param(medium, ["relaxed game"], id="without the relaxed game"),
]


@pytest.mark.parametrize(("board", "without"), COMPARISONS)
def test_pruning_loses_no_win(board, without):
    lengths = walk_lengths(range(70), board, without)
    assert lengths.count(None) > 50
    assert sum(length > 5 for length in lengths if length) > 50


@pytest.mark.slow
@pytest.mark.parametrize(("board", "without"), COMPARISONS)
def test_pruning_loses_no_win_in_thousands(board, without):
    assert len(walk_lengths(range(70, 3000), board, without)) > 10_000


@pytest.mark.parametrize("without", ["one path", "relaxed game"])
def test_pruning_loses_no_win_on_the_standard_board(without):
    lengths = []
    for seed in range(30):
        rng = random.Random(seed)
        position, hero = legal_position(rng, standard_board())
        lengths += compare_along_walks(rng, position, hero, 3, [without], walks=2)
    assert sum(length > 8 for length in lengths if length) > 20


@pytest.mark.parametrize("routes", [False, True])
@given(rngs)
@settings(max_examples=20)
def test_pruning_loses_no_program_or_route(routes, rng):
    position, hero, turns = winnable(rng, tiny, 4, 7)
    task = Task(position, hero, asking.solo_slots(position, hero, turns))
    slots = len(solve(position, hero, max_turns=turns).actions)
    listings = []
    for without in ([], ["path bound", "sketches"]):
        collector = Collector(kernel_without(task, None, *without), routes)
        names = list(map(str, range(100)))
        listings.append(list(Listing(collector.sets, collector.collect(slots), names)))
    assert listings[0] == listings[1] != []


def pinched_lengths(seeds):
    lengths = []
    for seed in seeds:
        rng = random.Random(seed)
        position, hero = pinched(rng)
        without = rng.choice([["one path"], ["path bound"]])
        lengths += compare_along_walks(rng, position, hero, 4, without, node_limit=10_000)
    return lengths


def test_pruning_loses_no_win_when_pieces_are_short():
    assert sum(length > 7 for length in pinched_lengths(range(80, 230)) if length) > 50


@pytest.mark.slow
def test_pruning_loses_no_win_in_thousands_when_pieces_are_short():
    assert len(pinched_lengths(range(230, 5000))) > 10_000


def bare_lengths(seeds):
    """On an empty board, away from home and with few cards left, no card is harmless for sure."""
    lengths = []
    for seed in seeds:
        rng = random.Random(seed)
        position = Position.start(medium(rng), ["black"], replace(house_rules(rng), slots=5))
        played = tuple(rng.sample(BASIC_CARDS, rng.randint(1, 4)))
        position = position.with_changed("black", pawn="green", played=played)
        position = with_other_rules(rng, replace(position, slot=len(played) + 1))
        lengths += compare_along_walks(rng, position, "black", 3, ["order"], walks=1)
    return lengths


def test_the_order_of_cards_loses_no_win():
    assert sum(map(bool, bare_lengths(range(400, 600)))) > 200


def cramped_lengths(seeds, without, **rules):
    lengths = []
    for seed in seeds:
        rng = random.Random(seed)
        position, hero = cramped(rng)
        position = replace(position, rules=replace(position.rules, **rules))
        lengths += compare_along_walks(rng, position, hero, 6, [without], node_limit=10_000)
    return lengths


CRAMPED = ["stages", "dominance", "domains", "eager dumps", "shared patterns"]
CRAMPED += ["one path", "path bound", "relaxed game"]


@pytest.mark.parametrize("without", CRAMPED)
def test_pruning_loses_no_win_when_every_stone_is_out(without):
    assert sum(length > 5 for length in cramped_lengths(range(40), without) if length) > 20


@pytest.mark.slow
@pytest.mark.parametrize("without", CRAMPED)
def test_pruning_loses_no_win_in_thousands_when_every_stone_is_out(without):
    assert len(cramped_lengths(range(40, 2000), without)) > 10_000


def test_pruning_loses_no_win_with_parallel_planks():
    lengths = cramped_lengths(range(40, 100), "one path", parallel_planks=True)
    assert sum(length > 5 for length in lengths if length) > 20


@pytest.mark.slow
def test_pruning_loses_no_win_in_thousands_with_parallel_planks():
    assert len(cramped_lengths(range(100, 3000), "one path", parallel_planks=True)) > 10_000


def bounded_states(seeds, make=without_single_steps, without="locations"):
    randoms = map(random.Random, seeds)
    return sum(check_bound_beside_a_line(rng, *make(rng), without) for rng in randoms)


def test_locating_the_pawn_loses_no_win():
    assert bounded_states(range(80)) > 1000


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(1104, id="a spur rests on a credit"),
        pytest.param(2738, id="a spur rests on a stone that is newer than the first dump"),
        pytest.param(2199, id="a plank is lost for want of a stone"),
    ],
)
def test_locating_the_pawn_loses_no_rare_win(seed):
    assert bounded_states([seed]) > 0


@pytest.mark.slow
def test_locating_the_pawn_loses_no_win_in_thousands():
    assert bounded_states(range(80, 5000)) > 50_000


MANY = "locations among many stones"
NARROW = [
    pytest.param(plenty_of_stones, MANY, id="the pawn is located though no stone is short"),
    pytest.param(spare_stones, "locations", id="few stones have copies too"),
    pytest.param(one_colour, "locations", id="a plank is none of those still in place"),
    pytest.param(one_loose_stone, "whole moves", id="a move's stones are all out at once"),
    pytest.param(stranded, "one path", id="a pawn with a step can't fall"),
    pytest.param(spare_stones, MANY, id="a located pawn's spare stones stay"),
    pytest.param(few_planks, "plank count", id="the planks are counted"),
    pytest.param(few_planks, "one path", id="one plank is not two legs at once"),
    pytest.param(few_cards, "one path", id="a move there and back is made step by step"),
    pytest.param(with_dragons, "one path", id="turns with dragons are alike"),
    pytest.param(beside_held_planks, "path bound", id="a held plank is no way across"),
    pytest.param(one_stone_a_turn, "one path", id="the cards put down few stones"),
    pytest.param(whole_moves_only, "whole moves", id="the last move is a whole one"),
    pytest.param(one_colour, "colour lock", id="the reserve holds one colour"),
    pytest.param(parallel_jumps, "locations", id="no jump begins or ends beside the other pawn"),
    pytest.param(few_planks_in_whole_moves, "whole moves", id="a path's legs are within reach"),
    pytest.param(far_from_home, "locations", id="the pawn is followed before its fall"),
    pytest.param(between_pawns, "one path", id="a plank between two pawns needs a stone"),
    pytest.param(no_stone_card, "whole moves", id="a span with no stone is out of reach"),
    pytest.param(full_stones, "crowding", id="removals for room and for stones add up"),
    pytest.param(parallel_colours, "one path", id="a leg keeps its colour among parallel planks"),
    pytest.param(one_long_plank, "third plank", id="the pawn waits while one plank is two legs"),
    pytest.param(between_pawns, "third plank", id="a plank between two pawns must be laid"),
    pytest.param(locked_stones, "colour lock", id="every stone waits for an empty reserve"),
    pytest.param(crowded_stones, "opening", id="a plank that is got rid of holds a stone down"),
]


@pytest.mark.parametrize(("make", "without"), NARROW)
def test_the_bound_passes_beside_a_line(make, without):
    assert bounded_states(range(60), make, without) > 200


@pytest.mark.parametrize(
    ("seeds", "make", "without"),
    [
        pytest.param([242, 278], beside_held_planks, "path bound", id="past a pawn with no jump"),
        pytest.param([321, 440], stranded, "one path", id="one removal lets the pawn fall"),
        pytest.param([285, 467], spare_stones, MANY, id="a spur rests on a spare stone"),
        pytest.param([147, 173], borrowed_planks, "eager dumps", id="a spur keeps its colour"),
        pytest.param([1834], far_from_home, "locations", id="a jump on one stone must fall"),
        pytest.param([818, 1023], one_colour, "locations", id="a blocker that has moved is taken"),
        pytest.param([120, 131], crowded_stones, "opening", id="a leg is taken in the opening"),
        pytest.param([718, 1015], crowded_stones, "opening", id="two stones share their planks"),
        pytest.param([351, 395], one_colour, "opening", id="one stone is taken back twice"),
        pytest.param([111, 953], one_colour, "colour lock", id="one stone is under no lock"),
    ],
)
def test_the_bound_passes_beside_a_rare_line(seeds, make, without):
    assert bounded_states(seeds, make, without) > 0


def test_a_spare_stone_that_a_landing_needs_is_not_taken_for_any_other():
    rng = random.Random(543)
    assert 7 in compare_along_walks(rng, *between_pawns(rng), 5, ["one path"])


@pytest.mark.slow
@pytest.mark.parametrize(("make", "without"), NARROW)
def test_the_bound_passes_beside_thousands_of_lines(make, without):
    assert bounded_states(range(60, 4000), make, without) > 20_000


def mixed_wins(seeds):
    pruning = [["one path"], ["path bound"], ["relaxed game"], ["sketches", "path bound"]]
    wins = 0
    for seed in seeds:
        rng = random.Random(seed)
        lengths = compare_along_walks(rng, *mixed(rng), 4, pruning[seed % 4], node_limit=15_000)
        wins += sum(map(bool, lengths))
    return wins


def test_pruning_loses_no_win_with_any_hand_and_supply():
    assert mixed_wins(range(60)) > 200


@pytest.mark.slow
def test_pruning_loses_no_win_in_thousands_with_any_hand_and_supply():
    assert mixed_wins(range(60, 20_000)) > 50_000


def test_a_fall_in_every_turn_loses_no_win():
    randoms = map(random.Random, range(150))
    walks = (compare_along_walks(r, *no_card_to_spare(r), 4, ["path bound"]) for r in randoms)
    lengths = [length for each in walks for length in each]
    assert min(lengths.count(None), sum(map(bool, lengths))) > 200


def test_a_pawn_leaves_a_village_by_a_parallel_plank_and_then_takes_that_back():
    position, hero = few_parallel_planks(random.Random(2799))
    task = Task(position, hero, asking.solo_slots(position, hero, 2))
    line = task.actions(kernel_without(task, None, "locations").search(9) or ())
    assert len(line) == 9
    asking.replay_win(position, hero, line)


@pytest.mark.slow
def test_pruning_loses_no_win_in_thousands_with_few_parallel_planks():
    randoms = map(random.Random, range(5000))
    walks = (compare_along_walks(r, *few_parallel_planks(r), 5, ["one path"]) for r in randoms)
    assert sum(map(len, walks)) > 10_000


def test_a_path_that_is_skipped_is_not_taken_for_lost():
    randoms = map(random.Random, range(80))
    assert sum(check_skipping(rng, *few_planks(rng)) for rng in randoms) > 5


def test_a_plan_is_refined_into_a_legal_line_within_its_deadline():
    refined = 0
    for seed in range(150):
        position, hero = cramped(random.Random(seed))
        task = Task(position, hero, asking.solo_slots(position, hero, 3))
        kernel = kernel_without(task, 100_000)
        for deadline in range(task.horizon, 0, -1):
            if kernel.bound.passes(deadline, False) and kernel.follows_plan(deadline):
                line = task.actions(kernel.found_line())
                asking.replay_win(position, hero, line)
                assert len(line) <= deadline
                refined += 1
    assert refined > 200


def written_states(seeds):
    randoms = map(random.Random, seeds)
    return sum(check_written_cards(rng, *rng.choice([cramped, pinched])(rng)) for rng in randoms)


def test_the_cards_of_a_roundabout_line_are_found_to_win():
    assert written_states(range(150)) > 1000


@pytest.mark.slow
def test_the_cards_of_thousands_of_roundabout_lines_are_found_to_win():
    assert written_states(range(150, 5000)) > 30_000


@pytest.mark.parametrize("family", ["short-supply", "short-reserve"])
def test_no_long_line_is_lost_on_the_standard_board(family):
    """Lines this long are beyond the search without the bound. But a state that a line passes has
    a win as soon as that line's, so each line that is found tests every state on it.
    """
    checked = (follow_lines(*member(family, seed), relaxed=seed % 2) for seed in range(25))
    assert sum(checked) > 300
