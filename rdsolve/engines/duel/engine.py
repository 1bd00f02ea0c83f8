"""The shortest forced win: the kernel is asked about each length in turn."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import Any

from rdsolve.engines.common.engine import Engine, Kind, Wanted
from rdsolve.engines.common.listing import Listing, WrittenListing
from rdsolve.engines.common.tables import tables_of
from rdsolve.engines.duel.defences import Refuter, needs_opponents, tries
from rdsolve.engines.duel.listing import ROUTE, Lister
from rdsolve.engines.duel.oracle import DECLARATION, Oracle, allowances, make_room
from rdsolve.engines.duel.resistance import longest_resistance
from rdsolve.engines.duel.strategy import strategy_nodes
from rdsolve.errors import LimitError
from rdsolve.files.strategies import strategy_to_dict
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import card_names, card_order
from rdsolve.questions.answers import (
    Refutation,
    Solution,
)
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, clocks, opponents_choices, overruled, overruled_anyway
from rdsolve.questions.goals import WIN, terms
from rdsolve.questions.harmless import essentials
from rdsolve.questions.question import Question
from rdsolve.rules.messages import counted
from rdsolve.rules.turns import Step

LATER_TURNS_NODES = 60_000_000
"""With no time limit, the search beyond the first turn stops here. Few such questions end."""
EXPLANATION_NODES = 1_000_000
PATIENCE = 150_000
"""Once a length has taken this many nodes, a limit may end the search: prepare for that."""

Lines = tuple[tuple[str, ...], ...]


_GAVE_UP = (
    "the search gave up after {:.0f} million positions; "
    "give a time limit to search for longer, or fewer turns for a proof"
)


def _in_order(programs: Iterable[tuple[str, ...]]) -> Lines:
    return tuple(sorted(programs, key=lambda program: list(map(card_order, program))))


def best_lines(opening: Moment, length: int, budget: Budget) -> tuple[Lines, Lines]:
    """The programs and the routes of the lines of best play. `length` is the shortest win's."""
    if length == 0:
        return ((),), ((),)
    position = opening.position
    make_room(2 * length, len(position.players))
    cards, tables = card_names(position.colours), tables_of(position.board)
    programs, routes = [], []
    for kind, *line in Lister(opening, length, budget).lines(opening, length):
        if kind != ROUTE:
            programs.append(tuple(cards[card] for card in line if card >= 0))
        else:
            names = (str(tables.spans[n]) if n >= 0 else tables.supports[~n] for n in line)
            routes.append(tuple(names))
    return _in_order(programs), tuple(sorted(routes))


