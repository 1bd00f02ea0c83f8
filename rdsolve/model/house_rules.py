"""The rule table: each key of `[rules]`, with its default, values, rule ids and words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, get_args

from rdsolve.model.board import Board, Naming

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
        values = ((name, getattr(self, name)) for name in RULE_KEYS)
        return {name: value for name, value in values if value != RULE_KEYS[name].default}

    def named(self, board: Board) -> Board:
        """The board, reading stones' names as these rules write them."""
        naming = _NAMING[self.stone_placement]
        return board if board.naming == naming else replace(board, naming=naming)


RULE_KEYS: dict[str, RuleKey] = {each.name: each.metadata["key"] for each in fields(Rules)}

READINGS = (
    "parallel_planks",
    "adjacent_across_village",
    "win_mid_move",
    "jump_on_same_stone",
    "village_holds_one",
    "u_turn",
    "move2_may_stay",
    "jump_from_village",
    "optional_remove",
    "remove_loses_turn",
    "lose_plank",
)
"""The keys on which tables differ because the rulebook does."""
