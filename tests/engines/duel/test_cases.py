"""Known forced wins over several turns, and positions from whole games."""

import re
from itertools import count
from pathlib import Path

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.engines.duel import Oracle, engine
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question

CASES = Path(__file__).parents[2] / "cases"
RELEASED = re.compile(r"# max_turns (\d+); 0.1.0 gives (\w+), lower bound (\d+)")


def test_forced_wins_over_several_turns_verify():
    verdicts = rdsolve.verify(CASES / "turns")
    assert len(verdicts) == 20
    assert [verdict for verdict in verdicts if verdict.status != "passed"] == []


@pytest.mark.parametrize(("folder", "least"), [("written", 35), ("open", 14)])
def test_no_answer_contradicts_the_release(folder, least):
    proven = 0
    for path in sorted((CASES / folder).glob("*.toml")):
        turns, status, bound = RELEASED.match(path.read_text()).groups()
        question = Question.of(rdsolve.load_puzzle(path), int(turns))
        found = engines.solve(question, Budget(nodes=50_000), explain=False)
        proven += found.status in ("shortest", "none")
        assert found.length is None or found.length >= int(bound), path.name
        assert status == "undecided" or found.lower_bound <= int(bound), path.name
    assert proven >= least


@pytest.mark.parametrize("number", [122, 138, 144, 172])
def test_a_written_turns_strategy_is_certified(number):
    puzzle = rdsolve.load_puzzle(CASES / "written" / f"written-{number}.toml")
    assert rdsolve.certify(rdsolve.solve(puzzle, strategy=True).strategy).valid


def test_a_limit_leaves_the_best_forced_line_so_far():
    question = Question.of(rdsolve.load_puzzle(CASES / "written" / "written-171.toml"), 6)
    found = engines.solve(question, Budget(nodes=430_000), explain=False)
    assert found.status == "found"
    assert (found.lower_bound, found.length) == (7, 8)
    assert found.steps[-1].after.winner == question.hero
    assert "limit" in found.reason


def test_a_line_that_is_found_and_then_proven_shortest_keeps_its_program(monkeypatch):
    limits, program = [], Oracle.program

    def watched(oracle, moment, limit):
        limits.extend([limit] * (moment is oracle.opening))
        return program(oracle, moment, limit)

    monkeypatch.setattr(Oracle, "program", watched)
    question = Question.of(rdsolve.load_puzzle(CASES / "written" / "written-171.toml"), 6)
    found = engines.solve(question, Budget(), explain=False)
    assert (found.status, limits.count(found.length)) == ("shortest", 1)


def test_the_program_of_a_hard_win_is_not_searched_for_again():
    puzzle = rdsolve.load_puzzle(Path(__file__).parent / "inputs" / "hard-win.toml")
    found = engines.solve(Question.of(puzzle, 6), Budget(nodes=10_000_000), explain=False)
    assert (found.status, found.length) == ("shortest", 12)


def test_a_hard_win_is_named_by_the_cards_that_have_just_won():
    puzzle = rdsolve.load_puzzle(Path(__file__).parent / "inputs" / "bare-plank.toml")
    start, budget = Moment.opening(puzzle.position, puzzle.hero), Budget()
    oracle = Oracle(start, 9, budget)
    assert oracle.wins_within(start, 9, 10**6, hasty=True)
    proof = budget.nodes
    program = oracle.program(start, 9)
    assert budget.nodes - proof < 1000
    assert Oracle(start, 9, Budget()).wins(start.commit(program), 9)


def test_a_hasty_win_is_shown_with_its_own_choices():
    puzzle = rdsolve.load_puzzle(Path(__file__).parent / "inputs" / "few-pairs.toml")
    found = engines.solve(Question.of(puzzle, 6), Budget(nodes=1_000_000), explain=False)
    assert found.length == 12


@pytest.mark.parametrize("number", [118, 137, 140])
@pytest.mark.parametrize("missed", [0, 2])
def test_lengths_that_are_skipped_hide_no_win(monkeypatch, number, missed):
    """Every length is taken for hard, and the hasty search misses so many of the least wins."""
    question = Question.of(rdsolve.load_puzzle(CASES / "written" / f"written-{number}.toml"), 6)
    length = engines.solve(question, Budget(), explain=False).length
    wins_within, skipping = Oracle.wins_within, set()

    def watched(oracle, moment, limit, nodes, hasty=False):
        if moment is oracle.opening and hasty and limit < length + missed:
            return False
        verdict = wins_within(oracle, moment, limit, nodes, hasty)
        if moment is oracle.opening and not hasty and limit > oracle.budget.lower_bound:
            skipping.add(verdict)
        return verdict

    monkeypatch.setattr(Oracle, "wins_within", watched)
    monkeypatch.setattr(engine, "PATIENCE", 0)
    monkeypatch.setattr(engine, "allowances", lambda: (10 * 3**k for k in count()))
    found = engines.solve(question, Budget(), explain=False)
    assert (found.status, found.length, found.lower_bound) == ("shortest", length, length)
    assert bool(missed) in skipping
