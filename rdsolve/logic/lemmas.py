"""Consequences of the rules that a SAT solver is slow to find for itself.

The formulas speak of planks by name, so a solver would refute each route once for every way of
dealing the planks along it. These lemmas speak of spans. Every legal line satisfies them, so they
remove no line; the tests have z3 confirm that, and compare the answers with and without them.
"""

from collections.abc import Callable, Iterator
from typing import Any

import networkx as nx

from rdsolve.logic.state import SymbolicState, grouped
from rdsolve.logic.terms import (
    Choice,
    Term,
    any_of,
    at_most,
    both,
    either,
    implies,
    no,
    possible,
    same,
)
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
    """The lemmas on play from one state, step after step."""

    def __init__(self, first: SymbolicState) -> None:
        self._first, board = first, first.ground.board
        self._touching: nx.Graph[Spot] = nx.Graph()
        self._touching.add_nodes_from([*board.seats, *first.ground.spans])
        spans = grouped((end, span) for span in first.ground.spans for end in span)
        for support, meeting in spans.items():
            for number, span in enumerate(meeting):
                first.session.context.count(len(meeting))
                near: list[Spot] = [*meeting[: number + first.rules.parallel_planks]]
                near += [support] * board.is_village(support)
                self._touching.add_edges_from((span, other) for other in near)
        self._at = {colour: spots(first, pawn) for colour, pawn in first.pawns.items()}
        self._latest: str | None = None
        self._costs: dict[str, dict[str, dict[Spot, int]]] = {}
        self._spent: dict[tuple[str, str | None], list[Term]] = {}

    def _walk_costs(self, colour: str) -> dict[str, dict[Spot, int]]:
        """The least that a walk to each spot needs of each thing.

        Leaving out a walk's loops never costs more, so no piece is paid for twice.
        """
        first = self._first
        starts = {*spots(first, first.pawns[colour]), colour}

        def planks(_: Spot, spot: Spot) -> int:
            return isinstance(spot, Span) and spot not in first.used

        def stones(last: Spot, spot: Spot) -> int:
            new = set(_supports(spot)).difference(_supports(last))
            return sum(first.is_support(end) is False for end in new)

        def cheapest(cost: Callable[[Spot, Spot], int]) -> dict[Spot, int]:
            def weight(last: Spot, spot: Spot, _: object) -> int:
                first.session.context.count(1)
                return cost(last, spot)

            lengths = nx.multi_source_dijkstra_path_length(self._touching, starts, weight=weight)
            return {spot: int(length) for spot, length in lengths.items()}

        return {
            "plank": cheapest(planks),
            "stone": cheapest(stones),
            "step": cheapest(lambda *_: 1),
        }

    def after(self, colour: str, step: Transition, after: SymbolicState) -> Iterator[Term]:
        """The lemmas on one more card, this player's, which leads to the state `after`."""
        if not step.move.cards:
            return
        was, self._at[colour] = self._at[colour], spots(after, after.pawn)
        if self._latest not in (None, colour):  # Nobody else moves this pawn, or its plank.
            still = spots(step.before, step.before.pawn)
            yield from (same(there, was.get(spot, False)) for spot, there in still.items())
        self._latest = colour
        yield from self._building(step, after)
        yield from self._walking(colour, step, after, was)
        yield from self._counting(colour, step)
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
        self, colour: str, step: Transition, after: SymbolicState, was: dict[Spot, Term]
    ) -> Iterator[Term]:
        """A pawn gets to a spot by staying, by falling home, or from a spot that touches it."""
        move, before, at = step.move, step.before, self._at[colour]
        first = spots(before, move["step1"])

        def beside(spot: Spot, where: Choice[Any]) -> Term:
            return any_of(where.get(other, False) for other in self._touching[spot])

        for spot, there in first.items():
            yield implies(there, both(beside(spot, was), _exists(before, spot), move.due("step1")))
        yield at_most(first.values(), 1)
        yield at_most(at.values(), 1)
        others = (pair for c, where in self._at.items() if c != colour for pair in where.items())
        over = {
            spot: both(move.made("over"), there, beside(spot, was))
            for spot, there in possible(others).items()
            if isinstance(spot, Span)
        }
        stays = no(either(move.due("step1"), move.due("over")))
        falls = move.falls()
        for spot, there in at.items():
            ways = either(
                both(stays, was.get(spot, False)),
                both(no(move.made("step2")), first.get(spot, False)),
                both(move.made("step2"), beside(spot, first)),
                beside(spot, over),
                spot == colour and falls,
            )
            yield implies(there, both(ways, _exists(after, spot), _exists(before, spot)))
            yield implies(both(stays, was.get(spot, False)), there)

    def _counting(self, colour: str, step: Transition) -> Iterator[Term]:
        """A pawn has walked to its spot from where it began, or from home after a fall. Each span
        and stone on the way was there at the start or has been placed, so the cards so far must
        have paid for the cheapest such walk: in its own steps, and in anybody's planks and
        stones.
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
        if colour not in self._costs:
            self._costs[colour] = self._walk_costs(colour)
        for kind, (one, two) in earned.items():
            # Item k says that at least k have been earned. A card earns no more than two.
            account = kind, colour if kind == "step" else None
            old = [True, True, *self._spent.get(account, [True]), False, False]
            self._spent[account] = spent = [
                either(same_count, both(one, one_less), both(two, two_less))
                for two_less, one_less, same_count in zip(old, old[1:], old[2:], strict=False)
            ]
            for spot, there in self._at[colour].items():
                cost = self._costs[colour][kind].get(spot, len(spent))
                yield implies(there, cost < len(spent) and spent[cost])
