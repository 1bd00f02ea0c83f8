"""Whether a program threw away much of the exact odds of its turn, in a game of two.

Against the opponent's best mix, no program scores more than the odds, and each of the player's own
best mix scores just that. So one that scores much less was bad, whatever it happened to meet.
"""

from dataclasses import replace
from fractions import Fraction

from rdsolve.engines.duel import Oracle
from rdsolve.model.actions import Action
from rdsolve.play.decisions import Decision
from rdsolve.play.lost_chances import LARGE_LOSS
from rdsolve.play.mistakes import Mistake, mistake_at
from rdsolve.play.odds import Odds, odds
from rdsolve.play.proofs import ODDS_NODES
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import Goal


def _score(decision: Decision, goal: Goal, found: Odds, budget: Budget) -> Fraction:
    """What the played program gets against the opponent's mix, its unshown cards being the best."""
    assert found.opponent
    opening = Moment.opening(decision.position, decision.colour, goal)
    limit = decision.position.slots_within(1)
    oracle, played = Oracle(opening, limit, budget), decision.after(opening, decision.played)
    score = Fraction(0)
    for cards, weight in found.defences:
        position = played.position.with_program(found.opponent, map(Action, cards))
        score += weight * oracle.wins(played._replace(position=position), limit)
    return score


def lost_odds(decision: Decision, goal: Goal, budget: Budget) -> Mistake | None:
    """`goal` is to win in the turn, or to survive it. None too if the odds are out of reach."""
    position = decision.position
    if decision.kind != "program" or len(position.players) != 2 or position.resolved:
        return None
    found = odds(position, decision.colour, goal, budget.child(nodes=ODDS_NODES))
    budget.poll()
    if found.value is None or found.value < LARGE_LOSS or not found.opponent:
        return None
    score = _score(decision, goal, found, budget.child())
    if found.value - score < LARGE_LOSS:
        return None
    cost = (
        f"has odds of {found.value} to {'survive' if goal.survive else 'win'} this turn against "
        f"{found.opponent}'s best mix, where the program played has {score}"
    )
    better = tuple(map(Action, found.programs[0].program))
    return replace(mistake_at(decision, "lost-chances", better, cost), odds=(score, found.value))
