"""Zones and bounds against the same kernel without them, on positions too large for minimax."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from rdsolve import new_puzzle, solve
from rdsolve.engines.duel.kernel import Kernel
from rdsolve.engines.duel.listing import Lister
from rdsolve.errors import LimitError
from rdsolve.files.puzzles import load_puzzle, puzzle_from_text
from rdsolve.model.actions import WAIT
from rdsolve.model.pieces import Laid
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.rules import building, legality
from tests.duels import (
    building_duel,
    cancelled_duel,
    crowded_duel,
    jumping_duel,
    late_game,
    open_duel,
    roomy_duel,
    two_stones_duel,
    varied_duel,
)
from tests.joint_wins import joint_win, long_joint_win

INPUTS = Path(__file__).parent / "inputs"
THREE_PLANKS = """
format = 1
hero = "pink"
rules.slots = 4
stones = [6, 11, 17, 22]
planks = ["pink2 6-11"]
lost = ["pink1", "pink5"]
players.pink = { pawn = "pink2", hand = ["plank1", "plank2", "move1", "move2"] }
players.black = { program = ["move1"] }
"""


def opening(name):
    puzzle = load_puzzle(INPUTS / f"{name}.toml")
    return Moment.opening(puzzle.position, puzzle.hero)


def agree(question, nodes):
    """Compare as far as the plain search gets. Gives the length, None, or "large"."""
    start = Moment.opening(question.position, question.hero, question.goal)
    horizon = question.horizon
    plain = Lister(start, horizon, Budget(nodes=nodes), plain=True)
    pruned, hasty = Lister(start, horizon, Budget()), Kernel(start, horizon, Budget())
    try:
        for length in range(1, 0 if start.is_over else horizon + 1):
            wins = plain.wins(start, length)
            assert hasty.wins(start, length, hasty=True) <= wins
            assert hasty.wins(start, length) == pruned.wins(start, length) == wins
            if wins:
                lines = plain.lines(start, length)
                assert pruned.lines(start, length) == lines
                return length
    except LimitError:
        return "large"
    return None


def kernels(start, horizon, seed):
    """The plain one and the pruned one, which for odd seeds takes every question for a hard one.

    It then leaves endings to the solo engine, and counts a path's gaps from the start.
    """
    plain, pruned = (Kernel(start, horizon, Budget(), plain) for plain in (True, False))
    if seed % 2:
        pruned.ending_allowance = 0
        for bound in (*pruned.bounds.needed, *pruned.bounds.feared):
            bound.short_search = 0
    return plain, pruned


def small(seeds, nodes):
    questions = (varied_duel(seed, None, 2 + seed % 4, 5 + seed % 4) for seed in seeds)
    return Counter(agree(question, nodes) for question in questions)


def some_duel(seed):
    return varied_duel(seed, None, 2 + seed % 3, 6 + seed % 3)


def agree_along_games(seed, nodes, make=some_duel):
    """One kernel's verdicts and zones serve position after position. Gives how many were wins."""
    rng = random.Random(seed)
    question = make(seed)
    start = Moment.opening(question.position, question.hero, question.goal)
    horizon = question.horizon
    plain, pruned = kernels(start, horizon, seed)
    wins = 0
    for _ in range(4):
        moment = start
        while moment and not moment.is_over and moment.clock <= horizon:
            for limit in range(moment.clock, horizon + 1):
                if (verdict := plain.wins(moment, limit, nodes)) is None:
                    break
                assert pruned.wins(moment, limit) == verdict, seed
                wins += verdict
            moment = _some_move(rng, moment)
    return wins


def _some_move(rng, moment):
    if moment.stage == "commit":
        for ahead in moment.ahead:
            if not (cards := moment.cards_for(ahead)):
                moment = moment.with_entry(moment.hero, ahead, WAIT)
            else:
                moment = moment.with_card(ahead, rng.choice(cards))
        return moment
    if moment.stage == "reveal":
        return rng.choice(list(moment.reveals()))[1]
    actions = list(moment.actions())
    return actions and moment.play(rng.choice(actions))[1]


def _changed(rng, position, planks):
    """The position with one stone or plank somewhere else, if that is legal."""
    if not planks or rng.random() < 0.3:
        island = rng.choice(position.board.islands).name
        other = position.with_stones(set(position.stones) ^ {island})
    else:
        plank, colour = rng.choice(planks), rng.choice([*position.colours, None, None, None])
        other = position.with_planks(laid for laid in position.planks if laid.plank != plank)
        for player in other.players:
            other = other.with_reserve(player.colour, set(player.reserve) - {plank})
        if colour:
            other = other.with_reserve(colour, (*other.player(colour).reserve, plank))
        elif (spans := building.open_spans(other, plank)) and rng.random() < 0.7:
            other = other.with_planks((*other.planks, Laid(plank, rng.choice(spans))))
    return position if legality.position_violations(other) else other


