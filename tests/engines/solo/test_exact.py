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
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import BASIC_CARDS, dragon
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position, Rules
from rdsolve.questions.budget import Budget
from rdsolve.rules import building, effects
from rdsolve.rules.legality import position_violations
from tests import asking
from tests.asking import solve
from tests.benchmarks.families import member
from tests.engines.solo import plain
from tests.engines.solo.walks import (
    check_bound_beside_a_line,
    check_skipping,
    check_written_cards,
    compare_along_walks,
    exact_moves,
    follow_lines,
    kernel_without,
)
from tests.strategies import house_rules, legal_position, rngs, small_board, with_other_rules


def winnable(rng, board, shortest, longest):
    """A question whose length the solver puts in a range. The tests check that it is right."""
    while True:
        position, hero = plain.question(rng, board(rng))
        turns = position.turns_spanned(longest)
        length = solve(position, hero, max_turns=turns).length
        if length and shortest <= length <= longest:
            return position, hero, turns


def tiny(rng):
    return small_board(rng, rng.randint(2, 3), rng.randint(1, 2))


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


def medium(rng):
    return small_board(rng, rng.randint(3, 6), rng.randint(2, 3))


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


def pinched(rng):
    """A small board, with few stones or few planks to cross it: both are carried forward."""
    position, hero = plain.question(rng, medium(rng), house_rules(rng))
    if rng.random() < 0.7:
        supply = max(len(position.stones), 1) + rng.choice([0, 0, 1])
        position = replace(position, rules=replace(position.rules, stone_supply=supply))
    reserve = position.player(hero).reserve
    return position.with_reserve(hero, reserve[rng.choice([0, -3, -2]) :]), hero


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


def cramped(rng):
    """Every stone is out, most carry planks, and the other pawns stand on some of those."""
    board = small_board(rng, rng.randint(4, 7), rng.randint(2, 3))
    stones = rng.sample([island.name for island in board.islands], rng.randint(2, 4))
    limits = {"stone_supply": len(stones), "stone_limit": rng.choice([2, 3])}
    hero, *others = colours = rng.sample(board.seats, rng.randint(1, 3))
    position = Position.start(board, colours, replace(house_rules(rng), **limits))
    position = position.with_stones(stones)
    planks = [plank for seat in board.seats for plank in board.planks_of(seat)]
    for plank in rng.sample(planks, rng.randint(1, 5)):
        if spans := building.open_spans(position, plank):
            position = position.with_planks((*position.planks, Laid(plank, rng.choice(spans))))
    for colour in (*others, hero):
        kept = [plank for plank in board.planks_of(colour) if not position.span_of(plank)]
        position = position.with_reserve(colour, kept)
        free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
        if free and rng.random() < (0.2 if colour == hero else 0.8):
            position = position.with_pawn(colour, rng.choice(free))
    hand = [card for card in position.player(hero).hand if card == "remove" or rng.random() < 0.85]
    position = position.with_changed(hero, hand=tuple(hand))
    return with_other_rules(rng, position) if rng.random() < 0.4 else position, hero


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


def without_single_steps(rng):
    """With no `move1`, the pawn often needs a plank beside its path, to spend a step on."""
    position, hero = cramped(rng)
    supply = position.rules.stone_supply + rng.choice([0, 0, 1])
    parallel = position.rules.parallel_planks or rng.random() < 0.3
    rules = replace(position.rules, stone_supply=supply, parallel_planks=parallel)
    hand = position.player(hero).hand
    kept = [c for c in hand if c not in ("move1", rng.choice(["stone1", "plank1", "jump", None]))]
    return replace(position, rules=rules).with_changed(hero, hand=tuple(kept)), hero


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


def few_planks(rng):
    position, hero = rng.choice([cramped, without_single_steps])(rng)
    reserve = position.player(hero).reserve
    return position.with_reserve(hero, rng.sample(reserve, min(len(reserve), 2))), hero


