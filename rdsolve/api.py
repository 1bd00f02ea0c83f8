"""The public functions. Each does what one command does, on a `Puzzle`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from rdsolve.errors import (
    GameOverError,
    IllegalActionError,
    InputError,
    OpenChoiceError,
)
from rdsolve.files import notation
from rdsolve.files.puzzles import Document, Overrides, Puzzle, puzzle_from_text
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.questions.answers import DEFAULT_MEMORY_MB, DEFAULT_TURNS, ProgressCallback, Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.rules import legality, turns

if TYPE_CHECKING:
    from pathlib import Path

    from rdsolve import bridges
    from rdsolve.logic.checker import Report
    from rdsolve.model.board import Board
    from rdsolve.play.advice import Advice
    from rdsolve.play.games import Game
    from rdsolve.play.policies import Policy
    from rdsolve.prover.certification import Certification
    from rdsolve.prover.comparison import Comparison
    from rdsolve.prover.theorems import Result
    from rdsolve.rules.catalogue import RuleText
    from rdsolve.scenarios.verify import Verdict


@dataclass(frozen=True)
class Replay:
    """The steps played and the puzzle that they lead to. `stopped` is what cut them short."""

    steps: tuple[turns.Step, ...]
    puzzle: Puzzle
    stopped: IllegalActionError | OpenChoiceError | None = None

    @property
    def winner(self) -> str | None:
        return self.puzzle.position.winner


def _moved(puzzle: Puzzle, position: Position) -> Puzzle:
    """The same puzzle later on. Its expectations and twins were about the old position."""
    return replace(puzzle, position=position, warnings=(), document=Document({}, puzzle.source))


def new_puzzle(players: int = 2) -> Puzzle:
    """The start of a game on the standard board."""
    from rdsolve.files.template import new_game_text

    return puzzle_from_text(new_game_text(players))


def solve(
    puzzle: Puzzle,
    *,
    max_turns: int = DEFAULT_TURNS,
    time_limit: float | None = None,
    memory_mb: int | None = None,
    all_lines: bool = False,
    progress: ProgressCallback | None = None,
    tries: bool = False,
    program: Iterable[Action | str] | None = None,
    strategy: bool = False,
    engine: str = "search",
) -> Solution:
    """The hero's shortest win within `max_turns`, or a proof that there is none.

    With `program`, whether those cards win by the last of them, and if not, what beats them.
    """
    from rdsolve import engines

    budget = Budget(time_limit, memory_mb, progress)
    question = Question.ask(puzzle.position, puzzle.hero, max_turns)
    if isinstance(program, str):
        program = [entry for entry in re.split(r",(?!\s*[0-9])", program) if entry.strip()]
    if program is not None:
        board = puzzle.position.board
        question = question.with_program([notation.parse_action(str(e), board) for e in program])
    wanted = {"all_lines": all_lines, "tries": tries, "strategy": strategy}
    return engines.solve(question, budget, engine, program=program is not None, **wanted)


def advise(
    puzzle: Puzzle,
    *,
    seed: int = 0,
    samples: int = 400,
    time_limit: float | None = None,
    progress: ProgressCallback | None = None,
) -> Advice:
    """The hero's best programs for this turn, with cards secret. An estimate."""
    from rdsolve.play import advice

    budget = Budget(time_limit, progress=progress)
    return advice.advise(puzzle.position, puzzle.hero, seed, samples, budget)


def play_game(
    puzzle: Puzzle,
    policies: Mapping[str, Policy | str] | str = "advice",
    *,
    seed: int = 0,
    max_turns: int = 30,
) -> Game:
    """Play on to the end, with a policy for each colour or one name for them all."""
    from rdsolve.play import games

    return games.play_game(puzzle.position, policies, seed=seed, max_turns=max_turns)


def check(
    puzzle: Puzzle,
    action: Action | str | None = None,
    *,
    time_limit: float | None = None,
    repair: bool = True,
) -> Report:
    """Every rule that the position breaks, or else the hero's action, and the smallest repair."""
    position = puzzle.position
    tried = None if action is None else notation.parse_full_action(str(action), position.board)
    from rdsolve.logic import checker

    return checker.check(position, puzzle.hero, tried, budget=Budget(time_limit), repair=repair)


def legal_actions(puzzle: Puzzle, card: str) -> list[Action]:
    """The hero's legal actions with a card, one for each distinct position that results."""
    card = notation.parse_card(card, puzzle.position.board)
    legality.require_legal(puzzle.position)
    return list(turns.legal_actions(puzzle.position, puzzle.hero, card))


def apply(puzzle: Puzzle, *actions: Action | str, colour: str | None = None) -> Puzzle:
    """The puzzle after these actions of the hero, or of `colour`, one in each slot.

    The other players follow their programs.
    """
    from rdsolve.files.positions import parse_player

    position = puzzle.position
    actor = puzzle.hero if colour is None else parse_player(colour, position.colours)
    line = [notation.parse_action(str(action), position.board) for action in actions]
    legality.require_legal(position)
    if line and position.winner:
        raise GameOverError(f"the game is over: {position.winner} has won")
    for step in turns.play_line(position, actor, line):
        position = step.after
    return _moved(puzzle, position)


