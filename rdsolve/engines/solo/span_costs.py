"""What each span costs a route as the pieces lie, and the least that is left from each support."""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import BARRED, HELD, LAID, NEVER, NEW, SHARED
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task


class SpanCosts:
    """`kind` gives each span one of:

    | kind   | the route                                                              |
    |--------|------------------------------------------------------------------------|
    | NEW    | needs a plank laid there, and steps on it                              |
    | LAID   | steps on the plank that is there                                       |
    | HELD   | jumps over the pawn that is there                                      |
    | SHARED | is charged nothing: it may jump that pawn, or use a parallel plank     |
    | BARRED | can't use it: it lacks a long plank or stones, or a held plank bars it |

    `steps`, `walks` (steps that no jump can make), `planks` and `stones` give, for each support,
    the least of each that any path from there to the goal needs. `clears` is 1 if every such path
    needs a removal. `lifts[n]` is at most the number of planks to take off the board to free n
    stones. `capacity` is how many planks a support can carry beside the held ones. `longest` and
    `second` are the two greatest sizes of the planks that can move.
    """

    def __init__(self, task: Task, state: SoloState) -> None:
        self.state = state
        self.layout = 0
        self.held = zeros(state.spans)
        self.held_load = zeros(state.supports)
        self.capacity = zeros(state.supports)
        self.closed = zeros(state.supports)
        self.barred = zeros(state.spans)
        self.kind = zeros(state.spans)
        self.awkward = zeros(state.spans)
        self.steps = zeros(state.supports)
        self.walks = zeros(state.supports)
        self.planks = zeros(state.supports)
        self.stones = zeros(state.supports)
        self.clears = zeros(state.supports)
        self.lifts = zeros(state.supports + 1)
        self.loads = zeros(state.planks + 1)
        self.queue = zeros(state.supports + 1)
        self.queued = zeros(state.supports)
        for plank in range(state.movable, state.planks):
            span = state.where[plank]
            self.held[span] += 1
            self.held_load[state.end_a[span]] += 1
            self.held_load[state.end_b[span]] += 1
        for support in range(state.supports):
            limit = state.room[support] + state.load[support]
            self.capacity[support] = limit - self.held_load[support]
        self.longest = self.second = 0
        for plank in range(state.movable):
            self.second = max(self.second, min(self.longest, state.size[plank]))
            self.longest = max(self.longest, state.size[plank])
        self.bar_spans()
        self.jumps = "jump" in task.hand
        self.close_supports("move1" in task.hand or "move2" in task.hand)

    def close_supports(self, walks: bool) -> None:
        """Find the supports that no pawn can get past.

        Away from other pawns it takes a move card, and at a stone two planks that lie there at
        once: the longest on the second shortest span at best, and the next on the shortest. A
        jump through a stone starts or ends on a plank there.
        """
        state = self.state
        for support in range(state.supports):
            least = next_least = NEVER
            for k in range(state.touching[support], state.touching[support + 1]):
                need = state.need[state.touching[k]]
                next_least = min(next_least, need if state.parallel else max(least, need))
                least = min(least, need)
            limit = self.capacity[support]
            joins = limit > 1 and least <= self.second and next_least <= self.longest
            walked = walks and (joins or support < state.villages)
            jumped = self.jumps and self.held_load[support] > 0
            jumped = jumped and (limit > 0 or support < state.villages)
            self.closed[support] = not (walked or jumped)
        self.closed[state.goal] |= state.shut[state.goal]

    def is_impassable(self, support: int) -> bool:
        """Whether it is a village that a route would have to enter, and may not."""
        state = self.state
        return support < state.villages and state.shut[support] > 0 and self.toll(support) > 0

    def bar_spans(self) -> None:
        """Held planks never move, and nor do the stones under them."""
        state = self.state
        for span in range(state.spans):
            self.barred[span] |= state.need[span] > self.longest
            self.barred[span] |= state.supply < 2 - (state.end_a[span] < state.villages)
            for k in range(state.covers[span], state.covers[span + 1]):
                self.barred[span] |= self.held_load[state.covers[k]] > 0
                if self.held[span]:
                    self.bar_support(state.covers[k])
            for k in range(state.crossing[span], state.crossing[span + 1]):
                self.barred[span] |= self.held[state.crossing[k]] > 0
        for support in range(state.supports):
            if self.capacity[support] <= 0:
                self.bar_support(support)

    def bar_support(self, support: int) -> None:
        for k in range(self.state.touching[support], self.state.touching[support + 1]):
            self.barred[self.state.touching[k]] = 1

    def toll(self, support: int) -> int:
        """1 if a pawn must enter this support to get past it, or to win."""
        state = self.state
        return support == state.goal or (support < state.villages and not state.across_village)

    def walked(self, start: int, span: int) -> int:
        """How many of the entries for crossing a span from that end only a move card can make.

        A jump enters a plank only from a stop with a held plank, and a village only over one.
        """
        state = self.state
        end = state.end_a[span] + state.end_b[span] - start
        gate = start < state.villages and not state.across_village
        onto = self.kind[span] <= LAID and (gate or not self.held_load[start])
        return onto + (0 if self.held_load[end] else self.toll(end))

    def update(self) -> None:
        state = self.state
        if self.layout == state.layout:
            return
        self.layout = state.layout
        longest = state.sizes
        while longest and state.reserve[longest] < 0:
            longest -= 1
        for span in range(state.spans):
            self.awkward[span] = 0
            if self.held[span] and self.jumps:
                self.kind[span] = SHARED if state.parallel and not self.barred[span] else HELD
            elif self.held[span] and not state.parallel:
                self.kind[span] = BARRED
            elif state.laid[span] > self.held[span]:
                self.kind[span] = LAID
            elif self.barred[span]:
                self.kind[span] = BARRED
            else:
                self.kind[span] = NEW
                self.awkward[span] = state.need[span] > longest or not state.is_clear(span)
        self.measure()
        if state.supply < state.supports - state.villages:
            self.count_lifts()

    def count_lifts(self) -> None:
        """Some stones are freed of the planks that they carry now, of which each plank may serve
        two. The others are yet to be put down, and a row of them on a path has one more plank.
        """
        state = self.state
        for load in range(state.planks + 1):
            self.loads[load] = 0
        for island in range(state.villages, state.supports):
            self.loads[state.load[island]] += state.firm[island] and not self.held_load[island]
        for stones in range(1, state.supports + 1):
            self.lifts[stones] = stones + 1
        freed = ends = 0
        for load in range(state.planks + 1):
            for _ in range(self.loads[load]):
                freed += 1
                ends += load
                planks = max(load, (ends + 1) // 2)
                for stones in range(freed, state.supports + 1):
                    later = stones - freed + (stones > freed)
                    self.lifts[stones] = min(self.lifts[stones], planks + later)

    def measure(self) -> None:
        """Spread the minimums out from the goal until none improves."""
        state = self.state
        for support in range(state.supports):
            self.steps[support] = self.walks[support] = self.planks[support] = NEVER
            self.stones[support] = self.clears[support] = NEVER
        near = state.goal
        self.steps[near] = self.planks[near] = self.stones[near] = self.clears[near] = 0
        self.walks[near] = 0
        self.queue[0] = near
        head = 0
        tail = 1 - self.closed[near]
        while head != tail:
            near = self.queue[head]
            head = head + 1 if head < state.supports else 0
            self.queued[near] = 0
            toll = self.toll(near)
            for k in range(state.touching[near], state.touching[near + 1]):
                span = state.touching[k]
                kind = self.kind[span]
                far = state.end_a[span] + state.end_b[span] - near
                if kind == BARRED or self.closed[far]:
                    continue
                steps = min(self.steps[far], self.steps[near] + toll + (kind <= LAID))
                walks = min(self.walks[far], self.walks[near] + self.walked(far, span))
                planks = min(self.planks[far], self.planks[near] + (kind == NEW))
                stones = min(self.stones[far], self.stones[near] + 1 - state.firm[near])
                clears = min(self.clears[far], self.clears[near] | self.awkward[span])
                before = self.steps[far] + self.planks[far] + self.stones[far] + self.clears[far]
                if steps + planks + stones + clears < before or walks < self.walks[far]:
                    self.walks[far] = walks
                    self.steps[far] = steps
                    self.planks[far] = planks
                    self.stones[far] = stones
                    self.clears[far] = clears
                    if not (self.queued[far] or self.is_impassable(far)):
                        self.queued[far] = 1
                        self.queue[tail] = far
                        tail = tail + 1 if tail < state.supports else 0
