"""The line by which an eager one-path search has won, as the positions that it passes.

It says where the pawn and the planks are, and which stones stand. It leaves out the planks' sizes,
the stones that nothing rests on yet, and the cards that idle. `Refinement` looks for those.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import KIND_SHIFT, LAY, STONE, TAKE, UNSTONE, X_SHIFT, Y_SHIFT
from rdsolve.engines.solo.one_path.state import PathState


class Plan:
    """`row` gives, for each time up to the `last`, the row of the other arrays that has the state
    as that slot starts. The winning move is made in the `last`. `place` is as in `LocatedMoves`,
    and `planks` has the number on each span. `stones` has a bit for each island that is known to
    have one, and `wanted` for those that do then or later. A located board has few enough islands
    for one word.
    """

    def __init__(self, now: PathState, horizon: int) -> None:
        self.now = now
        self.state = self.now.state
        self.row = zeros(horizon + 2)
        self.place = zeros(horizon + 2)
        self.in_reserve = zeros(horizon + 2)
        self.stones = zeros(horizon + 2)
        self.wanted = zeros(horizon + 2)
        self.planks = zeros(0)
        self.last = 0

    def start(self) -> None:
        """Before each eager search. Most questions have none, and need no room for the planks."""
        self.last = 0
        cells = len(self.place) * self.state.spans
        if len(self.planks) < cells:
            self.planks = zeros(cells)

    def add(self) -> None:
        """The present path state has won. They come from the last to the first, and only the
        first slot after each holds a move: the others are cancelled, or idle.
        """
        now = self.now
        facts = now.facts
        row = now.time
        later = self.wanted[self.row[row + 1]] if self.last else 0
        self.last = self.last or row
        for time in range(self.state.time + 1, row + 1):
            self.row[time] = row
        stones = 0
        standing = facts.takeable & ~now.absent()
        for stone in range(facts.stones):
            stones |= self.state.bit[facts.support[stone]] if standing >> stone & 1 else 0
        self.place[row] = now.place()
        self.in_reserve[row] = now.bits_in(now.longest_reserve())
        self.stones[row] = stones
        self.wanted[row] = stones | later
        for span in range(self.state.spans):
            planks = now.planks_on(span) + facts.costs.held[span]
            self.planks[row * self.state.spans + span] = planks

    def due(self, time: int) -> int:
        """The row for the start of a slot after the first."""
        return self.row[min(time, self.last)]

    def furthest(self, row: int) -> int:
        """The last row that the position meets, of that one and a run of those after it; or -1."""
        met = row if self.is_met(row) else -1
        while row < self.last and self.is_met(self.due(row + 1)):
            met = row = self.due(row + 1)
        return met

    def is_met(self, row: int) -> bool:
        state = self.state
        if state.place() != self.place[row] or state.in_reserve != self.in_reserve[row]:
            return False
        for span in range(state.spans):
            if state.laid[span] != self.planks[row * state.spans + span]:
                return False
        return not self.stones[row] & ~state.stone_bits[0]

    def allows(self, move: int, row: int) -> bool:
        """Whether it may lead to that row's position. A stone goes where one is wanted."""
        state = self.state
        kind = move >> KIND_SHIFT & 15
        x = move >> X_SHIFT & 2047
        if kind == LAY:
            span = move >> Y_SHIFT & 65535
            return state.laid[span] < self.planks[row * state.spans + span]
        if kind == TAKE:
            return state.laid[state.where[x]] > self.planks[row * state.spans + state.where[x]]
        if kind == STONE:
            lacking = self.wanted[row] & ~state.stone_bits[0]
            return not lacking or lacking >> x & 1 > 0
        return kind != UNSTONE or not self.stones[row] >> x & 1
