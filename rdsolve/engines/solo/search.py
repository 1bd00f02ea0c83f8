"""What the kernel and its relaxed game share: a state, its moves, and the bound on it."""

from rdsolve.engines.common.cards import MOVE2, PLANK1, PLANK2
from rdsolve.engines.solo.moves import Moves
from rdsolve.engines.solo.path_bound import PathBound
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget

POLL_EVERY = 2000


class Search:
    def __init__(self, task: Task, budget: Budget) -> None:
        self.budget = budget
        self.phase = task.phase
        self.state = SoloState(task)
        self.bound = PathBound(task, self.state, budget)
        self.moves = Moves(task, self.state, self.bound, budget)
        self.deadline = self.nodes = self.effort = 0
        self.use_path_bound = True

    def rewind(self) -> None:
        """Go back to the start, after a search that the budget has cut short."""
        while self.state.ply:
            self.state.undo()
        self.moves.top = 0
        self.bound.forget_path()

    def is_hopeful(self, sketch: bool) -> bool:
        """Count a node, and ask the bound."""
        state = self.state
        bound = self.bound
        self.nodes += 1
        self.effort += 20
        passes = bound.passed_eagerly = True  # In the middle of a move, the bound is not asked.
        if not self.use_path_bound:
            bound.detours.mark_all(1)
        elif state.pending != MOVE2 and not state.forfeited:
            lays = self.moves.cards() & (state.bit[PLANK1] | state.bit[PLANK2])
            promises = sketch and lays > 0 and state.in_reserve > 0
            passes = bound.passes(self.deadline, promises)
            self.effort += bound.effort
        self.poll()
        return passes

    def poll(self) -> None:
        if self.effort > POLL_EVERY:
            nodes = self.nodes
            self.effort = self.nodes = 0
            self.budget.poll(nodes)
