"""The two games behind one interface, so that no front asks which game it has."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from rdsolve.errors import InputError
from rdsolve.files import puzzles
from rdsolve.files.documents import Document
from rdsolve.files.fields import normal, quoted, suggestion
from rdsolve.files.house_rules import GAMES
from rdsolve.files.puzzles import BasePuzzle, Puzzle
from rdsolve.questions.budget import Budget
from rdsolve.rulesets.dragons import Dragons
from rdsolve.rulesets.ruleset import Ruleset

if TYPE_CHECKING:
    from rdsolve.rules.search import Match
    from rdsolve.scenarios.checks import Scenario


@cache
def named(game: str) -> Ruleset:
    if game == "bridges":
        from rdsolve.rulesets.bridges import Bridges

        return Bridges()
    return Dragons()


def every() -> Iterator[Ruleset]:
    """The main game first. Each is imported only when it is reached."""
    return map(named, GAMES)


def of(puzzle: BasePuzzle) -> Ruleset:
    return named(puzzle.game)


def find_rules(words: str, ruleset: Ruleset) -> list[Match]:
    """This game's rules that the words name or describe; or with its id, one of either game."""
    from rdsolve.rules.search import Match, search

    name = normal(words).strip("[]").replace("_", "-")
    known = {name: rule for each in every() for name, rule in each.catalogue.items()}
    if name in known:
        return [Match.whole(known[name])]
    if found := search(words, ruleset.catalogue.values()):
        return found
    raise InputError(f"there is no rule {quoted(words)}; {suggestion(name, known, 'rules')}")


def load(document: Document) -> BasePuzzle:
    return named(document.game).load(document)


def scenario(
    puzzle: BasePuzzle, time_limit: float | None = None, memory_mb: int | None = None
) -> Scenario[Any]:
    """The checks of its `[expect]`, with a budget that starts now."""
    return of(puzzle).scenario(puzzle, Budget(time_limit, memory_mb))


def as_puzzle(subject: object) -> BasePuzzle:
    for ruleset in every():
        if isinstance(subject, ruleset.puzzle_type | ruleset.position_type):
            return ruleset.puzzle_type.of(subject)
    raise puzzles.not_a_puzzle(subject)


def main_game(subject: object, what: str) -> Puzzle:
    """The puzzle, for something that only the main game has."""
    return puzzles.main_game(as_puzzle(subject), what)
