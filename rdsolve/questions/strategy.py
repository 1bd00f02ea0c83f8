"""Check a strategy against every defence, using the reference alone.

A strategy is a list of nodes, each after all those that it refers to by number; the last is the
start. The same node may serve for many positions. Each is one of:

    {"commit": [CARD, …], "next": N}           the hero commits its cards for this turn
    {"player": C, "shows": {CARD: N, …}}       an opponent picks its card for this slot
    {"player": C, "plays": {ACTION: N, …}}     an opponent makes its card's choices
    {"play": ACTION, "next": N}                the hero makes its card's choices
    {"won": true}

The opponents' options come from the rules. The strategy is only asked for its answer to each.
Where the goal has `help`, they choose for the hero, so only the options that it lists are followed.
"""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from rdsolve.errors import InputError, RdsolveError
from rdsolve.model.actions import Action
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import terms

_SHAPES: tuple[dict[str, type], ...] = (
    {"commit": list, "next": int},
    {"player": str, "shows": dict},
    {"player": str, "plays": dict},
    {"play": str, "next": int},
    {"won": bool},
)


class RefutedError(RdsolveError):
    """The strategy doesn't win. The message gives the line that beats it."""


def require_well_formed(nodes: object) -> None:
    if not isinstance(nodes, list) or not nodes:
        raise InputError("nodes: expected a list with at least one node")
    for number, node in enumerate(nodes):
        if not isinstance(node, dict) or {k: type(v) for k, v in node.items()} not in _SHAPES:
            kinds = "commit and next, player and shows, player and plays, play and next, or won"
            raise InputError(f"nodes[{number}]: expected an object with {kinds}")
        if not all(isinstance(card, str) for card in node.get("commit", ())):
            raise InputError(f"nodes[{number}].commit: expected a list of cards")
        targets = [*node.get("shows", {}).values(), *node.get("plays", {}).values()]
        for target in [node["next"]] if "next" in node else targets:
            if type(target) is not int or not 0 <= target < number:
                raise InputError(
                    f"nodes[{number}]: {target!r} is not the number of an earlier node"
                )


class StrategyChecker:
    """`parse` reads an action's notation. `poll` is called at each position, and may raise."""

    def __init__(
        self,
        nodes: Sequence[Mapping[str, Any]],
        limit: int,
        parse: Callable[[str], Action],
        poll: Callable[[], None] = lambda: None,
    ) -> None:
        self._nodes, self._limit, self._parse, self._poll = nodes, limit, parse, poll
        self._longest: dict[tuple[int, Moment], int] = {}
        self._line: list[str] = []

    @property
    def positions(self) -> int:
        return len(self._longest)

    def longest(self, opening: Moment) -> int:
        """The length of the longest defence. Raises `RefutedError` if one outlasts the limit."""
        depth = min(len(self._nodes), self._limit * (2 * len(opening.position.players) + 1))
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + depth))
        return self._follow(len(self._nodes) - 1, opening)

    def _refuted(self, why: str) -> RefutedError:
        return RefutedError(f"after {'; '.join(self._line)}: {why}" if self._line else why)

    def _follow(self, number: int, moment: Moment) -> int:
        if moment.clock > self._limit:
            raise self._refuted(
                f"{moment.hero} has not {terms(moment.goal).won} in {self._limit} slots"
            )
        if moment.stage == "won":
            return moment.clock
        if moment.stage == "lost":
            other = not moment.goal.is_win
            raise self._refuted(f"{moment.position.winner} wins" + " without the goal met" * other)
        if (number, moment) not in self._longest:
            self._poll()
            longest = 0
            branches = list(self._branches(self._nodes[number], moment))
            if moment.goal.help:
                branches = [branch for branch in branches if branch[1] is not None] or branches
            for told, target, later in branches:
                self._line.append(told)
                if target is None:
                    raise self._refuted("the strategy has no answer")
                longest = max(longest, self._follow(target, later))
                self._line.pop()
            self._longest[number, moment] = longest
        return self._longest[number, moment]

    def _branches(
        self, node: Mapping[str, Any], moment: Moment
    ) -> Iterator[tuple[str, int | None, Moment]]:
        stage, hero, colour = moment.stage, moment.hero, moment.position.next
        if stage == "commit":
            if "commit" not in node:
                raise self._refuted("the strategy commits no program")
            try:
                later = moment.commit(node["commit"])
            except RdsolveError as error:
                raise self._refuted(str(error)) from None
            yield f"{hero} commits {' '.join(node['commit'])}", node["next"], later
        elif stage == "reveal":
            answers = node.get("shows", {}) if node.get("player") == moment.chooser else {}
            for card, later in moment.reveals():
                yield f"{moment.chooser} shows {card}", answers.get(card), later
        elif colour != hero:
            answers = node.get("plays", {}) if node.get("player") == colour else {}
            options = {str(action): moment.play(action)[1] for action in moment.actions()}
            others = self._by_outcome(
                {k: n for k, n in answers.items() if k not in options}, moment
            )
            for told, later in options.items():
                yield f"{colour} {told}", answers.get(told, others.get(later)), later
        elif "play" not in node:
            raise self._refuted(f"the strategy has no action for {hero}")
        elif played := moment.attempt(self._parse(node["play"])):
            yield f"{hero} {node['play']}", node["next"], played
        else:
            raise self._refuted(f'{hero} may not play "{node["play"]}"')

    def _by_outcome(self, answers: Mapping[str, int], moment: Moment) -> dict[Moment, int]:
        """The rules list one action for each outcome, and a strategy may name another."""
        found = {}
        for told, target in answers.items():
            with suppress(RdsolveError):
                found[moment.play(self._parse(told))[1]] = target
        return found
