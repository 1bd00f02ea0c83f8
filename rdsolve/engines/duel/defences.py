"""Why a program fails: the defence that beats it, and the programs that have only one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, product

from rdsolve.engines.duel.likely_moves import Move, moves
from rdsolve.engines.duel.oracle import Oracle
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import card_order
from rdsolve.questions.answers import Defence, Refutation
from rdsolve.questions.duel import Moment, unopposed
from rdsolve.rules import programs
from rdsolve.rules.turns import Step, dragons_on

PROMISING = 3
LOOKED_AT = 60
TRY_BYTES = 300


def with_cards(moment: Moment, cards: tuple[str, ...]) -> Moment:
    """The hero's open slots filled in from `cards`, which may run into later turns."""
    for ahead, card in enumerate(cards, moment.ahead.start):
        if moment.position.player(moment.hero).entry(ahead) == ANY:
            moment = moment.with_entry(moment.hero, ahead, Action(card))
    return moment


def needs_opponents(moment: Moment) -> bool:
    """Whether the goal may be out of reach just because the opponents do nothing."""
    goal = moment.goal
    named = {*dict(goal.pawns), *goal.fell, goal.winner or moment.hero}
    return named != {moment.hero}


def _helped(moment: Moment) -> Moment:
    return moment._replace(goal=replace(moment.goal, help=True))


class Refuter:
    """A threat is a win that would come if the opponents did nothing more.

    Where the goal needs an opponent to act, it is one that would come with their help.
    Threats have a kernel of their own, so that neither's verdicts displace the other's.
    """

    def __init__(self, oracle: Oracle, limit: int) -> None:
        self._oracle = oracle
        self._eased = _helped if needs_opponents(oracle.opening) else unopposed
        self._quiet = Oracle(self._eased(oracle.opening), limit, oracle.budget)

    def _threatens(self, moment: Moment, limit: int) -> bool:
        return self._quiet.wins(self._eased(moment), limit)

    def threats(self) -> list[tuple[str, ...]]:
        """A few of the quickest threats' programs."""
        start = self._quiet.opening
        length = self._quiet.quickest(start, self._quiet.horizon)

        def extend(cards: tuple[str, ...], length: int) -> Iterator[tuple[str, ...]]:
            if len(cards) + start.ahead.start == length:
                yield cards
                return
            for card in start.position.player(start.hero).hand:
                later = with_cards(start, (*cards, card))
                entry = later.position.player(start.hero).entry(len(cards) + start.ahead.start)
                legal = not any(programs.program_violations(later.position, start.hero))
                if entry.card == card and legal and self._quiet.wins(later, length):
                    yield from extend((*cards, card), length)

        return [] if length is None else list(islice(extend((), length), PROMISING))

    def refute(self, cards: tuple[str, ...], limit: int) -> Refutation:
        """A line in which the hero keeps a threat alive while it can, and the card that ends it.

        The program must have no forced win by `limit`.
        """
        moment = with_cards(self._oracle.opening, cards)
        steps: list[Step] = []
        if not self._threatens(moment, limit):
            return Refutation(cards, ())
        while True:
            if moment.stage == "commit":
                moment = moment.commit(next(self._quiet.programs(self._eased(moment), limit)))
                continue
            step, later = self._move(moment, limit, limit)
            steps += [step] if step else []
            if not self._threatens(later, limit):
                return Refutation(cards, (self._defence(moment, step, later),), tuple(steps))
            moment = later

    def outlast(self, cards: tuple[str, ...]) -> Refutation:
        """A try over the whole horizon, which starts with these cards.

        The hero plays on for its quickest threat, and each defence puts that off, until the last
        leaves none in time. There must be no forced win.
        """
        limit, moment = self._quiet.horizon, with_cards(self._oracle.opening, cards)
        steps: list[Step] = []
        defences: list[Defence] = []
        due = self._quiet.quickest(self._eased(moment), limit)
        while due:
            if moment.stage == "commit":
                for ahead in moment.ahead:
                    options = (moment.with_card(ahead, c) for c in moment.cards_for(ahead)[::-1])
                    moment = next((m for m in options if self._threatens(m, due)), moment)
                moment = moment.commit(())
                continue
            step, later = self._move(moment, limit, due)
            steps += [step] if step else []
            if not self._threatens(later, due):
                defences.append(self._defence(moment, step, later))
                due = self._quiet.quickest(self._eased(later), limit)
            moment = later
        position, hero = moment.position, moment.hero
        if moment.stage == "choose" and position.next == hero and dragons_on(position, hero):
            steps += [moment.play(action)[0] for action in moment.actions()]
        played = tuple(step.action.card for step in steps if step.colour == moment.hero)
        return Refutation(max(played, cards, key=len), tuple(defences), tuple(steps), True)

    def _defence(self, moment: Moment, step: Step | None, later: Moment) -> Defence:
        """The opponent's card that has made this move end a threat."""
        position = moment.position
        colour = step.colour if step else str(moment.chooser)
        action = step.action if step else later.position.player(colour).entry()
        if colour == moment.hero:
            others = (c for c in position.order if c != colour)
            colour = (dragons_on(position, moment.hero) or [next(others)])[0]
            action = position.player(colour).entry()
        turn = self._oracle.opening.position.turns_spanned(moment.clock)
        return Defence(colour, turn, position.slot, action)

    def _move(self, moment: Moment, limit: int, due: int) -> Move:
        """The hero keeps its threat by `due`. An opponent allows no forced win by `limit`."""
        if moment.stage == "choose" and moment.position.next == moment.hero:
            keeping = (move for move in moves(moment) if self._threatens(move[1], due))
            return next(keeping, None) or next(moves(moment))
        sound = (move for move in moves(moment) if not self._oracle.wins(move[1], limit))
        first = next(sound)
        if moment.stage == "reveal":
            return first
        telling = chain([first], islice(sound, LOOKED_AT))
        return next((move for move in telling if not self._threatens(move[1], due)), first)


