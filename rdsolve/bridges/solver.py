"""The hero's shortest win: the fewest turns, and then the fewest cards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from rdsolve.bridges.checks import require_legal, turn_violations
from rdsolve.bridges.model import OPEN, Position, Turn
from rdsolve.bridges.play import Playout, Step
from rdsolve.bridges.search import Search
from rdsolve.errors import InputError, LimitError
from rdsolve.questions.budget import Budget

# A turn crosses one bridge at most, so the main game's horizon of 6 would cut off most lines.
DEFAULT_TURNS = 30
# The search recurses once for each player's turn, and must stay within Python's stack.
DEEPEST = 100


@dataclass(frozen=True)
class Solution:
    """`status` is as in the main game, and `length` and `lower_bound` count the hero's turns.

    With `forced`, some turn of an opponent was open: `cards` are then enough against every
    defence, and the line meets one longest defence. `found` has the fewest turns, but a limit came
    before the fewest cards were known. `notes` tell of written turns that had become illegal.
    """

    status: Literal["shortest", "found", "none", "undecided"]
    lower_bound: int
    max_turns: int
    length: int | None = None
    cards: int | None = None
    actions: tuple[Turn, ...] = ()
    steps: tuple[Step, ...] = ()
    winners: tuple[str, ...] = ()
    forced: bool = False
    reason: str = ""
    every_horizon: bool = False
    notes: tuple[str, ...] = ()
    nodes: int = 0
    seconds: float = 0.0
    refutations: ClassVar[tuple[()]] = ()


def _notes(steps: list[Step]) -> Iterator[str]:
    for step in steps:
        entry = step.before.mover.entry
        if step.before.mover.program and isinstance(entry, Turn) and entry != step.action:
            broken = "; ".join(map(str, turn_violations(step.before, entry)))
            yield (
                f'{step.colour}\'s "{entry}" in round {step.round} is illegal by then ({broken}), '
                "so that turn is open"
            )


def _with_line(answer: Solution, position: Position, hero: str, line: list[Turn]) -> Solution:
    """Every line is played by the checks before anybody sees it."""
    game = Playout(position)
    for turn in line:
        game.take(turn)
    actions = tuple(step.action for step in game.steps if step.colour == hero)
    if hero not in game.position.winners or len(actions) != answer.length:
        raise AssertionError(f"the search's line is no win in {answer.length} turns")
    notes = tuple(_notes(game.steps))
    return replace(
        answer,
        actions=actions,
        steps=tuple(game.steps),
        winners=game.position.winners,
        forced=bool(notes)
        or any(s.colour != hero and s.before.mover.entry == OPEN for s in game.steps),
        notes=notes,
    )


def _answers(position: Position, hero: str, max_turns: int, budget: Budget) -> Iterator[Solution]:
    """Better and better answers. The last one is final, unless a limit comes first."""
    search, hand = Search(position, hero, budget), len(position.player(hero).hand)
    none = Solution("none", max_turns + 1, max_turns)
    if position.winners and hero not in position.winners:
        yield replace(none, reason="the game is over", every_horizon=True)
        return
    if not search.bound.allows(position, 10**6, hand):
        reason = "no path to the goal is open to it with the cards that it holds"
        yield replace(none, reason=reason, every_horizon=True)
        return
    for turns in range(min(max_turns, DEEPEST) + 1):
        budget.lower_bound = turns
        yield Solution("undecided", turns, max_turns)
        budget.poll()
        if search.wins(position, turns, hand):
            break
        if position.arrived and turns:
            reason = "this round is the last"
            yield replace(none, reason=reason, every_horizon=True)
            return
    else:
        if max_turns > DEEPEST:
            raise LimitError(f"the search looks at most {DEEPEST} turns ahead")
        yield none
        return
    found = Solution("found", turns, max_turns, length=turns, cards=hand)
    found = _with_line(found, position, hero, search.line(position, turns, hand, thrifty=False))
    spent = sum(len(turn.cards) for turn in found.actions)
    yield found if found.forced else replace(found, cards=spent)
    cards = next(cards for cards in range(hand + 1) if search.wins(position, turns, cards))
    best = Solution("shortest", turns, max_turns, length=turns, cards=cards)
    yield _with_line(best, position, hero, search.line(position, turns, cards, thrifty=True))


def solve(
    position: Position, hero: str, max_turns: int = DEFAULT_TURNS, budget: Budget | None = None
) -> Solution:
    """Reaching a limit is a `status`, never an exception."""
    if max_turns < 1:
        raise InputError(f"max_turns must be 1 or more, not {max_turns}")
    require_legal(position)
    budget = budget or Budget()
    answer = Solution("undecided", 0, max_turns)
    try:
        for better in _answers(position, hero, max_turns, budget):
            answer = better
    except LimitError as error:
        answer = replace(answer, reason=str(error))
    return replace(answer, nodes=budget.nodes, seconds=budget.seconds)
