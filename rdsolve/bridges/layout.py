"""Laying bridges at random, so that each player has a path all of its own colour.

A seed must give the same layout for ever. So only `Random.random` is drawn on, which Python keeps
stable, and no choice depends on the order in which a library finds things.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from random import Random

import networkx as nx

from rdsolve.bridges.model import Bridge, bridge_order
from rdsolve.errors import InputError
from rdsolve.model.board import Board
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Span

MAX_SEED = 2**63 - 1
MAX_SPANS = 500
_DRAWS = 40
_ATTEMPTS = 25
# The share of the remaining spans that get a bridge, where none crosses it.
_DENSITY = 0.4

Route = frozenset[Span]


def _routes(spans: Sequence[Span], start: str, goal: str, random: Random) -> list[Route]:
    """Some different routes: the lightest under random weights, which never tie."""
    graph: nx.Graph[str] = nx.Graph()
    routes = []
    for _ in range(_DRAWS):
        graph.add_weighted_edges_from((a, b, int(random.random() * 2**53) ** 2) for a, b in spans)
        try:
            places = nx.dijkstra_path(graph, start, goal)
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            raise InputError(f"no chain of spans on this board joins {start} to {goal}") from None
        routes.append(frozenset(Span.between(*ends) for ends in pairwise(places)))
    return list(dict.fromkeys(routes))


def _choose(
    routes: dict[str, list[Route]], crossed: dict[Span, set[Span]]
) -> dict[str, Route] | None:
    """The earliest route for each colour in turn that leaves one for every other."""
    from constraint import Problem

    shut = {
        route: route.union(*(crossed[span] for span in route))
        for drawn in routes.values()
        for route in drawn
    }

    def possible(domains: dict[str, list[Route]]) -> bool:
        problem = Problem()
        for colour, domain in domains.items():
            problem.addVariable(colour, domain)
        for pair in combinations(domains, 2):
            problem.addConstraint(lambda one, other: shut[one].isdisjoint(other), pair)
        return problem.getSolution() is not None

    left = {
        colour: [route for route in drawn if all(route.isdisjoint(crossed[s]) for s in route)]
        for colour, drawn in routes.items()
    }
    if not all(left.values()) or not possible(left):
        return None
    for colour in routes:
        left[colour] = next([route] for route in left[colour] if possible(left | {colour: [route]}))
    return {colour: route for colour, (route,) in left.items()}


def random_bridges(board: Board, players: Iterable[str], seed: int) -> tuple[Bridge, ...]:
    """A path for each player, and more bridges of any village's colour round those."""
    edges = span_graph(board).edges.data()
    spans = sorted(data["span"] for _, _, data in edges if not data["covers"])
    if len(spans) > MAX_SPANS:
        raise InputError(f"a seed lays at most {MAX_SPANS} spans, and this board has {len(spans)}")
    crossed = {span: {other for other in spans if board.crosses(span, other)} for span in spans}
    random, colours = Random(seed), sorted(players)
    for _ in range(_ATTEMPTS):
        routes = {colour: _routes(spans, colour, board.goals[colour], random) for colour in colours}
        if chosen := _choose(routes, crossed):
            break
    else:
        raise InputError(
            "found no room on this board for a path of each player's colour; "
            "try another seed, or list the `bridges`"
        )
    laid = {span: colour for colour, route in chosen.items() for span in route}
    for span in sorted(spans, key=lambda _: random.random()):
        if span not in laid and crossed[span].isdisjoint(laid) and random.random() < _DENSITY:
            laid[span] = board.seats[int(random.random() * len(board.seats))]
    return tuple(sorted((Bridge(colour, span) for span, colour in laid.items()), key=bridge_order))
