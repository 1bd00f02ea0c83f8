"""Reasons why the hero can never cross, however long the opponents stand still.

Each takes spans or supports out of the span graph that no line can use. If the goal is then cut
off from both the pawn and its home, to which it may fall, that is the reason.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

import networkx as nx

from rdsolve.engines.solo.codes import BARRED, NEVER, NEW
from rdsolve.engines.solo.span_costs import SpanCosts
from rdsolve.engines.solo.task import Task
from rdsolve.model.cards import PLANK_CARDS, STONE_CARDS
from rdsolve.model.graphs import span_graph

Unusable = Callable[[int], bool]


class Impossibility:
    def __init__(self, task: Task, costs: SpanCosts) -> None:
        costs.update()
        self.task = task
        self.costs = costs
        self.position = position = task.position
        self.hero = task.hero
        self.player = position.player(task.hero)
        self.goal = position.board.goals[task.hero]
        self.starts = {task.hero, *(position.span_of(self.player.pawn) or [str(self.player.pawn)])}

    def _holds(self, *cards: str) -> bool:
        return any(card in self.player.hand for card in cards)

    def reason(self) -> str | None:
        """The plainest reason that applies, if any does."""
        index = self.task.tables.support_index
        if self.task.shut[self.task.goal]:
            other = self.position.pawns_on(self.goal)[0]
            return f"{other} stands in village {self.goal}, which holds one pawn"
        connected = any(self.costs.steps[index[start]] < NEVER for start in self.starts)
        builds = self._holds(*PLANK_CARDS) and self._holds(*STONE_CARDS) and self._holds("remove")
        if connected and builds:
            return None
        graph: nx.Graph[str] = nx.Graph(span_graph(self.position.board))
        for unusable, reason in self._obstacles():
            spans = enumerate(self.task.tables.spans)
            graph.remove_edges_from(span for number, span in spans if unusable(number))
            if self.starts.isdisjoint(nx.node_connected_component(graph, self.goal)):
                return reason
        return None if self._holds("remove") else self._shortage(graph)

    def _obstacles(self) -> Iterator[tuple[Unusable, str]]:
        task, tables, costs = self.task, self.task.tables, self.costs
        hero, routes = self.hero, f"every route to {self.goal}"
        yield lambda span: False, f"no chain of spans within a plank's reach leads to {self.goal}"
        longest = max(task.size[: task.movable], default=0)
        yield (
            lambda span: tables.need[span] > longest and not costs.held[span],
            f"{routes} needs a plank longer than size {longest}, the longest that {hero} can get"
            if longest
            else f"{routes} needs a plank, and there is none that {hero} can get",
        )
        supply = task.rules.stone_supply
        yield (
            lambda span: sum(map(self.position.board.is_island, tables.spans[span])) > supply,
            f"{routes} needs more stones at once than the supply of {supply}",
        )
        yield (
            lambda span: costs.kind[span] == BARRED,
            f"{hero} is walled in: planks under other pawns block {routes}",
        )
        yield (
            lambda span: (
                costs.is_impassable(tables.end_a[span]) and tables.spans[span].a not in self.starts
            ),
            f"{routes} passes a village where another pawn stands, and a village holds one",
        )
        if not self._holds("move1", "move2"):
            closed = f"{hero} has no move card, and jumps alone don't reach {self.goal}"
        elif task.movable < 2:
            closed = f"{hero} can get only one plank, and it takes two to pass a stone"
        else:
            closed = f"{routes} passes a stone on which {hero} can never have two planks at once"
        ends = tables.end_a, tables.end_b
        yield lambda span: any(costs.closed[end[span]] for end in ends), closed
        if not self._holds(*PLANK_CARDS):
            yield (
                lambda span: costs.kind[span] == NEW,
                f"{routes} needs another plank, and {hero} has no plank card",
            )
        if not self._holds(*STONE_CARDS):
            yield (
                lambda span: not all(map(self.position.is_support, tables.spans[span])),
                f"{routes} needs another stone, and {hero} has no stone card",
            )
        if not self._holds("remove"):
            yield (
                lambda span: costs.awkward[span] > 0,
                f"{routes} needs a piece taken off the board, and {hero} has no remove card",
            )

    def _shortage(self, graph: nx.Graph[str]) -> str | None:
        """Without `remove`, each plank in the reserve is laid once at most."""
        tables = self.task.tables
        for size in self.position.board.sizes:
            for _, _, edge in graph.edges(data=True):
                new = self.costs.kind[tables.span_index[edge["span"]]] == NEW
                edge["cost"] = int(new and edge["size"] >= size)
            lengths = nx.multi_source_dijkstra_path_length(graph, self.starts, weight="cost")
            needed = lengths[self.goal]
            held = sum(plank.size >= size for plank in self.player.reserve)
            if needed > held:
                sized = f" of size {size} or more" if size > 1 else ""
                return (
                    f"too few planks: every route to {self.goal} needs {needed}{sized}, and "
                    f"{self.hero} has {held} and no remove card"
                )
        return None
