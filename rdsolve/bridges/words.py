"""Positions and turns for a person to read."""

from collections.abc import Sequence
from itertools import groupby
from math import sqrt
from textwrap import fill
from typing import Any

from rdsolve.bridges.model import PASS, Position, Turn
from rdsolve.bridges.play import Step
from rdsolve.bridges.solver import Solution
from rdsolve.model.pieces import support_order

_COLUMNS, _ROWS = 90, 48


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return " ".join(sorted(names, key=support_order)) or "none"


def describe(position: Position, turn: Turn) -> str:
    """A legal turn of the player to move."""
    play, attempt = turn
    if not attempt:
        return "do nothing"
    start, end, discard = attempt
    colour = position.river.exits[start][end]
    words = f"walk the {colour} bridge from {start} to {end}"
    if discard:
        words = f"discard {discard} for the {colour} bridge from {start} to {end}"
    elif colour != position.mover.colour:
        words += ", now paid for"
    if not play:
        return words
    card = {
        "push": f"push {play.colour} from {play.at} to {play.to}",
        "whirlpool": f"put a whirlpool on {play.at}",
        "clear": f"take the whirlpool off {play.at}",
    }
    return f"{card[play.card]}, then {words}"


def step_records(steps: Sequence[Step]) -> list[dict[str, Any]]:
    return [
        {"round": number, "colour": colour, "action": str(turn), "text": describe(before, turn)}
        for number, colour, turn, before, _ in steps
    ]


def line_text(steps: Sequence[Step]) -> str:
    """A table of turns, without the players who are only told to pass."""
    movers = {s.colour for s in steps if s.action != PASS or s.before.mover.entry != PASS}
    rows = [tuple(map(str, row.values())) for row in step_records(steps) if row["colour"] in movers]
    if not rows:
        return ""
    rows.insert(0, ("round", "player", "turn", ""))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def solution_record(solution: Solution, hero: str) -> dict[str, Any]:
    same = "status length cards lower_bound max_turns winners forced reason every_horizon notes"
    return {key: getattr(solution, key) for key in same.split()} | {
        "hero": hero,
        "turns": solution.length,
        "actions": list(map(str, solution.actions)),
        "steps": step_records(solution.steps),
        "seconds": round(solution.seconds, 4),
    }


def verdict(solution: Solution, hero: str) -> str:
    reason = f" ({solution.reason})" if solution.reason else ""
    if solution.status == "none":
        within = f"within {counted(solution.max_turns, 'turn')}"
        scope = "at all" if solution.every_horizon else within
        return f"Proven: {hero} can't force a win {scope}{reason}."
    if solution.length is None or solution.cards is None:
        bound = counted(solution.lower_bound, "turn")
        return f"Undecided{reason}. So far, no line is shorter than {bound}."
    others = " and ".join(colour for colour in solution.winners if colour != hero)
    shared = f" In this line it shares the win with {others}." if others else ""
    if solution.length == 0:
        return f"{hero} has arrived, and wins.{shared}"
    wins = f"{hero} wins in {counted(solution.length, 'turn')}, with "
    if solution.forced:
        wins += f"at most {counted(solution.cards, 'card')}, against any defence"
        shared = f" Here is one longest defence.{shared}"
    else:
        wins += counted(solution.cards, "card")
    if solution.status == "shortest":
        return f"{wins}. Proven shortest.{shared}"
    return f"{wins}. No line has fewer turns; whether one has fewer cards is undecided{reason}."


def _map(position: Position, hero: str) -> list[str]:
    points = position.board.points
    xs, ys = zip(*points.values(), strict=True)
    width, height, count = max(xs) - min(xs), max(ys) - min(ys), len(xs)
    spacing = max(sqrt(width * height / count), width / count, height / count, 1)
    across, down = max(spacing / 12, width / _COLUMNS), max(spacing / 5, height / _ROWS)
    at = {n: ((y - min(ys)) / down, (x - min(xs)) / across) for n, (x, y) in points.items()}
    grid: dict[tuple[int, int], str] = {}
    for colour, span in position.bridges:
        (top, left), (bottom, right) = at[span.a], at[span.b]
        marks = max(round(max(abs(bottom - top), abs(right - left) / 2)), 2)
        for share in (mark / marks for mark in range(1, marks)):
            cell = round(top + (bottom - top) * share), round(left + (right - left) * share)
            grid[cell] = "#" if colour == hero else "."
    for name, (row, column) in at.items():
        label = name.upper() + "~" * (name in position.whirlpools)
        for player in position.players:
            label += ("@" if player.colour == hero else "&") * player.pawns.count(name)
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
        lines.append(f"~ whirlpools: {listed(position.whirlpools)}")
    for player in position.players:
        parts = [
            f"{'@' if player.colour == hero else '&'} {player.colour}, bound for "
            f"{position.board.goals[player.colour]}: pawns on {listed(player.pawns)}",
            f"hand: {listed(player.hand)}",
            f"{counted(len(player.played), 'card')} used" if player.played else "",
            "paid for {} to {}".format(*player.paid) if player.paid else "",
        ]
        lines.append("; ".join(filter(None, parts)))
    if len(position.players) > 1 and not position.winners:
        lines.append(f"order: {' '.join(position.colours)}; {position.mover.colour} is next")
    return "\n".join(lines)
