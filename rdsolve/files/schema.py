"""The keys of each table in a puzzle file, and where a misplaced one belongs."""

from collections.abc import Collection, Mapping
from typing import Protocol

from rdsolve.files.fields import Field
from rdsolve.model import house_rules

Keys = tuple[str, ...]


class Schema(Protocol):
    """One game's keys. This module is the main game's."""

    GAME: str
    TWIN_KEYS: Keys
    PUZZLE_KEYS: Keys
    PLAYER_KEYS: Keys
    SEARCH_KEYS: Keys
    EXPECT_KEYS: Keys
    ALTERNATIVES: frozenset[str]
    """Keys that say one thing in different ways, so that a twin's replaces them all."""
    HOMES: dict[str, str]

    def table(self, field: Field, keys: Collection[str]) -> Mapping[str, Field]:
        """A table with these keys."""


FORMAT = 1
GAME = "dragons"

TEXT_KEYS = ("title", "author", "description", "hint")
POSITION_KEYS = ("board", "hero", "first", "slot", "next", "stones", "planks", "lost", "players")
TWIN_KEYS: Keys = ("format", *TEXT_KEYS, *POSITION_KEYS, "rules", "goal", "expect")
PUZZLE_KEYS: Keys = (*TWIN_KEYS, "twin")
CLAIMS = ("expect", "twin")
"""The keys that are about one position, and no longer hold once it has changed."""
PLAYER_KEYS: Keys = ("pawn", "reserve", "hand", "played", "program", "then", "forfeited")
RULE_KEYS = (*house_rules.RULE_KEYS, "game")
MEASURE_KEYS = ("stone_radius", "village_radius", "island_radius", "plank_width", "bearing")
BOARD_KEYS = ("size", *MEASURE_KEYS, "plank_lengths", "villages", "islands", "spans")
SEARCH_KEYS: Keys = ("length", "solvable", "programs", "routes", "solution", "needs", "forbids")
EXPECT_KEYS: Keys = (
    *SEARCH_KEYS,
    "max_turns",
    "legal",
    "illegal",
    "choices",
    "violations",
    "after",
    "odds",
    "every_reading",
)
MODIFIERS = ("max_turns", "every_reading")
"""The keys of `[expect]` that only say how its others are to be checked."""
AFTER_KEYS = ("pawns", "winner", "stones", "planks", "reserves", "fell", "cancelled")
GOAL_KEYS = ("pawns", "fell", "stones", "planks", "winner", "survive", "help")
ALTERNATIVES = frozenset[str]()

_OTHER_GAME = 'to the bridges game, which needs game = "bridges" under [rules]'
OTHER_RULES = dict.fromkeys(("pawns", "cards"), _OTHER_GAME)

HOMES = {
    **dict.fromkeys(("bridges", "seed", "whirlpools", "paid", "cards", "winners"), _OTHER_GAME),
    **dict.fromkeys(AFTER_KEYS, "in the `after` table under [expect]"),
    **dict.fromkeys(("fell", "winner"), "under [goal], or in the `after` table under [expect]"),
    **dict.fromkeys(("survive", "help"), "under [goal]"),
    "pawns": f"under [goal], in the `after` table under [expect], or {_OTHER_GAME}",
    **dict.fromkeys(EXPECT_KEYS, "under [expect]"),
    **dict.fromkeys(BOARD_KEYS, "under [board]"),
    **dict.fromkeys(RULE_KEYS, "under [rules]"),
    **dict.fromkeys(PLAYER_KEYS, "under [players.COLOUR]"),
    **dict.fromkeys(PUZZLE_KEYS, "at the top of the file, above the first [table]"),
}


def table(field: Field, keys: Collection[str]) -> Mapping[str, Field]:
    return field.table(keys, HOMES)
