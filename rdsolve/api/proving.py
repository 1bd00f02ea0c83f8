"""Verifying scenarios, proving claims, and handing a question to another tool."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rdsolve import rulesets
from rdsolve.errors import InputError, about
from rdsolve.files.boards import given_board
from rdsolve.files.documents import Overrides
from rdsolve.files.house_rules import read_rules
from rdsolve.files.notation import parse_full_action
from rdsolve.model.actions import Action
from rdsolve.model.board import Board
from rdsolve.questions.answers import DEFAULT_MEMORY_MB, DEFAULT_TURNS, Solution, Teller
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question

if TYPE_CHECKING:
    from rdsolve.api import AnySubject, Subject
    from rdsolve.prover.certification import Certification
    from rdsolve.prover.comparison import Comparison
    from rdsolve.prover.readings.results import Readings
    from rdsolve.prover.theorems import ClaimResult
    from rdsolve.scenarios.verify import Verdict


def verify(
    *scenarios: AnySubject | str | os.PathLike[str],
    rules: Overrides = None,
    time_limit: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    jobs: int | None = 1,
) -> list[Verdict]:
    """A verdict for each puzzle, then for each scenario in the files and folders named."""
    from rdsolve.scenarios.verify import verify_files, verify_puzzle

    new_scenario = partial(rulesets.scenario, time_limit=time_limit, memory_mb=memory_mb)
    if not scenarios:
        raise InputError("there is nothing to verify; give a puzzle, a file or a folder")
    given = (each for each in scenarios if not isinstance(each, str | os.PathLike))
    puzzles = (rulesets.as_puzzle(each).under(rules) for each in given)
    verdicts = [verify_puzzle(puzzle, new_scenario) for puzzle in puzzles]
    if paths := [each for each in scenarios if isinstance(each, str | os.PathLike)]:
        found = verify_files(paths, rulesets.load, new_scenario, rules=rules, jobs=jobs)
        verdicts += [verdict for verdict in found if verdict.status != "skipped"]
    return verdicts


def readings(
    puzzle: Subject,
    action: Action | str | None = None,
    *,
    max_turns: int = DEFAULT_TURNS,
    time_limit: float | None = None,
    memory_mb: int | None = None,
    progress: Teller = None,
) -> Readings:
    """The shortest win's length under every combination of the readings that the puzzle leaves
    unset; or with an action of the hero's, whether it is legal. A limit is a `status`.
    """
    from rdsolve.prover.readings import settling

    asked, budget = rulesets.main_game(puzzle, "readings"), Budget(time_limit, memory_mb)
    if action is None:
        return settling.of_puzzle(asked, max_turns, budget, progress)
    return settling.of_action(asked, parse_full_action(str(action), asked.position.board), budget)


def certificate(puzzle: Subject, solution: Solution) -> dict[str, Any]:
    """A solo puzzle's proven answer as data that `certify` can check, ready for JSON."""
    from rdsolve.prover import certificates

    asked = rulesets.main_game(puzzle, "a certificate")
    return certificates.certificate(Question.of(asked, solution.max_turns), solution)


def certify(
    proof: Mapping[str, Any] | str | os.PathLike[str],
    *,
    time_limit: float | None = None,
    progress: Teller = None,
) -> Certification:
    """Check a certificate or a strategy, as data or in a file, without the search."""
    from rdsolve.prover import certification

    if isinstance(proof, Mapping):
        return certification.certify(proof, time_limit, progress)
    with about(os.fspath(proof)):
        return certification.certify(certification.read_certificate(proof), time_limit, progress)


def prove(
    *names: str | os.PathLike[str],
    board: Board | str | os.PathLike[str] | None = None,
    rules: Overrides = None,
    time_limit: float | None = None,
    progress: Teller = None,
) -> Iterator[ClaimResult]:
    """A result for each claim, named or in a file, as it is settled. No names is all shipped."""
    from rdsolve.prover import theorems

    setting = theorems.claims(names, rules), given_board(board), read_rules(None, rules)
    return theorems.prove(*setting, time_limit, progress)


def compare(
    rules: Overrides,
    against: Overrides = None,
    *,
    board: Board | str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
    progress: Callable[[], None] | None = None,
) -> Comparison:
    """The smallest position and action on which two sets of rules differ, or a proof of none."""
    from rdsolve.prover.comparison import compare_rules

    sets = read_rules(None, rules), read_rules(None, against)
    budget = Budget(time_limit, progress=progress and (lambda _: progress()))
    return compare_rules(given_board(board), *sets, budget)


def export(
    puzzle: Subject,
    form: str,
    out: str | os.PathLike[str],
    *,
    max_turns: int = DEFAULT_TURNS,
    length: int | None = None,
    force: bool = False,
) -> list[Path]:
    """Write the puzzle into the folder `out` for another tool, and give the files.

    Without `force`, it replaces only an earlier export.
    """
    from rdsolve.exports import formats

    return formats.export(rulesets.main_game(puzzle, "export"), form, out, force, max_turns, length)


def read_plan(puzzle: Subject, plan: str) -> tuple[Action, ...]:
    """The hero's winning line, from the text of a planner's plan for the puzzle's PDDL export."""
    from rdsolve.exports import pddl_plans

    asked = rulesets.main_game(puzzle, "read_plan")
    return pddl_plans.read_plan(asked.position, asked.hero, plan, asked.goal)
