"""Bridges files as TOML: a new game's, and an old file's after some turns."""

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from rdsolve.bridges.files import Puzzle, puzzle_from_text, read_rules, to_dict
from rdsolve.bridges.layout import random_bridges
from rdsolve.errors import InputError
from rdsolve.files import boards, text
from rdsolve.files.editing import update_table
from rdsolve.files.fields import normal
from rdsolve.files.positions import parse_player
from rdsolve.files.template import SEATINGS
from rdsolve.files.writing import dict_to_toml

_NEW = """\
# A position of the bridges game. Edit it, then run `rdsolve check FILE` or `rdsolve solve FILE`.
# Lines that begin with # are comments. Keys above the first [table] must stay above it.
format = 1
title = "The bridges game, seed {seed}"
board = "standard"
hero = "{hero}"  # whose win `solve` looks for
first = "{first}"  # who begins every round
next = "{first}"  # whose turn it is
whirlpools = []  # islands, such as [11, 14]
bridges = [  # each bridge's colour and its two ends
{bridges}
]

[rules]
game = "bridges"
pawns = {pawns}  # for each player
cards = {cards}  # of each kind: clear, push and whirlpool

[players.{first}]
# pawns = ["{first}", 6]  # if left out: all in the village
# played = ["push"]  # the cards used so far
# hand = ["clear"]  # if left out: every card that has not been used
# program = ["pass", "?"]  # one entry for each turn, such as "clear 11, cross 6 11"
# then = "?"  # an opponent passes after its program, unless this makes it play its best
{others}"""


def new_game_text(players: int, seed: int, rules: Mapping[str, object], hero: str | None) -> str:
    colours = SEATINGS[players]
    first, *others = colours
    bridges = random_bridges(boards.standard_board(), colours, seed)
    rows = []
    for _, group in groupby(bridges, key=lambda bridge: bridge.colour):
        names = [f"{json.dumps(str(bridge))}," for bridge in group]
        rows += ["    " + " ".join(names[start : start + 5]) for start in range(0, len(names), 5)]
    return _NEW.format(
        seed=seed,
        hero=first if hero is None else parse_player(hero, colours),
        first=first,
        bridges="\n".join(rows),
        others="".join(f"\n[players.{colour}]\n" for colour in others),
        **read_rules(None, rules),
    )


def rewrite(old: Puzzle, new: Puzzle, folder: Path | None) -> str:
    """`new` as TOML, with the comments of `old`'s file where possible, for saving in `folder`."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    written = old.document.text
    if written is not None and not text.is_json(written):
        with suppress(InputError, TOMLKitError):
            document = tomlkit.parse(written)
            for key in [key for key in document if normal(key) in ("expect", "twin")]:
                del document[key]
            before = to_dict(old)
            if old.document.rules:
                before["rules"] = {}
            update_table(document, before, to_dict(new))
            edited = tomlkit.dumps(document).rstrip("\n") + "\n"
            if puzzle_from_text(edited, folder=folder) == new:
                return edited
    # A file that can't be edited in place loses its comments, never its meaning.
    return dict_to_toml(to_dict(new))
