"""Who can win in this turn, and what stops it. All of this is proven."""

from collections.abc import Iterator
from dataclasses import dataclass

from rdsolve import engines
from rdsolve.engines.duel import Oracle
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.play.forced_wins import ForcedWin, find_forced_win
from rdsolve.play.secret_cards import in_secret
from rdsolve.questions.answers import Defence
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, unopposed
from rdsolve.questions.question import Question
from rdsolve.rules.turns import Step

FORCED_NODES, STOP_NODES = 1_000_000, 20_000


@dataclass(frozen=True)
class Threat:
    """An opponent who wins in `length` slots, by its `steps`, if left alone.

    `forced` says whether it wins in this turn whatever the others do, by `program`; it is None if
    that is undecided. Otherwise each of `stops` is a card of the hero's that spoils those steps.
    """

    colour: str
    length: int
    forced: bool | None
    steps: tuple[Step, ...]
    program: tuple[str, ...]
    stops: tuple[Defence, ...]


def left_alone(moment: Moment, colour: str, budget: Budget) -> tuple[int, tuple[Step, ...]] | None:
    """The length and the steps of a player's quickest win in this turn, if the others wait."""
    position = unopposed(Moment.opening(moment.position, colour)).position
    question = Question(position, colour, position.slots_within(1))
    found = engines.solve(question, budget.child(), explain=False)
    if found.status not in ("shortest", "none"):
        budget.poll()
        raise LimitError(found.reason)
    own = tuple(step for step in found.steps if step.colour == colour)
    return (found.length, own) if found.length else None


def _stops(moment: Moment, line: Moment, length: int, budget: Budget) -> Iterator[Defence]:
    """The hero's cards that, each with no other, keep the line's cards from winning in time."""
    oracle = Oracle(line, length, budget)
    for ahead in range(moment.ahead.start, length):
        for card in moment.cards_for(ahead):
            resisted = line.with_entry(moment.hero, ahead, Action(card))
            if oracle.wins_within(resisted, length, STOP_NODES) is False:
                yield Defence(moment.hero, 1, moment.position.slot + ahead, Action(card))


def _threat(moment: Moment, colour: str, budget: Budget) -> Threat | None:
    if not (alone := left_alone(moment, colour, budget)):
        return None
    length, steps = alone
    win = find_forced_win(in_secret(moment.position, colour), budget.child(), FORCED_NODES)
    if isinstance(win, ForcedWin):
        return Threat(colour, length, True, steps, win.program(), ())
    cards = tuple(step.action.card for step in steps)
    line = unopposed(Moment.opening(moment.position, colour)).commit(cards)
    stops = tuple(_stops(moment, line, length, budget.child()))
    return Threat(colour, length, None if win == "undecided" else False, steps, cards, stops)


def find_threats(moment: Moment, budget: Budget) -> tuple[Threat, ...]:
    """The forced ones first, and then the quickest."""
    rivals = (colour for colour in moment.position.order if colour != moment.hero)
    found = filter(None, (_threat(moment, colour, budget) for colour in rivals))
    return tuple(sorted(found, key=lambda threat: (not threat.forced, threat.length)))
