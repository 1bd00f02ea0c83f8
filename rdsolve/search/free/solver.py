"""Settles which part of a question the free-stone search can answer, and answers it."""

from dataclasses import replace
from typing import Any

from rdsolve.errors import IllegalActionError, LimitError
from rdsolve.model.actions import ANY, WAIT
from rdsolve.model.cards import STONE_CARDS, is_dragon
from rdsolve.model.position import Position
from rdsolve.rules import programs, question, turns
from rdsolve.rules.answer import Refutation, Solution
from rdsolve.search.free import lines, polish
from rdsolve.search.free.effort import Effort
from rdsolve.search.free.lines import Line
from rdsolve.search.free.scene import NEVER, Scene
from rdsolve.search.free.search import Search
from rdsolve.search.limits import Limits

_OPPONENTS = (
    "with free stones, the search is exact only until an opponent does more than wait or play "
    "a dragon"
)
_GAP = "a line of {} slots could be neither built nor ruled out"


def as_centred(position: Position, hero: str, max_turns: int) -> Position | None:
    """The same question with centred stones, if nobody can put one down within the horizon."""
    for player in position.players:
        this_turn = programs.cards_by_turn(position, player.colour)[0]
        for ahead in range(position.has_resolved(player.colour), position.slots_within(max_turns)):
            entry = player.entry(ahead)
            cards = {entry.card}
            if entry == ANY or (entry == WAIT and player.colour == hero):
                spent = this_turn if position.turns_spanned(ahead + 1) == 1 else ()
                cards = set(player.hand).difference(spent)
            if cards.intersection(STONE_CARDS):
                return None
    return lines.centred(position, list({*position.stones, *lines.written_points(position)}))


def on_own_board(solution: Solution, position: Position) -> Solution:
    """The answer to an `as_centred` question, told on the real board."""

    def told(steps: tuple[turns.Step, ...]) -> tuple[turns.Step, ...]:
        own: dict[str, Any] = {"board": position.board, "rules": position.rules}
        return tuple(
            replace(step, before=replace(step.before, **own), after=replace(step.after, **own))
            for step in steps
        )

    def retold(refutations: tuple[Refutation, ...]) -> tuple[Refutation, ...]:
        return tuple(one._replace(steps=told(one.steps)) for one in refutations)

    # A longer horizon might bring back a stone card, which the made-up board has no room for.
    for_ever = solution.every_horizon and (
        position.winner or not any(set(p.hand) & set(STONE_CARDS) for p in position.players)
    )
    return replace(
        solution,
        steps=told(solution.steps),
        refutations=retold(solution.refutations),
        tries=solution.tries and retold(solution.tries),
        every_horizon=bool(for_ever),
        reason=solution.reason if for_ever or not solution.every_horizon else "",
    )


def _quiet_slots(position: Position, hero: str, max_turns: int) -> int:
    """How many slots pass before an opponent can do more to the hero than play a written dragon."""
    horizon = position.slots_within(max_turns)
    for ahead in range(horizon):
        for player in position.players:
            entry = player.entry(ahead)
            spent = ahead == 0 and position.has_resolved(player.colour)
            if not (player.colour == hero or spent or entry == WAIT or is_dragon(entry.card)):
                return ahead
    return horizon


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
    position: Position, hero: str, max_turns: int, slots: int, effort: Effort
) -> tuple[Line | None, int, str]:
    """The best line within that many of the hero's slots, a lower bound, and any limit met."""
    try:
        opening, later = _opening(position, hero, slots)
    except IllegalActionError:
        return None, NEVER, ""
    if later.winner:
        return opening, len(opening), ""
    rest = question.hero_slots(later, hero, max_turns + 1)[: slots - len(opening)]
    search, reason = None, ""
    try:
        search = Search(later, hero, rest, effort)
        search.run(len(opening) + position.has_resolved(hero))
    except LimitError as error:
        reason = str(error)
    line = opening + search.best if search and search.best else None
    return line, len(opening) + (search.bound if search else 1), reason


def _centred_win(position: Position, hero: str, slots: int, effort: Effort) -> Line | None:
    """A line at the islands' centres that leaves the opponents no choice."""
    try:
        return lines.Builder(Scene(position, hero, True), effort).first_line(slots)
    except LimitError:
        return None


def _answer(position: Position, hero: str, max_turns: int, effort: Effort) -> Solution:
    horizon, waited = position.slots_within(max_turns), int(position.has_resolved(hero))
    if position.at_goal(hero):
        return Solution("shortest", 0, max_turns, length=0, turns=0)
    if position.winner:
        reason = f"{position.winner} has already won"
        return Solution("none", horizon + 1, max_turns, reason=reason, every_horizon=True)
    quiet = _quiet_slots(position, hero, max_turns)
    calm = position
    for other in (player for player in position.players if player.colour != hero):
        calm = calm.with_player(replace(other, program=other.program[:quiet], then=WAIT))
    line, bound, reason = _search(calm, hero, max_turns, max(quiet - waited, 0), effort)
    bound = min(bound + waited, quiet + 1)
    if line is None and quiet < horizon:
        reason = reason or _OPPONENTS
        if not any(ANY in (p.then, *p.program) for p in position.players if p.colour != hero):
            line = _centred_win(position, hero, horizon - waited, effort)
    if line is None and bound > horizon:
        return Solution("none", bound, max_turns)
    reason = reason or _GAP.format(bound)
    if line is None:
        return Solution("undecided", bound, max_turns, reason=reason)
    line, length = polish.roomiest(position, hero, line), len(line) + waited
    return Solution(
        "shortest" if length <= bound else "found",
        min(bound, length),
        max_turns,
        length,
        position.turns_spanned(length),
        line,
        question.replay_win(position, hero, line),
        reason="" if length <= bound else reason,
        slack=polish.slack_of(position, hero, line),
    )


def solve(position: Position, hero: str, max_turns: int, limits: Limits) -> Solution:
    """The hero's shortest win with free stones, and where to put them."""
    solution = _answer(position, hero, max_turns, Effort(limits))
    return replace(solution, nodes=limits.nodes, seconds=limits.seconds)
