"""Known forced wins over several turns, and positions from whole games."""

import re
from pathlib import Path

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.questions.budget import Budget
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
    question = Question.of(rdsolve.load_puzzle(CASES / "written" / "written-153.toml"), 6)
    found = engines.solve(question, Budget(nodes=550_000), explain=False)
    assert found.status == "found"
    assert (found.lower_bound, found.length) == (8, 9)
    assert found.steps[-1].after.winner == question.hero
    assert "limit" in found.reason
