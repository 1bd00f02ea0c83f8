"""Whether a decision kept a forced win or a forced defence, by the duel search.

The opponents know the player's program and act together, as in any forced win. The player's own
cards that the game never showed are taken to be the best, so that what is lost is surely lost.
"""

from functools import cached_property
from typing import Literal, NamedTuple

from rdsolve.engines.duel import Oracle
from rdsolve.model.actions import ANY, Action
from rdsolve.play.decisions import Decision, Play
from rdsolve.play.mistakes import Mistake, mistake_at
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import WIN, Goal
from rdsolve.rules.messages import counted


class Aim(NamedTuple):
    """What may be forced within so many turns, and the nodes for a verdict in a duel of two."""

    kind: Literal["missed-win", "missed-defence"]
    turns: int
    nodes: int


WIN_NOW = Aim("missed-win", 1, 3_000_000)
WIN_SOON = Aim("missed-win", 2, 20_000)
DEFENCE = Aim("missed-defence", 1, 3_000_000)


class ForcedPlay:
    """One aim at one decision. A verdict is None if its nodes don't settle it."""

    def __init__(self, decision: Decision, aim: Aim, budget: Budget) -> None:
        self.decision, self._aim = decision, aim
        self._limit = decision.position.slots_within(aim.turns)
        goal = Goal(survive=self._limit) if aim.kind == "missed-defence" else WIN
        self._moment = Moment.opening(decision.position, decision.colour, goal)
        self._oracle = Oracle(self._moment, self._limit, budget.child())

    def _verdict(self, moment: Moment, limit: int) -> bool | None:
        # Each opponent more brings more decisions to judge, and fewer that can be settled.
        opponents = max(len(moment.position.players) - 1, 1)
        return self._oracle.wins_within(moment, limit, self._aim.nodes // opponents**2)

    @cached_property
    def was_open(self) -> bool | None:
        return self._verdict(self._moment, self._limit)

    @cached_property
    def was_kept(self) -> bool | None:
        if not self.was_open:
            return self.was_open
        return self._verdict(self.decision.after(self._moment, self.decision.played), self._limit)

    def mistake(self) -> Mistake:
        """For an aim that was open, and was not kept."""
        others = "whatever the others did" if len(self.decision.position.players) > 1 else ""
        length, cost = self._limit, "would have kept anyone else from winning in this turn"
        if self._aim.kind == "missed-win":
            length = next((n for n in range(1, length) if self._verdict(self._moment, n)), length)
            cost = f"would have won within {counted(length, 'slot')}"
        cost = ", ".join(filter(None, [cost, others]))
        return mistake_at(self.decision, self._aim.kind, self._better(length), cost, length)

    def _better(self, length: int) -> Play:
        moment, cards = self._moment, tuple[Action, ...]()
        if moment.stage == "commit":
            program = self._oracle.program(moment, length)
            own = moment.position.player(moment.hero)
            is_guessed = any(own.entry(ahead) == ANY for ahead in moment.ahead[: len(program)])
            moment, cards = moment.commit(program), tuple(map(Action, program * is_guessed))
        if self.decision.kind == "program":
            return cards
        step, _ = self._oracle.winning_move(moment, length)
        assert step
        return step.action, *cards[1:]
