"""Which readings a puzzle's length relies on, as far as a fixed amount of search shows."""

from rdsolve.files.puzzles import Puzzle
from rdsolve.jobs.journal import Record
from rdsolve.prover.readings import settling
from rdsolve.questions.budget import Budget

NODES = 1_000_000
"""Enough for nearly every solo puzzle. A duel seldom gets far past the single changes."""


def reliance(puzzle: Puzzle, max_turns: int, budget: Budget) -> Record:
    """At a limit its `status` is undecided, which says nothing against the puzzle."""
    found = settling.of_puzzle(puzzle, max_turns, budget, nodes=NODES)
    answers = [{"answer": a.answer, "count": a.count, "rules": a.rules} for a in found.answers]
    record = {key: getattr(found, key) for key in ("status", "combinations", "unsettled_count")}
    return record | {"depends_on": list(found.depends_on), "answers": answers}
