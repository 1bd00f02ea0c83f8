"""The reasons that go with a duel's answer. The answer stands without them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from rdsolve.engines.common.engine import Engine, Wanted
from rdsolve.engines.duel.defences import Refuter, needs_opponents
from rdsolve.engines.duel.least_work import LeastWork
from rdsolve.engines.duel.oracle import Oracle
from rdsolve.engines.duel.resistance import longest_resistance, threats
from rdsolve.errors import LimitError
from rdsolve.model.cards import is_dragon
from rdsolve.questions.answers import (
    Refutation,
    Solution,
)
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, clocks, opponents_choices, overruled
from rdsolve.questions.goals import WIN, terms
from rdsolve.questions.harmless import marked
from rdsolve.questions.question import Question
from rdsolve.rules.messages import counted
from rdsolve.rules.turns import Step

EXPLANATION_NODES, THREAT_NODES = 1_000_000, 50_000


class Explainer(Engine):
    """`answer` is kept up to date, so that a limit loses nothing that is already known.

    `_unexplained` is the length of a first turn that has no win, until its threats are refuted.
    """

    def __init__(self, question: Question, budget: Budget) -> None:
        super().__init__(question, budget)
        self.opening = Moment.opening(question.position, question.hero, question.goal)
        forced = question.is_duel or question.goal == WIN
        self.answer = Solution("undecided", 1, question.max_turns, forced=forced)
        self._unexplained, self._is_explained = 0, False

    @cached_property
    def oracle(self) -> Oracle:
        return Oracle(self.opening, self.question.horizon, self.budget)

    def note(self, **fields: Any) -> None:
        self.answer = replace(self.answer, **fields)

    def has_threats(self, wanted: Wanted) -> bool:
        """With `help` nobody defends, and `survive` has no threats to defend against."""
        goal = self.question.goal
        return wanted.explain and self.answer.forced and not (goal.help or goal.survive)

    def explain_no(self, wanted: Wanted) -> None:
        goal, explains = self.question.goal, self.has_threats(wanted)
        self.explain_first_turn()
        if goal.survive and wanted.explain:
            self.explain_loss()
        elif wanted.program and not (goal.help or goal.survive):
            with suppress(LimitError):
                self.refute()
        elif explains and not self.answer.refutations:
            self.explain(self.question.horizon)
        if explains and not wanted.program and self.question.max_turns > 1:
            self.explain_later_turns()

    def explain_answer(self, wanted: Wanted) -> None:
        if wanted.explain and self.answer.steps and not self._is_explained:
            self._is_explained = True
            with suppress(LimitError):
                self.explain_win()

    def explain_win(self) -> None:
        """Choose the line, find the variations, and mark the key's harmless cards in each."""
        opening, length = self.opening, self.answer.length or 0
        position, hero, goal = opening.position, opening.hero, opening.goal
        if self.answer.lower_bound == length == clocks(self.answer.steps)[-1]:
            self.choose_line()
        steps, program = self.answer.steps, self.answer.program
        if goal.help or not opponents_choices(position, hero, steps):
            return
        from rdsolve.engines.duel.variations import variations

        def own(steps: Sequence[Step], slots: Collection[int]) -> list[int]:
            timed = enumerate(zip(clocks(steps), steps, strict=True))
            return [k for k, (clock, step) in timed if step.colour == hero and clock in slots]

        free = [k + 1 for k in opening.ahead if not position.player(hero).entry(k).names_card]
        timed = list(zip(clocks(steps), marked(steps, hero, goal, own(steps, free)), strict=True))
        dragons = [n for n, card in enumerate(program, 1 + opening.ahead.start) if is_dragon(card)]
        idle = {n for n, step in timed if step.harmless}.union(dragons).intersection(free)
        harmless = self.oracle.harmless(program, sorted(idle), length)
        self.note(steps=tuple(replace(s, harmless=s.harmless and n in harmless) for n, s in timed))
        found = variations(self.oracle, length, program, steps)
        lines = (
            v._replace(steps=marked(v.steps, hero, goal, own(v.steps, harmless))) for v in found
        )
        self.note(variations=tuple(lines))
        if goal.survive and found:
            *biting, plan = self.answer.variations
            with self.budget.capped("", nodes=THREAT_NODES):
                plan = plan._replace(threats=tuple(threats(opening, self.budget)))
            self.note(variations=(*biting, plan))

    def choose_line(self) -> None:
        search = LeastWork(self.oracle, self.answer.steps)
        search.settle()
        if (steps := search.best) != self.answer.steps:
            player = steps[0].before.player(self.opening.hero)
            entries = (player.entry(k) for k in self.opening.ahead if k < search.length)
            self.note(
                steps=steps,
                program=tuple(entry.card for entry in entries if entry.names_card),
                notes=tuple(filter(None, (overruled(step, self.opening.goal) for step in steps))),
            )

    def explain_first_turn(self) -> None:
        limit, self._unexplained = self._unexplained, 0
        if limit and self.answer.length is None:
            self.explain(limit)

    def refute(self) -> None:
        question = self.question
        program = question.position.player(question.hero).program[question.waited :]
        cards = tuple(entry.card for entry in program)
        refutation = Refuter(self.oracle, self.oracle.horizon).refute(cards, self.oracle.horizon)
        if refutation.defences or question.goal == WIN:
            self.report([refutation], refutation.verdict)
        else:
            self.note(reason=f"it falls short {self._eased}")

    @property
    def _eased(self) -> str:
        helped = needs_opponents(self.opening)
        return "even with the opponents' help" if helped else "even if the opponents only wait"

    def explain_loss(self) -> None:
        """Find how long the hero can `survive`, and what ends that."""
        with suppress(LimitError), self.budget.capped("", nodes=EXPLANATION_NODES):
            held, found = longest_resistance(self.opening, self.budget)
            end = found.verdict if found else "it has no card that it may play"
            told = f"{self.opening.hero} can hold out for {counted(held, 'slot')}, and then {end}"
            self.report([found] if found else [], told if held else end)

    def explain(self, limit: int) -> None:
        """Find the defences to the quickest threats."""
        opening = self.oracle.opening
        with suppress(LimitError), self.budget.capped("", nodes=EXPLANATION_NODES):
            refuter = Refuter(self.oracle, limit)
            found: list[Refutation] = []
            self.note(reason="")
            for cards in refuter.threats():
                found.append(refuter.refute(cards, len(cards) + opening.ahead.start))
                self.report(found, f"against {' '.join(found[0].program)}, {found[0].verdict}")
            if not found:
                self.note(reason=f"no line {terms(opening.goal).wins} in time {self._eased}")

    def explain_later_turns(self) -> None:
        """Show that the quickest threat gains nothing by playing on."""
        found, oracle = self.answer.refutations, self.oracle
        if found:
            with suppress(LimitError), self.budget.capped("", nodes=EXPLANATION_NODES):
                final = Refuter(oracle, oracle.horizon).outlast(found[0].program)
                self.report([*found, final], self.answer.reason)

    def report(self, refutations: Sequence[Refutation], reason: str) -> None:
        notes = (overruled(step, self.opening.goal) for each in refutations for step in each.steps)
        told = tuple(dict.fromkeys(filter(None, notes)))
        self.note(refutations=tuple(refutations), reason=reason, notes=told)
