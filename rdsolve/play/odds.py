"""The exact odds of one turn with secret cards, by the double-oracle method.

Each side has thousands of programs. The game between a few of them is solved, each side's best
reply to the other's mix is added, and so on (Bošanský and others, IJCAI 2013). A best reply proves
what the mix that it answers is worth, so the value rests on the two of them and not on z3.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from rdsolve.engines.duel import DuelEngine
from rdsolve.errors import LimitError, UnsupportedError
from rdsolve.model.cards import card_order
from rdsolve.model.position import Position
from rdsolve.play.best_replies import HERO, RIVAL, FaceUp, Mix, parts_of
from rdsolve.play.secret_cards import SecretCards, in_secret
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import WIN, Goal
from rdsolve.questions.question import Question
from rdsolve.rules.messages import listed

if TYPE_CHECKING:
    from rdsolve.logic.matrix_games import MatrixGames

ODDS = replace(DuelEngine.declaration, name="odds", extras=frozenset())
"""Every verdict is the duel kernel's, so it knows just what that does."""
FORCED_NODES = 300_000
ROUNDING_NODES = 5_000_000
MOST_PARTS = 40
"""Weights in more parts than this are not round, and are not sought."""
CERTAIN = Fraction(1)


class Weighted(NamedTuple):
    """A program for the rest of the turn, and how often to play it."""

    program: tuple[str, ...]
    weight: Fraction


@dataclass(frozen=True)
class Odds:
    """The hero's chance to meet its goal in this turn. `value` is None if undecided.

    The mix of `programs` is proven to get `low` against anything, and that of `defences` to allow
    no more than `high`. They are `opponent`'s, who is None if no opponent has a secret card.
    """

    status: Literal["exact", "undecided"]
    value: Fraction | None
    low: Fraction
    high: Fraction
    programs: tuple[Weighted, ...]
    defences: tuple[Weighted, ...]
    opponent: str | None
    reason: str = ""
    seconds: float = 0.0

    def __bool__(self) -> bool:
        return self.status == "exact"


def secret_opponents(moment: Moment) -> list[str]:
    """The opponents with a card of this turn that the position does not name."""
    position = moment.position
    return [c for c in position.order if c != moment.hero and SecretCards(position, c).slots]


def _blend(proven: Mix, latest: Mix) -> Mix:
    """About seven tenths of the first and three of the second, in small whole parts."""
    shares = {
        program: round(140 * proven.get(program, 0) + 60 * latest.get(program, 0))
        for program in {**proven, **latest}
    }
    shares = shares if any(shares.values()) else dict.fromkeys(shares, 1)
    total = sum(shares.values())
    return {program: Fraction(share, total) for program, share in shares.items() if share}


