"""The bridges game."""

from types import ModuleType
from typing import Any

from rdsolve import bridges
from rdsolve.bridges import checks, files, schema, solver, template
from rdsolve.bridges.catalogue import CATALOGUE
from rdsolve.bridges.scenarios import BridgesScenario
from rdsolve.draw import bridges_text
from rdsolve.errors import UnsupportedError
from rdsolve.files.documents import Overrides
from rdsolve.questions.budget import Budget
from rdsolve.report import bridges as words
from rdsolve.rulesets.ruleset import Ruleset


class Bridges(Ruleset):
    name, puzzle_type, position_type = schema.GAME, bridges.Puzzle, bridges.Position
    catalogue, describe = CATALOGUE, words
    default_turns, default_seed = solver.DEFAULT_TURNS, 1

    new_text = staticmethod(template.new_game_text)
    violations = staticmethod(checks.position_violations)
    legal_actions = staticmethod(bridges.legal_actions)
    apply = staticmethod(bridges.apply)
    replay = staticmethod(bridges.replay)
    scenario = staticmethod(BridgesScenario)
    picture = staticmethod(bridges_text.picture)

    def rule_values(self, overrides: Overrides) -> dict[str, Any]:
        return files.read_rules(None, overrides)

    def check(self, puzzle: Any, action: Any, budget: Budget, repair: bool) -> bridges.Report:
        return bridges.check(puzzle, action)  # Nothing is searched, so any budget is kept.

    def solve(
        self, puzzle: bridges.Puzzle, max_turns: int, budget: Budget, engine: str, **asked: Any
    ) -> bridges.Solution:
        asked.pop("explain", None)
        given = [key.removesuffix("_lines") for key in asked if asked[key] not in (None, False)]
        for option in given + [f"engine {engine}"] * (engine != "search"):
            raise UnsupportedError(f"--{option} doesn't apply to the bridges game")
        return solver.solve(puzzle.position, puzzle.hero, max_turns, budget)

    @property
    def draw(self) -> ModuleType:
        from rdsolve.draw import bridges

        return bridges
