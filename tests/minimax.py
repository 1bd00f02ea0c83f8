"""Plain minimax on the reference: no bound, no zone, no compiled code."""

import time

from rdsolve.model.actions import WAIT, Action
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import WIN
from rdsolve.rules.effects import card_actions
from rdsolve.rules.turns import route_of


class TooLargeError(Exception):
    """The search passed its number of positions, or its seconds."""


def commitments(moment, limit):
    """Every program for this turn, as far as `limit` or the hand goes."""

    def extend(moment, cards):
        slots = moment.ahead[len(cards) :]
        options = moment.cards_for(slots[0]) if slots and moment.clock + slots[0] <= limit else []
        if not options:
            yield cards
        for card in options:
            yield from extend(moment.with_card(slots[0], card), (*cards, card))

    return extend(moment, ())


class Minimax:
    """`barred` is a colour, a clock and a card that it may not show then."""

    def __init__(self, positions=None, seconds=None, barred=None):
        self.known = {}
        self.positions, self.barred = positions, barred
        self.deadline = seconds and time.process_time() + seconds

    def options(self, moment, limit):
        """Whether the hero is to choose, and each choice as a step (or None) and a moment."""
        if moment.stage == "commit":
            return True, ((None, moment.commit(cards)) for cards in commitments(moment, limit))
        if moment.stage == "reveal":
            who = moment.chooser
            shown = [m for card, m in moment.reveals() if (who, moment.clock, card) != self.barred]
            return moment.for_hero, [(None, m) for m in shown or [moment.with_entry(who, 0, WAIT)]]
        return moment.for_hero, map(moment.play, moment.actions())

    def wins(self, moment, limit):
        if moment.clock > limit or moment.is_over:
            return moment.clock <= limit and moment.stage == "won"
        if (moment, limit) not in self.known:
            late = self.deadline and time.process_time() > self.deadline
            if late or (self.positions and len(self.known) > self.positions):
                raise TooLargeError
            mine, options = self.options(moment, limit)
            verdicts = (self.wins(later, limit) for _, later in options)
            self.known[moment, limit] = any(verdicts) if mine else all(verdicts)
        return self.known[moment, limit]

    def length(self, position, hero, horizon, goal=WIN):
        moment = Moment.opening(position, hero, goal)
        return next((n for n in range(horizon + 1) if self.wins(moment, n)), None)


class BestPlay(Minimax):
    def lines(self, moment, length):
        """The hero's actions and route in each line along which the forced win keeps its length.

        A card of the last slot that never comes to resolve is given bare.
        """
        if not self.wins(moment, length) or self.wins(moment, length - 1):
            return set()
        if moment.is_over:
            return {((), ())}
        _, options = self.options(moment, length)
        if moment.stage == "choose" and moment.position.next == moment.hero:
            options = map(moment.play, _every_way(moment))
        found = set()
        for step, later in options:
            own = step and step.colour == moment.hero
            action, route = ((step.action,), route_of([step], moment.hero)) if own else ((), ())
            if step and later.is_over and not (own or moment.position.has_resolved(moment.hero)):
                last = moment.position.player(moment.hero).entry()
                action = (Action(last.card),) * last.names_card
            found |= {(action + a, route + r) for a, r in self.lines(later, length)}
        return found


def _every_way(moment):
    """Two walks that end in one place are different routes."""
    entry = moment.position.player(moment.hero).entry()
    actions = list(moment.actions())
    if entry.is_open and entry.card == "move2" and actions[0].outcome != "cancelled":
        return card_actions(moment.position, moment.hero, entry.card)
    return actions
