"""A board file from marks on a photo. Only the marks come here: the photo stays in the browser."""

from math import dist, isfinite

import networkx as nx

from rdsolve.draw.svg import position_svg
from rdsolve.errors import InputError
from rdsolve.files import boards, schema
from rdsolve.files.fields import Field
from rdsolve.files.writing import board_to_dict, dict_to_toml
from rdsolve.model.board import Board
from rdsolve.model.graphs import span_graph
from rdsolve.web import documents, views
from rdsolve.web.perspective import XY, Plane, aspects
from rdsolve.web.request import Json, Posted

MAX_DOUBT_MM = 2

_HEAD = """\
# A board measured from a photo, in millimetres from its top left corner.
# To use it, put board = "board.toml" at the top of a puzzle file in the same folder.
"""


def defaults() -> Json:
    """The standard board's colours and measures, for the form to start from."""
    board = boards.standard_board()
    return {
        "paints": views.paints(board),
        "measures": {key: getattr(board, key) for key in schema.MEASURE_KEYS},
        "plank_lengths": board.plank_lengths,
    }


def _pixel(field: Field) -> XY:
    numbers = [item.value for item in field.items(2) if isinstance(item.value, int | float)]
    if len(numbers) != 2 or not all(abs(n) < 1e6 and isfinite(n) for n in numbers):
        raise field.error("must be two numbers of pixels")
    return float(numbers[0]), float(numbers[1])


def _goals(villages: dict[str, list[int]], width: int, height: int) -> dict[str, str]:
    """Each village's goal is the one most nearly opposite."""

    def opposite(colour: str) -> str:
        across = width - villages[colour][0], height - villages[colour][1]
        others = (other for other in villages if other != colour)
        return min(others, key=lambda other: dist(villages[other], across), default="")

    return {colour: opposite(colour) for colour in villages}


def _board(request: Posted) -> tuple[Board, float]:
    """The board, and by how many millimetres the unknown lens may have put it out."""
    corners = [_pixel(corner) for corner in request["corners"].items(4)]
    if len(corners) < 4:
        raise InputError("mark all four corners of the board")
    plane = Plane.through(corners, _pixel(request["photo"]))
    width = request["width"].whole(1, boards.MAX_MM)
    aspect, doubt = (0.0, 0.0) if "height" in request else aspects(corners, plane.photo)
    height = request.get("height", round(width * aspect)).whole(1, boards.MAX_MM)

    def measured(name: str, field: Field) -> list[int]:
        at = plane.locate(_pixel(field))
        if at is None or not all(-0.005 <= share <= 1.005 for share in at):
            raise InputError(f"{name} lies outside the four corners; move it or them")
        return [
            min(max(round(at[0] * width), 0), width),
            min(max(round(at[1] * height), 0), height),
        ]

    villages: dict[str, list[int]] = {}
    for village in map(Posted, request["villages"].items(boards.MAX_VILLAGES)):
        if (colour := village["colour"].word()) in villages:
            raise InputError(f"two villages are {colour}; give each its own colour")
        villages[colour] = measured(f"village {colour}", village["at"])
    marks = request["islands"].items(boards.MAX_ISLANDS)
    goals = _goals(villages, width, height)
    table = {
        "size": [width, height],
        **{key: request.table("measures")[key].value for key in schema.MEASURE_KEYS},
        "plank_lengths": request["plank_lengths"].value,
        "villages": {c: {"at": at, "goal": goals[c]} for c, at in villages.items()},
        "islands": {str(n): measured(f"island {n}", mark) for n, mark in enumerate(marks, 1)},
    }
    return boards.read_board(Field(table, ""), None), doubt * width


def _warnings(board: Board) -> list[str]:
    graph = span_graph(board)
    cut_off = [c for c, goal in board.goals.items() if not nx.has_path(graph, c, goal)]
    if not cut_off:
        return []
    return [
        f"No chain of planks joins {', '.join(cut_off)} to the goal. "
        "Check the islands, the known length and the planks' lengths."
    ]


def measure(request: Posted) -> Json:
    board, doubt = _board(request)
    unsettled = (
        f"This photo doesn't settle the left edge: from this angle, the lens could put it out by "
        f"{doubt:.0f} mm. Measure that edge, and give its length."
    )
    game = documents.new_game_on(board)
    puzzle = documents.load_interactive(game)
    return {
        "file": _HEAD + dict_to_toml(board_to_dict(board)),
        "game": game,
        "size": board.size,
        "goals": board.goals,
        "spans": span_graph(board).number_of_edges(),
        "settled": doubt <= MAX_DOUBT_MM,
        "warnings": [unsettled] * (doubt > MAX_DOUBT_MM) + _warnings(board),
        "svg": position_svg(puzzle.position, board_only=True, title="Your board"),
    }
