"""The card table's codes, as the constants that compiled code needs. The dragons come last."""

from rdsolve.model.cards import CARDS

STONE1, STONE2, PLANK1, PLANK2, REMOVE, MOVE1, MOVE2, JUMP = (
    CARDS[name].code
    for name in ("stone1", "stone2", "plank1", "plank2", "remove", "move1", "move2", "jump")
)
DRAGON = len(CARDS)
