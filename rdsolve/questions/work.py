"""How much work a line is. Of equally short lines, the one with the least is shown.

They all meet one goal in the same time, so whatever a line does beyond the least is needless: a
piece that is never used, a plank lifted and laid back, a step there and back, a fall, a card that
is cancelled. Each adds to the count.
"""

from collections.abc import Iterable

from rdsolve.model.actions import WAIT, Action

STONE_WORK, STEP_WORK, PLANK_WORK, DRAGON_WORK = 2, 3, 5, 1
_CARDS = {
    "stone1": STONE_WORK,
    "stone2": 2 * STONE_WORK,
    "move1": STEP_WORK,
    "move2": 2 * STEP_WORK,
    "jump": STEP_WORK,
    "plank1": PLANK_WORK,
    "plank2": 2 * PLANK_WORK,
    "remove": PLANK_WORK,
    WAIT.card: 0,
}
WASTED = 12
"""A card that falls or is cancelled counts for more than any other."""


def card_work(card: str) -> int:
    return _CARDS.get(card, DRAGON_WORK)


def work(actions: Iterable[Action]) -> int:
    return sum(
        WASTED if action.outcome in ("falls", "cancelled") else card_work(action.card)
        for action in actions
    )