def moved_pawn(rng, position, planks):
    """As `_changed`, but more often it is a pawn that is somewhere else."""
    colour = rng.choice(position.colours)
    if rng.random() < 0.3:
        return _changed(rng, position, planks)
    places = [colour, *(laid.plank for laid in position.planks)]
    other = position.with_changed(colour, pawn=rng.choice(places))
    return position if legality.position_violations(other) else other


def agree_nearby(seed, nodes, make=some_duel, change=_changed):
    """A zone claims a verdict for other positions too: try many that differ by a piece or two."""
    rng = random.Random(seed)
    question = make(seed)
    position, goal = replace(question.position, resolved=0, lost=()), question.goal
    planks = [
        *(laid.plank for laid in position.planks),
        *(p for x in position.players for p in x.reserve),
    ]
    start = Moment.opening(position, question.hero, goal)
    plain, pruned = kernels(start, question.horizon, seed)
    verdicts = set()
    for _ in range(30):
        moment = Moment.opening(position, question.hero, goal)
        for limit in range(1, 0 if moment.is_over else question.horizon + 1):
            if (verdict := plain.wins(moment, limit, nodes)) is None:
                break
            assert pruned.wins(moment, limit) == verdict, seed
            verdicts.add((limit, verdict))
        position = change(rng, position, planks)
    return any((limit, not verdict) in verdicts for limit, verdict in verdicts)


def agree_on_zones(seed, nodes, make=crowded_duel):
    """Wander among the positions that one verdict's zone answers for. Gives how many there were."""
    rng = random.Random(seed)
    question = make(seed)
    position = question.position
    start = Moment.opening(position, question.hero)
    plain, pruned = kernels(start, question.horizon, seed)
    pieces, count = Kernel(start, 1, Budget()).zone.pieces, 0

    def seen(position, zone):
        pieces.load(position)
        places = (position.span_of(p.pawn) or p.pawn for p in position.players)
        return [*places, *(fact & mask for fact, mask in zip(pieces.facts, zone, strict=True))]

    for limit in range(2, question.horizon + 1):
        pruned.wins(Moment.opening(position, question.hero), limit)
        zone = list(pruned.zone.frames[: pieces.words])
        for _ in range(40):
            other = _changed(rng, position, pieces.names)
            if other != position and seen(other, zone) == seen(position, zone):
                position, count = other, count + 1
                moment = Moment.opening(position, question.hero)
                assert plain.wins(moment, limit, nodes) in (None, pruned.wins(moment, limit)), seed
    return count


def agree_on_reserves(seed):
    """One kernel serves each reserve of a hero who can fetch no plank. Gives the verdicts."""
    rng = random.Random(seed)
    position, hero = late_game(seed)
    board, rival = position.board, next(c for c in position.colours if c != hero)
    position = replace(position, slot=1).with_stones(island.name for island in board.islands)
    position = position.with_planks(p for p in position.planks if p.plank.colour == rival)
    position = position.with_changed(rival, then=WAIT, played=(), pawn=rival)
    hand = ("plank1", "plank2", "move1", "move2", "stone1", "stone2")
    places = [hero, *(laid.plank for laid in position.planks)]
    position = position.with_changed(hero, hand=hand, played=(), pawn=rng.choice(places))
    starts = [
        Moment.opening(position.with_reserve(hero, reserve), hero)
        for count in range(2, 7)
        for reserve in combinations(board.planks_of(hero), count)
    ]
    shared, limit = Kernel(starts[-1], 12, Budget()), rng.randint(5, 12)
    verdicts = [shared.wins(start, limit) for start in starts]
    assert verdicts == [Kernel(s, 12, Budget()).wins(s, limit) for s in starts], seed
    return set(verdicts)


def test_a_zone_minds_the_short_planks_that_would_spare_a_long_one():
    assert sum(len(agree_on_reserves(seed)) == 2 for seed in (*range(20), 159)) >= 5


def test_nearby_positions():
    assert sum(agree_nearby(seed, 2_000) for seed in range(60)) >= 10


def test_nearby_positions_with_little_room():
    assert (
        sum(agree_nearby(seed, 20_000, crowded_duel) for seed in (*range(10), 45, 213, 1057)) >= 3
    )


def test_positions_within_a_zone():
    assert sum(agree_on_zones(seed, 20_000) for seed in (*range(30), 595, 705, 1725)) >= 300


def test_a_reserve_with_colours_that_play_has_not_brought_it():
    assert agree_on_zones(79, 20_000, jumping_duel)


def test_a_gift_may_come_after_the_way_is_cleared_for_it():
    assert agree_nearby(371, 20_000, crowded_duel)


