"""Settles which part of a question the free-stone search can answer, and answers it."""

from dataclasses import replace
from math import inf

from rdsolve.engines.common.engine import Engine, Wanted
from rdsolve.engines.free import lines, polish
from rdsolve.engines.free.initial import NEVER, InitialPieces
from rdsolve.engines.free.lines import Line
from rdsolve.engines.free.search import RouteSearch
from rdsolve.errors import IllegalActionError, LimitError
from rdsolve.model.actions import ANY
from rdsolve.model.position import Position
from rdsolve.questions.answers import Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import COMMON_RULES, OTHER_READINGS, Declaration, names
from rdsolve.questions.question import Question
from rdsolve.rules import turns

DEFAULT_WORK = 30_000_000
"""About half a minute. Work is counted, not timed, so that an answer never depends on the clock."""

_GAVE_UP = "the default amount of work was done (a time limit lifts it)"
_OPPONENTS = (
    "with free stones, the search is exact only until an opponent does more than wait or play "
    "a dragon"
)
_GAP = "a line of {} slots could be neither built nor ruled out"


def _opening(position: Position, hero: str, slots: int) -> tuple[Line, Position]:
    """The hero's first entries, as far as they leave nothing open, and where they lead."""
    played = []
    for entry in position.player(hero).program[position.has_resolved(hero) :][:slots]:
        if entry.is_open or position.winner:
            break
        for step in turns.play_line(position, hero, [entry]):
            played += [step.action] * (step.colour == hero)
            position = step.after
            if step.colour == hero:
                break
    return tuple(played), position


def _search(
    position: Position, hero: str, max_turns: int, slots: int, budget: Budget
) -> tuple[Line | None, int, str]:
    """The best line within that many of the hero's slots, a lower bound, and any limit met."""
    try:
        opening, later = _opening(position, hero, slots)
    except IllegalActionError:
        return None, NEVER, ""
    if later.winner:
        return opening, len(opening), ""
    rest = Question(later, hero, later.slots_within(max_turns + 1)).slots[: slots - len(opening)]
    if later.player(hero).forfeited:
        rest = [slot._replace(cancelled=slot.cancelled or slot.turn == 0) for slot in rest]
    search, reason = None, ""
    try:
        search = RouteSearch(later, hero, rest, budget)
        search.run(len(opening) + position.has_resolved(hero))
    except LimitError as error:
        reason = str(error)
    line = opening + search.best if search and search.best else None
    return line, len(opening) + (search.bound if search else 1), reason


def _centred_win(position: Position, hero: str, slots: int, budget: Budget) -> Line | None:
    """A line at the islands' centres that leaves the opponents no choice."""
    try:
        return lines.Builder(InitialPieces(position, hero, True), budget).first_line(slots)
    except LimitError:
        return None


class FreeEngine(Engine):
    """A length is proven only if the win comes before any opponent's choice.

    Up to there, `help` changes nothing.
    """

    declaration = Declaration(
        "the search for free stones",
        COMMON_RULES | OTHER_READINGS,
        goals=names("win help"),
        placements=names("island water"),
        duels=True,
    )

    def solve(self, wanted: Wanted) -> Solution:
        untimed = self.budget.time_left is None
        with self.budget.capped(_GAVE_UP, work=DEFAULT_WORK if untimed else inf):
            return self._settled() or self._answer()

    def _answer(self) -> Solution:
        question, budget = self.question, self.budget
        position, hero, horizon = question.position, question.hero, question.horizon
        quiet, waited, max_turns = question.quiet_slots, question.waited, question.max_turns
        solo = position.with_others_waiting(hero, after=quiet)
        line, bound, reason = _search(solo, hero, max_turns, max(quiet - waited, 0), budget)
        bound = min(bound + waited, quiet + 1)
        if line is None and question.is_duel:
            reason = reason or _OPPONENTS
            if not any(ANY in (p.then, *p.program) for p in position.players if p.colour != hero):
                line = _centred_win(position, hero, horizon - waited, budget)
        if line is None and bound > horizon:
            return self._none()
        reason = reason or _GAP.format(bound)
        if line is None:
            return Solution("undecided", bound, max_turns, reason=reason)
        line = polish.roomiest(position, hero, line)
        won = replace(self._won(line), slack=polish.slack_of(position, hero, line))
        if won.lower_bound <= bound:
            return won
        return replace(won, status="found", lower_bound=bound, reason=reason)
