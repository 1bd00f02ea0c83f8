"""The hero's answer to every defence, in the form that `questions.strategy` checks."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from rdsolve.engines.duel.likely_moves import moves
from rdsolve.engines.duel.oracle import Oracle, follow
from rdsolve.errors import LimitError
from rdsolve.files.strategies import strategy_to_dict
from rdsolve.model.actions import Action
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, with_program
from rdsolve.questions.question import Question
from rdsolve.rules.turns import Step

POSITION_BYTES = 700


class _Writer:
    def __init__(self, oracle: Oracle, key: Sequence[str]) -> None:
        self.oracle, self.key = oracle, key
        self.nodes: list[dict[str, Any]] = []
        self._by_moment: dict[Moment, int] = {}
        self._by_content: dict[str, int] = {}

    def number(self, moment: Moment, limit: int, ending: tuple[Action, ...] = ()) -> int:
        """The node for a position. Positions that are played alike share one."""
        if moment not in self._by_moment:
            self.oracle.budget.poll()
            self.oracle.budget.claim(POSITION_BYTES)
            node = self._node(moment, limit, ending)
            number = self._by_content.setdefault(repr(node), len(self.nodes))
            if number == len(self.nodes):
                self.nodes.append(node)
            self._by_moment[moment] = number
        return self._by_moment[moment]

    def _node(self, moment: Moment, limit: int, ending: tuple[Action, ...]) -> dict[str, Any]:
        oracle, stage = self.oracle, moment.stage
        if stage == "won":
            return {"won": True}
        if stage == "lost" or moment.clock > limit:
            raise AssertionError("the reference finds a defence to the kernel's forced win")
        if ending := ending or oracle.ending(moment, limit):
            move, ending = follow(moment, ending)
            options = [move]
        elif self.key and stage == "commit" and moment == oracle.opening:
            options = [(None, moment.commit(self.key))]
        elif moment.for_hero:
            if (length := oracle.quickest(moment, limit)) is None:
                raise AssertionError("the reference finds a defence to the kernel's forced win")
            options, limit = [oracle.winning_move(moment, length)], length
        elif stage == "reveal":
            options = [(None, later) for _, later in moment.reveals()]
        else:
            options = list(moves(moment))
        colour = moment.chooser if stage == "reveal" else moment.position.next
        replies = {
            _told(moment, step, later): self.number(later, limit, ending) for step, later in options
        }
        if stage != "commit" and colour != moment.hero:
            return {"player": colour, "shows" if stage == "reveal" else "plays": replies}
        [(told, number)] = replies.items()
        return (
            {"commit": told.split(), "next": number}
            if stage == "commit"
            else {"play": told, "next": number}
        )


def _told(moment: Moment, step: Step | None, later: Moment) -> str:
    """A move's action, the card that it shows, or the cards that it commits."""
    if step:
        return str(step.action)
    if moment.stage == "reveal":
        return later.position.player(moment.chooser or "").entry().card
    entries = map(later.position.player(moment.hero).entry, moment.ahead)
    return " ".join(entry.card for entry in takewhile(lambda entry: entry.names_card, entries))


def strategy_nodes(oracle: Oracle, length: int, key: Sequence[str] = ()) -> list[dict[str, Any]]:
    """The nodes, each after all that it refers to. The last is the start, and commits the `key`."""
    writer = _Writer(oracle, key)
    try:
        writer.number(oracle.opening, length)
    except LimitError as error:
        raise LimitError(f"the win is proven, but while writing out its strategy {error}") from None
    return writer.nodes


def line_as_strategy(question: Question, line: Sequence[Action]) -> dict[str, Any]:
    """Where the opponents have no choices, the line is the whole strategy."""
    position, hero, length = question.position, question.hero, question.length_of(line)
    opening = Moment.opening(with_program(position, hero, line), hero, question.goal)
    nodes = strategy_nodes(Oracle(opening, length, Budget()), length)
    return strategy_to_dict(position, hero, length, nodes, question.goal)
