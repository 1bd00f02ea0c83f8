"""The solver, with all of its pruning, against the plain search."""

from itertools import product

import pytest
from hypothesis import given, settings

from rdsolve import LimitError, bridges
from rdsolve.bridges import solver
from rdsolve.bridges.bound import Bound
from rdsolve.bridges.checks import position_violations
from rdsolve.bridges.model import CARDS, Turn
from rdsolve.bridges.notation import parse_turn
from rdsolve.bridges.search import Search
from rdsolve.bridges.turns import after, legal_turns
from rdsolve.questions.budget import Budget
from tests.bridges.plain import games, is_legal, shortest, small, written_turns

CORRIDOR = 'bridges = ["pink pink-1", "pink 1-3", "pink 3-black"]\n'


def agrees(position, max_turns):
    best = shortest(position, "pink", max_turns)
    found = solver.solve(position, "pink", max_turns)
    assert found.status == ("shortest" if best else "none")
    if best:
        assert (found.length, found.cards) == best
        spent = sum(len(turn.cards) for turn in found.actions)
        assert spent <= found.cards if found.forced else spent == found.cards
        assert Search(position, "pink", Budget()).follows(position, found.actions, found.cards)
    elif found.every_horizon:
        assert shortest(position, "pink", max_turns + 2) is None


@settings(max_examples=80)
@given(games(kinds=("pass",)))
def test_against_passing_opponents(position):
    agrees(position, 5)


@settings(max_examples=100)
@given(games(kinds=("written",), most_cards=2))
def test_against_written_opponents(position):
    agrees(position, 4)


@settings(max_examples=150)
@given(games(kinds=("open", "open", "written"), most_cards=2))
def test_against_open_opponents(position):
    agrees(position, 4)


@pytest.mark.slow
@settings(max_examples=3000)
@given(games())
def test_against_any_opponents_at_length(position):
    agrees(position, 5)


@given(games())
def test_the_bound_allows_every_win(position):
    if best := shortest(position, "pink", 4):
        assert Bound(position, "pink").allows(position, *best)


@given(games(most_cards=2))
def test_a_banned_card_is_never_played(position):
    hand = len(position.player("pink").hand)
    for card in CARDS:
        search = Search(position, "pink", Budget(), banned=card)
        assert search.wins(position, 3, hand) == bool(shortest(position, "pink", 3, card))


@settings(max_examples=6)
@given(games(kinds=("pass",), most_cards=4))
def test_the_listed_turns_are_those_that_break_no_rule(position):
    listed = list(legal_turns(position))
    judged = [Turn(*pair) for pair in product(*written_turns()) if is_legal(position, *pair)]
    assert sorted(map(str, listed)) == sorted(map(str, judged))


@given(games(kinds=("pass",), most_cards=4))
def test_each_turn_reads_back_and_leads_to_its_own_legal_position(position):
    listed = list(legal_turns(position))
    assert [parse_turn(str(turn).upper(), position.board) for turn in listed] == listed
    results = {after(position, turn) for turn in listed}
    assert len(results) == len(listed)
    assert not any(position_violations(result) for result in list(results)[:10])


def test_an_opponents_written_push_can_shorten_the_line():
    puzzle = small(
        CORRIDOR.replace('"]', '", "black black-4"]')
        + '[players.pink]\n[players.black]\nprogram = ["push pink 1 3, cross black 4"]'
    )
    assert list(map(str, bridges.solve(puzzle).actions)) == ["cross pink 1", "cross 3 black"]


@pytest.mark.parametrize(
    "obstacle",
    [
        'whirlpools = [3]\n[players.black]\nprogram = ["clear 3, cross black 4"]',
        '[players.black]\npawns = [3]\nprogram = ["cross 3 4"]',
    ],
)
def test_an_opponents_program_can_open_the_way(obstacle):
    laid = CORRIDOR.replace('"]', '", "black black-4", "black 3-4"]')
    position = small(f"{laid}{obstacle}\n[players.pink]\nhand = []").position
    found = solver.solve(position, "pink")
    assert (found.length, found.cards) == shortest(position, "pink", 4) == (3, 0)


@pytest.mark.parametrize(("hand", "status"), [('["push"]', "none"), ("[]", "shortest")])
def test_in_the_last_round_one_opponent_can_push_another_within_reach(hand, status):
    puzzle = small(
        'bridges = ["pink black-3", "red red-1", "red 2-4", "black pink-2"]\n'
        '[players.pink]\npawns = [3]\nhand = []\nplayed = ["clear"]\n'
        f'[players.red]\nhand = {hand}\nthen = "?"\n'
        '[players.black]\npawns = [4]\nhand = []\nthen = "?"'
    )
    assert bridges.solve(puzzle, max_turns=1).status == status
    assert (shortest(puzzle.position, "pink", 1) is None) == (status == "none")


def test_a_written_turn_that_has_become_illegal_is_open_and_is_reported():
    text = CORRIDOR + '[players.pink]\n[players.black]\nhand = []\nprogram = ["cross 2 4"]'
    found = bridges.solve(small(text))
    assert (found.length, found.forced) == (3, True)
    assert "cross 2 4" in found.notes[0]
    assert "[try-pawn]" in found.notes[0]


class StopAt(Budget):
    """Runs out at a chosen point of the search, whatever the machine's speed."""

    def __init__(self, claims):
        super().__init__()
        self.claims = claims

    def claim(self, size):
        self.claims -= 1
        if self.claims < 0:
            raise LimitError("stopped")


def test_a_limit_at_any_point_never_gives_a_wrong_answer():
    position = small(
        'bridges = ["red pink-1", "pink 1-3", "pink 3-black", "pink pink-2", "pink 2-4", '
        '"pink 3-4", "black black-4"]\n[players.pink]\nhand = ["clear", "clear", "push"]\n'
        '[players.black]\nhand = []\nplayed = ["push", "push"]\nthen = "?"'
    ).position
    turns, cards = shortest(position, "pink", 8)
    seen = []
    for claims in range(10_000):
        found = solver.solve(position, "pink", budget=StopAt(claims))
        seen.append(found.status)
        assert found.lower_bound <= turns
        assert found.length == (None if found.status == "undecided" else turns)
        if found.status == "shortest":
            break
        assert found.reason == "stopped"
    assert list(dict.fromkeys(seen)) == ["undecided", "found", "shortest"]
    assert found.cards == cards


def test_the_deepest_horizon_fits_the_stack_and_claims_no_more(monkeypatch):
    others = "".join(f"[players.{c}]\n" for c in ("green", "blue", "black", "red", "yellow"))
    text = f'seed = 1\nhero = "pink"\nrules.game = "bridges"\n{others}[players.pink]\n'
    text += "pawns = [22]\nhand = ['push']\n"
    waiting = bridges.puzzle_from_text(f"{text}program = {['pass'] * 90}")
    assert bridges.solve(waiting, max_turns=100).length > 90
    stuck = bridges.puzzle_from_text(f"{text}program = {['pass'] * 100}")
    found = bridges.solve(stuck, max_turns=200)
    assert (found.status, found.lower_bound) == ("undecided", 100)
    monkeypatch.setattr(solver, "DEEPEST", 10)
    assert bridges.solve(stuck, max_turns=10).status == "none"
    assert bridges.solve(stuck, max_turns=11).status == "undecided"