def replay(puzzle: Puzzle) -> Replay:
    """Resolve every player's program, until all have ended or a pawn wins."""
    legality.require_legal(puzzle.position)
    steps: list[turns.Step] = []
    stopped = None
    try:
        for step in turns.replay(puzzle.position):
            steps.append(step)
    except (IllegalActionError, OpenChoiceError) as error:
        stopped = error
    end = steps[-1].after if steps else puzzle.position
    return Replay(tuple(steps), _moved(puzzle, end), stopped)


def verify(
    *scenarios: Puzzle | bridges.Puzzle | str | os.PathLike[str],
    rules: Overrides = None,
    time_limit: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    jobs: int | None = 1,
) -> list[Verdict]:
    """A verdict for each puzzle, then for each scenario in the files and folders named."""
    from rdsolve.scenarios.verify import verify_files, verify_puzzle

    new_budget = partial(Budget, time_limit, memory_mb)
    verdicts = [
        verify_puzzle(s, new_budget) for s in scenarios if not isinstance(s, str | os.PathLike)
    ]
    if paths := [each for each in scenarios if isinstance(each, str | os.PathLike)]:
        found = verify_files(paths, rules=rules, new_budget=new_budget, jobs=jobs)
        verdicts += [verdict for verdict in found if verdict.status != "skipped"]
    return verdicts


def certificate(puzzle: Puzzle, solution: Solution) -> dict[str, Any]:
    """A solo puzzle's proven answer as data that `certify` can check, ready for JSON."""
    from rdsolve.prover import certificates

    return certificates.certificate(puzzle.position, puzzle.hero, solution)


def certify(
    proof: Mapping[str, Any] | str | os.PathLike[str],
    *,
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> Certification:
    """Check a certificate or a strategy, as data or in a file, without the search."""
    from rdsolve.prover import certification

    if isinstance(proof, Mapping):
        return certification.certify(proof, time_limit=time_limit, progress=progress)
    try:
        data = certification.read_certificate(proof)
        return certification.certify(data, time_limit=time_limit, progress=progress)
    except InputError as error:
        raise type(error)(f"{os.fspath(proof)}: {error}") from None


def _board(path: str | os.PathLike[str] | None) -> Board:
    from pathlib import Path

    from rdsolve.files.boards import read_board
    from rdsolve.files.fields import Field

    return read_board(None if path is None else Field(os.fspath(path), "--board"), Path())


def prove(
    *names: str | os.PathLike[str],
    board: str | os.PathLike[str] | None = None,
    rules: Overrides = None,
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Result]:
    """A result for each claim, named or in a file, as it is settled. No names is all shipped."""
    from rdsolve.files.house_rules import read_rules
    from rdsolve.prover import theorems

    setting = theorems.claims(names), _board(board), read_rules(None, rules)
    return theorems.prove(*setting, time_limit=time_limit, progress=progress)


def compare(
    rules: Overrides,
    against: Overrides = None,
    *,
    board: str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
    progress: Callable[[], None] | None = None,
) -> Comparison:
    """The smallest position and action on which two sets of rules differ, or a proof of none."""
    from rdsolve.files.house_rules import read_rules
    from rdsolve.prover.comparison import compare_rules

    sets = read_rules(None, rules), read_rules(None, against)
    return compare_rules(_board(board), *sets, time_limit=time_limit, progress=progress)


def export(
    puzzle: Puzzle,
    form: str,
    out: str | os.PathLike[str],
    *,
    max_turns: int = DEFAULT_TURNS,
    length: int | None = None,
) -> list[Path]:
    """Write the puzzle into the folder `out` for another tool, and give the files."""
    from rdsolve.exports import formats

    return formats.export(puzzle, form, out, formats.Horizon(max_turns, length))


def read_plan(puzzle: Puzzle, plan: str) -> tuple[Action, ...]:
    """The hero's winning line, from the text of a planner's plan for the puzzle's PDDL export."""
    from rdsolve.exports import pddl_plans

    return pddl_plans.read_plan(puzzle.position, puzzle.hero, plan)


def explain_rule(name: str) -> RuleText:
    """A rule in words, by its id."""
    from rdsolve.files.fields import normal, quoted, suggestion
    from rdsolve.rules.catalogue import CATALOGUE

    wanted = normal(name).strip("[]").replace("_", "-")
    if wanted in CATALOGUE:
        return CATALOGUE[wanted]
    from rdsolve.bridges import catalogue

    known = CATALOGUE | catalogue.CATALOGUE
    if wanted not in known:
        raise InputError(f"there is no rule {quoted(name)}; {suggestion(wanted, known, 'rules')}")
    return known[wanted]


def picture(puzzle: Puzzle) -> str:
    """The position as a small text picture."""
    from rdsolve.draw import text

    return text.picture(puzzle.position, puzzle.hero)


def to_dict(puzzle: Puzzle) -> dict[str, Any]:
    """The position and its free text as a puzzle file's data, ready for JSON."""
    from rdsolve.files.editing import puzzle_to_dict

    return puzzle_to_dict(puzzle)


def to_toml(puzzle: Puzzle) -> str:
    """The position and its free text as a puzzle file."""
    from rdsolve.files.writing import dict_to_toml

    return dict_to_toml(to_dict(puzzle))
