"""What a hero who must `survive` is up against, and how long it holds out if it can't."""

from collections.abc import Iterator

from rdsolve.engines.duel.likely_moves import moves
from rdsolve.engines.duel.oracle import Oracle
from rdsolve.model.actions import WAIT
from rdsolve.questions.answers import Defence, Refutation
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, clocks
from rdsolve.questions.goals import Goal
from rdsolve.rules.turns import Step


def threats(opening: Moment, budget: Budget) -> Iterator[tuple[Defence, ...]]:
    """Each opponent's quickest win within the slots to be survived, if all the others wait."""
    start, hero, slots = opening.position, opening.hero, opening.goal.survive or 0
    waits = (WAIT,) * start.slots_within(start.turns_spanned(slots))
    for colour in (each for each in start.order if each != hero):
        position = start.with_others_waiting(colour).with_program(hero, waits)
        goal, passes = Goal(winner=colour, help=True), frozenset(range(1, slots + 1))
        alone = Oracle(Moment(position, hero, goal=goal, passes=passes), slots, budget)
        if length := alone.quickest(alone.opening, slots):
            _, steps = alone.line(length)
            yield tuple(
                Defence(colour, start.turns_spanned(clock), step.before.slot, step.action)
                for clock, step in zip(clocks(steps), steps, strict=True)
                if step.action != WAIT
            )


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
