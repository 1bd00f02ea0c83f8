"""Make a line of exact moves from the `Plan` of an eager one-path search.

Asking the bound after each move would find that line too, but slowly: a plank of the wrong size
may take thousands of path states to refute. This only ever finds lines, so it prunes nothing.

A plan plays its stone cards early in a turn and its idle cards last. A real line may have to do
otherwise: a pawn card is idle only at home, and a plank may be lost only while it has no stone to
rest on. So if no line keeps to the plan slot by slot, one is sought that does so turn by turn.
"""

from __future__ import annotations

from array import array

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.solo.codes import NO_CARD
from rdsolve.engines.solo.moves import Moves
from rdsolve.engines.solo.one_path.plan import Plan
from rdsolve.questions.budget import Budget

MOST_POSITIONS = 50_000


class Refinement:
    """After a success the moves are in `line`, up to `length`."""

    def __init__(self, plan: Plan, moves: Moves, line: array[int], budget: Budget) -> None:
        self.plan = plan
        self.moves = moves
        self.state = self.moves.state
        self.line = line
        self.budget = budget
        self.seen = Memo(self.state.key_width, budget)
        self.length = self.deadline = 0
        self.by_slot = True

    def succeeds(self, deadline: int) -> bool:
        """A plan is tried only once."""
        self.deadline = deadline
        is_whole = self.state.time < self.plan.last < deadline
        found = is_whole and (self.follows(True) or self.follows(False))
        self.plan.last = 0
        return found

    def follows(self, by_slot: bool) -> bool:
        self.by_slot = by_slot
        self.seen.clear()
        found = self.wins(self.state.time)
        self.budget.poll(self.seen.count)
        return found

    def wins(self, row: int) -> bool:
        """The position was that row's as this slot started."""
        state = self.state
        moves = self.moves
        start = moves.top
        moves.push(False)
        end = moves.top
        found = False
        next_row = self.plan.due((state.time if self.by_slot else row) + 1)
        for index in range(start, end):
            move = moves.stack[index]
            if self.plan.allows(move, next_row):
                self.line[state.ply] = move
                state.play(move)
                self.length = state.ply
                found = state.won() or self.goes_on(row)
                state.undo()
            if found:
                break
        moves.top = start
        return found

    def goes_on(self, row: int) -> bool:
        state = self.state
        plan = self.plan
        if state.time >= self.deadline or self.seen.count >= MOST_POSITIONS:
            return False
        if state.pending == NO_CARD:
            due = plan.due(state.time)
            row = (due if plan.is_met(due) else -1) if self.by_slot else plan.furthest(row)
            is_due = self.by_slot or state.ends_turn[state.time - 1]
            if row < 0 or (is_due and (row < due or state.time > plan.last)):
                return False
        known = self.seen.count
        state.write_key(self.seen, state.time)
        return self.seen.entry(0) == known and self.wins(row)
