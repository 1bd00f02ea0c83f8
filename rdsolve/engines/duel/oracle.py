"""Play on the reference, with the kernel to say which way the win lies."""

import sys
from collections.abc import Iterator, Sequence

from rdsolve.engines.common.engine import ALL_LINES, PROGRAM, STRATEGY, TRIES
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.kernel import Kernel
from rdsolve.model.actions import Action
from rdsolve.model.cards import card_names, dragon
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import Declaration
from rdsolve.questions.duel import Moment
from rdsolve.rules import movement
from rdsolve.rules.turns import Step

DECLARATION = Declaration(
    "the search", duels=True, extras=frozenset({ALL_LINES, TRIES, PROGRAM, STRATEGY})
)

Move = tuple[Step | None, Moment]
"""A card's resolution, or None for a card that is only shown; and what follows."""


def make_room(horizon: int, players: int) -> None:
    """Uncompiled, the kernel takes several Python frames for each card."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + horizon * (12 * players + 8)))


class Oracle:
    """Every `limit` is a clock: the last slot in which the hero may win."""

    def __init__(self, opening: Moment, horizon: int, budget: Budget) -> None:
        DECLARATION.require(opening.position.rules)
        make_room(horizon, len(opening.position.players))
        self.opening, self.horizon, self.budget = opening, horizon, budget
        self._kernel = Kernel(opening.position, opening.hero, horizon, budget)

    def wins(self, moment: Moment, limit: int) -> bool:
        if moment.position.winner:
            return moment.stage == "won" and moment.clock <= limit
        return self._kernel.wins(moment.position, moment.clock - 1, limit)

    def quickest(self, moment: Moment, limit: int) -> int | None:
        """The first slot by which the hero can force a win, if there is one up to `limit`."""
        return next((n for n in range(moment.clock, limit + 1) if self.wins(moment, n)), None)

    def bar(self, colour: str, clock: int, card: str | None) -> None:
        """Keep an opponent from putting this card in one `?` slot. None lifts the bar."""
        colours = self.opening.position.colours
        number = NOTHING if card is None else card_names(colours).index(card)
        self._kernel.bar(clock - 1, colours.index(colour), number)

    def programs(self, moment: Moment, limit: int) -> Iterator[tuple[str, ...]]:
        """The programs for this turn that force a win in time, each cut off where it has won."""

        position, hero = moment.position, moment.hero
        # One step from the goal, a program that tries at once punishes a weak defence sooner.
        winning = ("move1", "move2") * (
            position.board.goals[hero] in movement.steps(position, hero)
        )

        def extend(partial: Moment, cards: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
            slots = moment.ahead[len(cards) :]
            if not slots or (cards and self.wins(partial, moment.clock + slots[0] - 1)):
                yield cards
                return
            for card in sorted(partial.cards_for(slots[0]), key=lambda card: card not in winning):
                if self.wins(later := partial.with_card(slots[0], card), limit):
                    yield from extend(later, (*cards, card))

        if self.wins(moment, limit):
            yield from extend(moment, ())

    def best_moves(self, moment: Moment, length: int) -> Iterator[Move]:
        """The moves of best play, where the forced win ends in slot `length` and no sooner."""
        if moment.stage == "commit":
            yield from ((None, moment.commit(cards)) for cards in self.programs(moment, length))
            return
        mine = moment.stage == "choose" and moment.position.next == moment.hero
        for step, later in moves(moment):
            if self.wins(later, length) if mine else not self.wins(later, length - 1):
                yield step, later

    def best_line(self, length: int) -> tuple[Step, ...]:
        """The reference's steps for the quickest win against one longest defence."""
        moment, steps = self.opening, []
        while not moment.position.winner:
            move = next(self.best_moves(moment, length), None)
            if move is None:
                raise AssertionError(f"the reference has no way on in slot {moment.clock}")
            step, moment = move
            steps += [step] if step else []
        if (moment.stage, moment.clock) != ("won", length):
            raise AssertionError(f"the reference finds no win in slot {length}")
        return tuple(steps)

    def is_best_line(self, actions: Sequence[Action], length: int) -> bool:
        """Whether the hero's actions are those of some line of best play."""
        skipped = self.opening.position.has_resolved(self.opening.hero)
        seen = set()

        def follows(moment: Moment) -> bool:
            if moment.position.winner or moment in seen:
                return moment.stage == "won"
            seen.add(moment)
            rest = actions[moment.clock - 1 - skipped + moment.ahead.start :]
            if moment.stage == "commit":
                for ahead, action in zip(moment.ahead, rest, strict=False):
                    if action.card not in moment.cards_for(ahead):
                        return False
                    moment = moment.with_card(ahead, action.card)
                moment = moment.commit([action.card for action in rest[: len(moment.ahead)]])
            elif moment.stage == "choose" and moment.position.next == moment.hero:
                if (played := moment.attempt(rest[0])) is None:
                    return False
                moment = played
            else:
                return any(follows(later) for _, later in self.best_moves(moment, length))
            return self.wins(moment, length) and follows(moment)

        return len(actions) + (skipped and length > 0) == length and follows(self.opening)


def moves(moment: Moment) -> Iterator[Move]:
    """The next player's moves. An opponent's likeliest defences come first."""
    if moment.stage == "reveal":
        likeliest = dragon(moment.hero), "remove"
        shown = dict(moment.reveals())
        for card in dict.fromkeys((*likeliest, *shown)):
            if card in shown:
                yield None, shown[card]
    else:
        yield from map(moment.play, moment.actions())
