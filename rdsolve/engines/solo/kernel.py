"""Does the hero win by a deadline? A depth-first search of exact positions, guided by sketches.

An exact position is searched only if a sketch wins from it, and a sketch only if the bound passes.
So a "no" is a proof, and a "yes" comes with a line of exact moves. An eager one-path search knows
more than a sketch with floating planks does, so where that passes, its line is tried first, and
no sketch is asked for.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.refinement import Refinement
from rdsolve.engines.solo.relaxed import RelaxedGame
from rdsolve.engines.solo.search import Search
from rdsolve.engines.solo.task import Task
from rdsolve.engines.solo.verdicts import Verdicts
from rdsolve.questions.budget import Budget

# A search that has seen this many sketches asks first whether each would win a `RelaxedGame`.
# Once that has seen as many, the bound is passing too much, and is made to know more.
RELAX_AFTER = 2000


class Kernel(Search):
    """The tables are keyed by a slot's `phase`, so they serve every deadline and every turn alike.

    The tests switch off each `use_` flag, to compare with the plain search.
    """

    def __init__(self, task: Task, budget: Budget) -> None:
        super().__init__(task, budget)
        self.task = task
        self.has_stone2 = "stone2" in task.hand
        self.relaxed: RelaxedGame | None = None
        self.refinement: Refinement | None = None
        self.positions = Verdicts(self.state.key_width, budget)
        self.sketches = Verdicts(self.state.key_width, budget)
        self.line = zeros(2 * task.horizon)
        self.line_length = 0
        self.use_sketches = self.use_order = True
        self.relax_after = RELAX_AFTER

    def search(self, deadline: int, patience: int = 0) -> list[int] | None:
        """A line of moves that wins within that many slots, if there is one.

        With `patience`, a path that takes more states is skipped. If `bound.skipped` then rises,
        there may be a line though none is found.
        """
        while deadline and self.moves.cancelled[deadline - 1]:  # No such slot wins.
            deadline -= 1
        self.deadline = deadline
        self.bound.patience = patience
        try:
            found = self.wins()
        finally:
            self.bound.patience = 0
        self.budget.nodes += self.nodes
        self.nodes = 0
        return self.found_line() if found else None

    def found_line(self) -> list[int]:
        return [self.line[ply] for ply in range(self.line_length)]

    def may_win_with_any_stones(self, deadline: int) -> bool:
        """False only if no line wins, wherever the stones may be that carry no plank."""
        if not self.moves.roomy:
            return True
        relaxed = self.relaxed_game(True)
        return not relaxed.roomy or relaxed.wins_from(self.state, deadline)

    def rewind(self) -> None:
        super().rewind()
        if self.relaxed is not None:
            self.relaxed.rewind()

    def wins(self) -> bool:
        state = self.state
        moves = self.moves
        if state.won():
            self.line_length = state.ply
            return True
        if state.time >= self.deadline:
            return False
        eager = self.bound.is_eager()
        skipped = self.bound.skipped
        if self.use_sketches and not (eager or self.sketch_wins()):
            return False
        state.write_key(self.positions.memo, self.phase[state.time])
        entry = self.positions.entry()
        if self.fails(self.positions, entry):
            return False
        start = moves.top
        end = self.expand(False)
        if eager and end > start and self.use_sketches and not self.bound.passed_eagerly:
            end = end if self.sketch_wins() else start
        has_plan = eager and end > start and self.bound.passed_eagerly
        found = (has_plan and self.follows_plan(self.deadline)) or self.some_move_wins(start, end)
        moves.top = start
        self.note(self.positions, entry, found, skipped)
        return found

    def follows_plan(self, deadline: int) -> bool:
        """Whether the line by which the bound has just passed, eagerly, can be played."""
        if self.refinement is None:
            plan = self.bound.path_search().frontier.plan
            self.refinement = Refinement(plan, self.moves, self.line, self.budget)
        found = self.refinement.succeeds(deadline)
        self.line_length = self.refinement.length
        return found

    def some_move_wins(self, start: int, end: int) -> bool:
        state = self.state
        for index in range(start, end):
            self.line[state.ply] = self.moves.pick(index, end)
            state.play(self.line[state.ply])
            found = self.wins()
            state.undo()
            if found:
                return True
        return False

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
        if self.sketches.wins(entry, left) or self.fails(self.sketches, entry):
            return self.sketches.wins(entry, left)
        start = moves.top
        found = False
        skipped = self.bound.skipped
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
        self.note(self.sketches, entry, found, skipped)
        return found

    def fails(self, table: Verdicts, entry: int) -> bool:
        """Whether the state is known to lose, or has been searched in vain with this patience."""
        left = self.deadline - self.state.time
        if table.loses(entry, left):
            return True
        missed = table.was_missed(entry, left, self.bound.patience)
        self.bound.skipped += missed
        return missed

    def note(self, table: Verdicts, entry: int, found: bool, skipped: int) -> None:
        """`skipped` is the bound's count from before the state was searched."""
        left = self.deadline - self.state.time
        if found or skipped == self.bound.skipped:
            table.note(entry, left, found)
        else:
            table.note_miss(entry, left, self.bound.patience)

    def wins_if_relaxed(self) -> bool:
        hard = 0 <= self.relax_after <= self.sketches.memo.count
        if self.relaxed is None and not hard:
            return True
        relaxed = self.relaxed_game(self.has_stone2)
        if hard:
            self.bound.count_whole_moves()
            relaxed.bound.count_whole_moves()
        if relaxed.verdicts.memo.count >= self.relax_after:
            self.bound.follow_more_stones()
            relaxed.bound.follow_more_stones()
        return relaxed.wins_from(self.state, self.deadline)

    def relaxed_game(self, roomy: bool) -> RelaxedGame:
        """There is only one, so the first call decides whether it is roomy where it may be."""
        if self.relaxed is None:
            self.relaxed = RelaxedGame(self.task, roomy and self.moves.roomy, self.budget)
            self.bound.become_eager()
        return self.relaxed

    def expand(self, sketch: bool) -> int:
        """Push the moves that are worth trying, and give the stack's new top."""
        if self.is_hopeful(sketch):
            self.moves.push(sketch)
        return self.moves.top
