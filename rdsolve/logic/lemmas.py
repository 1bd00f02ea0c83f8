"""Consequences of the rules that a SAT solver is slow to find for itself.

The formulas speak of planks by name, so a solver would refute each route once for every way of
dealing the planks along it. These lemmas speak of spans. Every legal line satisfies them, so they
remove no line; the tests have z3 confirm that, and compare the answers with and without them.
"""

from collections.abc import Callable, Iterator
from typing import Any

import networkx as nx

from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Choice, Term, any_of, at_most, both, either, implies, no, possible
from rdsolve.logic.transition import Transition
from rdsolve.model.pieces import Plank, Span

Spot = Span | str
"""Where a pawn is, whichever plank it stands on: a span, or a village."""


def spots(state: SymbolicState, where: Choice[Any]) -> dict[Spot, Term]:
    villages = [(place, term) for place, term in where.items() if not isinstance(place, Plank)]
    spans = (
        (laid.span, both(where[laid.plank], there))
        for laid, there in state.laid.items()
        if laid.plank in where
    )
    return possible([*villages, *spans])


def _supports(spot: Spot) -> tuple[str, ...]:
    return spot if isinstance(spot, Span) else (spot,)


def _exists(state: SymbolicState, spot: Spot) -> Term:
    return not isinstance(spot, Span) or state.used.get(spot, False)


class Lemmas:
    """The lemmas of one solo puzzle, slot after slot."""

    def __init__(self, first: SymbolicState, hero: str) -> None:
        self._hero, self._tick, board = hero, first.session.tick, first.ground.board
        self._at = spots(first, first.pawn)
        self._jumpable = [spot for spot in spots(first, first.taken) if isinstance(spot, Span)]
        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(board.seats)
        graph.add_edges_from(first.ground.spans)
        self._touching: dict[Spot, list[Spot]] = {}
        for village in board.seats:
            self._touching[village] = [Span.between(village, end) for end in graph[village]]
        for span in first.ground.spans:
            self._tick()
            near: list[Spot] = [Span.between(end, other) for end in span for other in graph[end]]
            near += filter(board.is_village, span)
            self._touching[span] = [
                spot for spot in dict.fromkeys(near) if spot != span or first.rules.parallel_planks
            ]
        starts = [*self._at, hero]

        def planks(_: Spot, spot: Spot) -> int:
            return isinstance(spot, Span) and spot not in first.used

        def stones(last: Spot, spot: Spot) -> int:
            new = set(_supports(spot)).difference(_supports(last))
            return sum(first.is_support(end) is False for end in new)

        self._costs = {"plank": self._cheapest(starts, planks)}
        self._costs["stone"] = self._cheapest(starts, stones)
        self._costs["step"] = self._cheapest(starts, lambda *_: 1)
        self._spent: dict[str, list[Term]] = {
            kind: [True, *[False] * max(costs.values())] for kind, costs in self._costs.items()
        }

    def _cheapest(self, starts: list[Spot], cost: Callable[[Spot, Spot], int]) -> dict[Spot, int]:
        """Leaving out a walk's loops never costs more, so no piece is paid for twice."""
        walks: nx.DiGraph[Spot] = nx.DiGraph()
        walks.add_nodes_from(self._touching)
        for spot, near in self._touching.items():
            self._tick()
            walks.add_weighted_edges_from((spot, other, int(cost(spot, other))) for other in near)
        lengths = nx.multi_source_dijkstra_path_length(walks, set(starts))
        return {spot: int(length) for spot, length in lengths.items()}

    def after(self, step: Transition, after: SymbolicState) -> Iterator[Term]:
        """The lemmas on one more slot, which leads to the state `after`."""
        was, self._at = self._at, spots(after, after.pawn)
        yield from self._building(step, after)
        yield from self._walking(step, after, was)
        yield from self._counting(step)
        yield at_most(after.pawn.values(), 1)
        for plank in after.rests:
            yield at_most(after.whereabouts(plank), 1)
            yield implies(after.pawn.get(plank, False), after.on_board[plank])

    def _building(self, step: Transition, after: SymbolicState) -> Iterator[Term]:
        """A span gains a plank only when one is laid on it, and loses it only to a removal."""
        move, removes = step.move, step.move.due("take")
        for span, used in after.used.items():
            was = step.before.used.get(span, False)
            lays = either(move["span1"].get(span, False), move["span2"].get(span, False))
            yield implies(used, either(was, lays))
            yield implies(either(lays, both(was, no(removes))), used)
            yield from (implies(used, after.is_support(end)) for end in span)

    def _walking(
        self, step: Transition, after: SymbolicState, was: dict[Spot, Term]
    ) -> Iterator[Term]:
        """A pawn gets to a spot by staying, by falling home, or from a spot that touches it."""
        move, before = step.move, step.before
        first = spots(before, move["step1"])

        def beside(spot: Spot, where: Choice[Any]) -> Term:
            return any_of(where.get(other, False) for other in self._touching[spot])

        for spot, there in first.items():
            yield implies(there, both(beside(spot, was), _exists(before, spot), move.due("step1")))
        yield at_most(first.values(), 1)
        yield at_most(self._at.values(), 1)
        over = {spot: both(move.made("over"), beside(spot, was)) for spot in self._jumpable}
        stays = no(either(move.due("step1"), move.due("over")))
        falls = move.falls()
        for spot, there in self._at.items():
            ways = either(
                both(stays, was.get(spot, False)),
                both(no(move.made("step2")), first.get(spot, False)),
                both(move.made("step2"), beside(spot, first)),
                beside(spot, over),
                spot == self._hero and falls,
            )
            yield implies(there, both(ways, _exists(after, spot), _exists(before, spot)))
            yield implies(both(stays, was.get(spot, False)), there)

    def _counting(self, step: Transition) -> Iterator[Term]:
        """A pawn has walked to its spot from where it began, or from home after a fall. Each span
        and stone on the way was there at the start or has been placed, so the cards so far must
        have paid for the cheapest such walk: in steps, in planks and in stones.
        """
        move = step.move
        earned = {
            "plank": (move.due("plank1"), move.due("plank2")),
            "stone": (move.due("stone1"), move.due("stone2")),
            "step": (
                either(move.due("step1"), move.made("over")),
                either(move.due("step2"), move.made("over")),
            ),
        }
        for kind, (one, two) in earned.items():
            old = self._spent[kind]
            self._spent[kind] = spent = [
                either(old[k], both(one, old[max(k - 1, 0)]), both(two, old[max(k - 2, 0)]))
                for k in range(len(old))
            ]
            for spot, there in self._at.items():
                cost = self._costs[kind].get(spot)
                yield implies(there, cost is not None and spent[cost])
