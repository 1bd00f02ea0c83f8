"""A first position to anneal: a route to the goal, partly built, with planks to finish it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import networkx as nx
from constraint import AllDifferentConstraint, Problem

from rdsolve.model.actions import ANY, WAIT
from rdsolve.model.cards import BASIC_CARDS, PLANK_CARDS
from rdsolve.model.graphs import span_graph, spans_of
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.model.position import Position
from rdsolve.studio.generator.request import FALL, Request
from rdsolve.studio.removals import with_hand


def _route(request: Request, hero: str, random: Random) -> list[Span]:
    """Spans that lead to the goal: from home, or for a short puzzle from part of the way."""
    board, goal = request.board, request.board.goals[hero]
    spans = span_graph(board)
    graph: nx.Graph[str] = nx.Graph()
    for a, b, edge in spans.edges(data=True):
        graph.add_edge(a, b, weight=random.random() ** 2 + 5 * len(edge["covers"]))
    paths = nx.single_source_dijkstra_path(graph, goal)
    path = paths.get(hero) or paths[random.choice(sorted(set(paths) - {goal}))]
    route = [Span.between(a, b) for a, b in pairwise(path)]
    if FALL not in request.needs:
        most = 1 + request.length // (2 if request.duel else 1)
        route = route[: random.randint(min(1 + request.length // 4, most), most)]
    return route[::-1]


def _stray(request: Request, hero: str, route: list[Span], random: Random) -> Span:
    """A span to be stranded on: far from the goal, and joined neither to home nor to the route."""
    board, taken = request.board, {hero, *(end for span in route for end in span)}
    away = nx.single_source_shortest_path_length(span_graph(board), board.goals[hero])
    spans = [span for span in spans_of(board) if taken.isdisjoint(span)] or route
    return max(random.choices(spans, k=5), key=lambda span: min(away.get(end, 99) for end in span))


def choose_planks(
    request: Request, laid: list[Span], gaps: list[Span], random: Random
) -> list[Plank]:
    """A plank for each laid span and then each gap, the latter a legal reserve; or none at all."""
    board, spans = request.board, laid + gaps
    if not (_enough(request, gaps, 1) and _enough(request, spans, len(board.seats))):
        return []
    problem = Problem()
    for number, span in enumerate(spans):
        need = board.size_needed(span) or 1
        fitting = [p for c in board.seats for p in board.planks_of(c) if p.size >= need]
        # The solver tries a domain from its end, so planks with little to spare go there.
        fitting.sort(key=lambda plank: -plank.size - 2 * random.random())
        problem.addVariable(number, fitting)
    problem.addConstraint(AllDifferentConstraint())
    for pair in combinations(range(len(laid), len(spans)), 2):
        problem.addConstraint(lambda a, b: a.size != b.size and a.colour == b.colour, pair)
    found = problem.getSolution()
    return [found[number] for number in range(len(spans))] if found else []


def _enough(request: Request, spans: list[Span], colours: int) -> bool:
    """Hall's condition, which spares the solver a long search for planks that don't exist."""
    needs = sorted((request.board.size_needed(span) or 1 for span in spans), reverse=True)
    sizes = len(request.board.sizes)
    return all(count <= colours * (sizes - need + 1) for count, need in enumerate(needs, 1))


def seated(request: Request, hero: str, others: list[str]) -> Position:
    """An empty board, with these players at home and no planks in reserve."""
    start = Position.start(request.board, [hero, *others], request.rules)
    then = ANY if request.duel else WAIT
    players = (
        replace(player, reserve=(), then=WAIT if player.colour == hero else then)
        for player in start.players
    )
    return replace(start, players=tuple(players))


def _withheld(request: Request, position: Position, hero: str, random: Random) -> Position:
    """Hands that leave few choices. A small one just fills a turn."""
    slots, hand = request.rules.slots, list(position.player(hero).hand)
    if "programs" in request.unique:
        # These cards tend to depend on each other, which fixes their order.
        likely = [random.choice(PLANK_CARDS), "remove", "move1", "move2", "jump", *BASIC_CARDS]
        cards = dict.fromkeys(c for c in (*request.cards, *likely) if c not in request.forbids)
        hand = list(cards)[: max(slots, len(request.cards))]
    for player in position.players if request.duel else ():
        few = random.sample(player.hand, min(slots, len(player.hand)))
        position = with_hand(position, player.colour, few)
    return with_hand(position, hero, (card for card in hand if card not in request.forbids))


def layout(
    request: Request, hero: str, random: Random, present: Sequence[str] = ()
) -> Position | None:
    """The position may still be illegal, for instance where its planks cross.

    `present` are other players that it must have, if not the request's `targets`.
    """
    board, present = request.board, present or request.targets
    others = [c for c in board.seats if c != hero and c not in present]
    count = request.players or max(request.fewest_players, 1 + ("jump" in request.needs))
    extra = random.sample(others, min(count - 1 - len(present), len(others)))
    position = seated(request, hero, [*present, *extra])
    if request.withholds:
        position = _withheld(request, position, hero, random)
    route = _route(request, hero, random)
    at_home = hero in route[0] and FALL not in request.needs and random.random() < 0.5
    if FALL in request.needs:
        route = [_stray(request, hero, route, random), *route]
    built = random.random() ** (0.3 if request.duel or FALL in request.needs else 1)
    gaps = [span for span in route[not at_home :] if random.random() > built][:4]
    laid = [span for span in route if span not in gaps]
    if not (planks := choose_planks(request, laid, gaps, random)):
        return None
    ends = [end for span in laid for end in span]
    ends += [end for span in gaps for end in span if random.random() < built]
    position = position.with_stones({end for end in ends if board.is_island(end)})
    position = position.with_planks(map(Laid, planks[: len(laid)], laid))
    position = position.with_reserve(hero, planks[len(laid) :])
    free = planks[not at_home : len(laid)]
    for colour, plank in zip(extra, random.sample(free, len(free)), strict=False):
        position = position.with_pawn(colour, plank)
    return position if at_home else position.with_pawn(hero, planks[0])
