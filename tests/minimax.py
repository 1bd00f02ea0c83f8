"""Plain minimax on the reference: no bound, no zone, no compiled code."""

import time

from rdsolve.rules.duel import Moment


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
    def __init__(self, seconds=None):
        self.known = {}
        self.deadline = seconds and time.process_time() + seconds

    def wins(self, moment, limit):
        if moment.clock > limit:
            return False
        if (moment, limit) not in self.known:
            if self.deadline and time.process_time() > self.deadline:
                raise TimeoutError
            self.known[moment, limit] = self._wins(moment, limit)
        return self.known[moment, limit]

    def _wins(self, moment, limit):
        stage = moment.stage
        if stage == "commit":
            return any(self.wins(moment.commit(p), limit) for p in commitments(moment, limit))
        if stage == "reveal":
            return all(self.wins(later, limit) for _, later in moment.reveals())
        if stage == "choose":
            side = any if moment.position.next == moment.hero else all
            return side(self.wins(moment.play(action)[1], limit) for action in moment.actions())
        return stage == "won"

    def length(self, position, hero, horizon):
        moment = Moment.opening(position, hero)
        return next((n for n in range(horizon + 1) if self.wins(moment, n)), None)