class _DoubleOracle:
    """`mixes[side]` is proven to score `sure[side]`. The value is known once those add up to 1."""

    def __init__(self, moment: Moment, rival: str | None, budget: Budget) -> None:
        self._game, self._budget = FaceUp(moment, rival, budget), budget
        self._rival, self._helped = rival, moment.goal.help
        self._known = [[hand.first()] for hand in self._game.hands]
        self.mixes: list[Mix] = [{programs[0]: CERTAIN} for programs in self._known]
        self.sure = [Fraction(0), Fraction(0)]

    @cached_property
    def _matrix_games(self) -> "MatrixGames":
        from rdsolve.logic.matrix_games import MatrixGames

        return MatrixGames(self._budget)

    def weighted(self, side: int) -> tuple[Weighted, ...]:
        hand = self._game.hands[side]
        mix = (Weighted(hand.program(draft), weight) for draft, weight in self.mixes[side].items())
        return tuple(sorted(mix, key=lambda each: (-each.weight, *map(card_order, each.program))))

    def solve(self) -> None:
        if self._settled_by_one_program():
            return
        while sum(self.sure) < 1:
            if not any([self._improved(RIVAL), self._improved(HERO)]):
                raise AssertionError("z3's mixes are no equilibrium of the known programs")
        with suppress(LimitError), self._budget.capped("", nodes=ROUNDING_NODES):
            for side in (HERO, RIVAL):
                while simpler := self._simpler_mix(side):
                    self._try(side, simpler)

    def _improved(self, side: int) -> bool:
        """Find a reply that beats the side's best mix of known programs, or prove that none does.

        Those mixes swing widely from round to round. A reply to a blend with the best proven mix
        is of more lasting use, so that is sought first (Wentges's smoothing).
        """
        mix = self._equilibrium(side)
        hope = self._seeming_worth(side, mix)
        if hope <= self.sure[side]:
            return False
        self._try(side, _blend(self.mixes[side], mix))
        if self._seeming_worth(side, mix) == hope:
            self._try(side, mix)
        return True

    def _try(self, side: int, mix: Mix) -> None:
        """Keep a mix unless it is sure of less than the last. The best reply becomes known."""
        known = self._known[1 - side]
        reply, score = self._game.best_reply(1 - side, mix, known)
        if reply not in known:
            known.append(reply)
        if 1 - score >= self.sure[side]:
            self.sure[side], self.mixes[side] = 1 - score, mix

    def _seeming_worth(self, side: int, mix: Mix) -> Fraction:
        """What a mix scores against the known programs."""
        return 1 - self._game.best_of(1 - side, self._known[1 - side], mix)[1]

    def _settled_by_one_program(self) -> bool:
        """A forced win is the best of the programs that are worth 1, since it needs no convention.

        Without a rival who resists, there is one or the value is 0.
        """
        game, (own, theirs) = self._game, self._known
        anything = game.hands[RIVAL].blank
        resisted = self._rival is not None and not self._helped
        if not game.is_forced(FORCED_NODES if resisted else None):
            self.sure[RIVAL] = Fraction(not resisted)
            return not resisted
        program, worth = game.best_reply(HERO, {anything: CERTAIN}, own)
        self.mixes[HERO] = {program: CERTAIN}
        if self._helped and self._rival:
            self.mixes[RIVAL] = {game.best_reply(RIVAL, self.mixes[HERO], theirs)[0]: CERTAIN}
        self.sure[HERO] = worth
        return worth == 1

    def _matrix(self, side: int) -> list[list[bool]]:
        return self._game.matrix(side, self._known[side], self._known[1 - side])

    def _mix(self, side: int, weights: list[Fraction]) -> Mix:
        return {each: w for each, w in zip(self._known[side], weights, strict=True) if w}

    def _equilibrium(self, side: int) -> Mix:
        """The side's best mix in the game between the known programs."""
        matrix, known = self._matrix(side), self._known[side]
        for program, row in zip(known, matrix, strict=True):
            if all(row):
                return {program: CERTAIN}
        if not all(map(any, zip(*matrix, strict=True))):
            return {known[-1]: CERTAIN}
        return self._mix(side, self._matrix_games.best_mix(matrix))

    def _simpler_mix(self, side: int) -> Mix | None:
        """One that seems as good, with fewer programs or else as many in fewer parts."""
        mix, value = self.mixes[side], self.sure[side]
        if len(mix) == 1:
            return None
        vertex, now = self._equilibrium(side), parts_of(mix)
        if (len(vertex), parts_of(vertex)) < (len(mix), now):
            return vertex
        for parts in sorted({now, *(k * value.denominator for k in (1, 2, 3))}):
            most = len(mix) - (parts >= now)
            if parts > MOST_PARTS:
                break
            if weights := self._matrix_games.round_mix(self._matrix(side), value, parts, most):
                return self._mix(side, weights)
        return None


def odds(position: Position, hero: str, goal: Goal = WIN, budget: Budget | None = None) -> Odds:
    """A limit of the budget is an undecided result, with the bounds that are proven by then."""
    turns = position.turns_spanned(goal.survive or 1)
    ODDS.require(Question.ask(position, hero, turns, goal))
    moment, budget = in_secret(position, hero, goal), budget or Budget()
    secret = secret_opponents(moment)
    rival = next(iter(secret), None)
    if secret[1:] and not moment.is_over:
        raise UnsupportedError(
            f"odds does not apply to several opponents with secret cards, as "
            f"{listed(secret)} have; write out the `program` of all but one, or use "
            "`rdsolve advise`"
        )
    search, reason = _DoubleOracle(moment, rival, budget), ""
    try:
        search.solve()
    except LimitError as error:
        reason = str(error)
    low, high = search.sure[HERO], 1 - search.sure[RIVAL]
    defences = search.weighted(RIVAL) if rival else (Weighted((), CERTAIN),)
    mixes = search.weighted(HERO), defences
    if low == high:
        return Odds("exact", low, low, high, *mixes, rival, seconds=budget.seconds)
    return Odds("undecided", None, low, high, *mixes, rival, reason, budget.seconds)
