"""The shortest win when only the hero moves a piece: the kernel, at ever later deadlines."""

import sys
from dataclasses import replace
from typing import Literal

from rdsolve.errors import LimitError
from rdsolve.model.position import Position
from rdsolve.rules import question
from rdsolve.rules.answer import Solution
from rdsolve.search.limits import Limits
from rdsolve.search.listing import Listing
from rdsolve.search.solo.arguments import Arguments
from rdsolve.search.solo.collector import Collector
from rdsolve.search.solo.kernel import Kernel
from rdsolve.search.solo.task import Task

Kind = Literal["programs", "routes"]

_BYTES_PER_LISTED_NAME = 40  # in the tuple, and again in the text or JSON made from it


def is_compiled() -> bool:
    """Whether the search kernel runs as machine code."""
    return not str(sys.modules[Kernel.__module__].__file__).endswith((".py", ".pyc"))


class Solo:
    def __init__(self, position: Position, hero: str, max_turns: int, limits: Limits) -> None:
        self.position = position
        self.hero = hero
        self.max_turns = max_turns
        self.limits = limits
        self.task = Task(position, hero, question.solo_slots(position, hero, max_turns))
        # If the hero has already resolved, the rest of this slot counts towards a length.
        self.waited = int(position.has_resolved(hero))
        if not is_compiled():
            depth = 12 * self.task.horizon + 2 * len(self.task.tables.supports)
            sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + depth))

    def solve(self, all_lines: bool) -> Solution:
        limits = self.limits
        try:
            solution = self._shortest()
        except LimitError as error:
            solution = Solution("undecided", limits.lower_bound, self.max_turns, reason=str(error))
        if all_lines and solution.length is not None:
            try:
                programs = self._written_out(solution.length, "programs")
                routes = self._written_out(solution.length, "routes")
                solution = replace(solution, programs=programs, routes=routes)
            except LimitError as error:
                reason = f"the length is proven, but not every line is listed: {error}"
                solution = replace(solution, status="undecided", reason=reason)
        return replace(solution, nodes=limits.nodes, seconds=limits.seconds)

    def _shortest(self) -> Solution:
        position, hero, task = self.position, self.hero, self.task
        if position.at_goal(hero):
            return Solution("shortest", 0, self.max_turns, length=0, turns=0)
        if position.winner:
            return self._none(f"{position.winner} has already won", every_horizon=True)
        kernel = Kernel(task, self.limits)
        kernel.moves.ordering.tidy = True
        if reason := Arguments(task, kernel.survey.terrain).reason():
            return self._none(reason, every_horizon=self._opponents_never_act())
        for deadline in range(1, task.horizon + 1):
            length = self.limits.lower_bound = deadline + self.waited
            if (line := kernel.search(deadline)) is not None:
                actions = task.actions(line)
                if len(actions) != deadline:
                    raise AssertionError(f"the search missed a line of {len(actions)} actions")
                steps = question.replay_win(position, hero, actions)
                turns = position.turns_spanned(length)
                return Solution("shortest", length, self.max_turns, length, turns, actions, steps)
        if task.hand_runs_out:
            slots = task.horizon + self.waited
            reason = f"no line wins before {hero}'s cards run out, after {slots} slot(s)"
            return self._none(reason, every_horizon=True)
        return self._none("", every_horizon=False)

    def _opponents_never_act(self) -> bool:
        """Whether they stand still beyond the horizon too. Past the programs, turns are alike."""
        written = max(len(player.program) for player in self.position.players)
        turns = self.position.turns_spanned(written + 1) + 1
        return question.active_entry(self.position, self.hero, turns) is None

    def _none(self, reason: str, every_horizon: bool) -> Solution:
        bound = self.position.slots_within(self.max_turns) + 1
        return Solution("none", bound, self.max_turns, reason=reason, every_horizon=every_horizon)

    def listing(self, length: int, kind: Kind) -> Listing:
        """The programs or routes of the shortest lines, given their length."""
        task, limits = self.task, self.limits
        limits.release_all()
        collector = Collector(Kernel(task, limits), kind == "routes")
        words = collector.collect(max(length - self.waited, 0))
        places = [*task.tables.supports[: task.tables.villages], *map(str, task.tables.spans)]
        return Listing(collector.sets, words, places if kind == "routes" else task.cards)

    def _written_out(self, length: int, kind: Kind) -> tuple[tuple[str, ...], ...]:
        listing = self.listing(length, kind)
        self.limits.release_all()
        if listing.count * length * _BYTES_PER_LISTED_NAME > self.limits.memory_mb * 2**20:
            raise LimitError(
                f"its {listing.count:,} {kind} would pass the memory limit of "
                f"{self.limits.memory_mb:g} MB"
            )
        return tuple(listing)
