"""A quick look for a forced win, for a player who has other things to try if there is none."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rdsolve.engines.duel import Oracle
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.rules.turns import Step


class ForcedWin(NamedTuple):
    """The oracle's hero meets its goal by slot `length`, whatever the opponents do."""

    oracle: Oracle
    length: int

    def program(self) -> tuple[str, ...]:
        """Its cards, with any legal ones in the slots after the win."""
        opening = self.oracle.opening
        return completed(opening, self.oracle.program(opening, self.length))

    def steps(self, program: Sequence[str]) -> tuple[Step, ...]:
        """Play against one longest defence, with one of its programs."""
        oracle = self.oracle
        committed = oracle.opening.commit(program)
        return Oracle(committed, oracle.horizon, oracle.budget).line(self.length)[1]

    def action(self) -> Action:
        """The choices for its card, which must be about to resolve."""
        step, _ = self.oracle.winning_move(self.oracle.opening, self.length)
        assert step is not None
        return step.action


def find_forced_win(
    moment: Moment, budget: Budget, this_turn: int, next_turn: int = 0
) -> ForcedWin | Literal["none", "undecided"]:
    """The quickest in this turn, or else the next, each sought for so many positions.

    "none" is proven of this turn only.
    """
    position = moment.position
    first, second = position.slots_within(1), position.slots_within(1 + bool(next_turn))
    oracle = Oracle(moment, second, budget)
    verdict: Literal["none", "undecided"] = "undecided"
    try:
        for start, stop, nodes in ((0, first, this_turn), (first, second, next_turn)):
            with budget.capped("", nodes=nodes):
                lengths = range(max(start + 1, moment.goal.survive or 0), stop + 1)
                length = next((n for n in lengths if oracle.wins(moment, n)), None)
            if length:
                return ForcedWin(oracle, length)
            verdict = "none"
    except LimitError:
        budget.poll()  # If it was the time that ran out, that is not for us to hide.
    return verdict


def completed(moment: Moment, program: Sequence[str]) -> tuple[str, ...]:
    """A program with any legal cards in the slots that it leaves open."""
    cards = list(program)
    for index, ahead in enumerate(moment.ahead):
        if index == len(cards):
            cards += moment.cards_for(ahead)[:1]
        if index < len(cards):
            moment = moment.with_card(ahead, cards[index])
    return tuple(cards)
