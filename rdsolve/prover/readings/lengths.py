"""The length of the shortest win under every combination, from searches under a few.

Each search gives a lower bound and often a line. `monotonicity` spreads both to other combinations,
and `transfer` spreads the line. A combination is settled once its two bounds meet.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from rdsolve import engines
from rdsolve.errors import LimitError, UnsupportedError
from rdsolve.prover.readings import transfer
from rdsolve.prover.readings.combinations import Combinations, Subset
from rdsolve.prover.readings.monotonicity import Monotonicity
from rdsolve.questions.answers import Solution, Teller
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.rules.turns import Step

_SET_UP = 4_000
"""What it counts for to start a search, in nodes."""
_MOST_IDLE_LINES = 13
"""A duel's line can cost more than its search. After so many in a row that settle no other
combination, the opponents plainly have choices, and no more lines are asked for."""
_SPENT = "the search that is allowed for it was used up; `rdsolve readings` has no such limit"


class Lengths:
    """`_won[n]` is proven to win within n slots, and `_lost[n]` is proven not to.

    `_refused` are those that no engine has declared, which only an argument can settle.
    `nodes` is a limit on all the searches together. `reasons` say why one combination has no win,
    where its own search said so.
    """

    def __init__(
        self, question: Question, combinations: Combinations, budget: Budget, nodes: float = inf
    ) -> None:
        self._nodes_left = nodes
        self._question, self._combinations, self._budget = question, combinations, budget
        self._slots = range(question.horizon + 1)
        self._won, self._lost = [0 for _ in self._slots], [0 for _ in self._slots]
        self._lines: list[tuple[int, Subset, tuple[Step, ...]]] = []
        self._monotonicity: dict[int, Monotonicity] = {}
        self._refused: Subset = 0
        self.reasons: dict[Subset, str] = {}
        self.searches = self._idle_lines = 0
        if question.goal.is_met(question.position, question.hero):
            self._won = [combinations.legal for _ in self._slots]
        elif question.position.winner:
            self._lost = [combinations.legal for _ in self._slots]
        else:
            self._lost[0] = combinations.legal

    def settled(self) -> dict[int | None, Subset]:
        """The combinations that are proven to have each length, or to have no win."""
        too_short = [self._combinations.legal, *self._lost]
        found: dict[int | None, Subset] = {n: self._won[n] & too_short[n] for n in self._slots}
        found[None] = self._lost[-1]
        return {length: subset for length, subset in found.items() if subset}

    def settle(self, progress: Teller = None, until_two: bool = False) -> None:
        """Search until all are settled, or `until_two` answers are. Else raise `LimitError`."""
        combinations, refusal = self._combinations, ""
        while (pending := self._pending) and not (until_two and len(self.settled()) > 1):
            if progress:
                done = combinations.count - pending.bit_count()
                progress(f"{done:,} of {combinations.count:,} combinations are settled")
            for member in self._telling(combinations.simplest(pending)):
                try:
                    self._search(member)
                except UnsupportedError as error:
                    if not self.searches:
                        raise
                    self._refused |= member
                    refusal = refusal or str(error)
        if self._refused & ~sum(self.settled().values()):
            raise LimitError(refusal)

    def line(self, member: Subset, length: int) -> tuple[Step, ...]:
        """A shortest line under one settled combination. May raise `LimitError`."""
        rules = self._combinations.position(member).rules
        for slots, subset, steps in self._lines:
            if slots == length and subset & member:
                return tuple(transfer.under(step, rules) for step in steps)
        return self._solve(member, length, line=True).steps

    @property
    def _pending(self) -> Subset:
        return self._combinations.legal & ~sum(self.settled().values()) & ~self._refused

    def _telling(self, member: Subset) -> Iterator[Subset]:
        """The searches that say most about a combination, and about those like it.

        The best lower bound comes from its widest relative, and the best line from its narrowest.
        But those can be slow, so at a limit it is worth more to know what one key alone does.
        """
        if len(self._combinations.changes(member)) <= 1:
            yield member
            return
        known = self._within(self._open_slots(member))
        yield self._combinations.simplest(known.widest(known.no_longer(member) & self._pending))
        if member & (pending := self._pending):
            yield self._combinations.simplest(known.narrowest(known.no_shorter(member) & pending))

    def _open_slots(self, member: Subset) -> int:
        """The longest win that is worth looking for: one slot less than any that is known."""
        return max(n for n in self._slots if not self._won[n] & member)

    def _within(self, slots: int) -> Monotonicity:
        if slots not in self._monotonicity:
            question = self._question.within(slots)
            self._monotonicity[slots] = Monotonicity(question, self._combinations)
        return self._monotonicity[slots]

    def _solve(self, member: Subset, slots: int, line: bool) -> Solution:
        position, part = self._combinations.position(member), self._budget.child()
        question = replace(self._question, position=position, horizon=slots)
        with part.capped(_SPENT, nodes=self._nodes_left - _SET_UP):
            part.poll()
            found = engines.solve(question, part, explain=False, line=line)
        self.searches += 1
        self._nodes_left -= _SET_UP + part.nodes
        return found

    def _search(self, member: Subset) -> None:
        slots = self._open_slots(member)
        found = self._solve(member, slots, line=self._idle_lines < _MOST_IDLE_LINES)
        failed = slots if found.status == "none" else found.lower_bound - 1
        for n in range(1, min(failed, slots) + 1):
            self._lost[n] |= self._within(n).no_shorter(member)
        if failed == self._question.horizon:
            self.reasons[member] = found.reason
        if found.length is not None:
            self._spread(member, found.length, found.steps)
        if found.status in ("found", "undecided"):
            raise LimitError(found.reason)

    def _spread(self, member: Subset, length: int, steps: tuple[Step, ...]) -> None:
        combinations, subset = self._combinations, member
        if steps and self._idle_lines < _MOST_IDLE_LINES:
            question = self._question.within(length)
            subset |= transfer.still_winning(question, steps, combinations, combinations.legal)
            self._idle_lines = self._idle_lines + 1 if subset == member else 0
            self._lines.append((length, subset, steps))
        subset = self._within(length).no_longer(subset)
        if subset & self._lost[length]:
            raise AssertionError(f"a win in {length} slots was both found and ruled out")
        for n in self._slots[length:]:
            self._won[n] |= subset
