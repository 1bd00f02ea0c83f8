"""What a promised plank off the path costs, and so which spans are worth a promise.

    pawn ==== a ---- b ---- goal      a-x is 0 spans from the path: 1 more step
              |
              x ---- y                x-y is 1 span from it: 3 more steps, or 2 and a fall

A span that is neither on a path that is in time nor within its spare steps is not `marked`.
"""

from __future__ import annotations

from array import array

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import BARRED, FAR, LAID
from rdsolve.engines.solo.span_costs import SpanCosts
from rdsolve.engines.solo.state import SoloState


class Detours:
    """`path` and `edges` are `PathBound`'s, and `depth` is always the number of spans in them."""

    def __init__(
        self, state: SoloState, costs: SpanCosts, path: array[int], edges: array[int]
    ) -> None:
        self.state = state
        self.costs = costs
        self.path = path
        self.edges = edges
        self.ring = zeros(state.supports)
        self.spare = zeros(state.supports)
        self.marked = zeros(state.spans)

    def mark_path(self, depth: int) -> None:
        for i in range(depth):
            self.marked[self.edges[i]] = 1

    def allow(self, depth: int, distance: int) -> None:
        """Note that the path can spare the steps to a plank that far from it."""
        self.raise_around(self.spare, depth, distance + 1)

    def strays(self, depth: int) -> int:
        """How many promised planks the path's own steps don't enter."""
        state = self.state
        strays = state.promises
        for i in range(depth if strays else 0):
            if self.costs.kind[self.edges[i]] == LAID:
                for plank in range(state.movable):
                    if state.promised[plank] and state.where[plank] == self.edges[i]:
                        strays -= 1
                        break
        return strays

    def furthest_stray(self, depth: int) -> int:
        state = self.state
        for support in range(state.supports):
            self.ring[support] = 0
        self.raise_around(self.ring, depth, FAR)
        self.spread(self.ring)
        least = FAR
        for plank in range(state.movable):
            if state.promised[plank]:
                span = state.where[plank]
                least = min(least, max(self.ring[state.end_a[span]], self.ring[state.end_b[span]]))
        return FAR - least

    def steps_to(self, distance: int, falls: int) -> int:
        """The extra steps to visit a plank that far from the path. A fall saves the return."""
        one_way = falls or self.state.pawn == self.state.home
        return distance + 1 if one_way else 2 * distance + 1

    def raise_around(self, levels: array[int], depth: int, level: int) -> None:
        """Raise the level of the path's supports, and of those under the pawn."""
        state = self.state
        for i in range(depth + 1):
            levels[self.path[i]] = max(levels[self.path[i]], level)
        a = b = state.pawn
        if state.pawn >= state.villages:
            a = state.end_a[state.where[state.pawn - state.villages]]
            b = state.end_b[state.where[state.pawn - state.villages]]
        levels[a] = max(levels[a], level)
        levels[b] = max(levels[b], level)

    def spread(self, levels: array[int]) -> None:
        """Pass each level on to the neighbours, one less; over a held plank it costs no step."""
        state = self.state
        changed = True
        while changed:
            changed = False
            for span in range(state.spans):
                a = state.end_a[span]
                b = state.end_b[span]
                level = max(levels[a], levels[b]) - (self.costs.held[span] == 0)
                if level > min(levels[a], levels[b]) and self.costs.kind[span] != BARRED:
                    levels[a] = max(levels[a], level)
                    levels[b] = max(levels[b], level)
                    changed = True

    def mark_spare(self) -> None:
        state = self.state
        for support in range(state.supports):
            if self.spare[support] > FAR:
                self.mark_all(1)
                return
        self.spread(self.spare)
        for span in range(state.spans):
            self.marked[span] |= self.spare[state.end_a[span]] + self.spare[state.end_b[span]] > 0

    def promises_are_among(self, spans: bytes) -> bool:
        state = self.state
        broken = 0
        for plank in range(state.movable):
            broken += state.promised[plank] and not spans[state.where[plank]]
        return not broken

    def mark_only(self, spans: bytes) -> None:
        for span in range(self.state.spans):
            self.marked[span] &= spans[span]

    def mark_all(self, value: int) -> None:
        for span in range(self.state.spans):
            self.marked[span] = value
        for support in range(self.state.supports):
            self.spare[support] = 0
