"""Make a line of exact moves from the `Plan` of an eager one-path search.

Asking the bound after each move would find that line too, but slowly: a plank of the wrong size
may take thousands of path states to refute. This only ever finds lines, so it prunes nothing.
"""

from __future__ import annotations

from array import array

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.solo.codes import NO_CARD
from rdsolve.engines.solo.moves import Moves
from rdsolve.engines.solo.one_path.plan import Plan
from rdsolve.questions.budget import Budget

MOST_POSITIONS = 5000


class Refinement:
    """After a success the moves are in `line`, up to `length`."""

    def __init__(self, plan: Plan, moves: Moves, line: array[int], budget: Budget) -> None:
        self.plan = plan
        self.moves = moves
        self.state = self.moves.state
        self.line = line
        self.budget = budget
        self.seen = Memo(self.state.key_width, budget)
        self.length = 0

    def succeeds(self, deadline: int) -> bool:
        """A plan is tried only once."""
        found = False
        if self.state.time < self.plan.last < deadline:
            self.seen.clear()
            found = self.wins()
            self.budget.poll(self.seen.count)
        self.plan.last = 0
        return found

    def wins(self) -> bool:
        state = self.state
        moves = self.moves
        start = moves.top
        moves.push(False)
        end = moves.top
        found = False
        for index in range(start, end):
            move = moves.stack[index]
            if self.plan.allows(move):
                self.line[state.ply] = move
                state.play(move)
                self.length = state.ply
                found = state.won() or (self.is_worth_a_search() and self.wins())
                state.undo()
            if found:
                break
        moves.top = start
        return found

    def is_worth_a_search(self) -> bool:
        state = self.state
        if state.time > self.plan.last or self.seen.count >= MOST_POSITIONS:
            return False
        if state.pending == NO_CARD and not self.plan.is_met():
            return False
        known = self.seen.count
        state.write_key(self.seen, state.time)
        return self.seen.entry(0) == known
