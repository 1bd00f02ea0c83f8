"""Shortest wins, odds, advice and whole games."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, cast

from rdsolve import rulesets
from rdsolve.api import either_game
from rdsolve.model.actions import Action
from rdsolve.questions.answers import DEFAULT_TURNS, ProgressCallback, Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question

if TYPE_CHECKING:
    from rdsolve.api import AnySubject, Subject
    from rdsolve.play.advice import Advice
    from rdsolve.play.games import Game
    from rdsolve.play.odds import Odds
    from rdsolve.play.policies import Policy


class _Default(int):
    """Tells a number that was left at its default from the same number given."""


USUAL_TURNS = _Default(DEFAULT_TURNS)
"""Stands for each game's own horizon."""


@either_game
def solve(
    puzzle: AnySubject,
    *,
    max_turns: int = USUAL_TURNS,
    time_limit: float | None = None,
    memory_mb: int | None = None,
    all_lines: bool = False,
    progress: ProgressCallback | None = None,
    tries: bool = False,
    program: Iterable[Action | str] | None = None,
    strategy: bool = False,
    engine: str = "search",
    explain: bool = True,
) -> Solution:
    """The hero's shortest win within `max_turns`, or a proof that there is none.

    With `program`, whether those cards win by the last of them, and if not, what beats them.
    Without `explain`, it spends no time on variations, refutations or harmless cards.
    """
    ruleset = rulesets.of(asked := rulesets.as_puzzle(puzzle))
    turns = ruleset.default_turns if max_turns is USUAL_TURNS else max_turns
    wanted = {"all_lines": all_lines, "tries": tries, "program": program, "strategy": strategy}
    budget = Budget(time_limit, memory_mb, progress)
    return cast(Solution, ruleset.solve(asked, turns, budget, engine, explain=explain, **wanted))


def odds(
    puzzle: Subject,
    *,
    time_limit: float | None = None,
    memory_mb: int | None = None,
    progress: ProgressCallback | None = None,
) -> Odds:
    """The hero's exact chance to meet its goal in this turn, with cards secret."""
    from rdsolve.play import odds

    asked = rulesets.main_game(puzzle, "odds")
    return odds.odds(
        asked.position, asked.hero, asked.goal, Budget(time_limit, memory_mb, progress)
    )


def advise(
    puzzle: Subject,
    *,
    seed: int = 0,
    samples: int = 400,
    time_limit: float | None = None,
    progress: ProgressCallback | None = None,
    program: Iterable[Action | str] | None = None,
) -> Advice:
    """The threats, and the hero's best programs for this turn with cards secret.

    With `program`, it rates those cards too.
    """
    from rdsolve.files.notation import parse_program
    from rdsolve.play import advice, sampling

    asked, budget = rulesets.main_game(puzzle, "advise"), Budget(time_limit, progress=progress)
    sampling.ADVICE.require(Question(asked.position, asked.hero, 0, asked.goal))
    entries = None if program is None else parse_program(program, asked.position.board)
    return advice.advise(asked.position, asked.hero, seed, samples, budget, entries)


def policy(name: str, seed: int = 0) -> Policy:
    """A built-in player, for one seat of one game: "advice", "habit", "racer" or "random"."""
    from rdsolve.play.policies import policy_named

    return policy_named(name, seed)


def play_game(
    puzzle: Subject,
    policies: Mapping[str, Policy | str] | str = "advice",
    *,
    seed: int = 0,
    max_turns: int = 30,
    record: str | os.PathLike[str] | None = None,
) -> Game:
    """Play on to the end, with a policy for each colour or one name for them all.

    With `record`, the game record is saved there too. It replaces only a record that was saved
    so, and not edited since.
    """
    from rdsolve.files.outputs import RECORD, Output
    from rdsolve.play import games

    asked = rulesets.main_game(puzzle, "play_game")
    target = None if record is None else Output(record, RECORD)
    game = games.play_game(asked, policies, seed=seed, max_turns=max_turns)
    if target:
        target.save(game.record)
    return game
