"""An estimate of how hard a person finds a puzzle. Its weights are fitted to no data."""

from math import log2
from typing import Any

from rdsolve.studio.analysis.facts import LineFacts

WEIGHTS = {"slots": 1, "twists": 2, "dragons": 1, "planks": 0.25, "precision": 4, "duel": 4}
GRADES = ((22, "expert"), (16, "hard"), (10, "medium"), (0, "easy"))


def features(facts: LineFacts) -> dict[str, float]:
    """Of a puzzle that has a line.

    | feature   | counts                                                               |
    |-----------|----------------------------------------------------------------------|
    | slots     | the shortest line's length                                           |
    | twists    | which of jump, remove and a deliberate fall every shortest line has  |
    | dragons   | the hero's cards that are cancelled in the line shown                |
    | planks    | the planks on the board and in the hero's reserve                    |
    | precision | 1 / (1 + log2 of the number of shortest programs)                    |
    | duel      | 1 if opponents act                                                   |

    Lines can't be listed for off-centre stones, so there the one line shown gives the twists.
    """
    position, actions = facts.question.position, facts.solution.actions
    listed = facts.can_list
    cards = facts.needs if listed else [action.card for action in actions]
    return {
        "slots": facts.solution.length or 0,
        "twists": ("jump" in cards) + ("remove" in cards) + (listed and facts.needs_fall),
        "dragons": sum(action.outcome == "cancelled" for action in actions),
        "planks": len(position.planks) + len(position.player(facts.question.hero).reserve),
        "precision": round(1 / (1 + log2(facts.programs.count)), 3) if listed else 0,
        "duel": int(facts.question.is_duel),
    }


def difficulty(facts: LineFacts) -> dict[str, Any]:
    found = features(facts)
    score = round(sum(WEIGHTS[name] * value for name, value in found.items()), 1)
    grade = next(name for least, name in GRADES if score >= least)
    return {"estimate": score, "grade": grade, "features": found, "weights": WEIGHTS}
