"""A bridges position as a small picture in plain characters, with a key."""

from itertools import groupby
from textwrap import fill

from rdsolve.bridges.model import Position, spaced
from rdsolve.draw.text import marks, scaled
from rdsolve.rules.messages import counted

_COLUMNS = 90


def _map(position: Position, hero: str) -> list[str]:
    at = scaled(position.board.points, (5, 12), _COLUMNS)
    grid: dict[tuple[int, int], str] = {}
    for colour, span in position.bridges:
        (top, left), (bottom, right) = at[span.a], at[span.b]
        steps = max(round(max(abs(bottom - top), abs(right - left) / 2)), 2)
        for share in (step / steps for step in range(1, steps)):
            cell = round(top + (bottom - top) * share), round(left + (right - left) * share)
            grid[cell] = "#" if colour == hero else "."
    for name, (row, column) in at.items():
        label = name.upper() + "~" * (name in position.whirlpools)
        for player in position.players:
            label += marks(position.colours, hero)[player.colour] * player.pawns.count(name)
        for offset, letter in enumerate(f" {label} ", -1 - len(label) // 2):
            grid[round(row), round(column) + offset] = letter
    rows, columns = zip(*(cell for cell, mark in grid.items() if mark != " "), strict=True)
    return [
        "".join(grid.get((r, c), " ") for c in range(min(columns), max(columns) + 1)).rstrip()
        for r in range(min(rows), max(rows) + 1)
    ]


def picture(position: Position, hero: str) -> str:
    """A map in plain characters, with a key that explains each mark."""
    lines = [*_map(position, hero), ""]
    for colour, bridges in groupby(position.bridges, key=lambda bridge: bridge.colour):
        mark = "#" if colour == hero else "."
        text = f"{mark} {colour} bridges: {' '.join(str(b.span) for b in bridges)}"
        lines.append(fill(text, _COLUMNS, subsequent_indent="    ", break_on_hyphens=False))
    if position.whirlpools:
        lines.append(f"~ whirlpools: {spaced(position.whirlpools)}")
    for player in position.players:
        parts = [
            f"{marks(position.colours, hero)[player.colour]} {player.colour}, bound for "
            f"{position.board.goals[player.colour]}: pawns on {spaced(player.pawns)}",
            f"hand: {spaced(player.hand)}",
            f"{counted(len(player.played), 'card')} used" if player.played else "",
            "paid for {} to {}".format(*player.paid) if player.paid else "",
        ]
        lines.append("; ".join(filter(None, parts)))
    if len(position.players) > 1 and not position.winners:
        lines.append(f"order: {' '.join(position.colours)}; {position.next} is next")
    return "\n".join(lines)
