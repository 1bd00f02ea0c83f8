"""A board's symmetries: the renamings of its villages and islands that no rule can tell from it.

They keep each span's size, crossings and covered islands, and each village's goal. Islands that no
span touches or covers are all alike, and every symmetry gives them the empty name.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice

import networkx as nx

from rdsolve.errors import LimitError
from rdsolve.model.board import Board
from rdsolve.model.graphs import crossings, span_graph, spans_of
from rdsolve.model.pieces import Span

MAX_SYMMETRIES = 2_000
MAX_SIZE = 2_000
"""Of spans, covered islands and a tenth of the crossings. networkx's search can't be stopped."""

Symmetry = dict[str, str]


def _structure(board: Board) -> "nx.Graph[object]":
    """Everything about a board that a rule asks, as one graph with labelled nodes."""
    spans, listed = span_graph(board), spans_of(board)
    graph: nx.Graph[object] = nx.Graph()
    size = len(listed) + sum(len(edge["covers"]) for _, _, edge in spans.edges(data=True))
    crossed: list[tuple[Span, Span]] = []
    for span, earlier in zip(listed, crossings(board), strict=True):
        crossed += ((span, listed[other]) for other in earlier)
        if size + len(crossed) // 10 > MAX_SIZE:
            raise LimitError("the board is too large to search for its symmetries")

    def link(label: str, one: object, other: object) -> None:
        graph.add_node((label, one, other), label=label)
        graph.add_edges_from([(one, (label, one, other)), ((label, one, other), other)])

    graph.add_nodes_from((name, {"label": spans.nodes[name]["kind"]}) for name in spans)
    for colour, goal in board.goals.items():
        graph.add_node(("start", colour), label="start")
        graph.add_edge(colour, ("start", colour))
        link("goal", ("start", colour), goal)
    for _, _, edge in spans.edges(data=True):
        graph.add_node(edge["span"], label=f"size {edge['size']}")
        graph.add_edges_from((edge["span"], end) for end in edge["span"])
        for island in edge["covers"]:
            link("covers", edge["span"], island)
    graph.add_edges_from(crossed)
    graph.remove_nodes_from([name for name in board.points if not graph[name]])
    return graph


def _refined(board: Board, labels: Mapping[str, str]) -> "nx.Graph[object]":
    """The structure with these labels, and a `kind` that tells most unlike nodes apart at once."""
    graph = _structure(board)
    nx.set_node_attributes(graph, labels, "label")
    hashes = nx.weisfeiler_lehman_subgraph_hashes(graph, node_attr="label", iterations=6)
    nx.set_node_attributes(graph, {key: found[-1] for key, found in hashes.items()}, "kind")
    return graph


@lru_cache(maxsize=16)
def symmetries(board: Board) -> tuple[Symmetry, ...]:
    """All of them, the identity among them, up to limits that only contrived boards reach."""
    try:
        graph = _refined(board, {})
    except LimitError:
        return ({name: name for name in board.points},)
    names = [name for name in board.points if name in graph]
    found = {tuple(names)}
    if len({graph.nodes[name]["kind"] for name in names}) < len(names):
        maps = islice(nx.vf2pp_all_isomorphisms(graph, graph, node_label="kind"), MAX_SYMMETRIES)
        found |= {tuple(str(each[name]) for name in names) for each in maps}
    apart = dict.fromkeys(board.points, "")
    return tuple(apart | dict(zip(names, images, strict=True)) for images in sorted(found))


def is_symmetric(board: Board, seating: Mapping[str, str]) -> bool:
    """Whether some symmetry moves the villages in this way. No is a proof; a limit is an error."""
    before = _refined(board, {seat: f"village {to}" for seat, to in seating.items()})
    after = _refined(board, {to: f"village {to}" for to in seating.values()})
    return nx.vf2pp_is_isomorphic(before, after, node_label="kind")