def with_dragons(rng):
    """The dragons fall in other slots in each turn, and some turns lose more slots than others."""
    position, hero = rng.choice([cramped, few_planks, pinched])(rng)
    for player in position.players:
        slots, program = position.rules.slots, []
        for _ in range(6):
            hit = rng.randrange(slots + (rng.random() < 0.3))
            program += [Action(dragon(hero)) if slot == hit else WAIT for slot in range(slots)]
        harried = position.with_program(player.colour, tuple(program[position.slot - 1 :]))
        if player.colour != hero and not position_violations(harried):
            position = harried
    return position, hero


def beside_held_planks(rng):
    """A plank may go beside a pawn's, if there is room; and the hand may have no `jump`."""
    position, hero = cramped(rng)
    hand = [card for card in position.player(hero).hand if card != "jump" or rng.random() < 0.4]
    position = position.with_changed(hero, hand=tuple(hand))
    rules = replace(position.rules, parallel_planks=True)
    narrow = replace(position, rules=replace(rules, village_limit=1))
    return replace(position, rules=rules) if position_violations(narrow) else narrow, hero


def one_stone_a_turn(rng):
    """The supply is full, but the hand has no `stone2`."""
    position, hero = without_single_steps(rng) if rng.random() < 0.5 else cramped(rng)
    hand = tuple(card for card in position.player(hero).hand if card != "stone2")
    position = replace(position, rules=replace(position.rules, stone_supply=Rules().stone_supply))
    used = [stone for stone in position.stones if any(stone in p.span for p in position.planks)]
    return position.with_stones(used).with_changed(hero, hand=hand), hero


def whole_moves_only(rng):
    """The pawn must end a `move2` or a `jump` at its goal, and may be close to it already."""
    position, hero = without_single_steps(rng)
    free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
    position = position.with_pawn(hero, rng.choice([position.player(hero).pawn, *free]))
    supply = position.rules.stone_supply + rng.choice([0, 0, 1, 20])
    rules = replace(position.rules, win_mid_move=False, stone_supply=supply)
    return replace(position, rules=rules), hero


def one_colour(rng):
    """The hero must be rid of its own planks before it can take one that holds a stone down."""
    position, hero = rng.choice([cramped, cramped, with_dragons])(rng)
    hand = position.player(hero).hand
    lacking = rng.choice(["plank1", "plank2", None, None])
    position = position.with_changed(hero, hand=tuple(card for card in hand if card != lacking))
    narrow = replace(position, rules=replace(position.rules, reserve_colours=1))
    return one_colour(rng) if position_violations(narrow) else (narrow, hero)


def borrowed_planks(rng):
    """The reserve may hold one colour, and has a few planks that are not the hero's."""
    position, hero = one_colour(rng)
    colour = rng.choice([seat for seat in position.board.seats if seat != hero])
    free = [plank for plank in position.board.planks_of(colour) if not position.span_of(plank)]
    if colour in position.colours:
        position = position.with_reserve(colour, [])
    position = position.with_reserve(hero, rng.sample(free, min(len(free), rng.randint(2, 4))))
    return borrowed_planks(rng) if position_violations(position) else (position, hero)


def stranded(rng):
    """The pawn is out on a plank, with no `jump` to fall by. Its way may lie through home."""
    position, hero = rng.choice([cramped, pinched])(rng)
    free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
    hand = tuple(card for card in position.player(hero).hand if card != "jump")
    position = position.with_pawn(hero, rng.choice(free or [hero])).with_changed(hero, hand=hand)
    return (position, hero) if free and not position_violations(position) else stranded(rng)


def few_cards(rng):
    """Most turns take `move2`, which may have to go there and back."""
    position, hero = rng.choice([cramped, pinched, plenty_of_stones])(rng)
    kept = {"move2", "plank2", *rng.sample(BASIC_CARDS, 3)}
    position = position.with_changed(hero, hand=tuple(c for c in BASIC_CARDS if c in kept))
    slots = len(kept) - rng.randint(0, 1)
    position = replace(position, rules=replace(position.rules, slots=slots, u_turn=True))
    is_legal = position.slot <= slots and not position_violations(position)
    return (position, hero) if is_legal else few_cards(rng)


