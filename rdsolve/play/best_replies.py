"""A side's best program against a mix of the other's, by branch and bound on the duel kernel.

The kernel judges a draft as kindly as any program under it could fare. Its `?` slots are filled
afresh for each program of the mix, and an opponent's even after seeing how the hero has played.
So the weight that a draft scores bounds them all.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress
from math import lcm

from rdsolve.engines.duel import Oracle
from rdsolve.model.position import Player
from rdsolve.play.secret_cards import Draft, SecretCards
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment

HERO, RIVAL = 0, 1
DRAFT_NODES = 20_000
"""A draft that so many nodes don't settle is taken to score, and its branches are judged."""
VERDICT_NODES = 300
"""About how many nodes take as long as putting a question to the kernel."""
VERDICT_BYTES, DRAFT_BYTES = 60, 1_200

Mix = Mapping[Draft, Fraction]


def parts_of(mix: Mix) -> int:
    """The fewest equal parts that a mix can be dealt in."""
    return lcm(*(weight.denominator for weight in mix.values()))


class _Node:
    """A draft in one side's tree. `scored` has its verdict against each program, by number."""

    __slots__ = ("branches", "draft", "number", "player", "scored")

    def __init__(self, draft: Draft, player: Player, number: int) -> None:
        self.draft, self.player, self.number = draft, player, number
        self.branches: list[_Node] = []
        self.scored: dict[int, bool] = {}


_Weights = list[tuple[_Node, int]]
"""A mix in whole parts, the heaviest program first."""


class FaceUp:
    """The rest of the turn once both programs are turned up. A side is HERO or RIVAL.

    A side scores if the hero meets its goal, or if it fails to, whichever that side wants.
    """

    def __init__(self, moment: Moment, rival: str | None, budget: Budget) -> None:
        position = moment.position
        self._moment, self._budget = moment, budget
        self._limit = position.slots_within(1)
        self._oracle = Oracle(moment, self._limit, budget)
        self.hands = SecretCards(position, moment.hero), SecretCards(position, rival or moment.hero)
        self._seats = [position.colours.index(colour) for colour in (moment.hero, rival) if colour]
        self._nodes: dict[tuple[int, Draft], _Node] = {}

    def _node(self, side: int, draft: Draft) -> _Node:
        if (side, draft) not in self._nodes:
            self._budget.claim(DRAFT_BYTES)
            self._nodes[side, draft] = _Node(
                draft, self.hands[side].player(draft), len(self._nodes)
            )
        return self._nodes[side, draft]

    def _wins(self, own: _Node, theirs: _Node, nodes: int | None) -> bool | None:
        self._budget.nodes += VERDICT_NODES
        self._budget.claim(VERDICT_BYTES)
        self._budget.poll()
        players = list(self._moment.position.players)
        for seat, node in zip(self._seats, (own, theirs), strict=False):
            players[seat] = node.player
        moment = self._moment._replace(position=replace(self._moment.position, players=(*players,)))
        if nodes is None:
            return self._oracle.wins(moment, self._limit)
        return self._oracle.wins_within(moment, self._limit, nodes)

    def is_forced(self, nodes: int | None) -> bool | None:
        """Whether one program meets the goal even if it is seen. None if `nodes` are too few."""
        own, theirs = (self._node(side, self.hands[side].blank) for side in (HERO, RIVAL))
        return self._wins(own, theirs, nodes)

    def _scores(self, side: int, node: _Node, other: _Node) -> bool:
        """For a draft that is not whole, False is proven and True is not."""
        if other.number not in node.scored:
            nodes = None if node.draft.is_whole else DRAFT_NODES
            verdict = self._wins(*((node, other) if side == HERO else (other, node)), nodes)
            wanted = side == HERO or self._moment.goal.help
            node.scored[other.number] = verdict in (None, wanted)
        return node.scored[other.number]

    def matrix(self, side: int, own: Iterable[Draft], theirs: Iterable[Draft]) -> list[list[bool]]:
        others = [self._node(1 - side, draft) for draft in theirs]
        nodes = (self._node(side, draft) for draft in own)
        return [[self._scores(side, node, other) for other in others] for node in nodes]

    def best_of(self, side: int, programs: Sequence[Draft], mix: Mix) -> tuple[Draft, Fraction]:
        """The one of these programs that scores most against the mix, and how much."""
        parts = parts_of(mix)
        weights = [int(weight * parts) for weight in mix.values()]
        scores = [sum(compress(weights, row)) for row in self.matrix(side, programs, mix)]
        return programs[scores.index(max(scores))], Fraction(max(scores), parts)

    def best_reply(self, side: int, mix: Mix, known: Sequence[Draft]) -> tuple[Draft, Fraction]:
        """The best of all programs, and its score. It is a `known` one unless another is better."""
        parts = parts_of(mix)
        best, score = self.best_of(side, known, mix)
        most = int(score * parts)

        def narrowed(node: _Node, bound: int, others: _Weights) -> tuple[int, _Weights]:
            """Those that it may score against, and their weight; or 0 once that is too little."""
            kept, unknown = [], []
            for each in others:
                verdict = node.scored.get(each[0].number)
                if verdict is False:
                    bound -= each[1]
                else:
                    kept.append(each)
                    if verdict is None:
                        unknown.append(each)
            for each in unknown:
                if bound <= most:
                    break
                if not self._scores(side, node, each[0]):
                    bound -= each[1]
                    kept.remove(each)
            return (bound if bound > most else 0), kept

        def search(node: _Node, bound: int, others: _Weights) -> None:
            nonlocal best, most
            if node.draft.is_whole:
                best, most = node.draft, bound
                return
            if not node.branches:
                node.branches = [self._node(side, d) for d in self.hands[side].branches(node.draft)]
            later = []
            for branch in node.branches:
                weight, kept = narrowed(branch, bound, others)
                if weight == bound:
                    search(branch, weight, kept)
                elif weight:
                    later.append((branch, weight, kept))
            for branch, weight, kept in sorted(later, key=lambda each: -each[1]):
                if weight > most:
                    search(branch, weight, kept)

        root = self._node(side, self.hands[side].blank)
        weights = [(self._node(1 - side, other), int(mix[other] * parts)) for other in mix]
        bound, others = narrowed(root, parts, sorted(weights, key=lambda each: -each[1]))
        if bound:
            search(root, bound, others)
        return best, Fraction(most, parts)
