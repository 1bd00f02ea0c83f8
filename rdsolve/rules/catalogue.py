"""Every rule in words: what it says, whose it is, and which keys change it."""

from typing import NamedTuple

from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.rules.sections import section_of


class RuleText(NamedTuple):
    """`origin` is "source" if the rulebook states the rule, and "ruling" if it is our choice.

    `ruling` is the part of a source's rule that we had to settle ourselves. `section` has
    the rulebook's headings that treat it.
    """

    id: str
    origin: str
    text: str
    ruling: str = ""
    keys: tuple[str, ...] = ()
    section: str = ""


def _keys(id: str) -> tuple[str, ...]:
    return tuple(name for name, key in RULE_KEYS.items() if id in key.rules)


def _source(id: str, text: str, ruling: str = "") -> RuleText:
    return RuleText(id, "source", text, ruling, _keys(id), section_of(id))


def _ruling(id: str, text: str, board_keys: str = "") -> RuleText:
    return RuleText(id, "ruling", text, "", (*_keys(id), *board_keys.split()), section_of(id))


# The rules that `check` can report.
RULES = (
    _source(
        "plank-support",
        "Each end of a plank rests on a stone or a village. The two ends differ, and at least one "
        "is a stone.",
        "A plank runs from centre to centre, and whatever sticks out past them doesn't count.",
    ),
    _ruling(
        "plank-reach",
        "A plank must be long enough: it covers the gap between the rims of its supports, and "
        "overlaps each by the board's `bearing`. Spare length does no harm.",
        "board.plank_lengths board.bearing board.spans",
    ),
    _source("stone-limit", "No more than 3 planks rest on one stone."),
    _source("village-limit", "No more than 3 planks rest on one village."),
    _source(
        "plank-crossing",
        "Two planks may meet on a support, but one may not lie across the other.",
        "They cross only if their centre lines cut through each other.",
    ),
    _ruling("plank-parallel", "One pair of supports holds one plank."),
    _ruling(
        "plank-clearance",
        "A plank, at its full width, stays off every stone and village but its own two. This also "
        "stops a stone from being put under a plank.",
        "board.plank_width board.stone_radius board.village_radius",
    ),
    _source("plank-reserve", "A player lays only planks from their own reserve."),
    _source(
        "plank-unique",
        "There is one plank of each colour and size, so it is on the board, in one reserve or "
        "lost, and never two of these.",
    ),
    _source(
        "stone-island",
        "Stones go on islands. A village never takes one.",
        "A stone stands exactly at its island's centre, unless `stone_placement` frees it: then "
        "it stands at any whole-millimetre point within an island's rim, or of the open water.",
    ),
    _source(
        "stone-spacing",
        "An island has room for one stone.",
        "In open water, a stone may touch another stone or a village, but not overlap it.",
    ),
    _source(
        "stone-supply",
        "All players share 27 stones. Once they are all on the board, no more can be put down.",
    ),
    _source("remove-target", "The remove card takes one plank or one stone that is on the board."),
    _source("remove-occupied", "A plank stays where it is while a pawn stands on it."),
    _source("remove-in-use", "A stone stays where it is while a plank rests on it."),
    _source(
        "reserve-size",
        "The planks in a reserve all differ in size, so you can't take a size that you hold.",
    ),
    _source(
        "reserve-colours",
        "A reserve mixes planks of 2 colours at most, so you can't take a third colour.",
    ),
    _source(
        "move-adjacent",
        "A step goes from a plank to another on the same stone, or between a plank and a village "
        "that it rests on. A plank's colour doesn't matter.",
        "Going between two planks that share only a village takes two steps, through the village. "
        "The second step of move2 may undo the first.",
    ),
    _source(
        "move-occupied",
        "A pawn can't step onto a plank where another pawn stands.",
        "Other pawns never keep a pawn out of a village.",
    ),
    _source(
        "jump-over",
        "A jump passes over another pawn, which stands on a plank one step away.",
        "A pawn in a village can't be jumped over, though a jump may start or end in one.",
    ),
    _source(
        "jump-landing",
        "A jump ends on a free plank or a village, one step from the plank that it passes over.",
        "It can't end where it began. It may turn: all three places may touch one support.",
    ),
    _source("pawn-place", "A pawn is always in a village or on a plank that lies on the board."),
    _source("pawn-shared", "A plank has room for one pawn."),
    _source(
        "one-winner",
        "The game ends when a pawn enters its goal. So at most one pawn is at its goal, and once "
        "one is, no action is legal.",
    ),
    _source(
        "program-card",
        "A turn's program is 5 different cards from the player's own hand.",
        "Only the cards are fixed in advance. Their islands, planks and steps are picked as each "
        "resolves.",
    ),
    _source("program-dragon", "A turn's program holds 1 dragon at most."),
    _source(
        "compulsory",
        "A card must be carried out if it can be. `none`, `lost` and `falls` are only for a card, "
        "plank or pawn with no legal choice.",
        "You may pick a plank that fits nowhere, and lose it, though another would fit. Removing "
        "is compulsory too; with nothing to take, only that card is wasted.",
    ),
)

# How play goes on. Nothing can break these, so `check` never reports them.
PROCEDURES = (
    _source(
        "turn-order",
        "Everyone's first card resolves, clockwise from the first player, then everyone's second, "
        "and so on. After the last slot the cards come back, and the next seat goes first.",
    ),
    _source(
        "dragon",
        "A dragon wipes out the card that its colour plays in the same slot, whether that player "
        "resolves earlier or later. Dragons never wipe out each other.",
        "The wiped card is still used up, and a pawn whose move is wiped out doesn't fall.",
    ),
    _source("falling", "A pawn that must move or jump and can't goes back to its own village."),
    _source(
        "winning",
        "The first pawn to enter its goal village wins on the spot, and no later card resolves.",
        "The first step of move2 can win, and then there is no second.",
    ),
)

RULE_IDS = tuple(rule.id for rule in RULES)
CATALOGUE = {rule.id: rule for rule in RULES + PROCEDURES}
