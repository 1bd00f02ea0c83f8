"""What to do with each card of a program, and why."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rdsolve.engines.duel import Rollouts, rollout_action
from rdsolve.model.actions import ANY, WAIT, Action, Lost
from rdsolve.model.cards import PAWN_CARDS, STONE_CARDS, is_dragon
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.model.position import Position
from rdsolve.play.forced_wins import ForcedWin
from rdsolve.questions.duel import Moment
from rdsolve.rules import turns
from rdsolve.rules.messages import counted, listed
from rdsolve.rules.turns import Step

Expected = Mapping[tuple[str, int], Counter[str]]
"""For a colour and a slot, how often each card is there among the sampled programs."""


class PlannedCard(NamedTuple):
    """One card, and the `step` that it makes if the secret cards change nothing.

    `step` is None for a card that comes after the win.
    """

    slot: int
    card: str
    step: Step | None
    why: str


class _Route(NamedTuple):
    cost: int
    spans: list[Span]

    def passes(self, support: object) -> bool:
        return any(support in span for span in self.spans)


def _routes(position: Position, hero: str) -> dict[str, _Route]:
    """Each player's cheapest-looking route."""
    games = Rollouts(position, hero, 1)
    return {colour: _Route(*games.route(seat)) for seat, colour in enumerate(position.colours)}


def _walk_reasons(step: Step, before: _Route, after: _Route) -> Iterator[str]:
    if step.fell:
        yield "as things stand it has no way on, so this gambles on the board changing"
    elif step.action.outcome == "falls":
        yield "it costs nothing at home, and may find a way if the board changes"
    elif after.cost < before.cost:
        left = len(after.spans)
        yield f"{counted(left, 'more span')} to cross" if left else "the goal is one step away"
    elif step.before.player(step.colour).pawn == step.after.player(step.colour).pawn:
        yield "it holds the place, and goes further if a way opens"
    else:
        yield "no step leads on as things stand, and this one keeps the best chances"


def _building_reasons(step: Step, before: _Route, after: _Route) -> Iterator[str]:
    action = step.action
    if any(isinstance(part, Lost) for part in action.parts):
        yield "the card must be played, and a lost plank serves nobody else"
    if action.card in STONE_CARDS:
        if needed := [part for part in action.parts if after.passes(part)]:
            yield f"the route needs {listed(needed)}"
    elif action.card != "remove":
        if laid := [p.span for p in action.parts if isinstance(p, Laid) and p.span in after.spans]:
            yield f"the route runs over {listed(laid)}"
    elif after.cost < before.cost:
        yield "the route needs that plank, or the room that it takes"
    elif isinstance(action.parts[0], Plank):
        yield "it adds a plank to the reserve"


def _dragon_reason(step: Step, expected: Expected) -> str:
    victim = step.action.card.partition("-")[2]
    if (entry := step.before.player(victim).entry()).names_card:
        return f"{victim} plays {entry.card} there"
    cards = expected.get((victim, step.before.slot), Counter())
    for card, count in cards.most_common():
        if not is_dragon(card):
            return f"{victim} plays {card} there in {count / cards.total():.0%} of sampled games"
    return "it leaves the pieces as they are"


def reason(step: Step, expected: Expected) -> str:
    """What a step does for its player, going by everyone's cheapest-looking route."""
    hero, action = step.colour, step.action
    if step.after.winner:
        return "it wins the game"
    if action.outcome == "cancelled":
        return "it has no effect in this slot"
    if is_dragon(action.card):
        return _dragon_reason(step, expected)
    before, after = _routes(step.before, hero), _routes(step.after, hero)
    own = _walk_reasons if action.card in PAWN_CARDS else _building_reasons
    reasons = list(own(step, before[hero], after[hero]))
    if hindered := [c for c in before if c != hero and after[c].cost > before[c].cost]:
        reasons.append(f"it sets {listed(hindered)} back")
    return "; ".join(reasons) or "nothing here needs this card, and that does the least harm"


def _with_spares(moment: Moment, plan: list[PlannedCard]) -> tuple[PlannedCard, ...]:
    """The plan, and after it the committed cards that it does not reach."""
    player = moment.position.player(moment.hero)
    for ahead in moment.ahead[len(plan) :]:
        if (entry := player.entry(ahead)).names_card:
            useful = entry.card in PAWN_CARDS
            why = "a second way in, if one is stopped" if useful else "it fills the program"
            plan.append(PlannedCard(moment.position.slot + ahead, entry.card, None, why))
    return tuple(plan)


def _unseen_step(position: Position, hero: str) -> Step:
    """An opponent's card: as named, or nothing if it is secret."""
    colour = position.next
    if position.player(colour).entry() == ANY:
        return turns.resolve(position, WAIT)
    chooses = Moment(position, hero).has_choice
    return turns.resolve(position, rollout_action(position, colour, 0) if chooses else None)


def plan_of(
    moment: Moment, choose: Callable[[Moment], Action], expected: Expected
) -> tuple[PlannedCard, ...]:
    """For a moment with the hero's cards committed. `choose` makes a card's choices."""
    position, hero, plan = moment.position, moment.hero, list[PlannedCard]()
    while len(plan) < len(moment.ahead) and not position.winner:
        if position.next != hero:
            position = _unseen_step(position, hero).after
            continue
        entry = position.player(hero).entry()
        if entry == WAIT:
            break
        now = Moment(position, hero)
        if not now.has_choice and next(now.actions(), None) is None:
            now = now.with_entry(hero, 0, Action(entry.card))  # Its written choices are illegal.
        step = turns.resolve(position, choose(now) if now.has_choice else next(now.actions()))
        plan.append(PlannedCard(position.slot, entry.card, step, reason(step, expected)))
        position = step.after
    return _with_spares(moment, plan)


def forced_plan(win: ForcedWin, program: Sequence[str]) -> tuple[PlannedCard, ...]:
    """This turn's part of a forced win, against one longest defence."""
    opening = win.oracle.opening
    committed = opening.commit(program)
    steps = [step for step in win.steps(program) if step.colour == opening.hero]
    plan = [
        PlannedCard(step.before.slot, step.action.card, step, reason(step, {}))
        for step in steps[: len(opening.ahead)]
    ]
    return _with_spares(committed, plan)
