"""One path, and only those facts about the board that bear on building and walking it.

Stops are the path's supports, numbered from the goal, which is 0. Leg k joins stop k to stop k - 1.
A blocker is a plank off the path that crosses a leg, or rests on a stop with too little room for
its legs. Every other plank that can move is in the pool, where only its size is known.
"""

from __future__ import annotations

from array import array

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.solo.codes import HELD, MAX_LEGS, NEVER, NEW
from rdsolve.engines.solo.span_costs import SpanCosts
from rdsolve.engines.solo.state import SoloState
from rdsolve.questions.budget import Budget

MAX_BLOCKERS = 40
MAX_DEPTH = 2


class PathFacts:
    """| array      | for each | gives                                                            |
    |------------|----------|------------------------------------------------------------------|
    | `need`     | leg      | the size of plank that it needs; 0 if it must be jumped          |
    | `held`     | leg      | whether a pawn stands on it                                      |
    | `crossers` | leg      | a bit for each blocker that crosses it                           |
    | `resting`  | stop     | a bit for each blocker on it, if it is short of room             |
    | `room`     | stop     | how many of those blockers and its legs it can carry             |
    | `side`     | stop     | whether it has another plank that a pawn could step on           |
    | `shortest` | stop     | the shortest plank that could be laid there for the purpose      |
    | `chord`    | stop     | likewise, for one that would also reach a later stop             |
    | `depth`    | stop     | how far aside a pawn must go to be beside another; -1 for never  |
    | `kept`     | stop     | how many blockers matter from there on; they are numbered first  |
    | `name`     | stop     | a number that is equal wherever all this is, from there on       |
    """

    def __init__(self, state: SoloState, costs: SpanCosts, budget: Budget) -> None:
        self.state = state
        self.costs = costs
        self.names = Memo(4, budget)
        self.legs = self.blockers = 0
        self.span = zeros(MAX_LEGS + 2)
        self.support = zeros(MAX_LEGS + 2)
        self.need = zeros(MAX_LEGS + 2)
        self.held = zeros(MAX_LEGS + 2)
        self.crossers = zeros(MAX_LEGS + 2)
        self.resting = zeros(MAX_LEGS + 2)
        self.room = zeros(MAX_LEGS + 2)
        self.side = zeros(MAX_LEGS + 2)
        self.shortest = zeros(MAX_LEGS + 2)
        self.chord = zeros(MAX_LEGS + 2)
        self.stop_on = zeros(state.supports)
        self.village = zeros(MAX_LEGS + 2)
        self.toll = zeros(MAX_LEGS + 2)
        self.beside_pawn = zeros(MAX_LEGS + 2)
        self.depth = zeros(MAX_LEGS + 2)
        self.kept = zeros(MAX_LEGS + 2)
        self.name = zeros(MAX_LEGS + 2)
        self.blocker = zeros(MAX_BLOCKERS)
        self.number = zeros(state.planks)
        self.leg_on = zeros(state.spans)
        self.to_pawn = numbers([NEVER] * state.supports)
        self.measure_pawns()

    def measure_pawns(self) -> None:
        """How many spans lie between each support and a held plank, up to MAX_DEPTH + 1."""
        state = self.state
        if state.planks == state.movable:
            return
        for support in range(state.supports):
            self.to_pawn[support] = 0 if self.costs.held_load[support] else MAX_DEPTH + 1
        for _ in range(MAX_DEPTH):
            for span in range(state.spans):
                a = state.end_a[span]
                b = state.end_b[span]
                self.to_pawn[a] = min(self.to_pawn[a], self.to_pawn[b] + 1)
                self.to_pawn[b] = min(self.to_pawn[b], self.to_pawn[a] + 1)

    def set(self, path: array[int], edges: array[int], legs: int, underfoot: int) -> bool:
        """Describe a path that starts at `path[0]`. The pawn's span, or -1, is leg `legs + 1`.

        Gives False if the path has too many legs or blockers to describe.
        """
        state = self.state
        if legs > MAX_LEGS:
            return False
        for k in range(1, self.legs + 2):
            if self.span[k] >= 0:
                self.leg_on[self.span[k]] = 0
        self.legs = legs
        for k in range(legs + 1):
            self.support[k] = path[legs - k]
            self.span[k + 1] = edges[legs - k - 1] if k < legs else underfoot
            if self.span[k + 1] >= 0:
                self.leg_on[self.span[k + 1]] = k + 1
        self.blockers = 0
        for plank in range(state.movable):
            self.number[plank] = -1
        name = 0
        for k in range(legs + 1):
            first = self.blockers
            self.set_stop(k)
            self.set_leg(k)
            if self.blockers > MAX_BLOCKERS:
                return False
            self.kept[k] = self.blockers
            for i in range(first, self.blockers):
                plank = self.blocker[i]
                name = self.intern(name, 0, state.size[plank], state.colour[plank])
            facts = ((self.need[k] * 4 + self.depth[k] + 1) * 2 + self.side[k]) * 2 + self.held[k]
            facts = ((facts * 2 + self.village[k]) * 2 + self.beside_pawn[k]) * 128 + self.room[k]
            facts = (facts * 16 + self.shortest[k]) * 16 + self.chord[k]
            name = self.intern(name, facts + 1, self.resting[k], self.crossers[k])
            self.name[k] = name
        return True

    def set_stop(self, k: int) -> None:
        state = self.state
        costs = self.costs
        support = self.support[k]
        self.village[k] = support < state.villages
        self.toll[k] = costs.toll(support)
        self.beside_pawn[k] = costs.held_load[support] > 0
        self.depth[k] = -1 if self.to_pawn[support] == NEVER else max(self.to_pawn[support] - 1, 0)
        room = min(state.room[support] + state.load[support] - costs.held_load[support], 127)
        legs = 0
        others = state.load[support] - costs.held_load[support]
        for leg in range(max(k, 1), k + 2):
            if self.span[leg] >= 0 and not costs.held[self.span[leg]]:
                legs += 1
                others -= state.laid[self.span[leg]]
        # Parallel planks would make a leg two planks at once, so their paths have no blockers.
        self.room[k] = 127 if state.parallel else room
        self.side[k] = state.parallel or (others > 0 and others + legs <= room)
        self.shortest[k] = self.chord[k] = state.sizes + 1
        self.stop_on[support] = k
        for i in range(state.touching[support], state.touching[support + 1]):
            span = state.touching[i]
            if not self.leg_on[span] and not costs.barred[span]:
                self.shortest[k] = min(self.shortest[k], state.need[span])
                other = state.end_a[span] + state.end_b[span] - support
                if self.stop_on[other] < k and self.support[self.stop_on[other]] == other:
                    self.chord[k] = min(self.chord[k], state.need[span])
        if self.span[k + 1] >= 0:
            self.shortest[k] = min(self.shortest[k], state.need[self.span[k + 1]])
        self.resting[k] = 0
        if others and not self.side[k]:
            for plank in range(state.movable):
                if state.rests_on(state.villages + plank, support):
                    self.resting[k] |= self.enlist(plank)

    def set_leg(self, k: int) -> None:
        state = self.state
        self.need[k] = self.crossers[k] = 0
        self.held[k] = k > 0 and self.costs.held[self.span[k]] > 0
        if k == 0 or self.costs.kind[self.span[k]] == HELD:
            return
        span = self.span[k]
        self.need[k] = state.need[span]
        if self.costs.kind[span] == NEW and state.crossed[span] and not state.parallel:
            for i in range(state.crossing[span], state.crossing[span + 1]):
                for plank in range(state.movable):
                    if state.where[plank] == state.crossing[i]:
                        self.crossers[k] |= self.enlist(plank)

    def enlist(self, plank: int) -> int:
        """A blocker's bit, or 0 for a plank that is one of the legs."""
        if self.leg_on[self.state.where[plank]]:
            return 0
        if self.number[plank] < 0:
            self.blockers += 1
            if self.blockers > MAX_BLOCKERS:
                return 0
            self.number[plank] = self.blockers - 1
            self.blocker[self.blockers - 1] = plank
        return self.state.bit[self.number[plank]]

    def intern(self, before: int, facts: int, one: int, other: int) -> int:
        self.names.key[0] = before
        self.names.key[1] = facts
        self.names.key[2] = one
        self.names.key[3] = other
        return self.names.entry(0) + 1
