"""The keys of each table in a puzzle file, and where a misplaced one belongs."""

from rdsolve.model import house_rules

FORMAT = 1

TEXT_KEYS = ("title", "author", "description", "hint")
POSITION_KEYS = ("board", "hero", "first", "slot", "next", "stones", "planks", "lost", "players")
TWIN_KEYS = ("format", *TEXT_KEYS, *POSITION_KEYS, "rules", "expect")
PUZZLE_KEYS = (*TWIN_KEYS, "twin")
PLAYER_KEYS = ("pawn", "reserve", "hand", "played", "program", "then")
RULE_KEYS = (*house_rules.RULE_KEYS, "game")
MEASURE_KEYS = ("stone_radius", "village_radius", "island_radius", "plank_width", "bearing")
BOARD_KEYS = ("size", *MEASURE_KEYS, "plank_lengths", "villages", "islands", "spans")
SEARCH_KEYS = ("length", "solvable", "programs", "routes", "solution", "needs", "forbids")
EXPECT_KEYS = (*SEARCH_KEYS, "max_turns", "legal", "illegal", "choices", "violations", "after")
AFTER_KEYS = ("pawns", "winner", "stones", "planks", "reserves", "fell", "cancelled")

_OTHER_GAME = 'to the bridges game, which needs game = "bridges" under [rules]'
OTHER_RULES = dict.fromkeys(("pawns", "cards"), _OTHER_GAME)

HOMES = {
    **dict.fromkeys(("bridges", "seed", "whirlpools", "paid", "cards", "winners"), _OTHER_GAME),
    **dict.fromkeys(AFTER_KEYS, "in the `after` table under [expect]"),
    "pawns": f"in the `after` table under [expect], or {_OTHER_GAME}",
    **dict.fromkeys(EXPECT_KEYS, "under [expect]"),
    **dict.fromkeys(BOARD_KEYS, "under [board]"),
    **dict.fromkeys(RULE_KEYS, "under [rules]"),
    **dict.fromkeys(PLAYER_KEYS, "under [players.COLOUR]"),
    **dict.fromkeys(PUZZLE_KEYS, "at the top of the file, above the first [table]"),
}
