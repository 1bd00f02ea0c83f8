"""Strategy files: a puzzle, a length, and the hero's answer to every defence."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from rdsolve.errors import InputError
from rdsolve.files import notation, schema
from rdsolve.files.puzzles import Puzzle, puzzle_from_dict
from rdsolve.model.actions import Action
from rdsolve.model.cards import CARDS
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.model.position import Position
from rdsolve.questions import strategy
from rdsolve.questions.answers import MAX_SLOTS
from rdsolve.questions.assumptions import assumed, assumptions
from rdsolve.questions.declarations import Declaration
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import WIN, Goal, in_words, terms
from rdsolve.questions.question import Question

# The reference alone checks a strategy, and it is the definition of every key and card.
STRATEGIES = Declaration(
    "a strategy",
    frozenset(RULE_KEYS),
    frozenset(CARDS),
    frozenset({"win", *schema.GOAL_KEYS}),
    duels=True,
)
KIND = "strategy"
_KEYS = ("format", "kind", "puzzle", "length", "nodes")


class StrategyVerdict(NamedTuple):
    """`message` says what was shown, or gives the line that beats the strategy."""

    valid: bool
    message: str
    length: int
    positions: int


def strategy_to_dict(
    position: Position, hero: str, length: int, nodes: list[dict[str, Any]], goal: Goal = WIN
) -> dict[str, Any]:
    puzzle = Puzzle(position, hero, goal=goal).to_dict()
    return dict(zip(_KEYS, (1, KIND, puzzle, length, nodes), strict=True))


def strategy_text(data: Mapping[str, Any]) -> str:
    """JSON with one node to a line."""
    head = "".join(f' "{key}": {json.dumps(data[key])},\n' for key in _KEYS[:-1])
    nodes = ",\n  ".join(map(json.dumps, data["nodes"]))
    return f'{{\n{head} "nodes": [\n  {nodes}\n ]\n}}\n'


def check_strategy(
    data: Mapping[str, Any], poll: Callable[[], None] = lambda: None
) -> StrategyVerdict:
    """Whether the strategy wins against every defence, the longest of which has its `length`."""
    if set(data) != set(_KEYS):
        odd = ", ".join(sorted(set(data) ^ set(_KEYS)))
        raise InputError(f"{odd}: a strategy has exactly the keys {', '.join(_KEYS)}")
    if data["format"] != 1 or data["kind"] != KIND:
        raise InputError(f'format: this version reads strategies of format 1 and kind "{KIND}"')
    length = data["length"]
    if type(length) is not int or not 0 <= length <= MAX_SLOTS:
        raise InputError(f"length: expected a whole number from 0 to {MAX_SLOTS}")
    if not isinstance(data["puzzle"], dict):
        raise InputError("puzzle: expected an object with a puzzle file's keys")
    strategy.require_well_formed(data["nodes"])
    puzzle = puzzle_from_dict(data["puzzle"])
    position, hero, goal = puzzle.position, puzzle.hero, puzzle.goal
    STRATEGIES.require(Question.of(puzzle, position.turns_spanned(goal.survive or 1)))

    @cache
    def parse(text: str) -> Action:
        return notation.parse_full_action(text, position.board)

    checker = strategy.StrategyChecker(data["nodes"], length, parse, poll)
    try:
        longest = checker.longest(Moment.opening(position, hero, goal))
    except strategy.RefutedError as error:
        return StrategyVerdict(False, str(error), length, checker.positions)
    if longest != length:
        message = f"the strategy's longest line has length {longest}, not {length}"
    else:
        given = f", if {told}" if (told := assumed(assumptions(position, hero))) else ""
        which = "" if goal.is_win else f" ({in_words(replace(goal, help=False), hero)})"
        how = "with the opponents' help" if goal.help else "against every defence"
        message = (
            f"{hero} {terms(goal).wins}{which} by slot {length} {how}{given} "
            f"({checker.positions:,} positions checked); a strategy does not show that no "
            f"{'win' if goal.is_win else 'line'} is shorter"
        )
    return StrategyVerdict(longest == length, message, length, checker.positions)
