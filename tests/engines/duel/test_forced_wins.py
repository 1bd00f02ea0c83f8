"""The kernel, with all its pruning, against plain minimax on the reference."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest

import rdsolve
from rdsolve.engines.common.engine import Wanted
from rdsolve.engines.duel import DuelEngine, Oracle, moves
from rdsolve.files.boards import standard_board
from rdsolve.files.notation import parse_action
from rdsolve.model.actions import ANY, Action
from rdsolve.model.board import Island, Village
from rdsolve.model.cards import full_hand
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.questions.strategy import StrategyChecker
from rdsolve.rules import effects, turns
from tests.duels import contested_duel, late_game, varied_duel
from tests.minimax import BestPlay, Minimax, TooLargeError, commitments

CASES = Path(__file__).parents[2] / "cases"


def solve(position, hero, max_turns, **wanted):
    return DuelEngine(Question.ask(position, hero, max_turns), Budget()).solve(Wanted(**wanted))


def unordered(line):
    """Minimax puts two stones or planks down in only one order."""
    return tuple(
        (each.card, frozenset(each.parts)) if each.card in ("stone2", "plank2") else each
        for each in line
    )


def agree(seed, players, budget):
    """Compare every answer on one position. Gives the turns to the win, or None if too large."""
    question = varied_duel(seed, players)
    position, hero, goal = question.position, question.hero, question.goal
    minimax = BestPlay(budget)
    try:
        length = minimax.length(position, hero, question.horizon, goal)
        lines = minimax.lines(Moment.opening(position, hero, goal), length) if length else None
    except TooLargeError:
        return None
    found = DuelEngine(question, Budget()).solve(Wanted(all_lines=True, strategy=True))
    assert (found.status, found.length) == ("none" if length is None else "shortest", length), seed
    if lines:
        assert set(found.programs) == {tuple(a.card for a in line) for line, _ in lines}, seed
        assert set(found.routes) == {route for _, route in lines}, seed
        best = {unordered(line[: len(found.actions)]) for line, _ in lines}
        assert unordered(found.actions) in best, seed
        engine = DuelEngine(question.within(length), Budget())
        assert engine.is_best_line(found.actions, length), seed
        assert sorted(engine.lines(length, "programs")) == sorted(found.programs), seed
        parse = partial(parse_action, board=position.board)
        checker = StrategyChecker(found.strategy["nodes"], length, parse)
        assert checker.longest(engine.opening) == length, seed
    return found.turns or 0


@pytest.mark.parametrize("players", [2, 3])
def test_lengths_programs_routes_and_strategies_equal_minimax(players):
    turns_to_win = Counter(agree(seed, players, 300) for seed in (*range(60), 97, 126, 196))
    assert turns_to_win[0] >= 4
    assert turns_to_win[1] >= 10
    assert turns_to_win[2] >= 2


def test_a_dragon_that_has_resolved_is_no_part_of_a_program():
    assert agree(1483, 3, 3000) == 2


def test_a_strategy_may_have_a_helper_put_two_stones_down_in_either_order():
    assert agree(1652, 2, 3000) == 1


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_many_more_positions_equal_minimax(players):
    turns_to_win = Counter(agree(seed, players, 3000) for seed in range(1000, 2000))
    assert turns_to_win[2] >= 20


@pytest.mark.parametrize("seed", range(12))
def test_one_kernel_is_right_all_along_a_game(seed):
    """Cached verdicts and their zones are reused as the positions change."""
    rng = random.Random(seed)
    position, hero = contested_duel(seed, 2, slots=3)
    opening = Moment.opening(position, hero)
    oracle, minimax = Oracle(opening, 3, Budget()), Minimax()
    for _ in range(4):
        moment = opening
        while moment.clock <= 3 and not moment.position.winner:
            if moment.clock > 1:
                assert oracle.wins(moment, 3) == minimax.wins(moment, 3)
            if moment.stage == "commit":
                moment = moment.commit(rng.choice(list(commitments(moment, 3))))
            elif options := list(moves(moment)):
                moment = rng.choice(options)[1]
            else:
                break


@pytest.mark.parametrize("seed", range(2))
def test_last_two_slots_on_the_standard_board_equal_minimax(seed):
    position, hero = late_game(seed)
    players = tuple(replace(player, played=("stone2", "plank2")) for player in position.players)
    position = replace(position, slot=4, players=players)
    assert solve(position, hero, 1).length == Minimax().length(position, hero, 2)


def test_every_known_duel_verifies():
    verdicts = rdsolve.verify(CASES / "duel")
    assert len(verdicts) == 82
    assert [verdict for verdict in verdicts if verdict.status != "passed"] == []


@pytest.mark.parametrize("name", ["small-37", "small-45", "small-46", "small-55", "small-6"])
def test_passive_opponents_give_the_solo_answers(name):
    puzzle = rdsolve.load_puzzle(CASES / "small" / f"{name}.toml")
    solo = rdsolve.solve(puzzle, all_lines=True)
    duel = solve(puzzle.position, puzzle.hero, 6, all_lines=True)
    assert duel.length == solo.length
    assert sorted(duel.programs) == sorted(solo.programs)
    assert sorted(duel.routes) == sorted(solo.routes)


def wins_changing_cards(moment, limit):
    """Minimax for a hero who may pick each card at the start of its slot."""

    @cache
    def wins(moment):
        position = moment.position
        if moment.clock > limit or position.winner:
            return moment.clock <= limit and moment.stage == "won"
        if not position.has_resolved(moment.hero) and position.player(moment.hero).entry() == ANY:
            return any(wins(moment.with_card(0, card)) for card in moment.cards_for(0))
        if moment.chooser:
            return all(wins(later) for _, later in moment.reveals())
        side = any if position.next == moment.hero else all
        return side(wins(moment.play(action)[1]) for action in moment.actions())

    return wins(moment)


@pytest.mark.parametrize("seed", [272, 327, 449])
def test_the_hero_may_not_change_cards_in_mid_turn(seed):
    position, hero = contested_duel(seed)
    limit = position.slots_within(1)
    assert wins_changing_cards(Moment.opening(position, hero), limit)
    assert Minimax().length(position, hero, limit) is None
    assert solve(position, hero, 1).status == "none"


@pytest.mark.parametrize("seed", range(10))
def test_tries_are_the_programs_that_win_once_one_card_is_barred(seed):
    position, hero = contested_duel(seed, 2, slots=2 + seed % 2)
    found = solve(position, hero, 1, tries=True)
    limit = found.length or position.slots_within(1)
    opening = Moment.opening(position, hero)
    (foe,) = set(position.colours) - {hero}
    expected = set()
    for ahead in range(position.has_resolved(foe), limit):
        entry = position.player(foe).entry(ahead)
        for card in position.player(foe).hand if entry == ANY else [entry.card]:
            game = opening if entry == ANY else opening.with_entry(foe, ahead, Action("wait"))
            barred = Minimax(barred=(foe, ahead + 1, card))
            for full in commitments(opening, limit):
                starts = (full[:n] for n in range(1, len(full) + 1))
                cards = next((c for c in starts if barred.wins(game.commit(c), limit)), None)
                if cards and not Minimax().wins(opening.commit(cards), limit):
                    expected.add((cards, position.slot + ahead, card))
    listed = {(t.program, d.slot, d.action.card) for t in found.tries for d in t.defences}
    assert listed == expected


def test_a_refutation_is_a_legal_line_that_ends_in_its_defence():
    seen = 0
    for seed in range(50):
        position, hero = contested_duel(seed)
        for refutation in solve(position, hero, 1).refutations:
            (defence,) = refutation.defences
            last = refutation.steps[-1]
            assert all(turns.resolve(s.before, s.action) == s for s in refutation.steps)
            assert defence.colour != hero
            assert last.before.player(defence.colour).entry().card == defence.action.card
            assert last.before.slot == defence.slot
            seen += 1
    assert seen >= 10


def test_five_opponents_with_five_dragons_leave_no_win():
    position, hero = late_game(3, opponents=5)
    players = tuple(
        replace(p, played=(), hand=full_hand(p.colour, position.colours)) for p in position.players
    )
    found = solve(replace(position, slot=1, players=players), hero, 6)
    assert (found.status, found.lower_bound) == ("none", 31)


def test_a_board_of_270_islands():
    islands = tuple(
        Island(str(n + 1), (100 + 60 * (n % 18), 60 + 60 * (n // 18))) for n in range(270)
    )
    villages = (Village("pink", (20, 60), "black"), Village("black", (1200, 900), "pink"))
    board = replace(standard_board(), size=(1250, 950), villages=villages, islands=islands)
    last = Laid(Plank("pink", 6), Span.between("black", "270"))
    position = Position.start(board, ["black", "pink"]).with_stones(["270"])
    position = effects.after_part(position, "pink", "plank1", last).with_pawn("pink", last.plank)
    position = position.with_player(replace(position.player("black"), then=ANY))
    found = solve(position, "pink", 1, all_lines=True)
    assert found.programs == (("move1", "move2"), ("move2", "move1"))
