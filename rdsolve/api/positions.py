"""Making, checking, playing on and writing positions."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from rdsolve import rulesets
from rdsolve.api import either_game
from rdsolve.files import template
from rdsolve.files.boards import given_board
from rdsolve.files.documents import Overrides
from rdsolve.files.positions import parse_player
from rdsolve.files.puzzles import Puzzle, puzzle_from_dict, puzzle_from_text
from rdsolve.files.replays import Replay
from rdsolve.files.writing import dict_to_toml
from rdsolve.model.actions import Action
from rdsolve.model.board import Board
from rdsolve.model.house_rules import Rules
from rdsolve.questions.budget import Budget
from rdsolve.rules.catalogue import RuleText
from rdsolve.rules.turns import Step
from rdsolve.rulesets.dragons import Dragons

if TYPE_CHECKING:
    from rdsolve import bridges
    from rdsolve.api import AnySubject
    from rdsolve.logic.checker import Report


def new_puzzle(
    players: int | Sequence[str] = 2,
    *,
    colours: Sequence[str] | None = None,
    rules: Rules | Overrides = None,
    board: Board | str | os.PathLike[str] | None = None,
) -> Puzzle:
    """The start of a game of that many players, or of these colours, the first being the hero."""
    rules = rules.changed if isinstance(rules, Rules) else rules
    if isinstance(players, int) and colours is None and board is None:
        return puzzle_from_text(template.new_game_text(players), rules=rules)
    table = given_board(board)
    seats = template.seating(table, players if colours is None else colours)
    return puzzle_from_dict(template.new_game_data(table, seats), rules=rules)


@either_game
def check(
    puzzle: AnySubject,
    action: Action | bridges.Turn | str | None = None,
    *,
    time_limit: float | None = None,
    repair: bool = True,
) -> Report:
    """Every rule that the position breaks, or else the hero's action, and the smallest repair."""
    asked = rulesets.as_puzzle(puzzle)
    return cast("Report", rulesets.of(asked).check(asked, action, Budget(time_limit), repair))


@either_game
def legal_actions(puzzle: AnySubject, card: str, colour: str | None = None) -> list[Action]:
    """The hero's or `colour`'s legal actions with a card, one for each position that results.

    `in` takes an action's notation, and finds any legal way to the same position.
    """
    asked = rulesets.as_puzzle(puzzle)
    if colour is not None:
        asked = replace(asked, hero=parse_player(colour, asked.position.colours))
    return rulesets.of(asked).legal_actions(asked, card)


@either_game
def apply(
    puzzle: AnySubject, *actions: Action | bridges.Turn | str, colour: str | None = None
) -> Puzzle:
    """The puzzle after these actions of the hero, or of `colour`, one in each slot.

    The other players follow their programs.
    """
    asked = rulesets.as_puzzle(puzzle)
    return cast(Puzzle, rulesets.of(asked).apply(asked, *actions, colour=colour))


@either_game
def replay(
    puzzle: AnySubject, *, turn: int | None = None, slot: int | None = None
) -> Replay[Puzzle, Step]:
    """Play a game record from its start, or else every player's program, to the end or a win.

    With `turn`, it stops as that turn begins, or that `slot` of it.
    """
    asked = rulesets.as_puzzle(puzzle)
    if (turn, slot) == (None, None):
        return rulesets.of(asked).replay(asked)
    return Dragons().replay(rulesets.main_game(asked, "--turn"), turn, slot)


def explain_rule(name: str) -> RuleText:
    """A rule in words: by its id, or else the first that `rdsolve rules` finds for these words."""
    return rulesets.find_rules(name, next(rulesets.every()))[0].rule


def picture(puzzle: AnySubject) -> str:
    """The position as a small text picture."""
    asked = rulesets.as_puzzle(puzzle)
    return rulesets.of(asked).picture(asked.position, asked.hero)


def to_dict(puzzle: AnySubject) -> dict[str, Any]:
    """The position and its free text as a puzzle file's data, ready for JSON."""
    return rulesets.as_puzzle(puzzle).to_dict()


def to_toml(puzzle: AnySubject) -> str:
    """The position and its free text as a puzzle file."""
    return dict_to_toml(to_dict(puzzle))
