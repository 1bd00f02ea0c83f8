"""What `stone_placement` changes: the planks that spans need, and the empty board's best line."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from rdsolve.errors import LimitError
from rdsolve.model import geometry
from rdsolve.model.actions import Action
from rdsolve.model.board import Board
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Span
from rdsolve.model.position import Position, Rules
from rdsolve.rules import building
from rdsolve.rules.messages import listed
from rdsolve.search import solver
from rdsolve.search.free.effort import Effort
from rdsolve.search.free.layout import Cluster, Terms, TooFineError
from rdsolve.search.free.scene import Scene
from rdsolve.search.limits import Limits

Record = dict[str, Any]


def _off_centre(board: Board, span: Span, below: int, effort: Effort) -> tuple[int, Span] | None:
    """The least size under `below` that fits a span with its stones off centre, and where."""
    islands = tuple(island for island in board.islands if island.name in span)
    alone = replace(board, islands=islands, spans=())
    position = Position.start(alone, board.seats[:1], Rules(stone_placement="island"))
    scene = Scene(position, position.first, can_remove=False)
    link = scene.index.get(span.a, scene.anchors + 1), scene.anchors
    cluster = Cluster(scene, (link,), effort)
    for size in range(1, below):
        try:
            layout = cluster.layout(Terms((size,), (0,) * (1 + len(islands))))
        except TooFineError:
            raise LimitError(f"the points for {span} were too many to settle") from None
        if layout:
            ends = [*map(position.stone_at, layout.points), span.a]
            return size, Span.between(*ends[:2])
    return None


def smaller_planks(board: Board, limits: Limits) -> Iterator[Record]:
    """The spans that take a smaller plank off centre. `centre` is None where none reaches."""
    graph, effort, at = span_graph(board), Effort(limits), board.points
    for a, b in combinations(graph, 2):
        span = Span.between(a, b)
        reach = board.reach(board.sizes[-1], span) + 2 * board.rim
        if board.is_island(span.b) and geometry.within(at[a], at[b], reach):
            size = graph.edges[a, b]["size"] if graph.has_edge(a, b) else None
            if found := _off_centre(board, span, size or board.sizes.stop, effort):
                yield {"span": str(span), "centre": size, "island": found[0], "at": str(found[1])}


def _empty_board(board: Board, colour: str, rules: Rules, limits: Limits) -> Record:
    left = None if limits.time_limit is None else max(limits.time_limit - limits.seconds, 0)
    limits.poll()
    solution = solver.solve(Position.start(board, [colour], rules), colour, time_limit=left)
    return {key: getattr(solution, key) for key in ("status", "length", "lower_bound")}


def empty_board_lines(board: Board, one: Rules, other: Rules, limits: Limits) -> list[Record]:
    """The one-player game from each village, under each set of rules."""
    return [
        {
            "colour": colour,
            "rule": _empty_board(board, colour, one, limits),
            "against": _empty_board(board, colour, other, limits),
        }
        for colour in board.seats
    ]


def telling_stone(board: Board, one: Rules, other: Rules) -> tuple[Action, Rules] | None:
    """A first stone that only one set of rules allows, and that set."""
    starts = [Position.start(board, board.seats[:1], rules) for rules in (one, other)]
    for allowing, refusing in (starts, starts[::-1]):
        for name in building.open_points(allowing):
            if any(building.stone_violations(refusing, refusing.stone_at(board.points[name]))):
                return Action("stone1", (name,)), allowing.rules
    return None


def _length(answer: Record) -> str:
    words = {"shortest": "{length}", "found": "{lower_bound} to {length}", "none": "no win"}
    return words.get(answer["status"], "{lower_bound} or more").format(**answer)


def lines_in_words(lines: list[Record], one: Rules, other: Rules) -> str:
    seats: dict[tuple[str, str], list[str]] = {}
    for line in lines:
        seats.setdefault((_length(line["against"]), _length(line["rule"])), []).append(
            line["colour"]
        )
    proven = all(
        line[side]["status"] in ("shortest", "none")
        for line in lines
        for side in ("rule", "against")
    )
    if proven and all(old == new for old, new in seats):
        kept = (f"{old} for {listed(colours)}" for (old, _), colours in seats.items())
        return f"the empty board's shortest line keeps its length: {'; '.join(kept)}"
    changes = (f"from {old} to {new} for {listed(names)}" for (old, new), names in seats.items())
    return (
        f"from {other.stone_placement} to {one.stone_placement}, the length of the empty board's "
        f"shortest line goes {'; '.join(changes)}"
    )
