"""The flaws of scenarios, and the biases of a board."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from rdsolve import rulesets
from rdsolve.draw import fairness, findings, maps, svg
from rdsolve.errors import InputError
from rdsolve.files.boards import given_board
from rdsolve.files.documents import Overrides, read_document
from rdsolve.files.fields import Field
from rdsolve.files.house_rules import read_rules
from rdsolve.files.puzzles import load_puzzle
from rdsolve.jobs.batch import Workers
from rdsolve.model.board import Board
from rdsolve.model.house_rules import Rules
from rdsolve.questions.answers import DEFAULT_TURNS, Teller
from rdsolve.questions.budget import Budget
from rdsolve.studio.analysis.folders import PuzzleFiles
from rdsolve.studio.analysis.scenario import DEFAULT_SECONDS, analyse_scenario

if TYPE_CHECKING:
    from rdsolve.api import Subject
    from rdsolve.play.policies import Policy

DEFAULT_GAMES, MAX_GAMES = 240, 10**5
FORMS = ("text", "json", "csv", "html")


@dataclass(frozen=True)
class Analysis:
    """A record for each scenario in `results`, or for each board in `boards`.

    `status` is the worst of theirs. Each group of `duplicates` is one puzzle, and counts as a flaw.
    """

    status: Literal["sound", "undecided", "flawed", "error"]
    results: list[dict[str, Any]]
    duplicates: list[list[str]]
    boards: list[dict[str, Any]]
    _subjects: list[Any] = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == "sound"

    def to_dict(self) -> dict[str, Any]:
        if self.boards:
            return {"boards": self.boards}
        return {"results": self.results, "duplicates": self.duplicates}

    def report(self, form: str = "text") -> str:
        """The findings as "text", "json", "csv" or "html"."""
        results, same, boards = self.results, self.duplicates, self.boards
        if (form := Field(form, "--format").one_of(FORMS)) == "json":
            return json.dumps(self.to_dict(), indent=2)
        if form == "csv":
            return fairness.boards_csv(boards) if boards else findings.scenarios_csv(results, same)
        if form == "html" and boards:
            return fairness.boards_html(boards, list(map(maps.span_map, self._subjects)))
        if form == "html":
            pictures = [
                each and svg.picture(each.position, each.hero, goal=each.goal)
                for each in self._subjects
            ]
            return findings.scenarios_html(results, same, pictures)
        tables = [*map(findings.scenario_table, results), *findings.folder_tables(results, same)]
        return "\n\n".join(t.text() for t in (fairness.board_tables(boards) if boards else tables))


def puzzle_files(
    given: Sequence[object], what: str, rules: Overrides, hero: str | None
) -> PuzzleFiles:
    read_rules(None, rules)  # A bad rule is one error, not one for each file.
    paths = [os.fspath(each) for each in given if isinstance(each, str | os.PathLike)]
    puzzles = [rulesets.main_game(p, what) for p in given if not isinstance(p, str | os.PathLike)]
    if puzzles and (rules or hero):
        raise InputError("`rules` and `hero` override files only; load each puzzle with them")
    return PuzzleFiles(puzzles, paths, rules, hero)


def _is_board(given: object) -> bool:
    if not isinstance(given, str | os.PathLike):
        return isinstance(given, Board)
    try:
        document = read_document(given) if os.path.isfile(given) else None
    except InputError:
        return False
    if document is None:
        return given == "standard" and not os.path.exists(given)
    return document.is_other_data


def _side(given: Any, rules: dict[str, object]) -> tuple[str, Board, Rules]:
    """The name, board and rules of a board, or of the table that a puzzle is played at."""
    is_path = isinstance(given, str | os.PathLike)
    name = " ".join([str(given) if is_path else "board", *(f"{k}={rules[k]}" for k in rules)])
    if _is_board(given):
        return name, given_board(given, "PATH"), read_rules(None, rules)
    puzzle = load_puzzle(given, rules=rules) if is_path else rulesets.main_game(given, "analyse")
    own = Field(puzzle.position.rules.changed, puzzle.source)
    return name, puzzle.position.board, read_rules(own, rules)


def analyse(
    *scenarios: Subject | Board | str | os.PathLike[str],
    board: Subject | Board | str | os.PathLike[str] | None = None,
    against: Overrides = None,
    against_board: Subject | Board | str | os.PathLike[str] | None = None,
    games: int | None = None,
    seed: int | None = None,
    policy: str | Callable[..., Policy] | None = None,
    players: int | None = None,
    rules: Overrides = None,
    hero: str | None = None,
    max_turns: int | None = None,
    time_limit: float | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    journal: str | None = None,
    progress: Teller = None,
) -> Analysis:
    """The flaws of puzzles, files and folders, or the biases of one board.

    It is a board's analysis if a board is named, or any option from `board` to `players` is given.
    The time limit is for each scenario, or for a board's whole analysis. Without one, each scenario
    or crossing has two minutes.
    """
    workers, budget = Workers(jobs, scheduler, journal), Budget(time_limit)
    of_board = (board, against or None, against_board, games, seed, policy, players)
    if all(each is None for each in of_board) and not any(map(_is_board, scenarios)):
        if not scenarios:
            raise InputError('name a scenario, a folder, a board file or "standard"')
        files = puzzle_files(scenarios, "analyse", rules, hero)
        seconds = DEFAULT_SECONDS if time_limit is None else time_limit
        work = partial(analyse_scenario, max_turns=max_turns, time_limit=seconds)
        results = files.records(work, workers, ("analyse", max_turns), progress)
        same, puzzles = files.duplicates(), [files.puzzles.get(r["file"]) for r in results]
        return Analysis(_worst(results, bool(same)), results, same, [], puzzles)
    from rdsolve.play.own_policies import chosen_policy
    from rdsolve.studio.analysis.board import BoardOptions, analyse_board

    first, *others = [*scenarios, *filter(None, [board])] or ["standard"]
    if others:
        raise InputError("a board is analysed on its own; name a second with --against")
    sides = [_side(first, {**(rules or {})})]
    if against or against_board:
        sides.append(_side(against_board or first, {**(rules or {}), **(against or {})}))
    count = Field(DEFAULT_GAMES if games is None else games, "--games").whole(0, MAX_GAMES)
    turns = DEFAULT_TURNS if max_turns is None else max_turns
    options = BoardOptions(count, seed or 0, chosen_policy(policy or "habit"), players, turns)
    boards: list[dict[str, Any]] = []
    for side in sides:
        left = budget.time_left
        share = budget.child(left and left / (len(sides) - len(boards)))
        boards.append(analyse_board(*side, options, workers, share, progress))
    return Analysis(_worst(boards, False), [], [], boards, [side[1] for side in sides])


def _worst(records: list[dict[str, Any]], flawed: bool) -> Any:
    found = {record["status"] for record in records} | {"flawed" if flawed else "sound"}
    return next(status for status in ("error", "flawed", "undecided", "sound") if status in found)