def spare_stones(rng):
    """Few planks, and stones that lie bare, though the supply is out."""
    position, hero = few_planks(rng)
    empty = [i.name for i in position.board.islands if i.name not in position.stones]
    stones = (*position.stones, *rng.sample(empty, min(len(empty), rng.randint(1, 2))))
    rules = replace(position.rules, stone_supply=len(stones))
    more = replace(position.with_stones(stones), rules=rules)
    return spare_stones(rng) if position_violations(more) else (more, hero)


def plenty_of_stones(rng):
    position, hero = rng.choice([cramped, without_single_steps, few_planks])(rng)
    return replace(position, rules=replace(position.rules, stone_supply=30)), hero


def one_loose_stone(rng):
    """Other pawns hold down all the stones of the supply but one or two."""
    position, hero = cramped(rng)
    others = [player.pawn for player in position.players if player.colour != hero]
    held = {end for laid in position.planks if laid.plank in others for end in laid.span}
    loose = len(set(position.stones) - held)
    return (position, hero) if loose in (1, 2) and held else one_loose_stone(rng)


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
        pytest.param([818, 1023], one_colour, "locations", id="a blocker that has moved is taken"),
    ],
)
def test_the_bound_passes_beside_a_rare_line(seeds, make, without):
    assert bounded_states(seeds, make, without) > 0


@pytest.mark.slow
@pytest.mark.parametrize(("make", "without"), NARROW)
def test_the_bound_passes_beside_thousands_of_lines(make, without):
    assert bounded_states(range(60, 4000), make, without) > 20_000


def no_card_to_spare(rng):
    """The hero is alone, and most turns take its whole hand, with the `jump` that makes it fall."""
    board = small_board(rng, rng.randint(2, 5), 3)
    position = Position.start(board, ["black"], house_rules(rng))
    position = position.with_stones([island.name for island in board.islands])
    for plank in (p for seat in board.seats if seat != "black" for p in board.planks_of(seat)):
        if spans := building.open_spans(position, plank):
            position = position.with_planks((*position.planks, Laid(plank, rng.choice(spans))))
    walks = rng.choice([["move1"], ["move2"], ["move1", "move2"]])
    hand = {"jump", *walks, *rng.sample(["plank1", "plank2", "remove"], rng.randint(1, 2))}
    position = position.with_changed("black", hand=tuple(c for c in BASIC_CARDS if c in hand))
    rules = replace(position.rules, slots=len(hand) - (rng.random() < 0.2))
    position = replace(position, rules=rules)
    position = with_other_rules(rng, position) if rng.random() < 0.3 else position
    return no_card_to_spare(rng) if position_violations(position) else (position, "black")


def test_a_fall_in_every_turn_loses_no_win():
    randoms = map(random.Random, range(150))
    walks = (compare_along_walks(r, *no_card_to_spare(r), 4, ["path bound"]) for r in randoms)
    lengths = [length for each in walks for length in each]
    assert min(lengths.count(None), sum(map(bool, lengths))) > 200


def few_parallel_planks(rng):
    """The pawn may have to spend a step on a plank that it then needs further on."""
    position, hero = rng.choice([whole_moves_only, without_single_steps, cramped, one_colour])(rng)
    reserve = position.player(hero).reserve
    kept = rng.sample(reserve, min(len(reserve), rng.choice([0, 0, 1, 1, 2])))
    supply = position.rules.stone_supply + rng.choice([0, 20])
    rules = replace(position.rules, parallel_planks=True, stone_supply=supply)
    return replace(position.with_reserve(hero, kept), rules=rules), hero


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


@pytest.mark.parametrize("confined", [False, True])
def test_a_path_that_is_skipped_is_not_taken_for_lost(confined):
    randoms = map(random.Random, range(80))
    assert sum(check_skipping(rng, *few_planks(rng), confined) for rng in randoms) > 5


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
