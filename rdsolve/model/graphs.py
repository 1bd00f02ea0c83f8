"""The two networkx graphs: where planks can lie, and where pawns can step."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import networkx as nx

from rdsolve.errors import InputError
from rdsolve.model.board import Board
from rdsolve.model.geometry import Grid, within
from rdsolve.model.pieces import Laid, Place, Span, support_order
from rdsolve.model.position import Position

MAX_SPANS = 10_000


def _longest_reach(board: Board) -> int:
    return board.plank_lengths[-1] + 2 * max(board.stone_radius, board.village_radius)


def _candidate_spans(board: Board) -> Iterator[Span]:
    reach = _longest_reach(board)
    earlier: Grid[str] = Grid(reach)
    for name, at in board.points.items():
        for other in earlier.near(at, margin=reach):
            if within(at, board.points[other], reach):
                yield Span.between(name, other)
        earlier.add(name, at)
    yield from (span for span, _ in board.spans)


@lru_cache(maxsize=64)
def span_graph(board: Board) -> nx.Graph[str]:
    """Villages and islands, joined wherever some plank could lie, given stones at its ends.

    A node has `kind` and `at`. An edge has `span`, `size` (the smallest plank that reaches) and
    `covers` (the islands where a stone would be under the plank). The graph is frozen.
    """
    graph: nx.Graph[str] = nx.Graph()
    supports: Grid[str] = Grid(_longest_reach(board))
    for name in sorted(board.points, key=support_order):
        kind = "village" if board.is_village(name) else "island"
        graph.add_node(name, kind=kind, at=board.points[name])
        supports.add(name, board.points[name])
    sizes: dict[Span, int] = {}
    for span in _candidate_spans(board):
        # A span's villages come first, so `b` is a village only if both ends are.
        if board.is_island(span.b) and (size := board.size_needed(span)):
            sizes[span] = size
        if len(sizes) > MAX_SPANS:
            raise InputError(
                f"the board has more than {MAX_SPANS} spans within a plank's reach; "
                "spread the islands out or shorten the planks"
            )
    margin = max(board.stone_radius, board.village_radius) + board.plank_width
    for span in sorted(sizes, key=lambda span: (support_order(span.a), support_order(span.b))):
        near = supports.near(board.points[span.a], board.points[span.b], margin=margin)
        covers = sorted(board.obstructing(near, span), key=support_order)
        if not any(map(board.is_village, covers)):
            graph.add_edge(span.a, span.b, span=span, size=sizes[span], covers=tuple(covers))
    nx.freeze(graph)
    return graph


def spans_of(board: Board) -> list[Span]:
    """The edges of the span graph, in its order."""
    return [edge["span"] for _, _, edge in span_graph(board).edges(data=True)]


def crossings(board: Board) -> Iterator[list[int]]:
    """For each span, the earlier ones that cross it, all by their places in `spans_of`.

    A dense board has many millions, so they come as a stream that the caller can give up on.
    """
    spans = spans_of(board)
    earlier: Grid[int] = Grid(board.plank_lengths[-1] + 2 * board.stone_radius)
    boxes = list(map(board.box, spans))
    for number, span in enumerate(spans):
        a, b = board.points[span.a], board.points[span.b]
        left, right, top, bottom = boxes[number]
        found = []
        for other in earlier.near(a, b):
            box = boxes[other]
            overlap = box[0] <= right and left <= box[1] and box[2] <= bottom and top <= box[3]
            if overlap and board.crosses(span, spans[other]):
                found.append(other)
        earlier.add(number, a, b)
        yield sorted(found)


def adjoin(board: Board, across_village: bool, one: Span | str, other: Span | str) -> bool:
    """Whether two different places are adjacent. Each is a village, or a plank's span."""
    if isinstance(one, str):
        return not isinstance(other, str) and one in other
    if isinstance(other, str):
        return other in one
    return (one.a in other and (across_village or not board.is_village(one.a))) or (
        one.b in other and (across_village or not board.is_village(one.b))
    )


def place_graph(position: Position) -> nx.Graph[Place]:
    """Villages and laid planks, joined where they are adjacent.

    A node has `supports`: a plank's two ends, or the village itself. The graph is frozen.
    """
    return _place_graph(position.board, position.planks, position.rules.adjacent_across_village)


@lru_cache(maxsize=128)
def _place_graph(board: Board, planks: tuple[Laid, ...], across_village: bool) -> nx.Graph[Place]:
    graph: nx.Graph[Place] = nx.Graph()
    edges: list[tuple[Place, Place]] = []
    resting: dict[str, list[int]] = {}
    for number, (plank, span) in enumerate(planks):
        for end in span:
            resting.setdefault(end, []).append(number)
            if board.is_village(end):
                edges.append((plank, end))
    for i, k in sorted({pair for numbers in resting.values() for pair in combinations(numbers, 2)}):
        if i != k and adjoin(board, across_village, planks[i].span, planks[k].span):
            edges.append((planks[i].plank, planks[k].plank))
    for colour in board.seats:
        graph.add_node(colour, supports=frozenset([colour]))
    for plank, span in planks:
        graph.add_node(plank, supports=frozenset(span))
    graph.add_edges_from(edges)
    nx.freeze(graph)
    return graph
