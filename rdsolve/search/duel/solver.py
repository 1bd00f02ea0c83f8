"""The shortest forced win: the kernel is asked about each length in turn."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from rdsolve.errors import IllegalPositionError, InputError, LimitError
from rdsolve.files.strategies import strategy_to_dict
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import card_order
from rdsolve.model.position import Position
from rdsolve.rules import question
from rdsolve.rules.answer import (
    Refutation,
    Solution,
)
from rdsolve.rules.duel import Moment, overruled, overruled_anyway, with_program
from rdsolve.rules.programs import program_violations
from rdsolve.search.duel.codes import card_names
from rdsolve.search.duel.defences import Critic, tries
from rdsolve.search.duel.guide import Guide, make_room
from rdsolve.search.duel.listing import PROGRAM, Lister
from rdsolve.search.duel.strategy import strategy_nodes
from rdsolve.search.limits import Limits
from rdsolve.search.listing import Listing
from rdsolve.search.tables import tables_of

LATER_TURNS_NODES = 30_000_000
"""With no time limit, the search beyond the first turn stops here. Few such questions end."""
EXPLANATION_NODES = 1_000_000

Lines = tuple[tuple[str, ...], ...]


class Wanted(NamedTuple):
    """With `program`, the question is whether those entries win by the last of them.

    `explain` asks for the defences to the hero's threats, if there is no win.
    """

    all_lines: bool = False
    tries: bool = False
    program: Sequence[Action] | None = None
    strategy: bool = False
    explain: bool = True


class Effort(Limits):
    """Limits with a cap on positions, which unlike time is the same in every run."""

    cap: int | None = None

    def poll(self, nodes: int = 0) -> None:
        super().poll(nodes)
        if self.cap is not None and self.nodes > self.cap:
            raise LimitError(
                f"the search gave up after {self.nodes // 10**6} million positions; "
                "give a time limit to search for longer, or fewer turns for a proof"
            )


def _guide(position: Position, hero: str, horizon: int, limits: Limits) -> Guide:
    return Guide(Moment.opening(position, hero), horizon, limits)


def best_lines(position: Position, hero: str, length: int, limits: Limits) -> tuple[Lines, Lines]:
    """The programs and the routes of the lines of best play. `length` is the shortest win's."""
    if length == 0:
        return ((),), ((),)
    start = Moment.opening(position, hero).position
    make_room(2 * length, len(position.players))
    cards, tables = card_names(position.colours), tables_of(position.board)
    programs, routes = [], []
    for kind, *line in Lister(start, hero, length, limits).lines(start, length):
        if kind == PROGRAM:
            programs.append(tuple(cards[card] for card in line if card >= 0))
        else:
            names = (str(tables.spans[n]) if n >= 0 else tables.supports[~n] for n in line)
            routes.append(tuple(names))
    programs.sort(key=lambda program: list(map(card_order, program)))
    return tuple(programs), tuple(sorted(routes))


class _Listed(Listing):
    def __init__(self, lines: Lines) -> None:
        self._lines = sorted(lines)
        self.count = len(lines)

    def always_holds(self, name: str) -> bool:
        return all(name in line for line in self._lines)

    def ever_holds(self, name: str) -> bool:
        return any(name in line for line in self._lines)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return iter(self._lines)


def listing(position: Position, hero: str, length: int, kind: str, limits: Limits) -> Listing:
    programs, routes = best_lines(position, hero, length, limits)
    return _Listed(programs if kind == "programs" else routes)


def is_best_line(
    position: Position, hero: str, actions: Sequence[Action], length: int, limits: Limits
) -> bool:
    """Whether these are the hero's actions in a line of best play of the shortest length."""
    return _guide(position, hero, length, limits).is_best_line(actions, length)


