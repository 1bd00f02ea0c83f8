"""Tries routes in order of their bounds, until a real line meets the bound."""

from heapq import heappop, heappush
from itertools import count

from rdsolve.engines.free import lines
from rdsolve.engines.free.boxes import MAX_EXTENT
from rdsolve.engines.free.card_bound import JUMP, REMOVE, WALK, CardBound, Needs
from rdsolve.engines.free.distance_bound import DistanceBound, Rests
from rdsolve.engines.free.initial import NEVER, InitialPieces
from rdsolve.engines.free.layout import Layouts
from rdsolve.engines.free.shapes import Shape, Shapes
from rdsolve.engines.free.walks import Walk, Walks
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.questions import question
from rdsolve.questions.budget import Budget

_WALK_BYTES = 700

FALL_BACK_AFTER = 3_000_000
MAX_LENGTH = 200
MAX_MISSES = 40
"""How many shapes of one length may fail to give a real line before the next length is tried."""


class RouteSearch:
    """Lengths here count the hero's own slots. `best` is the shortest real line so far.

    `bound` is proven: it stays at the first length where a relaxed line gave no real one.
    """

    def __init__(self, position: Position, hero: str, slots: list[question.Slot], budget: Budget):
        self.budget = budget
        self.card_bound = CardBound(slots, budget)
        self.horizon = len(self.card_bound.slot_cards)
        self.initial = InitialPieces(
            position, hero, any(m.cards & REMOVE for m in self.card_bound.slot_cards)
        )
        self.layouts = Layouts(self.initial, budget)
        self.builder = lines.Builder(self.initial, budget)
        self.best: tuple[Action, ...] | None = None
        self.bound = 1
        self.stuck = self._fell_back = False
        self._waiting: list[tuple[int, int, int, Walk, Needs | None, bool]] = []
        self._order = count()
        self._bounds: dict[tuple[Needs, Rests], int] = {}

    def run(self, before: int) -> None:
        """Search until `best` can't be bettered. `before` is for reports of progress."""
        board = self.initial.board
        numbers = [*board.size, *(abs(n) for at in board.points.values() for n in at)]
        sizes = board.island_radius, board.village_radius, board.stone_radius, board.plank_width
        if max(numbers) > MAX_EXTENT // 2 or max(sizes) > MAX_EXTENT // 8:
            self._fall_back()
            raise LimitError(
                f"boards of over {MAX_EXTENT // 2:,} mm are not searched point by point"
            )
        self.walks = Walks(self.initial, DistanceBound(self.initial, 2 * self.horizon, self.budget))
        for walk in self.walks.roots():
            self._push(1, walk, None, False)
        for length in range(1, self.horizon + 1):
            if not self._waiting:
                break
            self.bound = self.bound if self.stuck else length
            self.budget.lower_bound = before + self.bound
            if length > MAX_LENGTH:
                raise LimitError(f"lines of over {MAX_LENGTH} slots are not searched")
            if self._try_length(length):
                return
        if self.stuck:
            self._fall_back()
        else:
            self.bound = NEVER

    def _fall_back(self) -> None:
        """Once, look for a line at the islands' centres, so that a hard search still has one."""
        if not self._fell_back:
            self._fell_back = True
            within = len(self.best) - 1 if self.best else self.horizon
            self.best = self.builder.first_line(within) or self.best

    def _try_length(self, length: int) -> bool:
        """Take up every route whose bound is this length. True once a line is that short."""
        self._bounds.clear()
        misses = 0
        while self._waiting and self._waiting[0][0] <= length and misses < MAX_MISSES:
            if self.budget.work > FALL_BACK_AFTER:
                self._fall_back()
            if self.best and len(self.best) <= length:
                return True
            _, _, _, walk, needs, measured = heappop(self._waiting)
            self.budget.nodes += 1
            self.budget.spend(5, -_WALK_BYTES)
            if needs is not None and (bound := self._bound(walk, needs, length)) > length:
                self._push(bound, walk, needs, measured)
            elif not measured:
                self.budget.spend(60)
                if (needs := self._shapes(walk).needs()) is not None:
                    self._push(self._bound(walk, needs, length), walk, needs, True)
            elif self.walks.is_won(walk):
                misses += self._try_route(walk, length)
                self._push(length + 1, walk, needs, True)
            else:
                assert needs is not None
                self._extend(walk, needs, length)
        if self.best and len(self.best) <= length:
            return True
        self.stuck = self.stuck or misses > 0
        return False

    def _shapes(self, walk: Walk) -> Shapes:
        return Shapes(self.initial, self.card_bound, self.layouts, walk)

    def _try_route(self, walk: Walk, length: int) -> bool:
        """False if no relaxed line of this length takes the route."""
        shapes = self._shapes(walk)
        if (shape := shapes.find(length)) is None:
            return shapes.unsettled
        halved = shape.has_half_move(self.initial)
        # A shape in which move2 takes both its steps is the likelier to give a real line.
        self._build((halved and shapes.find(length, whole_moves=True)) or shape)
        if halved and not self.best:
            # Until there is some line, a longer one on this route is worth having.
            later = range(length + 1, min(length + self.initial.rules.slots, self.horizon) + 1)
            if shape := next(filter(None, (shapes.find(n, whole_moves=True) for n in later)), None):
                self._build(shape)
        return True

    def _build(self, shape: Shape) -> None:
        within = len(self.best) - 1 if self.best else self.horizon
        self.best = self.builder.line(shape, within) or self.best

    def _extend(self, walk: Walk, needs: Needs, length: int) -> None:
        _, stones, planks, removes, in_all = needs[-1] if needs else (0, 0, 0, 0, 0)
        for longer in self.walks.longer(walk):
            self.budget.spend(8)
            step = longer.steps[-1]
            laid = planks + (step.plank >= self.initial.obstacles)
            need = step.kind, stones + step.fresh, laid, removes, max(in_all, bool(step.gone))
            guess = (*needs, need)
            self._push(self._bound(longer, guess, length), longer, guess, False)

    def _push(self, bound: int, walk: Walk, needs: Needs | None, measured: bool) -> None:
        if bound <= self.horizon and not (self.best and bound >= len(self.best)):
            self.budget.spend(1, _WALK_BYTES)
            rests = self.walks.rests(walk)
            # Among equal bounds, routes that are nearest to the goal and build least come first.
            rank = (
                100 * rests[0].steps + 60 * len(walk.steps) + 20 * len(walk.links) if rests else 0
            )
            heappush(self._waiting, (bound, rank, next(self._order), walk, needs, measured))

    def _bound(self, walk: Walk, needs: Needs, length: int) -> int:
        """A least length for lines that begin with this route; never less than `length`."""
        rests = self.walks.rests(walk)
        if (known := self._bounds.get((needs, rests))) is None:
            known = NEVER
            for rest in rests:
                self.budget.spend(10)
                known = min(known, self.card_bound.finish(self._completed(needs, *rest), by=length))
                if known <= length:
                    break
            known = self._bounds[needs, rests] = max(known, length)
        return known

    def _completed(self, needs: Needs, steps: int, planks: int, stones: int, walked: bool) -> Needs:
        """The needs of a whole route, if the rest of it wants everything as late as it could.

        The last step enters the goal, the one before it takes the last plank, and each plank but
        that one adds at most one stone.
        """
        initial = self.initial
        _, had_stones, had_planks, removes, in_all = needs[-1] if needs else (0, 0, 0, 0, 0)
        kind = WALK if walked else WALK | JUMP
        rest = []
        for to_go in reversed(range(steps)):
            s = had_stones + max(stones - max(to_go - 2, 0), 0)
            p = had_planks + max(planks - max(to_go - 1, 0), 0)
            r = max(removes, max(p - len(initial.reserve), 0) + max(s - initial.supply, 0))
            rest.append((kind, s, p, r, max(r, in_all)))
        return (*needs, *rest)
