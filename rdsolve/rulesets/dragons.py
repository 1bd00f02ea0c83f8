"""The main game."""

from __future__ import annotations

from dataclasses import asdict
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, Any

from rdsolve.draw import text
from rdsolve.errors import GameOverError
from rdsolve.files import notation, schema
from rdsolve.files.documents import Overrides
from rdsolve.files.house_rules import read_rules
from rdsolve.files.positions import parse_player
from rdsolve.files.puzzles import Puzzle, puzzle_from_text
from rdsolve.model.actions import Action, ActionList
from rdsolve.model.position import Position
from rdsolve.questions.answers import DEFAULT_TURNS, Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.report import dragons as words
from rdsolve.rules import effects, legality, turns
from rdsolve.rules.catalogue import CATALOGUE
from rdsolve.rulesets.ruleset import Ruleset

if TYPE_CHECKING:
    from rdsolve.files.replays import Replay
    from rdsolve.scenarios.checks import Scenario


def _as_listed(position: Position, colour: str, listed: list[Action], written: str) -> Action:
    """A legal action stands for the listed one that leads to the same position."""
    action = notation.parse_full_action(written, position.board)
    if not listed or action.card != listed[0].card:
        return action
    if action in listed or turns.action_violations(position, colour, action):
        return action
    after = partial(effects.after, position, colour)
    result = after(action)
    return next((other for other in listed if after(other) == result), action)


class Dragons(Ruleset):
    name, puzzle_type, position_type = schema.GAME, Puzzle, Position
    catalogue, describe = CATALOGUE, words
    default_turns, is_interactive = DEFAULT_TURNS, True

    violations = staticmethod(legality.position_violations)
    picture = staticmethod(text.picture)

    def rule_values(self, overrides: Overrides) -> dict[str, Any]:
        return asdict(read_rules(None, overrides))

    def new_text(self, players: int, seed: None, rules: Overrides, hero: str | None) -> str:
        from rdsolve.files.editing import rewrite
        from rdsolve.files.template import new_game_text

        written = new_game_text(players)
        puzzle = puzzle_from_text(written, source="new", rules=rules, hero=hero)
        return rewrite(puzzle, puzzle) if rules or hero else written

    def check(self, puzzle: Puzzle, action: object, budget: Budget, repair: bool) -> Any:
        position = puzzle.position
        tried = None if action is None else notation.parse_full_action(str(action), position.board)
        from rdsolve.logic import checker

        return checker.check(position, puzzle.hero, tried, budget=budget, repair=repair)

    def legal_actions(self, puzzle: Puzzle, card: str) -> list[Action]:
        position, hero = puzzle.position, puzzle.hero
        card = notation.parse_card(card, position.board)
        legality.require_legal(position)
        actions = list(turns.legal_actions(position, hero, card))
        return ActionList(actions, partial(_as_listed, position, hero, actions))

    def apply(self, puzzle: Puzzle, *actions: Action | str, colour: str | None) -> Puzzle:
        position = puzzle.position
        actor = puzzle.hero if colour is None else parse_player(colour, position.colours)
        line = [notation.parse_action(str(action), position.board) for action in actions]
        legality.require_legal(position)
        if line and puzzle.game_over:
            raise GameOverError(puzzle.game_over)
        steps = list(turns.enter_line(position, actor, line))
        return puzzle.moved(steps[-1].after if steps else position, steps)

    def replay(
        self, puzzle: Puzzle, turn: int | None = None, slot: int | None = None
    ) -> Replay[Puzzle, turns.Step]:
        from rdsolve.files import records
        from rdsolve.files.replays import Replay

        game = records.play(puzzle.start, puzzle.document.lines, records.Stop.given(turn, slot))
        return Replay(tuple(game.steps), puzzle.moved(game.position, game.steps), game.stopped)

    def solve(
        self, puzzle: Puzzle, max_turns: int, budget: Budget, engine: str, **asked: Any
    ) -> Solution:
        from rdsolve import engines

        question = Question.of(puzzle, max_turns)
        if (program := asked.pop("program", None)) is not None:
            question = question.with_program(notation.parse_program(program, puzzle.position.board))
        return engines.solve(question, budget, engine, program=program is not None, **asked)

    def scenario(self, puzzle: Puzzle, budget: Budget) -> Scenario[Puzzle]:
        from rdsolve.scenarios.dragons import DragonsScenario

        return DragonsScenario(puzzle, budget)

    @property
    def draw(self) -> ModuleType:
        from rdsolve.draw import story

        return story