def _without_each_card(oracle: Oracle, limit: int) -> Iterator[tuple[Defence, Moment]]:
    """Each card that an opponent might play in a slot, and a game in which it can't."""
    opening = oracle.opening
    position = opening.position
    for ahead, colour in product(range(limit), position.order):
        if colour == opening.hero or (ahead == 0 and position.has_resolved(colour)):
            continue
        entry = position.player(colour).entry(ahead)
        when = (
            position.turns_spanned(ahead + 1),
            (position.slot + ahead - 1) % position.rules.slots + 1,
        )
        if entry.names_card:
            yield Defence(colour, *when, entry), opening.with_entry(colour, ahead, WAIT)
        for card in position.player(colour).hand if entry == ANY else ():
            chosen = opening.with_entry(colour, ahead, Action(card)).position
            if not any(programs.program_violations(chosen, colour)):
                oracle.bar(colour, ahead + 1, card)
                try:
                    yield Defence(colour, *when, Action(card)), opening
                finally:
                    oracle.bar(colour, ahead + 1, None)


def tries(oracle: Oracle, limit: int) -> tuple[Refutation, ...]:
    """The programs that fail, but would force a win by `limit` were it not for one card.

    If several cards are named for one program, its only defence needs them all.
    """
    beaten_by: dict[tuple[str, ...], list[Defence]] = defaultdict(list)
    for defence, game in _without_each_card(oracle, limit):
        for cards in oracle.programs(game, limit):
            oracle.budget.claim(TRY_BYTES)
            beaten_by[cards].append(defence)
    return tuple(
        Refutation(cards, tuple(beaten_by[cards]))
        for cards in sorted(beaten_by, key=lambda cards: (len(cards), *map(card_order, cards)))
        if not oracle.wins(oracle.opening.commit(cards), limit)
    )
