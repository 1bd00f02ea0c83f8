"""Whether the shortest lines have a deliberate fall: one from outside the hero's own village.

The engines list routes, in which a fall looks like a step home. Most can be told apart all the
same, since no step leads home from there. For the rest, the reference plays on slot by slot,
or where opponents act or the goal is another, follows each move of best play.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from rdsolve import engines
from rdsolve.errors import LimitError
from rdsolve.model.position import Position
from rdsolve.questions.answers import Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import WIN
from rdsolve.questions.question import Question
from rdsolve.rules import turns

MOMENT_BYTES = 700


def may_jump_home(position: Position, hero: str) -> bool:
    """Whether an opponent stands on a plank that rests on the hero's village."""
    spans = (position.span_of(p.pawn) for p in position.players if p.colour != hero)
    return any(span and hero in span for span in spans)


def comes_home_from_afar(position: Position, hero: str, route: Iterable[str]) -> bool:
    start = position.span_of(pawn := position.player(hero).pawn) or pawn
    return any(b == hero and hero not in a.split("-") for a, b in pairwise((str(start), *route)))


def _by_routes(question: Question, length: int, falls: bool, budget: Budget) -> bool | None:
    position, hero = question.position, question.hero
    if question.is_duel:
        jumps = engines.shortest_lines(question, length, "programs", budget.child()).ever_holds(
            "jump"
        )
    else:
        jumps = may_jump_home(position, hero)
    found: bool | None = False
    for route in engines.shortest_lines(question, length, "routes", budget.child()):
        budget.spend(len(route))
        if hero in route and (jumps or not comes_home_from_afar(position, hero, route)):
            found = None
        elif (hero in route) == falls:
            return True
    return found


def _by_best_play(question: Question, length: int, falls: bool, budget: Budget) -> bool:
    from rdsolve.engines.duel import Oracle

    opening = Moment.opening(question.position, question.hero, question.goal)
    oracle = Oracle(opening, length, budget.child())
    stack, seen = [opening], {opening}
    while stack:
        budget.poll()
        if (moment := stack.pop()).is_over:
            if not falls:
                return True
            continue
        for step, later in oracle.best_moves(moment, length):
            if step and step.fell and step.colour == question.hero:
                if falls:
                    return True
            elif later not in seen:
                budget.claim(MOMENT_BYTES)
                seen.add(later)
                stack.append(later)
    return False


def some_line(question: Question, best: Solution, falls: bool, budget: Budget) -> bool:
    """Whether some shortest line has a fall, or with `falls` false, has none. `best` is one."""
    return _some_line(question, best, falls, budget, set())


def _some_line(
    question: Question,
    best: Solution,
    falls: bool,
    budget: Budget,
    tried: set[tuple[Position, int]],
) -> bool:
    position, hero, length = question.position, question.hero, best.length or 0
    if any(step.fell for step in best.steps if step.colour == hero) == falls:
        return True
    if not length:
        return False
    if (found := _by_routes(question, length, falls, budget)) is not None:
        return found
    if question.is_duel or question.goal != WIN:
        return _by_best_play(question, length, falls, budget)
    programs = engines.shortest_lines(question, length, "programs", budget.child())
    while position.next != hero:
        position = turns.resolve(position).after
    left, entry = length - question.waited - 1, position.player(hero).entry()
    for card in programs.first_names():
        written = entry.names_card and not entry.is_open
        for action in [entry] if written else turns.legal_actions(position, hero, card):
            budget.poll()
            steps = list(turns.play_line(position, hero, [action]))
            after, fell = steps[-1].after, steps[0].fell
            if not falls if fell else (after, left) in tried:
                continue
            tried.add((after, left))
            rest = replace(question, position=after, horizon=left)
            later = engines.solve(rest, budget.child(), explain=False)
            if later.status not in ("shortest", "none"):
                raise LimitError(later.reason)
            if later.length == left and (fell or _some_line(rest, later, falls, budget, tried)):
                return True
    return False
