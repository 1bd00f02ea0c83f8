"""The bridges game's rules in words. No published edition has the game, so each is our ruling."""

from rdsolve.rules.catalogue import RuleText
from rdsolve.rules.sections import section_of

# The rules that `check` can report.
_CHECKED = {
    "bridge-ends": "A bridge joins two different places, and at least one is an island.",
    "bridge-reach": "A bridge lies only where the board's longest plank would reach.",
    "bridge-clearance": "A bridge passes over no village or island but its own two ends.",
    "bridge-crossing": "Bridges may meet at a place, but one may not lie across another.",
    "bridge-parallel": "Two places are joined by one bridge at most.",
    "island-shared": "An island holds one pawn, or one whirlpool, or nothing. A village holds any "
    "number of pawns.",
    "paid-bridge": "A payment that stands is for a bridge of another colour, with the payer's pawn "
    "at its near end.",
    "arrival-order": "In mid-round, only a player who has had its turn can be in its goal.",
    "turn-try": "A turn is a pass, or one try at a bridge with at most one card before it. A card "
    "is never played alone.",
    "card-hand": "A card that is played or discarded comes from the hand, and never returns.",
    "try-pawn": "A try starts where one of the player's own pawns stands.",
    "try-bridge": "A try needs a bridge between its two places.",
    "try-colour": "A pawn crosses a bridge of its own colour at once. For any other it stays and "
    "discards a card, and may then cross on the player's next turn only.",
    "island-blocked": "No pawn enters an island that holds a pawn or a whirlpool, whether it walks "
    "or is pushed. A bridge to such an island may still be paid for.",
    "push-pawn": "A push moves a pawn of another player. A payment made from the place that it "
    "leaves is forfeit.",
    "push-bridge": "A push goes over one bridge, whatever its colour.",
    "push-goal": "A push never takes a pawn to its goal, nor away from it.",
    "whirlpool-island": "Whirlpools lie on islands, never on villages.",
    "whirlpool-empty": "A new whirlpool needs an island with no pawn and no whirlpool.",
    "clear-target": "A clear card takes one whirlpool off the board, whoever put it there.",
    "last-round": "One pawn in its goal, by any one path, makes that round the last. The round is "
    "played to its end.",
}
_OTHERS = {
    "setup": "Each player starts with 2 pawns in its village, and 2 each of the cards clear, push "
    "and whirlpool. Random bridges give each player a path of its own colour.",
    "round-order": "In a round each player has one turn, clockwise from the first player, who is "
    "the same in every round.",
    "fewest-cards": "Among the players who arrived, the win goes to whoever has used the fewest "
    "cards, discards included. Equals share it, and a shared win counts as a win.",
}
_KEYS = {"setup": ("pawns", "cards"), "bridge-reach": ("board.plank_lengths", "board.spans")}

RULE_IDS = tuple(_CHECKED)
CATALOGUE = {
    name: RuleText(name, "ruling", text, keys=_KEYS.get(name, ()), section=section_of(name))
    for name, text in (_CHECKED | _OTHERS).items()
}
