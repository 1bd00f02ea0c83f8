"""The keys of a bridges file."""

from collections.abc import Collection, Mapping

from rdsolve.files import schema
from rdsolve.files.fields import Field
from rdsolve.files.schema import Keys

GAME = "bridges"

POSITION_KEYS = ("board", "hero", "first", "next", "bridges", "seed", "whirlpools", "players")
TWIN_KEYS: Keys = ("format", *schema.TEXT_KEYS, *POSITION_KEYS, "rules", "expect")
PUZZLE_KEYS: Keys = (*TWIN_KEYS, "twin")
PLAYER_KEYS: Keys = ("pawns", "hand", "played", "paid", "program", "then")
RULE_KEYS = ("game", "pawns", "cards")
SEARCH_KEYS: Keys = ("length", "cards", "solvable", "solution", "needs")
EXPECT_KEYS: Keys = (
    *SEARCH_KEYS,
    "max_turns",
    "legal",
    "illegal",
    "choices",
    "violations",
    "after",
)
AFTER_KEYS = ("winners", "pawns", "hands", "whirlpools")
ALTERNATIVES = frozenset({"bridges", "seed"})

HOMES = {
    **dict.fromkeys(schema.BOARD_KEYS, "under [board]"),
    **dict.fromkeys(AFTER_KEYS, "in the `after` table under [expect]"),
    **dict.fromkeys(EXPECT_KEYS, "under [expect]"),
    **dict.fromkeys(PLAYER_KEYS, "under [players.COLOUR]"),
    **dict.fromkeys(PUZZLE_KEYS, "at the top of the file, above the first [table]"),
    "game": "under [rules]",
    "cards": "under [rules] or [expect]",
}
_COUNTERPARTS = {"pawn": "pawns", "planks": "bridges", "winner": "winners", "slot": "next"}


def table(field: Field, keys: Collection[str]) -> Mapping[str, Field]:
    """A table with these keys. One from the main game is named as such."""
    for key, entry in sorted(field.entries().items()):
        if key in schema.HOMES and key not in HOMES:
            near = _COUNTERPARTS.get(key)
            hint = f'did you mean "{near}"?' if near in keys else "remove it"
            raise entry.error(f'this is a key of the main game, not of game = "{GAME}"; {hint}')
    return field.table(keys, HOMES)
