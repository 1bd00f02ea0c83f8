"""The shortest forced win: which lengths the kernel is asked about, and in what order."""

from collections.abc import Iterable, Sequence
from math import inf

from rdsolve.engines.common.engine import Kind, Wanted
from rdsolve.engines.common.listing import Listing, WrittenListing
from rdsolve.engines.common.tables import tables_of
from rdsolve.engines.duel.defences import tries
from rdsolve.engines.duel.explanations import Explainer
from rdsolve.engines.duel.listing import ROUTE, Lister
from rdsolve.engines.duel.oracle import DECLARATION, allowances, raise_recursion_limit
from rdsolve.engines.duel.strategy import strategy_nodes
from rdsolve.errors import LimitError
from rdsolve.files.strategies import strategy_to_dict
from rdsolve.model.actions import Action
from rdsolve.model.cards import card_names, card_order
from rdsolve.questions.answers import (
    Solution,
)
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, clocks, overruled, overruled_anyway
from rdsolve.questions.goals import WIN
from rdsolve.questions.question import Question

LATER_TURNS_NODES = 60_000_000
"""With no time limit, the search beyond the first turn stops here. Few such questions end."""
ROUTE_NODES = 10_000_000
"""And so does the listing of lines that `survive`, of which every defence gives some."""
PATIENCE = 150_000
"""Once a length has taken this many nodes, it is hard: hasty searches then look for a win."""
SLOTS_TO_SPARE = ((1, 2), (2, 16), (5, 16), (16, 16))
"""Where `look_far` looks, and by what it divides its nodes there. One more slot often makes a hard
length easy. With few to spare, the bounds lead the search to a win."""

Lines = tuple[tuple[str, ...], ...]


_GAVE_UP = (
    "the search gave up after {:.0f} million positions; "
    "give a time limit to search for longer, or fewer turns for a proof"
)
_TOO_MANY = "there are too many lines to follow for their routes; a time limit allows more"


def _in_order(programs: Iterable[tuple[str, ...]]) -> Lines:
    return tuple(sorted(programs, key=lambda program: list(map(card_order, program))))


def best_lines(opening: Moment, length: int, budget: Budget) -> tuple[Lines, Lines]:
    """The programs and the routes of the lines of best play. `length` is the shortest win's."""
    if length == 0:
        return ((),), ((),)
    position = opening.position
    raise_recursion_limit(2 * length, len(position.players))
    cards, tables = card_names(position.colours), tables_of(position.board)
    programs, routes = [], []
    # A dragon that the hero has already played in this slot still acts, but is no part of a line.
    played = position.has_resolved(opening.hero)
    for kind, *line in Lister(opening, length, budget).lines(opening, length):
        if kind != ROUTE:
            programs.append(tuple(cards[card] for card in line[played:] if card >= 0))
        else:
            names = (str(tables.spans[n]) if n >= 0 else tables.supports[~n] for n in line)
            routes.append(tuple(names))
    return _in_order(programs), tuple(sorted(routes))


