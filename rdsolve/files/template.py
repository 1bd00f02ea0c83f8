"""A new game's file, with comments that teach the format."""

from collections.abc import Sequence
from typing import Any

from rdsolve.errors import InputError
from rdsolve.files import notation, writing
from rdsolve.model.board import Board

SEATINGS = {
    1: ("pink",),
    2: ("pink", "black"),
    3: ("pink", "blue", "red"),
    4: ("green", "blue", "red", "yellow"),
    5: ("green", "blue", "black", "red", "yellow"),
    6: ("pink", "green", "blue", "black", "red", "yellow"),
}

_HEAD = """\
# A River Dragons position. Edit it, then run `rdsolve check FILE` or `rdsolve solve FILE`.
# Lines that begin with # are comments. Keys above the first [table] must stay above it.
format = 1
title = "A new game"
board = "standard"  # or the path of a board file, or a [board] table
hero = "{hero}"  # whose win `solve` looks for
first = "{hero}"  # who plays first in this turn
slot = 1  # which card of the turn resolves next
stones = []  # islands that have a stone, such as [6, 11]
planks = []  # each plank on the board and its two ends, such as ["pink6 pink-6", "pink2 6-11"]

[players.{hero}]
pawn = "{hero}"  # a village, or a plank such as "{hero}2"
# reserve = ["{hero}1", "{hero}4"]  # if left out: every {hero} plank that is nowhere else
# played = ["stone1"]  # the cards of this turn's earlier slots
# program = ["stone2", "?", "move1"]  # cards that `solve` must keep to; "?" is its choice
"""

_OPPONENT = """
[players.{colour}]
pawn = "{colour}"
"""

_OPPONENT_HELP = """\
# An opponent waits unless it has a program, with one entry for each slot:
# program = ["wait", "dragon-{hero}"]
"""

_TAIL = """
# House rules. `rdsolve rules` lists the keys.
# [rules]
# stone_limit = 2

# What `rdsolve verify FILE` should find.
# [expect]
# length = 11
"""


def seating(board: Board, players: int | Sequence[str]) -> list[str]:
    """The colours named, or that many: the usual ones, or else seats spread evenly."""
    seats = board.seats
    if not isinstance(players, int):
        named = players.replace(",", " ").split() if isinstance(players, str) else players
        colours = [notation.parse_colour(str(colour), board) for colour in named]
        if not colours or len(set(colours)) < len(colours):
            raise InputError(f"name one or more different colours, from {', '.join(seats)}")
        return colours
    if not 1 <= players <= len(seats):
        raise InputError(f"--players: the board has villages for 1 to {len(seats)}, not {players}")
    if players in SEATINGS and set(SEATINGS[players]) <= set(seats):
        return list(SEATINGS[players])
    return [seats[number * len(seats) // players] for number in range(players)]


def new_game_data(
    board: Board, colours: Sequence[str], title: str = "A new game"
) -> dict[str, Any]:
    """The first colour is the hero, and plays first."""
    players: dict[str, Any] = {colour: {} for colour in colours}
    return writing.heading(board, colours[0], {"title": title}) | {"players": players}


def new_game_text(players: int) -> str:
    if players not in SEATINGS:
        raise InputError(f"a game has 1 to {len(SEATINGS)} players, not {players}")
    hero, *others = SEATINGS[players]
    opponents = [_OPPONENT.format(colour=colour) for colour in others]
    if opponents:
        opponents[0] += _OPPONENT_HELP.format(hero=hero)
    return _HEAD.format(hero=hero) + "".join(opponents) + _TAIL
