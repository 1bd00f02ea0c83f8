"""One path, and only those facts about the board that bear on building and walking it.

Stops are the path's supports, numbered from the goal, which is 0. Leg k joins stop k to stop k - 1.
A blocker is a plank off the path that crosses a leg, or rests on a stop with too little room for
its legs. If planks are scarce, so is any plank on a stop. Every other plank that can move is in the
pool, where only its size is known.

`short` is how many stones the `supply` lacks, to have those of the path and SPARE_STONES more. If
it lacks any, the stones off the path are numbered too, after the stops, and the planks on them are
blockers. After those `standing` come the empty islands where a stone could carry a dumped plank.

A path that passes may be described again, `refined`, for a search in which the pawn is always
located. Few stones then have no copies, and a supply that is not short is said to lack one stone.
A located state adds the supply to `short`; it is then `offset` more than the true number.
"""

from __future__ import annotations

from array import array

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.solo.codes import (
    HELD,
    LAID,
    MAX_BLOCKERS,
    MAX_LEGS,
    NEVER,
    NEW,
    SPARE_STONES,
)
from rdsolve.engines.solo.one_path.supply import Supply
from rdsolve.engines.solo.span_costs import SpanCosts
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget

MAX_DEPTH = 2
FEWEST_COPIES = 2  # One bare stone makes too few states to be worth a second search.