class DuelEngine(Explainer):
    declaration = DECLARATION
    uses_tables = True

    def __init__(self, question: Question, budget: Budget) -> None:
        super().__init__(question, budget)
        self._wants_line = True
        self._missed = 0  # the greatest length at which a hasty search has ended with no win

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
                endless = self.question.goal.survive and self.budget.time_left is None
                with self.budget.capped(_TOO_MANY, nodes=ROUTE_NODES if endless else inf):
                    programs, routes = best_lines(self.opening, length, self.budget)
                self.note(programs=programs, routes=routes)
            if wanted.strategy and length is not None:
                self.explain_answer(wanted)  # That settles which key is shown.
                nodes = strategy_nodes(self.oracle, length, self.answer.program)
                goal = self.question.goal
                self.note(strategy=strategy_to_dict(position, hero, length, nodes, goal))
        except LimitError as error:
            self.stop(str(error), wanted)
        self.explain_answer(wanted)
        if wanted.explain and not self.answer.notes:
            played = self.question.horizon if self.answer.length is None else self.answer.length
            self.note(notes=tuple(overruled_anyway(self.opening, played)))
        return self.answer

    def stop(self, reason: str, wanted: Wanted) -> None:
        """At a limit. A line that was found is a shortest one if the bound has since reached it."""
        answer, ends = self.answer, clocks(self.answer.steps)[-1:]
        if answer.status != "found":
            self.note(status="undecided", reason=reason)
        elif wanted.extras or {answer.lower_bound, *ends} != {answer.length}:
            self.note(reason=reason)
        else:
            self.note(status="shortest")

    def deepen(self, limit: int, nodes: float = inf) -> bool:
        """Whether the hero wins by `limit`."""
        with self.budget.capped(_GAVE_UP.format(nodes / 10**6), nodes=nodes):
            while (length := self.answer.lower_bound) <= limit:
                self.budget.lower_bound = length
                if length == self.answer.length or self.wins(length, limit):
                    break
        if length <= limit:
            self.show(length)
        return length <= limit

    def wins(self, length: int, limit: int) -> bool:
        """Whether the hero wins in `length`. If not, the lower bound has risen past it.

        Once a longer win is known, a length that a hasty search has missed is most likely lost too.
        So the greatest of those is refuted at once, which settles all below it.
        """
        for nodes in allowances():
            hard = nodes > PATIENCE and not self.question.goal.survive
            if hard and self.wins_in_haste(length, nodes):
                return True
            asked = max(length, min(self._missed, (self.answer.length or 0) - 1, limit))
            # While the hasty search is still at this length, it is the likelier to settle it.
            waits = hard and self.question.goal == WIN and self._missed < asked
            verdict = self.oracle.wins_within(self.opening, asked, nodes // 4 if waits else nodes)
            if verdict is None:
                if hard:
                    self.explain_first_turn()
                    self.look_far(max(length, self._missed + 1), nodes)
            elif not verdict:
                self.note(lower_bound=asked + 1)
                break
            elif asked > length:
                self.show(asked, shortest=False)
            else:
                return True
        return False

    def wins_in_haste(self, length: int, nodes: int) -> bool:
        """Try each length in turn from this one on, until one is won or is left unsettled.

        In a race a hasty search is far the smaller, so it is given more nodes than the full one.
        """
        races = self.question.goal == WIN
        share = 2 * nodes if races else nodes // 2
        for limit in range(max(length + (not races), self._missed + 1), self._upper() + 1):
            won = self.oracle.wins_within(self.opening, limit, share, hasty=True)
            if won and limit > length:
                self.show(limit, shortest=False)
            if won is not False:
                return bool(won) and limit == length
            self._missed = limit
        return False

    def look_far(self, length: int, nodes: int) -> None:
        """For a win with slots to spare beyond that length, to show if a limit ends the search."""
        tried = length
        for more, part in SLOTS_TO_SPARE:
            if (limit := min(length + more, self._upper())) <= tried:
                return
            if self.oracle.wins_within(self.opening, limit, nodes // part, hasty=True):
                self.show(limit, shortest=False)
                return
            tried = limit

    def _upper(self) -> int:
        """The greatest length that would improve on the answer."""
        return self.answer.length - 1 if self.answer.length else self.oracle.horizon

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
        this_turn = min(position.slots_within(1), oracle.horizon)
        won = self.deepen(this_turn)
        if wanted.tries:
            self.note(tries=tries(oracle, self.answer.length or this_turn))
        if not won and this_turn < oracle.horizon:
            self._unexplained = this_turn * (self.has_threats(wanted) and not wanted.program)
            untimed = self.budget.time_left is None
            won = self.deepen(oracle.horizon, LATER_TURNS_NODES if untimed else inf)
            if won and wanted.tries:
                self.note(tries=None)
                self.note(tries=tries(oracle, self.answer.lower_bound))
        if not won:
            self.note(status="none")
            self.explain_no(wanted)
