"""A question in which no free stone can be put down is a centred one, on a made-up board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rdsolve.engines.common.engine import Engine, Kind, Wanted
from rdsolve.engines.common.listing import Listing
from rdsolve.engines.free import lines
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import STONE_CARDS
from rdsolve.model.position import Position
from rdsolve.questions.answers import Refutation, Solution
from rdsolve.questions.goals import supports_of
from rdsolve.questions.question import Question
from rdsolve.rules import programs, turns


def as_centred(question: Question) -> Question | None:
    """The same question with centred stones, if nobody can put one down within the horizon."""
    position, hero = question.position, question.hero
    for player in position.players:
        this_turn = programs.cards_by_turn(position, player.colour)[0]
        for ahead in range(position.has_resolved(player.colour), question.horizon):
            entry = player.entry(ahead)
            cards = {entry.card}
            if entry == ANY or (entry == WAIT and player.colour == hero):
                spent = this_turn if position.turns_spanned(ahead + 1) == 1 else ()
                cards = set(player.hand).difference(spent)
            if cards.intersection(STONE_CARDS):
                return None
    wanted = supports_of(question.goal).difference(position.board.seats)
    points = list({*position.stones, *lines.written_points(position), *wanted})
    return replace(question, position=lines.centred(position, points))


def _on_own_board(solution: Solution, position: Position) -> Solution:
    """The answer to an `as_centred` question, told on the real board."""

    def told(steps: tuple[turns.Step, ...]) -> tuple[turns.Step, ...]:
        own: dict[str, Any] = {"board": position.board, "rules": position.rules}
        return tuple(
            replace(step, before=replace(step.before, **own), after=replace(step.after, **own))
            for step in steps
        )

    def retold(refutations: tuple[Refutation, ...]) -> tuple[Refutation, ...]:
        return tuple(one._replace(steps=told(one.steps)) for one in refutations)

    # A longer horizon might bring back a stone card, which the made-up board has no room for.
    for_ever = solution.every_horizon and (
        position.winner or not any(set(p.hand) & set(STONE_CARDS) for p in position.players)
    )
    return replace(
        solution,
        steps=told(solution.steps),
        refutations=retold(solution.refutations),
        tries=solution.tries and retold(solution.tries),
        every_horizon=bool(for_ever),
        reason=solution.reason if for_ever or not solution.every_horizon else "",
    )


class Recentred(Engine):
    """Another engine's answers to `as_centred(question)`. Its declaration is the one that holds."""

    def __init__(self, question: Question, centred: Engine) -> None:
        self.question, self.budget, self._centred = question, centred.budget, centred

    def solve(self, wanted: Wanted) -> Solution:
        return _on_own_board(self._centred.solve(wanted), self.question.position)

    def lines(self, length: int, kind: Kind) -> Listing:
        return self._centred.lines(length, kind)

    def is_best_line(self, actions: Sequence[Action], length: int) -> bool:
        return self._centred.is_best_line(actions, length)
