"""The hero's answer to every defence, in the form that `questions.strategy` checks."""

from collections.abc import Sequence
from typing import Any

from rdsolve.engines.duel.oracle import Oracle
from rdsolve.errors import LimitError
from rdsolve.files.strategies import strategy_to_dict
from rdsolve.model.actions import Action
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, with_program
from rdsolve.questions.question import Question

POSITION_BYTES = 700


class _Writer:
    def __init__(self, oracle: Oracle) -> None:
        self.oracle = oracle
        self.nodes: list[dict[str, Any]] = []
        self._by_moment: dict[Moment, int] = {}
        self._by_content: dict[str, int] = {}

    def number(self, moment: Moment, limit: int) -> int:
        """The node for a position. Positions that are played alike share one."""
        if moment not in self._by_moment:
            self.oracle.budget.poll()
            self.oracle.budget.claim(POSITION_BYTES)
            node = self._node(moment, limit)
            number = self._by_content.setdefault(repr(node), len(self.nodes))
            if number == len(self.nodes):
                self.nodes.append(node)
            self._by_moment[moment] = number
        return self._by_moment[moment]

    def _node(self, moment: Moment, limit: int) -> dict[str, Any]:
        oracle, stage = self.oracle, moment.stage
        if stage == "won":
            return {"won": True}
        if stage == "lost" or moment.clock > limit:
            raise AssertionError("the reference finds a defence to the kernel's forced win")
        if stage == "reveal":
            replies = {card: self.number(later, limit) for card, later in moment.reveals()}
            return {"player": moment.chooser, "shows": replies}
        if stage == "choose" and moment.position.next != moment.hero:
            replies = {str(a): self.number(moment.play(a)[1], limit) for a in moment.actions()}
            return {"player": moment.position.next, "plays": replies}
        length = oracle.quickest(moment, limit)
        if length is None:
            raise AssertionError("the reference finds a defence to the kernel's forced win")
        if stage == "commit":
            cards = next(oracle.programs(moment, length))
            return {"commit": list(cards), "next": self.number(moment.commit(cards), length)}
        step, later = next(oracle.best_moves(moment, length))
        assert step is not None
        return {"play": str(step.action), "next": self.number(later, length)}


def strategy_nodes(oracle: Oracle, length: int) -> list[dict[str, Any]]:
    """The nodes, each after all that it refers to. The last is the start."""
    writer = _Writer(oracle)
    try:
        writer.number(oracle.opening, length)
    except LimitError as error:
        raise LimitError(f"the win is proven, but while writing out its strategy {error}") from None
    return writer.nodes


def line_as_strategy(question: Question, line: Sequence[Action]) -> dict[str, Any]:
    """Where the opponents have no choices, the line is the whole strategy."""
    position, hero, length = question.position, question.hero, question.length_of(line)
    opening = Moment.opening(with_program(position, hero, line), hero)
    nodes = strategy_nodes(Oracle(opening, length, Budget()), length)
    return strategy_to_dict(position, hero, length, nodes)
