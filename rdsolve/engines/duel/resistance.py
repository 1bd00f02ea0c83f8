"""Why the hero can't `survive`: the line in which it holds out longest, and still loses."""

from rdsolve.engines.duel.likely_moves import moves
from rdsolve.engines.duel.oracle import Oracle
from rdsolve.questions.answers import Defence, Refutation
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import Goal
from rdsolve.rules.turns import Step


def _surviving(opening: Moment, slots: int, budget: Budget) -> Oracle:
    return Oracle(opening._replace(goal=Goal(survive=slots)), slots, budget)


def _committed(moment: Moment, cards: tuple[str, ...]) -> Moment:
    """These cards, and any others for the rest of the turn."""
    filled, program = moment, list[str]()
    for ahead in moment.ahead:
        for card in cards[len(program) :][:1] or filled.cards_for(ahead)[:1]:
            filled = filled.with_card(ahead, card)
            program.append(card)
        if len(program) <= ahead - moment.ahead.start:
            break
    return moment.commit(program)


def longest_resistance(opening: Moment, budget: Budget) -> tuple[int, Refutation | None]:
    """How many slots the hero can be sure to survive, which must be fewer than its goal's.

    There is no refutation if the line ends because the hero has nothing that it may play.
    """
    held, holding, losing = 0, None, _surviving(opening, 1, budget)
    while losing.wins(losing.opening, held + 1):
        held, holding, losing = held + 1, losing, _surviving(opening, held + 2, budget)
    moment, steps = losing.opening, list[Step]()
    while not moment.is_over:
        guide = holding if moment.clock <= held else None
        shorter = moment._replace(goal=Goal(survive=held))
        if moment.stage == "commit":
            moment = _committed(moment, guide.program(shorter, held) if guide else ())
            continue
        if not moment.for_hero:
            step, moment = losing.defending_move(moment, held + 1)
        elif move := guide.winning_move(shorter, held) if guide else next(moves(moment), None):
            assert move[0]
            step, moment = moment.play(move[0].action)
        else:
            return held, None
        steps += [step] if step else []
    last, hero = steps[-1], opening.hero
    cards = [step.action.card for step in steps if step.colour == hero]
    entry = last.before.player(hero).entry()
    cards += [entry.card] * (entry.names_card and not last.before.has_resolved(hero))
    turn = opening.position.turns_spanned(held + 1)
    defence = Defence(last.colour, turn, last.before.slot, last.action)
    return held, Refutation(tuple(cards), (defence,), tuple(steps))
