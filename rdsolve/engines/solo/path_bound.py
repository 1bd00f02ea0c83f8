"""The lower bound: is there still a route that the cards can build and walk by the deadline?

Take any winning line from its last fall on, and cut every loop out of the pawn's walk. What is
left is a path of distinct supports, from the pawn or from home to the goal, and the line did at
least that path's work. So the bound walks every such path, counts its work, and asks `CardBound`
whether it can be done. A path whose count is in time then goes to `PathSearch`. If no path is in
time, no line is.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.card_bound import CardBound
from rdsolve.engines.solo.codes import (
    BARRED,
    BY_A,
    BY_B,
    EAGER,
    FAR,
    HELD,
    LAID,
    NEVER,
    NEW,
    NO_CARD,
)
from rdsolve.engines.solo.detours import Detours
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.one_path.search import PathSearch
from rdsolve.engines.solo.reach import Reach
from rdsolve.engines.solo.span_costs import SpanCosts
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.engines.solo.whole_moves import WholeMoves
from rdsolve.questions.budget import Budget

# Giving up is safe: the bound then passes, and marks every span. It gives up early once it knows
# that it will pass, and late otherwise.
EFFORT_TO_MARK = 400
EFFORT_TO_REFUTE = 2_000_000
# So few slots are searched in less time than `PathSearch` takes to set up.
FEW_SLOTS = 2
# `WholeMoves` is slow and seldom knows better. So it has so many trials on paths that have passed.
# If it refutes one, it comes first from then on. At the start it always does.
TRIALS, PROVED_USEFUL = 100, -1


class PathBound:
    """After `passes`, `detours.marked` says which spans are worth a promise. The `best_` fields and
    `hint` describe the first path that was in time; they order the moves and prune nothing.

    Unless `patience` is 0, a path that takes more states than that is `skipped`. If that count
    rises, a failure proves nothing.
    """

    def __init__(self, task: Task, state: SoloState, budget: Budget) -> None:
        self.state = state
        self.budget = budget
        self.card_bound = CardBound(task, budget)
        self.costs = SpanCosts(task, state)
        self.task = task
        self.one_path: PathSearch | None = None
        self.whole_moves: WholeMoves | None = None
        self.reach: Reach | None = None
        self.in_reach = bytes([BY_A | BY_B]) * state.spans
        self.has_covers = task.tables.has_covers
        self.longest_walk = task.longest_walk()
        self.use_one_path = True
        self.path = path = zeros(state.supports + 1)
        self.walks = zeros(state.supports + 1)
        self.edges = edges = zeros(state.supports + 1)
        self.visited = zeros(state.supports)
        self.on_path = zeros(state.spans)
        self.cut = zeros(state.spans)
        self.lacking = zeros(state.sizes + 2)
        self.excess = zeros(state.supports)
        self.detours = Detours(state, self.costs, path, edges)
        self.best_span = zeros(state.spans)
        self.best_support = zeros(state.supports)
        self.best_stones = self.best_planks = self.best_falls = self.hint = 0
        self.deadline = self.effort = self.falls = self.patience = self.skipped = self.trials = 0
        self.marking = self.found = self.passed_eagerly = False

    def path_search(self) -> PathSearch:
        if self.one_path is None:
            facts = PathFacts(self.task, self.state, self.costs, self.budget)
            self.one_path = PathSearch(self.task, self.state, facts, self.card_bound, self.budget)
        return self.one_path

    def is_eager(self) -> bool:
        """Whether the one-path search has come to put the planks in their places at once."""
        return self.one_path is not None and self.one_path.is_eager()

    def become_eager(self) -> None:
        search = self.path_search()
        search.eager_after = min(search.eager_after, 0)

    def follow_more_stones(self) -> None:
        """Locate the pawn whatever the stones. That is far slower where a path fails anyway.

        It may make the bound eager, which the kernel must know before it next asks.
        """
        search = self.path_search()
        search.facts.supply.follows_more = True
        search.facts.supply.set(self.deadline, search.is_hard())

    def count_whole_moves(self) -> None:
        """From now on. It is worth setting up only for a search that has proved hard."""
        if self.whole_moves is None:
            self.whole_moves = WholeMoves(self.task, self.state, self.costs, self.budget)
            self.reach = Reach(self.task, self.whole_moves)
            self.trials = TRIALS

    def passes(self, deadline: int, marking: bool) -> bool:
        if self.reach is None:
            return self.has_path(deadline, marking)
        self.in_reach = spans = self.reach.spans(deadline)
        found = self.detours.promises_are_among(spans) and self.has_path(deadline, marking)
        self.detours.mark_only(spans)
        return found

    def has_path(self, deadline: int, marking: bool) -> bool:
        state = self.state
        self.costs.update()
        self.deadline = self.card_bound.deadline = deadline
        self.marking = marking
        self.effort = 0
        self.found = self.passed_eagerly = False
        self.hint = NO_CARD
        self.lacking[state.sizes + 1] = 0
        for size in range(state.sizes, 0, -1):
            self.lacking[size] = self.lacking[size + 1] - (state.reserve[size] >= 0)
        if marking:
            self.detours.mark_all(0)
        falls_first = self.best_falls
        self.set_out(falls_first)
        self.set_out(1 - falls_first)
        if self.gives_up():
            self.detours.mark_all(1)
            return True
        if self.found:
            self.detours.mark_spare()
        return self.found

    def forget_path(self) -> None:
        """Clear what `extend` leaves behind if it is cut short."""
        if self.one_path is not None:
            self.one_path.abandon()
        for support in range(self.state.supports):
            self.visited[support] = 0
        for span in range(self.state.spans):
            self.on_path[span] = self.cut[span] = 0

    def gives_up(self) -> bool:
        if not self.found:
            return self.effort > EFFORT_TO_REFUTE
        return not self.marking or self.effort > EFFORT_TO_MARK

    def set_out(self, falls: int) -> None:
        state = self.state
        self.falls = falls
        first = self.trials == PROVED_USEFUL or (self.trials > 0 and state.ply == 0)
        if first and not self.whole_moves_in_time():
            return
        found = self.found
        if falls:
            if state.pawn != state.home:
                self.start(state.home, state.home, 0)
        elif state.pawn < state.villages:
            self.start(state.pawn, state.pawn, 0)
        else:
            span = state.where[state.pawn - state.villages]
            a = state.end_a[span]
            b = state.end_b[span]
            if self.best_support[a] < self.best_support[b]:
                a, b = b, a
            self.start(a, b, self.costs.toll(a))
            self.start(b, a, self.costs.toll(b))
        if self.found and not found and self.trials > 0:
            self.found = self.whole_moves_in_time()
            self.trials = self.trials - 1 if self.found else PROVED_USEFUL

    def whole_moves_in_time(self) -> bool:
        assert self.whole_moves is not None
        for stones, steps in self.whole_moves.work(self.falls):
            self.card_bound.tail = 2
            self.card_bound.late_jumps = 0
            self.card_bound.hops = self.state.planks > self.state.movable
            if self.in_time(stones, stones + (stones > 0), steps, 0, 0, 0, self.falls):
                return True
        return False

    def start(self, support: int, behind: int, steps: int) -> None:
        """A path begins where the pawn last touches its plank, so it never meets the other end."""
        self.visited[behind] = self.visited[support] = 1
        self.path[0] = support
        self.extend(0, 0, 0, steps, 0, 0, 0)
        self.visited[behind] = self.visited[support] = 0

    def extend(
        self, depth: int, stones: int, planks: int, steps: int, cuts: int, fetches: int, jumps: int
    ) -> None:
        """Try every way on from `path[depth]`, given the work up to there."""
        state = self.state
        costs = self.costs
        here = self.path[depth]
        if self.gives_up() or costs.steps[here] == NEVER:
            return
        if steps + costs.steps[here] > self.longest_walk:
            return
        self.effort += 1
        if self.effort & 4095 == 0:
            self.budget.poll()
        if state.planks > state.movable:
            self.card_bound.hops = 0
            walks = self.walks[depth] + costs.walks[here]
            if not self.in_time(0, 0, walks, 0, 0, 0, self.falls):
                return
        if here == state.goal:
            self.judge(depth, stones, planks, steps, cuts, fetches, jumps)
            return
        self.card_bound.tail = 2
        self.card_bound.late_jumps = 0
        self.card_bound.hops = state.planks > state.movable
        if not self.in_time(
            stones + costs.stones[here],
            planks + costs.planks[here],
            steps + costs.steps[here],
            max(cuts, costs.clears[here]),
            fetches,
            jumps,
            self.falls,
        ):
            return
        # The last path found comes first, then the spans that lead nearer to the goal.
        for preference in range(3):
            for k in range(state.touching[here], state.touching[here + 1]):
                span = state.touching[k]
                there = state.end_a[span] + state.end_b[span] - here
                kind = costs.kind[span]
                if kind == BARRED or self.visited[there] or costs.is_impassable(there):
                    continue
                end = BY_A if here == state.end_a[span] else BY_B
                if kind <= LAID and not self.in_reach[span] & end:
                    continue
                rank = 1 + (costs.steps[there] >= costs.steps[here])
                if preference != (0 if self.best_span[span] else rank):
                    continue
                self.path[depth + 1] = there
                self.edges[depth] = span
                self.walks[depth + 1] = self.walks[depth] + costs.walked(here, span)
                self.visited[there] = self.on_path[span] = 1
                more_cuts = self.cross(span, 1) if kind == NEW else 0
                shortfall = self.demand(state.need[span], 1) if kind == NEW else 0
                self.extend(
                    depth + 1,
                    stones + 1 - state.firm[there],
                    planks + (kind == NEW),
                    steps + (kind <= LAID) + costs.toll(there),
                    cuts + more_cuts,
                    max(fetches, shortfall),
                    jumps + (kind == HELD),
                )
                if kind == NEW:
                    self.cross(span, -1)
                    self.demand(state.need[span], -1)
                self.visited[there] = self.on_path[span] = 0

    def cross(self, span: int, sign: int) -> int:
        """Note that the planks across a span must go. Gives how many were not yet noted."""
        state = self.state
        more = 0
        for k in range(state.crossing[span], state.crossing[span + 1]):
            other = state.crossing[k]
            more += 0 if self.cut[other] else state.laid[other]
            self.cut[other] += sign
        return more

    def demand(self, need: int, sign: int) -> int:
        """Note that the path takes a plank. Gives how many that long or longer the reserve lacks.

        A removal supplies one plank, so each that is lacking costs one.
        """
        lacking = 0
        for size in range(1, need + 1):
            self.lacking[size] += sign
            lacking = max(lacking, self.lacking[size])
        return lacking

    def in_time(
        self,
        stones: int,
        planks: int,
        steps: int,
        clears: int,
        fetches: int,
        jumps: int,
        falls: int,
    ) -> bool:
        state = self.state
        fetches = max(fetches, planks - state.in_reserve)
        # Each stone that the supply lacks must first be taken back. That is a removal of its own,
        # unless the stone may also be one that lies in a plank's way.
        unsupplied = max(stones + state.stones - state.supply, 0)
        lifts = self.costs.lifts[min(unsupplied, state.supports)]
        self.card_bound.refills = unsupplied > 0 and lifts >= max(clears, fetches)
        if self.has_covers:
            clears = max(clears, max(fetches, lifts) + unsupplied)
        else:
            clears = max(clears, fetches, lifts) + unsupplied
        return self.card_bound.in_time(
            state.time,
            state.used,
            state.pending,
            max(stones - state.credits, 0),
            planks,
            steps,
            clears,
            fetches,
            jumps,
            falls,
        )

    def judge(
        self, depth: int, stones: int, planks: int, steps: int, cuts: int, fetches: int, jumps: int
    ) -> None:
        """Count a whole path's work. If it is in time, mark it and the spans that it can spare."""
        state = self.state
        costs = self.costs
        clears = cuts + self.crowding(depth)
        tail = walked = late_jumps = 0
        hops = costs.held_load[self.path[0]] > 0
        for i in range(depth - 1, -1, -1):
            span = self.edges[i]
            walked += (costs.kind[span] <= LAID) + costs.toll(self.path[i + 1])
            if costs.kind[span] == NEW and not tail:
                tail = walked
            late_jumps += costs.kind[span] == HELD and not tail
            clears = max(clears, costs.awkward[span])
            hops = hops or costs.held_load[self.path[i + 1]] > 0
        self.card_bound.late_jumps = late_jumps if tail else 0
        tail = max(tail, 2)
        self.card_bound.tail = tail
        self.card_bound.hops = hops
        if not self.in_time(stones, planks, steps, clears, fetches, jumps, self.falls):
            return
        self.card_bound.hops = state.planks > state.movable
        detours = self.detours
        strays = detours.strays(depth)
        extra = 0
        if strays:
            extra = max(strays, detours.steps_to(detours.furthest_stray(depth), self.falls))
        # A detour may come before the fall, so the fall is left out when steps are added.
        if extra and not self.in_time(stones, planks, steps + extra, clears, fetches, jumps, 0):
            return
        if not self.found:
            if not self.search_path(depth, fetches > 0):
                return
            self.keep_best(depth, stones, planks)
            self.card_bound.hops = state.planks > state.movable
        if not self.marking:
            return
        detours.mark_path(depth)
        for distance in range(FAR + 1):
            more = max(extra, strays + 1, detours.steps_to(distance, self.falls))
            self.card_bound.tail = tail
            self.card_bound.late_jumps = 0
            if not self.in_time(stones, planks + 1, steps + more, clears, fetches, jumps, 0):
                break
            detours.allow(depth, distance)

    def search_path(self, depth: int, scarce: bool) -> bool:
        state = self.state
        on_plank = state.pawn >= state.villages and not self.falls
        underfoot = state.where[state.pawn - state.villages] if on_plank else -1
        if not self.use_one_path or (self.one_path is None and self.deadline <= FEW_SLOTS):
            return True
        search = self.path_search()
        search.make_room()
        facts = search.facts
        facts.supply.set(self.deadline, search.is_hard())
        facts.refined = False
        while facts.set(self.path, self.edges, depth, underfoot, scarce):
            if not search.succeeds(self.deadline, self.falls > 0, scarce, self.patience):
                self.skipped += search.gave_up
                return False
            self.hint = search.hint
            self.passed_eagerly = search.level == EAGER
            if facts.refined or not facts.can_be_refined():
                break
            facts.refined = True
        return True

    def crowding(self, depth: int) -> int:
        """The removals that the limits on planks per support need, beyond the planks in `cut`.

        A plank off the path may relieve a support at each of its ends. One on the path relieves
        only its far end, since it was there when the pawn left the near one, unless a parallel
        plank took the pawn across.
        """
        state = self.state
        total = worst = 0
        for i in range(depth + 1):
            support = self.path[i]
            excess = -state.room[support]
            excess += i > 0 and self.costs.kind[self.edges[i - 1]] == NEW
            excess += i < depth and self.costs.kind[self.edges[i]] == NEW
            if excess > 0:
                for k in range(state.touching[support], state.touching[support + 1]):
                    excess -= state.laid[state.touching[k]] if self.cut[state.touching[k]] else 0
            if excess > 0:
                self.excess[support] = excess
                total += excess
                worst = max(worst, excess)
        if total:
            for plank in range(state.movable):
                span = state.where[plank]
                if span >= 0 and state.laid[span] > self.on_path[span] and not self.cut[span]:
                    total -= self.excess[state.end_a[span]] * self.excess[state.end_b[span]] > 0
            for i in range(depth + 1):
                self.excess[self.path[i]] = 0
        return max(total, worst)

    def keep_best(self, depth: int, stones: int, planks: int) -> None:
        """Number the path's spans and supports from 1."""
        self.found = True
        self.best_stones = stones - self.state.credits
        self.best_planks = planks
        self.best_falls = self.falls
        for span in range(self.state.spans):
            self.best_span[span] = 0
        for support in range(self.state.supports):
            self.best_support[support] = 0
        for i in range(depth + 1):
            self.best_support[self.path[i]] = i + 1
            if i < depth:
                self.best_span[self.edges[i]] = i + 1
