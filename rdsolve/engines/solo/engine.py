"""The shortest win when only the hero moves a piece: the kernel's verdicts as an answer."""

import sys
from dataclasses import replace
from functools import cached_property

from rdsolve.engines.common.engine import ALL_LINES, STRATEGY, Engine, Kind, Wanted, is_compiled
from rdsolve.engines.common.listing import Listing
from rdsolve.engines.solo.deadlines import Deadlines
from rdsolve.engines.solo.immediate import immediate_lines
from rdsolve.engines.solo.impossibility import Impossibility
from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.questions.answers import Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import COMMON_RULES, OTHER_READINGS, Declaration, names
from rdsolve.questions.lines import LineError, played
from rdsolve.questions.question import Question

_BYTES_PER_LISTED_NAME = 40  # in the tuple, and again in the text or JSON made from it


class SoloEngine(Engine):
    declaration = Declaration(
        "the search",
        rules=COMMON_RULES | OTHER_READINGS,
        goals=names("win help"),  # Opponents who wait leave nothing to be chosen for the hero.
        extras=frozenset({ALL_LINES, STRATEGY}),
    )
    uses_tables = True

    def __init__(self, question: Question, budget: Budget) -> None:
        super().__init__(question, budget)
        self._kept: Kernel | None = None

    @cached_property
    def task(self) -> Task:
        task = Task(self.question.position, self.question.hero, self.question.slots)
        if not is_compiled():
            depth = 12 * task.horizon + 2 * len(task.tables.supports)
            sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + depth))
        return task

    def solve(self, wanted: Wanted) -> Solution:
        solution = self._settled() or self._immediate() or self._shortest()
        if wanted.all_lines and solution.status == "shortest":
            try:
                programs = self._written_out(solution.lower_bound, "programs")
                routes = self._written_out(solution.lower_bound, "routes")
                solution = replace(solution, programs=programs, routes=routes)
            except LimitError as error:
                reason = f"the length is proven, but not every line is listed: {error}"
                solution = replace(solution, status="undecided", reason=reason)
        return solution

    def quickest(self) -> tuple[Action, ...]:
        """Its kernel is kept, so that `lines` starts from what it has learnt."""
        self._kept = Kernel(self.task, self.budget)
        return self._deadlines(self._kept).settle()

    def _deadlines(self, kernel: Kernel) -> Deadlines:
        waited = self.question.waited
        last = min(self.task.horizon, self.question.horizon - waited)
        return Deadlines(self.task, kernel, last, waited)

    def _cut_short(self, best: tuple[Action, ...], error: LimitError) -> Solution:
        bound, reason = self.budget.lower_bound, str(error)
        if best:
            return replace(self._won(best), status="found", lower_bound=bound, reason=reason)
        return Solution("undecided", bound, self.question.max_turns, reason=reason)

    def _immediate(self) -> Solution | None:
        for line in immediate_lines(self.question):
            try:
                return self._won(line, played(self.question, line))
            except LineError:
                continue
        return None

    def _shortest(self) -> Solution:
        question, task = self.question, self.task
        deadlines = None
        try:
            kernel = Kernel(task, self.budget)
            kernel.moves.ordering.tidy = True
            if reason := Impossibility(task, kernel.bound.costs).reason():
                return self._none(reason, every_horizon=question.activity is None)
            deadlines = self._deadlines(kernel)
            if actions := deadlines.settle():
                return self._won(actions)
        except LimitError as error:
            return self._cut_short(deadlines.best if deadlines else (), error)
        if task.hand_runs_out and (slots := task.horizon + question.waited) <= question.horizon:
            reason = f"no line wins before {question.hero}'s cards run out, after {slots} slot(s)"
            return self._none(reason, every_horizon=True)
        return self._none()

    def lines(self, length: int, kind: Kind) -> Listing:
        from rdsolve.engines.solo.collector import Collector

        task = self.task
        if not self._kept:
            self.budget.release_all()
        collector = Collector(self._kept or Kernel(task, self.budget), kind == "routes")
        words = collector.collect(max(length - self.question.waited, 0))
        places = [*task.tables.supports[: task.tables.villages], *map(str, task.tables.spans)]
        return Listing(collector.sets, words, places if kind == "routes" else task.cards)

    def _written_out(self, length: int, kind: Kind) -> tuple[tuple[str, ...], ...]:
        listing, memory_mb = self.lines(length, kind), self.budget.memory_mb
        self.budget.release_all()
        if listing.count * length * _BYTES_PER_LISTED_NAME > memory_mb * 2**20:
            limit = f"the memory limit of {memory_mb:g} MB"
            raise LimitError(f"its {listing.count:,} {kind} would pass {limit}")
        return tuple(listing)
