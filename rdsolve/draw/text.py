"""A position as a small picture in plain characters, with a key."""

from collections.abc import Iterable, Mapping
from itertools import cycle
from math import sqrt

from rdsolve.model.geometry import Point
from rdsolve.model.pieces import Plank, is_point
from rdsolve.model.position import Position

MAX_COLUMNS = 96
MAX_ROWS = 48

Cell = tuple[int, int]


def scaled(
    points: Mapping[str, Point], gap: tuple[float, float], columns: int = MAX_COLUMNS
) -> dict[str, tuple[float, float]]:
    """Each point's row and column, with about `gap` rows and columns between neighbours."""
    xs, ys = zip(*points.values(), strict=True)
    width, height, count = max(xs) - min(xs), max(ys) - min(ys), len(xs)
    spacing = max(sqrt(width * height / count), width / count, height / count, 1)
    down, across = max(spacing / gap[0], height / MAX_ROWS), max(spacing / gap[1], width / columns)
    return {n: ((y - min(ys)) / down, (x - min(xs)) / across) for n, (x, y) in points.items()}


def _cells(position: Position) -> dict[str, Cell]:
    """Each support's and island's row and column, with room for a plank between neighbours."""
    named = [*position.stones, *(end for laid in position.planks for end in laid.span)]
    points = position.board.points | {name: position.board.points[name] for name in named}
    margin, at = max(map(len, points)) // 2 + 2, scaled(points, (3.5, 9))
    return {name: (round(row), margin + round(column)) for name, (row, column) in at.items()}


def _stroke(one: Cell, other: Cell) -> tuple[list[Cell], str]:
    """The cells between two others, and the character that runs their way."""
    rows, columns = other[0] - one[0], other[1] - one[1]
    if abs(columns) >= 5 * abs(rows):
        mark, count = "-", abs(columns)
    elif abs(columns) < abs(rows):
        mark, count = "|", abs(rows)
    else:
        mark, count = "\\" if rows * columns > 0 else "/", max(abs(rows), 2)
    steps = (step / count for step in range(1, count))
    return [(one[0] + round(rows * t), one[1] + round(columns * t)) for t in steps], mark


def marks(colours: Iterable[str], hero: str) -> dict[str, str]:
    """Each player's mark. None is a letter or digit, which would run into the names beside it."""
    others = (colour for colour in colours if colour != hero)
    return {hero: "@", **dict(zip(others, cycle("&%$*+=")))}


def _pawn_marks(position: Position, place: Plank | str, hero: str) -> str:
    return "".join(map(marks(position.colours, hero).__getitem__, position.pawns_on(place)))


def _map(position: Position, hero: str) -> list[str]:
    board = position.board
    at = _cells(position)
    grid: dict[Cell, str] = {}

    def label(name: str, words: str) -> None:
        """Write a name by its place. On a crowded board, one that doesn't fit is a single mark."""
        row, centre = at[name]
        for shift in (0, 1, -1, 2, -2):
            start = centre - len(words) // 2 + shift
            if not any(
                (row, column) in grid for column in range(start - 1, start + len(words) + 1)
            ):
                grid.update({(row, start + i): letter for i, letter in enumerate(words)})
                return
        grid.setdefault(at[name], "o" if position.is_support(name) else ".")

    for colour in board.seats:
        label(colour, colour.upper() + _pawn_marks(position, colour, hero))
    stones = [name for name in dict.fromkeys(position.stones) if not board.is_village(name)]
    for name in stones:
        label(name, f"({name})")
    if position.rules.stone_placement != "water":
        covered = {
            island for name in filter(is_point, stones) for island in board.islands_under(name)
        }
        for name, _ in board.islands:
            if name not in stones and name not in covered:
                label(name, name)
    labelled = set(grid)
    for plank, span in sorted(
        position.planks, key=lambda laid: bool(position.pawns_on(laid.plank))
    ):
        cells, mark = _stroke(at[span.a], at[span.b])
        cells = [cell for cell in cells if cell not in labelled]
        grid.update(dict.fromkeys(cells, mark))
        if cells and (pawns := _pawn_marks(position, plank, hero)):
            grid[cells[len(cells) // 2]] = pawns[-1]
            labelled.add(cells[len(cells) // 2])
    rows, columns = (max(cell[axis] for cell in grid) + 1 for axis in (0, 1))
    return ["".join(grid.get((r, c), " ") for c in range(columns)).rstrip() for r in range(rows)]


def _key(position: Position, hero: str) -> list[str]:
    lines, mark = [], marks(position.colours, hero)
    if position.planks:
        names = list(map(str, position.planks))
        rows = (", ".join(names[start : start + 5]) for start in range(0, len(names), 5))
        lines.append("planks: " + ",\n        ".join(rows))
    for player in position.players:
        where = "on" if isinstance(player.pawn, Plank) else "in village"
        lines.append(
            f"{mark[player.colour]} {player.colour} {where} {player.pawn}, "
            f"bound for {position.board.goals[player.colour]}; "
            f"reserve: {' '.join(map(str, player.reserve)) or 'empty'}"
            + "; has forfeited the rest of this turn"
            * player.forfeited
        )
    return lines


def picture(position: Position, hero: str) -> str:
    """`(6)` is a stone and `6` a bare island; `@` is the hero's pawn. The key has the rest."""
    return "\n".join([*_map(position, hero), "", *_key(position, hero)])
