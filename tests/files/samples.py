"""A small puzzle that many tests vary."""

CROSSING = """\
title = "Crossing"
hero = "pink"
stones = [6, 11, 17, 22]
planks = ["pink6 pink-6", "pink2 6-11", "black4 11-17", "pink3 17-22", "black6 black-22"]

[players.pink]
pawn = "pink2"

[players.black]
pawn = "black4"
"""


def crossing(top="", pink="", black="", end=""):
    """The puzzle with lines added at the top, to a player's table, or at the end."""
    text = CROSSING.replace('pawn = "pink2"', f'pawn = "pink2"\n{pink}')
    return f"{top}\n{text}{black}\n{end}\n"
