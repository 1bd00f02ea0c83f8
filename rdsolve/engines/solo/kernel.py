"""Does the hero win by a deadline? A depth-first search of exact positions, guided by sketches.

An exact position is searched only if a sketch wins from it, and a sketch only if the bound passes.
So a "no" is a proof, and a "yes" comes with a line of exact moves.
"""

from rdsolve.engines.common.cards import MOVE2, PLANK1, PLANK2
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.moves import Moves
from rdsolve.engines.solo.path_bound import PathBound
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.engines.solo.verdicts import Verdicts
from rdsolve.questions.budget import Budget

POLL_EVERY = 2000
# A search that has seen this many sketches is worth a second kernel: see `relax`.
RELAX_AFTER = 4000
FEW_STONES = 9
MOST_SIZES = 10  # A path state has room for no more.


class Kernel:
    """The tables are keyed by a slot's `phase`, so they serve every deadline and every turn alike.

    The tests switch off each `use_` flag, to compare with the plain search.
    """

    def __init__(self, task: Task, budget: Budget) -> None:
        self.task = task
        self.budget = budget
        self.relaxed: Kernel | None = None
        self.phase = task.phase
        self.state = SoloState(task)
        self.bound = PathBound(task, self.state, budget)
        self.moves = Moves(task, self.state, self.bound, budget)
        self.positions = Verdicts(self.state.key_width, budget)
        self.sketches = Verdicts(self.state.key_width, budget)
        self.line = zeros(2 * task.horizon)
        self.line_length = self.deadline = self.nodes = self.effort = 0
        self.use_path_bound = self.use_sketches = self.use_order = True
        self.relax_after = RELAX_AFTER

    def search(self, deadline: int) -> list[int] | None:
        """A line of moves that wins within that many slots, if there is one."""
        self.deadline = deadline
        found = self.wins()
        self.budget.nodes += self.nodes
        self.nodes = 0
        return [self.line[ply] for ply in range(self.line_length)] if found else None

    def rewind(self) -> None:
        """Go back to the start, after a search that the budget has cut short."""
        while self.state.ply:
            self.state.undo()
        self.moves.top = 0
        self.bound.forget_path()
        if self.relaxed is not None:
            self.relaxed.rewind()

    def wins(self) -> bool:
        state = self.state
        moves = self.moves
        if state.won():
            self.line_length = state.ply
            return True
        left = self.deadline - state.time
        if left <= 0 or (self.use_sketches and not self.sketch_wins()):
            return False
        state.write_key(self.positions.memo, self.phase[state.time])
        entry = self.positions.entry()
        if self.positions.loses(entry, left):
            return False
        start = moves.top
        found = False
        end = self.expand(False)
        for index in range(start, end):
            self.line[state.ply] = moves.pick(index, end)
            state.play(self.line[state.ply])
            found = self.wins()
            state.undo()
            if found:
                break
        moves.top = start
        self.positions.note(entry, left, found)
        return found

    def sketch_wins(self) -> bool:
        state = self.state
        moves = self.moves
        if state.won():
            return True
        left = self.deadline - state.time
        if left <= 0:
            return False
        state.write_key(self.sketches.memo, self.phase[state.time])
        entry = self.sketches.entry()
        if self.sketches.loses(entry, left) or self.sketches.wins(entry, left):
            return self.sketches.wins(entry, left)
        start = moves.top
        found = False
        if self.wins_if_relaxed() and self.is_hopeful(True):
            moves.push_cards(moves.cards_in_order() if self.use_order else moves.cards(), True)
        end = moves.top
        for index in range(start, end):
            move = moves.pick(index, end)
            forgone = moves.forgone(move) if self.use_order else 0
            state.play(move)
            state.forgo(forgone)
            found = self.sketch_wins()
            state.undo()
            if found:
                break
        moves.top = start
        self.sketches.note(entry, left, found)
        return found

    def wins_if_relaxed(self) -> bool:
        if 0 <= self.relax_after <= self.sketches.memo.count:
            self.relax()
        if self.relaxed is None:
            return True
        self.relaxed.deadline = self.deadline
        self.relaxed.state.copy_all_but_stones(self.state)
        if not self.relaxed.state.sized:
            self.relaxed.state.copy_stones(self.state.firm, self.state.credits)
        return self.relaxed.sketch_wins()

    def relax(self) -> None:
        """From now on, ask first whether a sketch would win in a game with fewer states.

        On a roomy board more stones only help, so that game has one on every island. Sketches that
        differ in their stones alone, which are most of them when a few planks are carried far,
        then share one answer.

        With few stones, a plank that is got rid of is soon in the way, so none may float. Most
        states then differ only in which plank lies where, so that game leaves out their sizes.
        """
        state = self.state
        self.relax_after = -1
        few = state.supply <= FEW_STONES and 0 < state.movable <= MOST_SIZES
        if self.moves.roomy:
            self.relaxed = Kernel(self.task, self.budget)
            for island in range(state.villages, state.supports):
                if not self.relaxed.state.firm[island]:
                    self.relaxed.state.set_stone(island, 1)
        elif few and not self.task.has_choices:
            self.relaxed = Kernel(self.task.without_sizes(), self.budget)
        if self.relaxed is not None:
            self.relaxed.relax_after = -1

    def expand(self, sketch: bool) -> int:
        """Push the moves that are worth trying, and give the stack's new top."""
        if self.is_hopeful(sketch):
            self.moves.push(sketch)
        return self.moves.top

    def is_hopeful(self, sketch: bool) -> bool:
        """Count a node, and ask the bound."""
        state = self.state
        bound = self.bound
        self.nodes += 1
        self.effort += 20
        passes = True
        if not self.use_path_bound:
            bound.detours.mark_all(1)
        elif state.pending != MOVE2 and not state.forfeited:
            lays = self.moves.cards() & (state.bit[PLANK1] | state.bit[PLANK2])
            promises = sketch and state.sized and lays > 0 and state.in_reserve > 0
            passes = bound.passes(self.deadline, promises)
            self.effort += bound.effort
        self.poll()
        return passes

    def poll(self) -> None:
        if self.effort > POLL_EVERY:
            nodes = self.nodes
            self.effort = self.nodes = 0
            self.budget.poll(nodes)