class _Inquiry:
    """`answer` is kept up to date, so that a limit loses nothing that is already known."""

    def __init__(self, guide: Guide, effort: Effort, max_turns: int) -> None:
        self.guide, self.effort = guide, effort
        self.answer = Solution("undecided", 1, max_turns, forced=True)

    def note(self, **fields: Any) -> None:
        self.answer = replace(self.answer, **fields)

    def deepen(self, limit: int) -> bool:
        """Whether the hero wins by `limit`."""
        opening = self.guide.opening
        for length in range(self.answer.lower_bound, limit + 1):
            self.effort.lower_bound = length
            if self.guide.wins(opening, length):
                self.effort.cap = None
                self.show(length)
                return True
            self.note(lower_bound=length + 1)
        return False

    def show(self, length: int) -> None:
        opening = self.guide.opening
        steps = self.guide.best_line(length)
        actions = tuple(step.action for step in steps if step.colour == opening.hero)
        self.note(
            status="shortest",
            lower_bound=length,
            length=length,
            turns=opening.position.turns_spanned(length),
            actions=actions,
            steps=steps,
            program=tuple(action.card for action in actions[: len(opening.ahead)]),
            notes=tuple(filter(None, map(overruled, steps))),
            refutations=(),
            reason="",
        )

    def refute(self, program: Sequence[Action]) -> None:
        cards = tuple(entry.card for entry in program)
        refutation = Critic(self.guide, self.guide.horizon).refute(cards, self.guide.horizon)
        self.report([refutation], refutation.verdict)

    def explain(self, limit: int) -> None:
        """Find the defences to the quickest threats. The answer stands without them."""
        opening, cap = self.guide.opening, self.effort.cap
        self.effort.cap = self.effort.nodes + EXPLANATION_NODES
        critic = Critic(self.guide, limit)
        with suppress(LimitError):
            found: list[Refutation] = []
            self.note(reason="")
            for cards in critic.threats():
                found.append(critic.refute(cards, len(cards) + opening.ahead.start))
                self.report(found, f"against {' '.join(found[0].program)}, {found[0].verdict}")
            if not found:
                self.note(reason="no line wins in time even if the opponents only wait")
        self.effort.cap = cap

    def report(self, refutations: Sequence[Refutation], reason: str) -> None:
        notes = (overruled(step) for each in refutations for step in each.steps)
        told = tuple(dict.fromkeys(filter(None, notes)))
        self.note(refutations=tuple(refutations), reason=reason, notes=told)

    def run(self, program: Sequence[Action] | None, want_tries: bool, explain: bool) -> None:
        guide, position = self.guide, self.guide.opening.position
        if position.winner:
            if guide.opening.stage == "won":
                self.show(0)
            else:
                reason = f"{position.winner} has already won"
                self.note(status="none", reason=reason, every_horizon=True)
            self.note(tries=() if want_tries else None)
            return
        this_turn = min(position.slots_within(1), guide.horizon)
        won = self.deepen(this_turn)
        if want_tries:
            self.note(tries=tries(guide, self.answer.length or this_turn))
        if not won and this_turn < guide.horizon:
            if explain and program is None:
                self.explain(this_turn)
            if self.effort.time_limit is None:
                self.effort.cap = self.effort.nodes + LATER_TURNS_NODES
            won = self.deepen(guide.horizon)
            self.effort.cap = None
            if won and want_tries:
                self.note(tries=None)
                self.note(tries=tries(guide, self.answer.lower_bound))
        if not won:
            self.note(status="none")
            if program is not None:
                with suppress(LimitError):
                    self.refute(program)
            elif explain and not self.answer.refutations:
                self.explain(guide.horizon)


def solve(
    position: Position,
    hero: str,
    max_turns: int,
    effort: Effort,
    wanted: Wanted,
) -> Solution:
    question.validate(position, hero, max_turns)
    horizon = position.slots_within(max_turns)
    if wanted.program is not None:
        if not wanted.program or WAIT in wanted.program:
            raise InputError("a program is a card or ? for each slot, as in plank1,move2")
        position = with_program(position, hero, wanted.program)
        if broken := list(program_violations(position, hero)):
            raise IllegalPositionError("the program", broken)
        horizon = len(position.player(hero).program)
        max_turns = position.turns_spanned(horizon)
        question.validate(position, hero, max_turns)
    inquiry = _Inquiry(_guide(position, hero, horizon, effort), effort, max_turns)
    try:
        inquiry.run(wanted.program, wanted.tries, wanted.explain)
        length = inquiry.answer.length
        if wanted.all_lines and length is not None:
            programs, routes = best_lines(position, hero, length, effort)
            inquiry.note(programs=programs, routes=routes)
        if wanted.strategy and length is not None:
            nodes = strategy_nodes(inquiry.guide, length)
            inquiry.note(strategy=strategy_to_dict(position, hero, length, nodes))
    except LimitError as error:
        inquiry.note(status="undecided", reason=str(error))
    if wanted.explain and not inquiry.answer.notes:
        inquiry.note(notes=tuple(overruled_anyway(position, hero, horizon)))
    return replace(inquiry.answer, nodes=effort.nodes, seconds=effort.seconds)
