"""How many steps each support is from a goal, if every span had a plank."""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import NamedTuple

import networkx as nx

from rdsolve.engines.common.tables import Tables, numbers, rows

FAR = 10**5


class Distances(NamedTuple):
    """For each support: `steps` into the goal from a plank that ends there; `tolls`, 1 where
    passing to the next plank takes a step of its own; and `exits`, (rows) its spans, best first.
    """

    steps: array[int]
    tolls: array[int]
    exits: array[int]


@lru_cache(maxsize=256)
def distances_to(tables: Tables, goals: tuple[int, ...], across_villages: bool) -> Distances:
    supports = range(len(tables.supports))
    tolls = [int(s < tables.villages and s not in goals and not across_villages) for s in supports]
    exits: list[list[tuple[int, int]]] = [[] for _ in supports]
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(goals)
    for span in range(len(tables.spans)):
        ends = tables.end_a[span], tables.end_b[span]
        for one, other in (ends, ends[::-1]):
            graph.add_edge(other, one, weight=1 + tolls[one])
            exits[one].append((other, span))
    found = nx.multi_source_dijkstra_path_length(graph, set(goals))
    steps = [int(found.get(support, FAR)) + 1 for support in supports]
    best_first = (sorted((steps[other], span) for other, span in row) for row in exits)
    return Distances(
        numbers(steps), numbers(tolls), rows([span for _, span in row] for row in best_first)
    )
