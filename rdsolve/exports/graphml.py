"""The two graphs as GraphML, for Gephi, yEd, Cytoscape or networkx."""

from __future__ import annotations

import networkx as nx

from rdsolve.model.graphs import place_graph, span_graph
from rdsolve.model.pieces import Plank, support_order
from rdsolve.model.position import Position
from rdsolve.questions.declarations import COMMON_RULES, OTHER_READINGS, Declaration
from rdsolve.rules import legality

# None of these readings changes where planks can lie, or which places are adjacent.
GRAPHML = Declaration("export graphml", COMMON_RULES | OTHER_READINGS)


def _spans(position: Position) -> nx.Graph[str]:
    source = span_graph(position.board)
    graph: nx.Graph[str] = nx.Graph(name="spans")
    for name, node in source.nodes(data=True):
        x, y = map(float, node["at"])
        graph.add_node(name, label=name, kind=node["kind"], x=x, y=y, stone=name in position.stones)
    for a, b, edge in source.edges(data=True):
        planks = " ".join(str(plank) for plank, span in position.planks if span == edge["span"])
        covers = " ".join(edge["covers"])
        graph.add_edge(
            a, b, label=str(edge["span"]), size=edge["size"], covers=covers, planks=planks
        )
    return graph


def _places(position: Position) -> nx.Graph[str]:
    source = place_graph(position)
    graph: nx.Graph[str] = nx.Graph(name="places")
    for place, node in source.nodes(data=True):
        ends = sorted(node["supports"], key=support_order)
        points = [position.board.points[end] for end in ends]
        x, y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
        graph.add_node(
            str(place),
            label=str(place),
            kind="plank" if isinstance(place, Plank) else "village",
            x=x,
            y=y,
            supports=" ".join(ends),
            pawns=" ".join(position.pawns_on(place)),
        )
    graph.add_edges_from((str(a), str(b)) for a, b in source.edges)
    return graph


def _text(graph: nx.Graph[str]) -> str:
    # Unlike `write_graphml`, this writes no declaration. Its text is ASCII, so it needs none.
    return "\n".join(nx.generate_graphml(graph)) + "\n"


def graphml_files(position: Position) -> dict[str, str]:
    """The text of `spans.graphml`, where planks can lie, and `places.graphml`, where pawns step."""
    GRAPHML.require(position.rules)
    legality.require_legal(position)
    return {"spans.graphml": _text(_spans(position)), "places.graphml": _text(_places(position))}