class DuelEngine(Engine):
    """`answer` is kept up to date, so that a limit loses nothing that is already known."""

    declaration = DECLARATION
    uses_tables = True

    def __init__(self, question: Question, budget: Budget) -> None:
        super().__init__(question, budget)
        self.opening = Moment.opening(question.position, question.hero, question.goal)
        forced = question.is_duel or question.goal == WIN
        self.answer = Solution("undecided", 1, question.max_turns, forced=forced)
        self._unexplained = 0
        self._wants_line = True

    @cached_property
    def oracle(self) -> Oracle:
        return Oracle(self.opening, self.question.horizon, self.budget)

    def _is_within_turn(self, length: int) -> bool:
        return 0 < length <= self.opening.ahead.stop

    def lines(self, length: int, kind: Kind) -> Listing:
        opening = self.opening
        if kind == "programs" and opening.goal != WIN and self._is_within_turn(length):
            # Within a turn these are just the programs that work. Where any defence is as long
            # as another, as to `survive`, following each to its end would cost far more.
            return WrittenListing(tuple(self.oracle.programs(opening, length)))
        programs, routes = best_lines(self.opening, length, self.budget)
        return WrittenListing(programs if kind == "programs" else routes)

    def can_meet(self) -> bool:
        return self.oracle.wins(self.opening, self.question.horizon)

    def is_best_line(self, actions: Sequence[Action], length: int) -> bool:
        return self.oracle.is_best_line(actions, length)

    def solve(self, wanted: Wanted) -> Solution:
        position, hero = self.question.position, self.question.hero
        self._wants_line = wanted.line
        if wanted.program or wanted.tries:
            self.note(forced=True)
        try:
            self.run(wanted)
            length = self.answer.length
            if wanted.all_lines and length is not None:
                if self.question.goal.survive and self._is_within_turn(length):
                    # The routes cost far more, so a limit that ends their listing leaves these.
                    self.note(programs=_in_order(self.oracle.programs(self.opening, length)))
                programs, routes = best_lines(self.opening, length, self.budget)
                self.note(programs=programs, routes=routes)
            if wanted.strategy and length is not None:
                nodes = strategy_nodes(self.oracle, length)
                goal = self.question.goal
                self.note(strategy=strategy_to_dict(position, hero, length, nodes, goal))
        except LimitError as error:
            self.stop(str(error), wanted)
        if wanted.explain and self.answer.steps and not self.question.goal.help:
            with suppress(LimitError):
                self.explain_win()
        if wanted.explain and not self.answer.notes:
            played = self.question.horizon if self.answer.length is None else self.answer.length
            self.note(notes=tuple(overruled_anyway(self.opening, played)))
        return self.answer

    def stop(self, reason: str, wanted: Wanted) -> None:
        """At a limit. A line that was found is a shortest one if the bound has since reached it."""
        answer = self.answer
        if answer.status != "found":
            self.note(status="undecided", reason=reason)
        elif answer.lower_bound == answer.length == clocks(answer.steps)[-1] and not wanted.extras:
            self.note(status="shortest")
        else:
            self.note(reason=reason)

    def note(self, **fields: Any) -> None:
        self.answer = replace(self.answer, **fields)

    def deepen(self, limit: int, nodes: float = inf) -> bool:
        """Whether the hero wins by `limit`."""
        with self.budget.capped(_GAVE_UP.format(nodes / 10**6), nodes=nodes):
            while (length := self.answer.lower_bound) <= limit:
                self.budget.lower_bound = length
                if length == self.answer.length or self.wins(length):
                    break
                self.note(lower_bound=length + 1)
        if length <= limit:
            self.show(length)
        return length <= limit

    def wins(self, length: int) -> bool:
        for nodes in allowances():
            if (verdict := self.oracle.wins_within(self.opening, length, nodes)) is not None:
                break
            if nodes > PATIENCE:
                self.explain_first_turn()
                self.look_for_longer(length, nodes)
        return bool(verdict)

    def look_for_longer(self, length: int, nodes: int) -> None:
        """Look for a forced win that is longer than `length`, and shorter than any yet found."""
        oracle, best = self.oracle, self.answer.length
        if self.question.goal.survive:
            return
        for limit, share in ((length + 2, 8), (length + 6, 3), (length + 16, 4)):
            limit = min(limit, oracle.horizon)
            if not best and limit > length:
                won = oracle.wins_within(self.opening, limit, nodes // share, hasty=True)
                best = limit if won else None
        low = length
        while best and best - low > 1:
            middle = (low + best + 1) // 2
            won = oracle.wins_within(self.opening, middle, nodes // 8, hasty=True)
            low, best = (low, middle) if won else (middle, best)
        if best != self.answer.length and best:
            self.show(best, shortest=False)

    def show(self, length: int, shortest: bool = True) -> None:
        program, steps = self.oracle.line(length, shortest) if self._wants_line else ((), ())
        self.note(
            status="shortest" if shortest else "found",
            lower_bound=length if shortest else self.answer.lower_bound,
            length=length,
            turns=self.opening.position.turns_spanned(length),
            actions=tuple(step.action for step in steps if step.colour == self.opening.hero),
            steps=steps,
            program=program,
            notes=tuple(filter(None, (overruled(step, self.opening.goal) for step in steps))),
            refutations=(),
            reason="",
        )

    def explain_win(self) -> None:
        """Find the variations, and mark the key's harmless cards in every line."""
        from rdsolve.engines.duel.variations import variations

        answer, position, hero = self.answer, self.opening.position, self.opening.hero
        length, steps = answer.length or 0, answer.steps
        if not opponents_choices(position, hero, steps):
            return
        needed = enumerate(essentials(steps, hero, self.opening.goal), 1 + self.question.waited)
        idle = [n for n, action in needed if action == WAIT and n <= position.slots_within(1)]
        idle = [n for n in idle if not position.player(hero).entry(n - 1).names_card]
        harmless = self.oracle.harmless(answer.program, idle, length)

        def marked(steps: Sequence[Step]) -> tuple[Step, ...]:
            return tuple(
                replace(step, harmless=step.colour == hero and clock in harmless)
                for clock, step in zip(clocks(steps), steps, strict=True)
            )

        self.note(steps=marked(steps))
        found = variations(self.oracle, length, answer.program, steps)
        self.note(variations=tuple(each._replace(steps=marked(each.steps)) for each in found))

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
        """Find the defences to the quickest threats. The answer stands without them."""
        opening = self.oracle.opening
        refuter = Refuter(self.oracle, limit)
        with suppress(LimitError), self.budget.capped("", nodes=EXPLANATION_NODES):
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

    def run(self, wanted: Wanted) -> None:
        oracle, position = self.oracle, self.oracle.opening.position
        if self.opening.is_over:
            if self.opening.met:
                self.show(0)
            else:
                reason = f"{position.winner} has already won"
                self.note(status="none", reason=reason, every_horizon=True)
            self.note(tries=() if wanted.tries else None)
            return
        goal = self.question.goal
        # With `help` nobody defends, and `survive` has no threats to defend against.
        explains = wanted.explain and self.answer.forced and not (goal.help or goal.survive)
        this_turn = min(position.slots_within(1), oracle.horizon)
        won = self.deepen(this_turn)
        if wanted.tries:
            self.note(tries=tries(oracle, self.answer.length or this_turn))
        if not won and this_turn < oracle.horizon:
            self._unexplained = this_turn if explains and not wanted.program else 0
            untimed = self.budget.time_left is None
            won = self.deepen(oracle.horizon, LATER_TURNS_NODES if untimed else inf)
            if won and wanted.tries:
                self.note(tries=None)
                self.note(tries=tries(oracle, self.answer.lower_bound))
        if not won:
            self.note(status="none")
            self.explain_first_turn()
            if goal.survive and wanted.explain:
                self.explain_loss()
            elif wanted.program and not (goal.help or goal.survive):
                with suppress(LimitError):
                    self.refute()
            elif explains and not self.answer.refutations:
                self.explain(oracle.horizon)
            if explains and not wanted.program and this_turn < oracle.horizon:
                self.explain_later_turns()
