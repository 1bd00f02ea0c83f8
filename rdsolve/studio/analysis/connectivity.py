"""What a board's span graph shows without any play."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import networkx as nx

from rdsolve.jobs.journal import Record
from rdsolve.model.board import Board
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import support_order


def _names(names: set[str]) -> list[str]:
    return sorted(names, key=support_order)


def _on_some_route(graph: "nx.Graph[str]", home: str, goal: str) -> set[str]:
    """A node is on a path from home to goal just if it is on a cycle with an edge between them."""
    closed = graph.copy()
    closed.add_edge(home, goal)
    parts: Iterable[Any] = nx.biconnected_components(closed)
    return next(set(part) for part in parts if {home, goal} <= part)


def _seat(graph: "nx.Graph[str]", home: str, goal: str) -> Record:
    if not nx.has_path(graph, home, goal):
        return {"goal": goal, "planks": None, "separate_routes": 0, "choke_points": []}
    # Every route passes a choke point, so any one route passes them all.
    route = nx.shortest_path(graph, home, goal)
    chokes = {
        name
        for name in set(route[1:-1]).intersection(nx.articulation_points(graph))
        if not nx.has_path(nx.restricted_view(graph, [name], []), home, goal)
    }
    return {
        "goal": goal,
        "planks": len(route) - 1,
        "separate_routes": nx.node_connectivity(graph, home, goal),
        "choke_points": _names(chokes),
    }


def connectivity(board: Board) -> Record:
    """Routes here are paths of spans that some plank reaches, whichever planks a player has.

    `traffic` is the share of the routes of fewest planks that pass an island, averaged over seats.
    """
    graph = span_graph(board)
    usable: set[str] = set()
    traffic = dict.fromkeys((island.name for island in board.islands), 0.0)
    for home in board.seats:
        usable |= _on_some_route(graph, home, board.goals[home])
        shares = nx.betweenness_centrality_subset(graph.to_directed(), [home], [board.goals[home]])
        for name in traffic:
            traffic[name] += shares[name] / len(board.seats)
    needs = Counter(edge["size"] for _, _, edge in graph.edges(data=True))
    return {
        "seats": {home: _seat(graph, home, board.goals[home]) for home in board.seats},
        "unusable_islands": _names(set(traffic) - usable),
        "traffic": {name: round(share, 4) for name, share in traffic.items()},
        "spans_by_size": {str(size): needs[size] for size in board.sizes},
    }
