"""The rule table: each key of `[rules]`, with its default, values, rule ids and words."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, get_args

from rdsolve.model.board import Board, Naming
from rdsolve.model.cards import PAWN_CARDS, PLANK_CARDS

Placement = Literal["centre", "island", "water"]
Losing = Literal["unfit", "last-resort", "any"]

_NAMING: dict[Placement, Naming] = {"centre": "islands", "island": "either", "water": "points"}
_COUNT, _FLAG = range(1_000_001), (False, True)
_RELEASED_KEYS = 11


class RuleKey(NamedTuple):
    """`values` is a range or a tuple. `rules` are the ids of the rules that the key changes."""

    default: Any
    values: Sequence[Any]
    rules: tuple[str, ...]
    words: str


def _key(default: object, values: Sequence[object], rules: str, words: str) -> Any:
    key = RuleKey(default, values, tuple(rules.split()), words)
    return field(default=default, metadata={"key": key})


@dataclass(frozen=True, slots=True)
class Rules:
    """The house rules: the keys of a puzzle's `[rules]` table."""

    slots: int = _key(5, range(1, 51), "program-card turn-order", "cards in a turn")
    dragons_per_turn: int = _key(1, _COUNT, "program-dragon dragon", "dragons in a turn")
    stone_supply: int = _key(27, _COUNT, "stone-supply", "stones in the supply")
    stone_limit: int = _key(3, _COUNT, "stone-limit", "planks on one stone")
    village_limit: int = _key(3, _COUNT, "village-limit", "planks on one village")
    reserve_colours: int = _key(2, _COUNT, "reserve-colours", "colours in a reserve")
    parallel_planks: bool = _key(False, _FLAG, "plank-parallel", "two planks may share a span")
    adjacent_across_village: bool = _key(
        False, _FLAG, "move-adjacent", "planks that meet at a village are one step apart"
    )
    win_mid_move: bool = _key(True, _FLAG, "winning", "the first step of move2 can win")
    jump_on_same_stone: bool = _key(True, _FLAG, "jump-landing", "a jump may turn on one support")
    stone_placement: Placement = _key(  # noqa: RUF009
        "centre", tuple(_NAMING), "stone-island stone-spacing", "where a stone may stand"
    )
    village_holds_one: bool = _key(
        False, _FLAG, "move-occupied jump-landing", "a pawn in a village keeps others out"
    )
    u_turn: bool = _key(True, _FLAG, "move-adjacent", "move2 may end where it began")
    move2_may_stay: bool = _key(False, _FLAG, "compulsory falling", "move2 may stand still")
    jump_from_village: bool = _key(True, _FLAG, "jump-over", "a jump may start in a village")
    optional_remove: bool = _key(False, _FLAG, "compulsory", "remove may take nothing")
    remove_loses_turn: bool = _key(
        False, _FLAG, "compulsory turn-order", "a remove with nothing to take ends your turn"
    )
    lose_plank: Losing = _key(  # noqa: RUF009
        "unfit", get_args(Losing), "compulsory", "which planks may be lost"
    )

    def __repr__(self) -> str:
        """Stored files are named by digests of this, so a newer key shows only once it is set."""
        shown = dict.fromkeys([*list(RULE_KEYS)[:_RELEASED_KEYS], *self.changed])
        return f"Rules({', '.join(f'{key}={getattr(self, key)!r}' for key in shown)})"

    @property
    def free_stones(self) -> bool:
        """Whether a stone may stand anywhere but at an island's centre."""
        return self.stone_placement != "centre"

    @property
    def retraces(self) -> bool:
        """Whether move2 can always undo its first step, and so falls only where move1 does."""
        return self.u_turn and not self.village_holds_one

    @property
    def changed(self) -> dict[str, Any]:
        """The keys that are not at their defaults."""
        keys = RULE_KEYS.items()
        return {name: value for name, key in keys if (value := getattr(self, name)) != key.default}

    def named(self, board: Board) -> Board:
        """The board, reading stones' names as these rules write them."""
        naming = _NAMING[self.stone_placement]
        return board if board.naming == naming else replace(board, naming=naming)


RULE_KEYS: dict[str, RuleKey] = {each.name: each.metadata["key"] for each in fields(Rules)}


class Reading(NamedTuple):
    """A key on which tables differ. It changes what these `cards` may do, and no others.

    `words` has each of its values as a player would say it.
    """

    cards: tuple[str, ...]
    words: Mapping[Any, str]


READINGS = {
    "parallel_planks": Reading(
        PLANK_CARDS,
        {
            False: "one pair of supports holds one plank",
            True: "two planks may lie side by side on the same supports",
        },
    ),
    "adjacent_across_village": Reading(
        PAWN_CARDS,
        {
            False: "planks that meet only at a village are two steps apart",
            True: "planks that meet at a village are one step apart",
        },
    ),
    "win_mid_move": Reading(
        ("move2",),
        {True: "the first step of move2 can win", False: "only the second step of move2 can win"},
    ),
    "jump_on_same_stone": Reading(
        ("jump",),
        {
            True: "a jump may turn on one stone or village",
            False: "a jump must land at the far end of the plank that it passes over",
        },
    ),
    "village_holds_one": Reading(
        PAWN_CARDS,
        {
            False: "a village holds any number of pawns",
            True: "nobody may enter a village that another pawn occupies",
        },
    ),
    "u_turn": Reading(
        ("move2",),
        {True: "move2 may step out and straight back", False: "move2 may not make a U-turn"},
    ),
    "move2_may_stay": Reading(
        ("move2",),
        {False: "move2 must take its steps, or fall", True: "move2 may stay where it is"},
    ),
    "jump_from_village": Reading(
        ("jump",),
        {True: "a pawn may jump out of a village", False: "a pawn in a village can't jump"},
    ),
    "optional_remove": Reading(
        ("remove",),
        {False: "remove must take something if it can", True: "remove may always take nothing"},
    ),
    "remove_loses_turn": Reading(
        ("remove",),
        {
            False: "a remove with nothing to take wastes only that card",
            True: "a remove with nothing to take loses the rest of the turn",
        },
    ),
    "lose_plank": Reading(
        PLANK_CARDS,
        {
            "unfit": "a plank may be lost only if it fits nowhere",
            "last-resort": "a plank may be lost only if no plank of the reserve fits",
            "any": "a misjudged plank goes straight out of the game, though it fits elsewhere",
        },
    ),
}
"""The keys on which tables differ because the rulebook does."""


def settings(rules: Mapping[str, object]) -> str:
    """Keys and their values, as a file has them."""
    return ", ".join(f"{key} = {json.dumps(value)}" for key, value in rules.items())


def rule_words(key: str, value: object) -> str:
    """What a key at this value means, for a player."""
    return READINGS[key].words[value] if key in READINGS else f"{RULE_KEYS[key].words}: {value}"