def test_half_of_a_plank2_leaves_plank1_in_the_hand():
    position = puzzle_from_text(THREE_PLANKS).position
    assert agree(Question(position, "pink", 5), 10**6) == 5


def test_along_games():
    assert sum(agree_along_games(seed, 5_000) for seed in (*range(60), 203137)) >= 100


def test_a_short_plank_that_can_be_lost_is_not_taken_for_a_long_one():
    assert small([7009], 100_000) == {4: 1}


def test_a_stone_may_be_followed_by_a_plank_that_is_a_gift():
    assert small([434], 100_000) == {3: 1}


def test_small_boards_with_full_turns():
    lengths = small(range(120), 100_000)
    assert min(lengths[None], lengths[2], lengths[3], lengths[4]) >= 3


def verdicts_agree(seed, nodes, make=roomy_duel):
    """Gives the last verdict that the plain search reaches."""
    question = make(seed)
    start = Moment.opening(question.position, question.hero, question.goal)
    plain, pruned = kernels(start, question.horizon, seed)
    last = None
    for limit in range(1, 0 if start.is_over else question.horizon + 1):
        if (verdict := plain.wins(start, limit, nodes)) is None:
            break
        assert pruned.wins(start, limit) == verdict, seed
        last = verdict
    return last


def test_goals_where_there_is_room_to_keep_stones_away():
    verdicts = Counter(verdicts_agree(seed, 20_000) for seed in range(200))
    assert min(verdicts[True], verdicts[False]) >= 20


def test_gifts_from_open_cards():
    verdicts = Counter(verdicts_agree(seed, 30_000, open_duel) for seed in range(100, 250))
    assert min(verdicts[True], verdicts[False]) >= 20


def test_stones_on_credit():
    seeds = (*range(300), 1316, 3414)
    verdicts = Counter(verdicts_agree(seed, 100_000, building_duel) for seed in seeds)
    assert min(verdicts[True], verdicts[False]) >= 50
    assert sum(agree_nearby(seed, 10_000, building_duel) for seed in range(200, 220)) >= 5


def test_a_loss_with_stone2_answers_for_stone1():
    verdicts = Counter(verdicts_agree(seed, 100_000, two_stones_duel) for seed in range(300))
    assert min(verdicts[True], verdicts[False]) >= 50
    for seed in (*range(60, 80), 290, 514):
        agree_nearby(seed, 5_000, two_stones_duel)
        agree_along_games(seed, 5_000, two_stones_duel)


def test_one_verdict_serves_for_every_card_in_a_cancelled_slot():
    start = opening("cancelled-first")
    kernel = Kernel(start, 12, Budget())
    rest = "dragon-red", "plank1", "move1", "stone2"
    assert kernel.wins(start.commit(["stone1", *rest]), 12)
    assert kernel.wins(start.commit(["plank2", *rest]), 12, nodes=0)


def test_a_cancelled_slot_takes_a_card_that_is_left_over():
    seeds = (*range(300), 325, 814)
    verdicts = Counter(verdicts_agree(seed, 30_000, cancelled_duel) for seed in seeds)
    assert min(verdicts[True], verdicts[False]) >= 30
    assert sum(agree_along_games(seed, 10_000, cancelled_duel) for seed in range(30)) >= 30


@pytest.mark.parametrize(
    ("name", "limit", "nodes"),
    [
        pytest.param("cancelled-first", 11, 2_000_000, id="a cancelled slot is searched once"),
        pytest.param("stones-first", 10, 160_000, id="islands are tried for few programs"),
        pytest.param("short-gifts", 10, 750_000, id="planks count at their own sizes"),
        pytest.param("early-choice", 8, 300_000, id="programs are refuted together"),
        pytest.param("bare-plank", 7, 180_000, id="an opponent's plank obstructs first"),
        pytest.param("near-goal", 11, 450_000, id="an opponent that can arrive heads there"),
        pytest.param("one-plank", 17, 250_000, id="a path is charged for the gaps ahead"),
        pytest.param("named-plank", 7, 480_000, id="a named plank is tried only by the walker"),
        pytest.param("as-they-come", 9, 700_000, id="lazy wins go unproven, and sizes are shared"),
    ],
)
def test_a_length_is_refuted_within_so_many_nodes(name, limit, nodes):
    start = opening(name)
    assert Kernel(start, limit, Budget()).wins(start, limit, nodes) is False


def test_an_opponent_in_the_first_slot_tries_several_spans_against_cards_as_they_come():
    answer = solve(load_puzzle(INPUTS / "early-planks.toml"))
    assert (answer.status, answer.length) == ("shortest", 14)
    assert answer.nodes < 4_000_000


def test_a_hasty_search_misses_once_for_all_islands_and_wastes_no_walk():
    start = opening("short-gifts")
    kernel = Kernel(start, 11, Budget())
    assert kernel.wins(start, 10, 33_000, hasty=True) is False
    assert kernel.wins(start, 11, hasty=True)


