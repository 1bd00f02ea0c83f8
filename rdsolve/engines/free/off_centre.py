"""The spans that take a smaller plank once stones may stand off centre."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from rdsolve.engines.free.initial import InitialPieces
from rdsolve.engines.free.layout import StoneGroup, Terms, TooFineError
from rdsolve.errors import LimitError
from rdsolve.model import geometry
from rdsolve.model.board import Board
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Span
from rdsolve.model.position import Position, Rules
from rdsolve.questions.budget import Budget


def _off_centre(board: Board, span: Span, below: int, budget: Budget) -> tuple[int, Span] | None:
    """The least size under `below` that fits a span with its stones off centre, and where."""
    islands = tuple(island for island in board.islands if island.name in span)
    alone = replace(board, islands=islands, spans=())
    position = Position.start(alone, board.seats[:1], Rules(stone_placement="island"))
    initial = InitialPieces(position, position.first, can_remove=False)
    link = initial.index.get(span.a, initial.anchors + 1), initial.anchors
    group = StoneGroup(initial, (link,), budget)
    for size in range(1, below):
        try:
            layout = group.layout(Terms((size,), (0,) * (1 + len(islands))))
        except TooFineError:
            raise LimitError(f"the points for {span} were too many to settle") from None
        if layout:
            ends = [*map(position.stone_at, layout.points), span.a]
            return size, Span.between(*ends[:2])
    return None


def smaller_planks(board: Board, budget: Budget) -> Iterator[dict[str, Any]]:
    """The spans that take a smaller plank off centre. `centre` is None where none reaches."""
    graph, at = span_graph(board), board.points
    for a, b in combinations(graph, 2):
        span = Span.between(a, b)
        reach = board.reach(board.sizes[-1], span) + 2 * board.rim
        if board.is_island(span.b) and geometry.within(at[a], at[b], reach):
            size = graph.edges[a, b]["size"] if graph.has_edge(a, b) else None
            if found := _off_centre(board, span, size or board.sizes.stop, budget):
                yield {"span": str(span), "centre": size, "island": found[0], "at": str(found[1])}
