"""The combinations under which a line is played in the same way, as the reference judges."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from rdsolve.errors import IllegalActionError, OpenChoiceError
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.house_rules import Rules
from rdsolve.prover.readings.combinations import Combinations, Subset, keys_of
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.rules.turns import Step, resolve


def under(step: Step, rules: Rules) -> Step:
    before, after = (replace(each, rules=rules) for each in (step.before, step.after))
    return replace(step, before=before, after=after)


def still_winning(
    question: Question, steps: Sequence[Step], combinations: Combinations, among: Subset
) -> Subset:
    """Those of a set under which every step is as it was, and no opponent could do otherwise.

    `steps` meet the goal in the last slot of the horizon.
    """
    if not question.goal.help and _opponent_picks_a_card(question):
        return 0
    return _throughout(steps, combinations, among, partial(_holds, question))


def replayed_alike(steps: Sequence[Step], combinations: Combinations, among: Subset) -> Subset:
    """Those of a set under which the written programs resolve to these same steps."""
    return _throughout(steps, combinations, among, lambda step: _resolves(step, None))


def _throughout(
    steps: Sequence[Step], combinations: Combinations, among: Subset, holds: Callable[[Step], bool]
) -> Subset:
    """A step depends only on the keys of its card, so it is tried under no others."""
    for step in steps:
        if step.action != WAIT:
            for part in combinations.classes(keys_of(step.action.card), among):
                if not holds(under(step, combinations.position(part).rules)):
                    among &= ~part
    return among


def _opponent_picks_a_card(question: Question) -> bool:
    position = question.position
    return any(
        player.entry(ahead) == ANY
        for player in position.players
        if player.colour != question.hero
        for ahead in range(position.has_resolved(player.colour), question.horizon)
    )


def _holds(question: Question, step: Step) -> bool:
    moment = Moment(step.before, question.hero)
    chosen = step.colour == question.hero or (question.goal.help and moment.has_choice)
    if not chosen and list(islice(moment.actions(), 2)) != [step.action]:
        return False
    return _resolves(step, step.action)


def _resolves(step: Step, action: Action | None) -> bool:
    try:
        return resolve(step.before, action) == step
    except (IllegalActionError, OpenChoiceError):
        return False