class PathFacts:
    """| array      | for each | gives                                                            |
    |------------|----------|------------------------------------------------------------------|
    | `need`     | leg      | the size of plank that it needs; 0 if it must be jumped          |
    | `held`     | leg      | whether a pawn stands on it, and may be jumped                   |
    | `crossers` | leg      | a bit for each blocker that crosses it                           |
    | `resting`  | stop     | a bit for each blocker on it, unless `side` counts them          |
    | `room`     | stop     | how many of those blockers and its legs it can carry             |
    | `side`     | stop     | how many other planks a pawn could step on there, up to 2        |
    | `cramped`  | stop     | whether it may ever lack room for a leg                          |
    | `apart`    | stop     | whether its two legs both need the one plank that is long enough |
    | `side_on`  | stop     | whether one of those planks may lead to another place            |
    | `landing`  | stop     | the shortest dumped plank that a jump from it could land on; 0   |
    |            |          | if it needs none                                                 |
    | `beyond`   | stop     | a bit for each blocker that such a jump could land on            |
    | `shortest` | stop     | the shortest plank that could be laid there for the purpose      |
    | `chord`    | stop     | likewise, for one that would also reach a later stop             |
    | `link`     | stop     | likewise, for one that may lead to another place                 |
    | `depth`    | stop     | how far aside a pawn must go to be beside another; -1 for never  |
    | `steps`    | stop     | how many places the pawn must enter from there on                |
    | `jumps`    | stop     | how many pawns it must jump from there on                        |
    | `hops`     | stop     | whether it is beside a pawn anywhere from there on               |
    | `to_build` | stop     | a bit for each leg from there on that can't be jumped            |
    | `thirds`   | stop     | a bit for each later stop that needs a `ThirdPlank`              |
    | `kept`     | stop     | how many blockers matter from there on; they are numbered first  |
    | `name`     | stop     | a number that is equal wherever all this is, from there on       |

    `thresholds` has, for each stop, a bit for each size at which a plank there can do more than a
    shorter one. `takeable` has a bit for each of the `stones` that could go back to the supply,
    `spare` for those that are off the path now, and `remote` for those out of its reach.
    `copies` has those that stand for a stone which stays: see `set_stones`.
    `back_step` and `back_jump` say what the far end of the pawn's plank offers.

    `whole_name` covers every stone, and these, which only a short supply sets. Row 2k is for a
    dumped plank on stop k, and row 2k + 1 for one that a jump from there lands on.

    | `anchor`   | row      | the shortest such plank that reaches a support that always stays |
    | `near`     | row and  | a bit for each other support that a plank of that size reaches   |
    |            | size     |                                                                  |
    | `foreign`  | leg      | the plank on it, if that is of another colour; or -1             |
    """

    def __init__(self, task: Task, state: SoloState, costs: SpanCosts, budget: Budget) -> None:
        self.state = state
        self.costs = costs
        self.names = Memo(4, budget)
        self.legs = self.blockers = self.short = self.stones = self.standing = self.takeable = 0
        self.back_step = self.back_jump = self.whole_name = self.remote = self.spare = 0
        self.from_home = self.refined = False
        self.supply = Supply(task, state)
        self.offset = self.copies = 0
        self.span = zeros(MAX_LEGS + 2)
        self.support = zeros(MAX_LEGS + 2)
        self.need = zeros(MAX_LEGS + 2)
        self.held = zeros(MAX_LEGS + 2)
        self.crossers = zeros(MAX_LEGS + 2)
        self.resting = zeros(MAX_LEGS + 2)
        self.room = zeros(MAX_LEGS + 2)
        self.side = zeros(MAX_LEGS + 2)
        self.cramped = zeros(MAX_LEGS + 2)
        self.apart = zeros(MAX_LEGS + 2)
        self.side_on = zeros(MAX_LEGS + 2)
        self.landing = zeros(MAX_LEGS + 2)
        self.beyond = zeros(MAX_LEGS + 2)
        self.thresholds = zeros(MAX_LEGS + 2)
        self.link = zeros(MAX_LEGS + 2)
        self.anchor = zeros(2 * MAX_LEGS + 2)
        self.near = zeros((2 * MAX_LEGS + 2) * (state.sizes + 1))
        self.foreign = zeros(MAX_LEGS + 2)
        self.shortest = zeros(MAX_LEGS + 2)
        self.chord = zeros(MAX_LEGS + 2)
        self.stop_on = zeros(state.supports)
        self.village = zeros(MAX_LEGS + 2)
        self.toll = zeros(MAX_LEGS + 2)
        self.beside_pawn = zeros(MAX_LEGS + 2)
        self.depth = zeros(MAX_LEGS + 2)
        self.steps = zeros(MAX_LEGS + 2)
        self.jumps = zeros(MAX_LEGS + 2)
        self.hops = zeros(MAX_LEGS + 2)
        self.thirds = zeros(MAX_LEGS + 2)
        self.to_build = zeros(MAX_LEGS + 2)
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

    def set(
        self, path: array[int], edges: array[int], legs: int, underfoot: int, scarce: bool
    ) -> bool:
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
        self.short = state.stones - self.supply.size + SPARE_STONES
        for k in range(legs + 1):
            self.support[k] = path[legs - k]
            self.short += 1 - state.firm[self.support[k]]
            self.span[k + 1] = edges[legs - k - 1] if k < legs else underfoot
            if self.span[k + 1] >= 0:
                self.leg_on[self.span[k + 1]] = k + 1
        surplus = max(1 - self.short, 0) if self.refined else 0
        self.short += surplus
        self.offset = self.supply.size + surplus
        ample = self.short < 0 or (self.supply.plenty and not self.refined)
        if ample or legs + state.stones > MAX_LEGS - 4:
            self.short = 0
        self.blockers = self.takeable = self.spare = self.copies = 0
        for plank in range(state.movable):
            self.number[plank] = -1
        self.set_start(underfoot)
        name = 0
        for k in range(legs + 1):
            first = self.blockers
            self.set_stop(k, scarce)
            self.set_leg(k)
            self.set_totals(k)
            if self.blockers > MAX_BLOCKERS:
                return False
            self.kept[k] = self.blockers
            for i in range(first, self.blockers):
                name = self.name_blocker(name, i)
            facts = self.surroundings(k) * 16 + self.need[k]
            facts = ((facts * 16 + self.shortest[k]) * 16 + self.chord[k]) * 16 + self.link[k]
            facts = (facts * 2 + self.side_on[k]) * 16 + self.landing[k]
            name = self.intern(name, facts + 1, self.resting[k], self.crossers[k])
            if self.beyond[k]:
                name = self.intern(name, 1, self.beyond[k], 2)
            self.name[k] = name
        return not self.short or self.set_stones()

    def can_be_refined(self) -> bool:
        return (self.supply.few and self.copies > 0) if self.short else self.supply.always_locates

    def surroundings(self, k: int) -> int:
        """Those facts of a stop that are not lengths, in 19 bits."""
        start = 1 + 2 * self.back_step + 4 * self.back_jump + 8 * self.from_home
        facts = (((self.depth[k] + 1) * 4 + self.side[k]) * 2 + self.held[k]) * 2 + self.apart[k]
        facts = ((facts * 2 + self.village[k]) * 2 + self.beside_pawn[k]) * 128 + self.room[k]
        return facts * 16 + (start if k == self.legs else 0)

    def set_start(self, underfoot: int) -> None:
        state = self.state
        self.back_step = self.back_jump = 0
        self.from_home = underfoot < 0 and self.support[self.legs] == state.home
        if underfoot >= 0:
            back = state.end_a[underfoot] + state.end_b[underfoot] - self.support[self.legs]
            held = self.costs.held_load[back]
            self.back_step = back < state.villages or state.load[back] - held > 1
            self.back_jump = held > 0

    def set_stones(self) -> bool:
        """The stone at the far end of the pawn's plank follows the stops, as if it were one.

        If the bare stones off the path are all that it is owed, it hardly matters which are freed.
        Those off the path then all stay, and a bare copy of each may go. Of plenty, none need go.
        """
        state = self.state
        underfoot = self.span[self.legs + 1]
        first = self.blockers
        self.stones = self.legs + 2
        self.number_stone(self.legs + 1, -1)
        bare = 0
        for island in range(state.villages, state.supports):
            on_path = self.comes_before(island, self.legs + 1)
            bare += state.firm[island] > 0 and state.load[island] == 0 and not on_path
        enough = bare >= max(self.short - SPARE_STONES, 1 - self.refined)
        if self.supply.few:
            # Few need a second search if the first passes, as it mostly does after the start.
            at_start = self.supply.hard and not (self.refined or state.ply)
            enough = enough and at_start and bare >= FEWEST_COPIES
        for island in range(state.villages, state.supports):
            if self.costs.held_load[island]:
                continue
            if self.comes_before(island, self.legs + 1):
                self.takeable |= state.bit[self.stop_on[island]]
            elif underfoot >= 0 and island in (state.end_a[underfoot], state.end_b[underfoot]):
                self.number_stone(self.legs + 1, island)
                self.takeable |= state.bit[self.legs + 1]
            elif state.firm[island] and not self.supply.plenty:
                self.add_stone(-1 if enough else island)
        if self.blockers > MAX_BLOCKERS:
            return False
        self.standing = self.stones
        self.spare = self.remote = self.takeable & -state.bit[self.legs + 1]
        self.copies = self.takeable & -state.bit[self.legs + 2] if enough else 0
        name = self.intern(self.name[self.legs], 1 + self.supply.size, self.takeable, 1)
        for i in range(first, self.blockers):
            name = self.name_blocker(name, i)
        for stone in range(self.legs + 1, self.stones):
            name = self.intern(name, 1, self.resting[stone], 0)
        for k in range(self.legs + 1):
            name = self.name_anchors(name, self.set_anchors(k, False))
            if self.beside_pawn[k] and self.landing[k]:
                name = self.name_anchors(name, self.set_anchors(k, True))
            plank = self.set_foreign(k + 1)
            if plank >= 0:
                name = self.intern(name, 1, state.colour[plank] * 16 + self.state.size[plank], 2)
        self.whole_name = name
        return True

    def add_stone(self, island: int) -> None:
        self.number_stone(self.stones, island)
        self.takeable |= self.state.bit[self.stones]
        self.stones += 1

    def number_stone(self, stone: int, island: int) -> None:
        """An island of -1 is nowhere."""
        self.support[stone] = island
        self.resting[stone] = 0
        if island >= 0:
            self.stop_on[island] = stone
            self.resting[stone] = self.enlist_all(island)

    def set_anchors(self, k: int, landing: bool) -> int:
        """For a dumped plank on a stop, or for one that a jump from it lands on. Gives the row."""
        state = self.state
        row = 2 * k + landing
        start = row * (state.sizes + 1)
        self.anchor[row] = state.sizes + 1
        for size in range(state.sizes + 1):
            self.near[start + size] = 0
        support = self.support[k]
        for i in range(state.touching[support], state.touching[support + 1]):
            span = state.touching[i]
            other = state.end_a[span] + state.end_b[span] - support
            if landing and self.costs.held[span]:
                for j in range(state.touching[other], state.touching[other + 1]):
                    if self.may_take_dump(state.touching[j], 0):
                        self.add_anchor(row, state.touching[j], other)
            elif not landing and self.may_take_dump(span, k):
                self.add_anchor(row, span, support)
        for size in range(state.sizes):
            self.near[start + size + 1] |= self.near[start + size]
        return row

    def add_anchor(self, row: int, span: int, support: int) -> None:
        """Number the span's other end, if it has no stone. Past the last number, it has one."""
        state = self.state
        other = state.end_a[span] + state.end_b[span] - support
        need = state.need[span]
        if need > state.sizes:
            return
        cell = row * (state.sizes + 1) + need
        if span == self.span[row // 2 + 1]:
            self.near[cell] |= state.bit[row // 2 + 1]
        elif self.comes_before(other, self.stones) and self.takeable >> self.stop_on[other] & 1:
            self.near[cell] |= state.bit[self.stop_on[other]]
        elif state.firm[other] or self.stones > MAX_LEGS:
            self.anchor[row] = min(self.anchor[row], need)
        else:
            self.near[cell] |= state.bit[self.stones]
            self.add_stone(other)

    def name_anchors(self, name: int, row: int) -> int:
        reached = 0
        for size in range(1, self.anchor[row]):
            if self.in_reach(row, size) != reached:
                reached = self.in_reach(row, size)
                name = self.intern(name, 1, reached, 2 + size)
                self.thresholds[row // 2] |= (1 - row % 2) << size
        self.thresholds[row // 2] |= (1 - row % 2) << self.anchor[row]
        self.remote &= ~reached
        return self.intern(name, 2 + self.anchor[row], 0, 0)

    def in_reach(self, row: int, size: int) -> int:
        """It is part of the name only for a size below the row's `anchor`."""
        return self.near[row * (self.state.sizes + 1) + size]

    def set_foreign(self, k: int) -> int:
        state = self.state
        span = self.span[k]
        self.foreign[k] = -1
        alone = span >= 0 and state.laid[span] == 1
        for plank in range(state.movable if alone else 0):
            if state.where[plank] == span and state.colour[plank] != state.home:
                self.foreign[k] = plank
        return self.foreign[k]

    def may_take_dump(self, span: int, k: int) -> bool:
        """Whether a plank could be laid on this span of a stop, and not be the leg ahead."""
        if self.costs.barred[span]:
            return False
        return self.state.parallel or not (self.costs.held[span] or (k and span == self.span[k]))

    def comes_before(self, support: int, stop: int) -> bool:
        """Whether a support has a number on this path, and a lower one than that."""
        return self.stop_on[support] < stop and self.support[self.stop_on[support]] == support

    def set_stop(self, k: int, scarce: bool) -> None:
        state = self.state
        costs = self.costs
        support = self.support[k]
        self.village[k] = support < state.villages
        self.toll[k] = costs.toll(support)
        self.beside_pawn[k] = costs.held_load[support] > 0
        self.depth[k] = -1 if self.to_pawn[support] == NEVER else max(self.to_pawn[support] - 1, 0)
        room = min(costs.capacity[support], 127)
        legs = doubled = long_legs = 0
        others = state.load[support] - costs.held_load[support]
        for leg in range(max(k, 1), k + 2):
            if self.span[leg] >= 0:
                doubled += state.laid[self.span[leg]] > 1
            if self.span[leg] >= 0 and not costs.held[self.span[leg]]:
                legs += 1
                long_legs += state.need[self.span[leg]] > costs.second
                others -= state.laid[self.span[leg]]
        self.room[k] = room
        self.apart[k] = long_legs == 2
        self.cramped[k] = others + 2 > self.room[k]
        listed = self.short > 0 or scarce or others + legs > room
        self.resting[k] = self.enlist_all(support) if listed and others + doubled else 0
        self.side[k] = 2 if doubled else 0 if listed else min(others, 2)
        self.stop_on[support] = k
        self.set_sides(k, scarce or self.short > 0)

    def set_sides(self, k: int, scarce: bool) -> None:
        """A plank leads on if its far end is a village or a later stop, or carries another."""
        state = self.state
        costs = self.costs
        support = self.support[k]
        self.shortest[k] = self.chord[k] = self.link[k] = state.sizes + 1
        self.side_on[k] = state.parallel
        self.landing[k] = state.sizes + 1
        self.beyond[k] = 0
        for i in range(state.touching[support], state.touching[support + 1]):
            span = state.touching[i]
            other = state.end_a[span] + state.end_b[span] - support
            later = self.comes_before(other, k)
            places = state.load[other] - costs.held_load[other]
            places -= state.laid[span] - costs.held[span]
            leads_on = later or other < state.villages or places > 0 or state.parallel
            if costs.held[span]:
                open_ended = (later and span != self.span[k]) or other < state.villages
                doubled = state.parallel and not costs.barred[span]
                if open_ended or doubled or (places and not scarce):
                    self.landing[k] = 0
                else:
                    self.set_landing(k, other)
            self.side_on[k] |= leads_on and state.laid[span] > costs.held[span] + self.leg_on[span]
            if self.may_take_dump(span, k):
                self.shortest[k] = min(self.shortest[k], state.need[span])
                if later:
                    self.chord[k] = min(self.chord[k], state.need[span])
                if leads_on and (k == self.legs or not self.leg_on[span]):
                    self.link[k] = min(self.link[k], state.need[span])
        if state.parallel:
            self.link[k] = 0
        self.thresholds[k] = 1 << self.shortest[k] | 1 << self.chord[k] | 1 << self.link[k]

    def set_landing(self, k: int, support: int) -> None:
        """If the support has been passed, a jump can't go through it, so its legs don't count."""
        state = self.state
        self.beyond[k] |= self.enlist_all(support)
        for i in range(state.touching[support], state.touching[support + 1]):
            span = state.touching[i]
            if not (self.costs.barred[span] or self.costs.held[span]):
                self.landing[k] = min(self.landing[k], state.need[span])

    def set_leg(self, k: int) -> None:
        state = self.state
        self.need[k] = self.crossers[k] = 0
        self.held[k] = k > 0 and self.costs.kind[self.span[k]] > LAID
        if k == 0 or self.costs.kind[self.span[k]] == HELD:
            return
        span = self.span[k]
        self.need[k] = state.need[span]
        if self.costs.kind[span] == NEW and state.crossed[span]:
            for i in range(state.crossing[span], state.crossing[span + 1]):
                for plank in range(state.movable):
                    if state.where[plank] == state.crossing[i]:
                        self.crossers[k] |= self.enlist(plank)

    def set_totals(self, k: int) -> None:
        self.hops[k] = self.beside_pawn[k]
        if k:
            self.hops[k] |= self.hops[k - 1]
            third = self.state.bit[k - 1] if self.needs_third_plank(k - 1) else 0
            self.thirds[k] = self.thirds[k - 1] | third
            self.steps[k] = self.steps[k - 1] + self.toll[k - 1] + 1 - self.held[k]
            self.jumps[k] = self.jumps[k - 1] + (self.need[k] == 0)
            self.to_build[k] = self.to_build[k - 1] | (0 if self.held[k] else self.state.bit[k])

    def needs_third_plank(self, k: int) -> bool:
        if self.village[k]:
            return False
        return self.held[k] + self.held[k + 1] == 2 or self.apart[k] > self.beside_pawn[k]

    def enlist_all(self, support: int) -> int:
        """A bit for each plank on a support, the legs aside."""
        state = self.state
        planks = 0
        for plank in range(state.movable):
            if state.rests_on(state.villages + plank, support):
                planks |= self.enlist(plank)
        return planks

    def enlist(self, plank: int) -> int:
        """A blocker's bit, or 0 for a plank that is one of the legs."""
        if self.leg_on[self.state.where[plank]] and not (self.short and self.is_double(plank)):
            return 0
        if self.number[plank] < 0:
            self.blockers += 1
            if self.blockers > MAX_BLOCKERS:
                return 0
            self.number[plank] = self.blockers - 1
            self.blocker[self.blockers - 1] = plank
        return self.state.bit[self.number[plank]]

    def is_double(self, plank: int) -> bool:
        """Whether it is on a leg, beside a plank with a lower number."""
        span = self.state.where[plank]
        earlier = 0
        for other in range(plank if self.leg_on[span] else 0):
            earlier += self.state.where[other] == span
        return earlier > 0

    def name_blocker(self, before: int, i: int) -> int:
        plank = self.blocker[i]
        leg = self.leg_on[self.state.where[plank]]
        return self.intern(before, 0, leg * 16 + self.state.size[plank], self.state.colour[plank])

    def intern(self, before: int, facts: int, one: int, other: int) -> int:
        self.names.key[0] = before
        self.names.key[1] = facts
        self.names.key[2] = one
        self.names.key[3] = other
        return self.names.entry(0) + 1
