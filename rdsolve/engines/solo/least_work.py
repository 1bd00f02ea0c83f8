"""Of the shortest lines, one with the least work: a branch and bound on the kernel's moves.

A line's sketched twin has the same cards and falls, and so the same work. An exact position is
therefore searched only if some sketch wins from it with less work than the best line so far.
"""

from rdsolve.engines.common.cards import DRAGON, STONE2
from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.solo.codes import CANCEL, FALL, KIND_SHIFT, NO_CARD, STONE_CARDS
from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.questions.work import PLANK_WORK, STEP_WORK, STONE_WORK, WASTED, card_work, work

NODES = 3_000
"""The allowance: the answer stands without this search, and an easy solve must stay quick."""
NO_LINE = 1 << 20


class LeastWork:
    """`best` is the best line so far, which starts as any shortest one.

    For each state, `known` keeps two numbers in one: the work of a sketch that wins from there, if
    one has been found, and a lower bound on the work that is left.
    """

    def __init__(self, question: Question, line: tuple[Action, ...], budget: Budget) -> None:
        self.task = task = Task(question.position, question.hero, question.slots)
        self.best = line
        self.kernel = Kernel(task, budget)
        self.kernel.deadline = len(line)
        self.kernel.relax_after = -1
        self.weights = numbers([card_work(card) for card in task.cards])
        self.known = Memo(self.kernel.state.key_width, budget)
        self.line = zeros(2 * len(line))
        self.plies = 0
        self.cancelled = task.cancelled
        self.distances = zeros(len(task.tables.supports))
        self.settled = zeros(len(task.tables.supports))
        held = task.where[task.movable :]
        self.held = numbers([span in held for span in range(len(task.tables.spans))])
        self.cheapest = numbers(sorted(range(len(task.cards)), key=list(self.weights).__getitem__))

    def settle(self) -> bool:
        """Whether `best` is proven to have the least work, before the budget ends."""
        try:
            while True:
                most = work(self.best) - 1
                if self.work_left(most, False) > most:
                    return True
                self.best = self.task.actions([self.line[ply] for ply in range(self.plies)])
        except LimitError:
            return False

    def work_left(self, most: int, sketch: bool) -> int:
        """The work of a win from here that takes at most so much, or else a bound above that."""
        kernel = self.kernel
        state = kernel.state
        if state.won():
            self.plies = state.ply
            # A sketch that wins early is no line's twin.
            return 0 if state.time + (state.pending != NO_CARD) == kernel.deadline else NO_LINE
        if state.time >= kernel.deadline:
            return NO_LINE
        state.write_key(self.known, 2 * state.time + sketch)
        entry = self.known.entry(NO_LINE * NO_LINE)
        found = self.known.values[entry] // NO_LINE
        bound = self.known.values[entry] % NO_LINE
        if not bound:
            # Each plank to be laid beyond those of the reserve must be fetched with a `remove`.
            fetching = self.path_bound(2 * PLANK_WORK) - PLANK_WORK * (state.in_reserve)
            bound = max(self.cards_bound(), self.path_bound(PLANK_WORK), fetching)
            self.known.values[entry] = found * NO_LINE + bound
        if bound <= most and not sketch and not kernel.sketch_wins():
            return NO_LINE
        if bound <= most and not sketch:
            relaxed = self.work_left(most, True)
            bound = relaxed if relaxed > most else bound
        if bound > most:
            return bound
        if found <= most:
            return found
        bound = self.best_move(most, sketch)
        if bound > most:
            self.known.values[entry] = found * NO_LINE + min(bound, NO_LINE - 1)
        elif sketch:
            self.known.values[entry] += (bound - found) * NO_LINE
        return bound

    def best_move(self, most: int, sketch: bool) -> int:
        moves = self.kernel.moves
        state = self.kernel.state
        least = NO_LINE
        start = moves.top
        end = self.kernel.expand(sketch)
        for index in range(start, end):
            move = moves.pick(index, end)
            kind = move >> KIND_SHIFT & 15
            cost = 0 if state.pending != NO_CARD else self.weights[move & 31]
            cost = WASTED if kind in (CANCEL, FALL) else cost
            self.line[state.ply] = move
            forgone = self.forgone(move) if sketch else 0
            state.play(move)
            state.forgo(forgone)
            least = min(least, cost + self.work_left(most - cost, sketch))
            state.undo()
            if least <= most:
                break
        moves.top = start
        return least

    def forgone(self, move: int) -> int:
        """The cards that need not be tried later in the turn, since they could have come first.

        In a sketch those are the dragons and then the stone cards, unless a slot is cancelled.
        """
        moves = self.kernel.moves
        state = self.kernel.state
        if not moves.may_reorder() or moves.remove_loses_turn or move & 31 >= DRAGON:
            return 0
        for time in range(state.time, self.kernel.deadline):
            if self.cancelled[time]:
                return 0
            if state.ends_turn[time]:
                break
        stones = move & 31 > STONE2 and moves.stones_come_first()
        return (STONE_CARDS if stones else 0) | state.bit[20] - state.bit[DRAGON]

    def cards_bound(self) -> int:
        """Each slot that is left takes a card, and no card comes twice in a turn."""
        state = self.kernel.state
        total = rank = 0
        used = state.used
        dragons = state.dragon_limit[state.time] - state.dragons
        for time in range(state.time, self.kernel.deadline):
            if not state.written[time] and (time > state.time or state.pending == NO_CARD):
                while rank < len(self.cheapest):
                    card = self.cheapest[rank]
                    rank += 1
                    if not used >> card & 1 and (card < DRAGON or dragons > 0):
                        dragons -= card >= DRAGON
                        total += self.weights[card]
                        break
            if state.ends_turn[time] and time + 1 < self.kernel.deadline:
                used = rank = 0
                dragons = state.dragon_limit[time + 1]
        return total

    def path_bound(self, plank_work: int) -> int:
        """The steps, and the missing planks and stones, of the path for which those count least.

        It starts at the pawn, or with a fall. A plank that is jumped over takes no step, and a
        village on the way is counted as none.
        """
        state = self.kernel.state
        for support in range(state.supports):
            self.distances[support] = NO_LINE - 1
            self.settled[support] = 0
        self.distances[state.home] = WASTED
        for side in range(2):
            near = state.pawn
            if near >= state.villages:
                span = state.where[near - state.villages]
                near = state.end_b[span] if side else state.end_a[span]
            self.distances[near] = 0
        while True:
            near = state.goal
            for support in range(state.supports):
                if not self.settled[support] and self.distances[support] < self.distances[near]:
                    near = support
            if near == state.goal:
                break
            self.settled[near] = 1
            for k in range(state.touching[near], state.touching[near + 1]):
                span = state.touching[k]
                far = state.end_a[span] + state.end_b[span] - near
                total = self.distances[near] + STEP_WORK * (1 - self.held[span])
                total += 0 if state.laid[span] else plank_work
                total += 0 if state.firm[far] else STONE_WORK
                self.distances[far] = min(self.distances[far], total)
        paid = 0 if state.pending == NO_CARD else self.weights[state.pending] // 2
        return max(self.distances[state.goal] + STEP_WORK - STONE_WORK * state.credits - paid, 0)
