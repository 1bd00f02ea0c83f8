"""A new game's file, with comments that teach the format."""

import json
from itertools import groupby

from rdsolve.bridges.files import read_rules
from rdsolve.bridges.layout import random_bridges
from rdsolve.files import boards
from rdsolve.files.documents import Overrides
from rdsolve.files.positions import parse_player
from rdsolve.files.template import SEATINGS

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


def new_game_text(players: int, seed: int, rules: Overrides, hero: str | None) -> str:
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
