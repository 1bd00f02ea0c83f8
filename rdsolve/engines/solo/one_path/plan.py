"""The line by which an eager one-path search has won, as the positions that it passes.

It says where the pawn and the planks are, and which stones stand. It leaves out the planks' sizes,
the stones that nothing rests on yet, and the cards that idle. `Refinement` looks for those.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import KIND_SHIFT, LAY, STONE, TAKE, UNSTONE, X_SHIFT, Y_SHIFT
from rdsolve.engines.solo.one_path.state import PathState


class Plan:
    """Each array has a row for each time up to the `last`: the state as that slot starts.
    The winning move is made in the `last`. `place` is as in `LocatedMoves`, and `planks` has the
    number on each span. `stones` has a bit for each island that is known to have one, and `wanted`
    for those that do then or later. A located board has few enough islands for one word.
    """

    def __init__(self, now: PathState, horizon: int) -> None:
        self.now = now
        self.state = self.now.state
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
        spans = self.state.spans
        if not self.last:
            self.last = now.time
            self.wanted[now.time + 1] = 0
        stones = 0
        standing = facts.takeable & ~now.absent()
        for stone in range(facts.stones):
            stones |= self.state.bit[facts.support[stone]] if standing >> stone & 1 else 0
        for time in range(now.time, self.state.time, -1):
            self.place[time] = now.place()
            self.in_reserve[time] = now.bits_in(now.longest_reserve())
            self.stones[time] = stones
            self.wanted[time] = stones | self.wanted[now.time + 1]
            for span in range(spans):
                self.planks[time * spans + span] = now.planks_on(span) + facts.costs.held[span]

    def is_met(self) -> bool:
        """Whether the position is the one for its time."""
        state = self.state
        time = state.time
        if state.place() != self.place[time] or state.in_reserve != self.in_reserve[time]:
            return False
        for span in range(state.spans):
            if state.laid[span] != self.planks[time * state.spans + span]:
                return False
        return not self.stones[time] & ~state.stone_bits[0]

    def allows(self, move: int) -> bool:
        """Whether it may lead to the next slot's position. A stone goes where one is wanted."""
        state = self.state
        time = min(state.time + 1, self.last)
        kind = move >> KIND_SHIFT & 15
        x = move >> X_SHIFT & 2047
        if kind == LAY:
            span = move >> Y_SHIFT & 65535
            return state.laid[span] < self.planks[time * state.spans + span]
        if kind == TAKE:
            return state.laid[state.where[x]] > self.planks[time * state.spans + state.where[x]]
        if kind == STONE:
            lacking = self.wanted[time] & ~state.stone_bits[0]
            return not lacking or lacking >> x & 1 > 0
        return kind != UNSTONE or not self.stones[time] >> x & 1