@pytest.mark.parametrize(
    ("name", "limit", "nodes"),
    [
        pytest.param("bare-plank", 9, 220_000, id="the first slot's first card gets most effort"),
        pytest.param("one-plank", 18, 300_000, id="a hero with few planks fetches one first"),
        pytest.param("short-plank", 13, 1_000_000, id="and has a shortlist for each of them"),
        pytest.param("out-of-their-way", 11, 20_000, id="written planks are left their spans"),
    ],
)
def test_a_hasty_search_wins_within_so_many_nodes(name, limit, nodes):
    start = opening(name)
    assert Kernel(start, limit, Budget()).wins(start, limit, nodes, hasty=True)


def test_a_hasty_hero_looks_beyond_its_best_two_places_and_redeems_its_stones():
    start = opening("hard-win")
    assert Kernel(start, 12, Budget()).wins(start, 12, hasty=True)


def finds_joint_win(seed, planks=None):
    """True, or None if the search is too long."""
    question = joint_win(seed, planks)
    start = Moment.opening(question.position, question.hero, question.goal)
    _, pruned = kernels(start, question.horizon, seed)
    verdict = pruned.wins(start, question.horizon, 200_000)
    assert verdict is not False, seed
    return verdict


def test_no_bound_rules_out_a_line_that_was_played():
    assert sum(bool(finds_joint_win(seed)) for seed in (*range(50), 100814, 100902)) >= 45


def few_planks(seed):
    return joint_win(seed, seed % 3)


def test_nor_does_the_count_of_gaps_for_a_hero_with_few_planks():
    assert sum(bool(finds_joint_win(seed, seed % 3)) for seed in range(1, 60, 2)) >= 25


def test_nearby_positions_of_a_hero_with_few_planks():
    assert sum(agree_nearby(seed, 10_000, few_planks) for seed in range(1, 30, 2)) >= 3


@pytest.mark.parametrize(("spans", "sizes"), [(31, 6), (8, 10), (12, 40)])
def test_a_path_may_take_any_number_of_planks_from_helpers(spans, sizes):
    question = long_joint_win(spans, sizes)
    start = Moment.opening(question.position, question.hero, question.goal)
    kernel = Kernel(start, question.horizon, Budget())
    assert kernel.wins(start, question.horizon, 10_000) is not False


@pytest.mark.slow
def test_many_more_lines_that_were_played():
    assert sum(bool(finds_joint_win(seed)) for seed in range(1000, 4000)) >= 2700


def test_the_standard_board():
    lengths = Counter(agree(Question(*late_game(seed), 3), 100_000) for seed in range(30))
    assert lengths[2] >= 1


@pytest.mark.slow
def test_many_more_positions():
    assert small(range(1000, 4000), 1_000_000)[5] >= 10


def test_a_full_cache_changes_no_answer():
    position, hero = late_game(440)
    start = Moment.opening(position, hero)
    cramped, roomy = Budget(memory_mb=0.1), Budget()
    answers = [Kernel(start, 4, budget).wins(start, 4) for budget in (cramped, roomy)]
    assert answers == [False, False]
    assert cramped.nodes != roomy.nodes


def written(number):
    puzzle = load_puzzle(Path(__file__).parents[2] / "cases" / "written" / f"written-{number}.toml")
    return Moment.opening(puzzle.position, puzzle.hero)


def test_a_win_that_takes_long_to_see_with_cards_as_they_come():
    start = written(116)
    assert Kernel(start, 12, Budget()).wins(start, 12)


def test_an_ending_that_runs_out_of_nodes_is_not_taken_for_a_loss():
    start = Moment.opening(new_puzzle(2).position, "pink")
    whole, cut = Budget(), Budget()
    kernels = [Kernel(start, 11, budget) for budget in (whole, cut)]
    for kernel in kernels:
        kernel.ending_allowance = 0
    assert kernels[0].wins(start, 11)
    assert kernels[1].wins(start, 11, nodes=2) is None
    assert 2 * cut.nodes < whole.nodes
    assert kernels[1].wins(start, 11)


def test_a_hasty_win_spares_the_exact_search():
    start = written(113)
    kernel = Kernel(start, 9, Budget())
    assert kernel.wins(start, 9, hasty=True)
    assert kernel.wins(start, 9, nodes=1)


def test_a_cache_that_is_thinned_out_changes_no_answer():
    start = written(113)
    cramped, roomy = Budget(memory_mb=0.1), Budget()
    for budget in (cramped, roomy):
        kernel = Kernel(start, 9, budget)
        assert (kernel.wins(start, 7), kernel.wins(start, 9, hasty=True)) == (False, True)
    assert roomy.nodes < cramped.nodes < 2 * roomy.nodes
