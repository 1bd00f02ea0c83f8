"""A run of attempts that fills a folder with distinct puzzles, and can be resumed.

Attempts are read in their own order, so the files don't depend on who worked on them. Each file's
first line records its order and attempt, and nothing else is needed to resume.
"""

import os
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import sha256
from itertools import count
from typing import Any, Literal

from rdsolve.errors import InputError, LimitError
from rdsolve.files.puzzles import Puzzle, load_puzzle, puzzle_from_text
from rdsolve.files.text import os_cause
from rdsolve.files.writing import position_to_toml, write_atomic
from rdsolve.jobs.batch import Workers
from rdsolve.model.house_rules import READINGS
from rdsolve.questions.answers import DEFAULT_TURNS, Teller
from rdsolve.questions.budget import Budget, TimeLimitError
from rdsolve.questions.goals import goal_to_dict
from rdsolve.rules.messages import listed
from rdsolve.scenarios.dragons import DragonsScenario
from rdsolve.studio.duplicates import layout_key
from rdsolve.studio.generator.annealing import FoundPuzzle, attempt
from rdsolve.studio.generator.request import FALL, Request
from rdsolve.studio.generator.stipulations import stipulation

PATIENCE = 40_000_000
"""With no time limit, a run gives up after this much work without a new puzzle: a few minutes."""
LEAST_WORK = PATIENCE // 1_000
"""What an attempt counts for at least, so that a thousand quick repeats end a run too."""

_HEADER = "# Made by rdsolve generate: order {}, attempt {}, layout {}\n"
_HEADER_PATTERN = re.compile(_HEADER.format(r"(\w+)", r"(\d{1,15})", r"(\w+)").strip().encode())


@dataclass(frozen=True)
class Generation:
    """`resumed` of the `files` were there already. `reason` says why there are fewer than asked."""

    status: Literal["done", "impossible", "undecided"]
    files: list[str]
    resumed: int = 0
    reason: str = ""
    texts: tuple[str, ...] = field(default=(), repr=False)
    """The files' contents, if they were not saved."""

    def __bool__(self) -> bool:
        return self.status == "done"

    @cached_property
    def puzzles(self) -> list[Puzzle]:
        return [*map(load_puzzle, self.files), *map(puzzle_from_text, self.texts)]


def default_name(request: Request, seed: int) -> str:
    words = [f"{request.goal or ('duel' if request.duel else 'len')}{request.length:02}"]
    words += [kind[:-1] for kind in request.unique]
    words += [*request.needs, *(f"no-{card}" for card in request.forbids)]
    words += [f"p{request.players}"] * bool(request.players)
    words += ["every-reading"] * bool(request.readings)
    return "-".join([*words, f"s{seed}"])


def _description(request: Request) -> str:
    ones = listed(f"one {kind[:-1]}" for kind in request.unique)
    return f"The shortest lines have {ones}." if ones else ""


def scenario_text(request: Request, find: FoundPuzzle, title: str) -> str:
    turns = find.position.turns_spanned(request.length)
    expect: dict[str, Any] = {"length": request.length}
    if request.duel or turns > DEFAULT_TURNS:
        expect["max_turns"] = turns
    expect |= dict.fromkeys(request.unique, 1)
    cards = {"needs": request.needs, "forbids": request.forbids}
    expect |= {key: list(value) for key, value in cards.items() if value}
    # The longest defence, and so the line of best play, is seldom the same at every table.
    if not (request.duel and request.readings):
        expect["solution"] = list(map(str, find.actions))
    rules = request.rules.changed
    if request.readings:
        expect["every_reading"] = True
        rules |= {
            key: getattr(request.rules, key) for key in READINGS if key not in request.readings
        }
    return position_to_toml(
        find.position,
        find.hero,
        title=title,
        description=_description(request),
        hint="A fall can be a short cut." * (FALL in request.needs),
        rules=rules,
        goal=goal_to_dict(find.goal),
        expect=expect,
    )


def _holds(request: Request, find: FoundPuzzle, budget: Budget) -> bool:
    """Whether `verify` would pass the puzzle's file. Most do, so the others are just dropped."""
    puzzle = puzzle_from_text(scenario_text(request, find, ""))
    try:
        return not any(DragonsScenario(puzzle, budget.child()).failures())
    except LimitError:
        budget.poll()  # The end of the run's time says nothing of a puzzle.
        return False


def _attempt(
    request: Request, seed: int, job: tuple[int, float | None]
) -> tuple[int, FoundPuzzle | None, int]:
    number, seconds = job
    budget = Budget(seconds)
    find, spent = attempt(request, seed, number, budget)
    if find and request.readings and not _holds(request, find, budget):
        find = None
    return number, find, spent


class Order:
    """That many puzzles of one request and seed, as `folder`/`name`-001.toml and so on."""

    def __init__(self, request: Request, seed: int, wanted: int, folder: str, name: str) -> None:
        self.request, self.seed, self.wanted = request, seed, wanted
        self.folder, self.name = folder, name
        asked = (request, seed, *request.readings, *filter(None, [request.goal]))
        self.mark = sha256(ascii(asked).encode()).hexdigest()[:8]
        self.files: list[str] = []
        self._layouts: set[str] = set()
        self._next_attempt = 0

    def _path(self, number: int) -> str:
        return os.path.join(self.folder, f"{self.name}-{number:03}.toml")

    def _header(self, path: str) -> tuple[int, str] | None:
        """The attempt and layout of a file of this order. Any other file there is refused."""
        if not os.path.lexists(path):
            return None
        found = None
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with open(path, "rb") as file:
                found = _HEADER_PATTERN.search(file.read(4096))
        if not found or found[1].decode() != self.mark:
            raise InputError(
                f"{path}: the file exists, and is not from this request and seed; "
                "choose another --out or --name, or add --force"
            )
        return int(found[2]), found[3].decode()

    def _resume(self, names: list[str]) -> None:
        pattern = re.compile(rf"{re.escape(self.name)}-(\d{{3,7}})\.toml", re.IGNORECASE)
        there = {int(found[1]) for name in names if (found := pattern.fullmatch(name))}
        for number in sorted(there.intersection(range(1, self.wanted + 1))):
            header = self._header(self._path(number))
            if header and len(self.files) == number - 1:
                self.files.append(self._path(number))
                self._next_attempt = header[0] + 1
                self._layouts.add(header[1])

    def _keep(self, number: int, find: FoundPuzzle, force: bool) -> bool:
        if (layout := layout_key(find.position, find.hero)) in self._layouts:
            return False
        self._layouts.add(layout)
        path = self._path(len(self.files) + 1)
        # After a gap in the numbers, a file may be there already, and edited.
        if force or not self._header(path):
            title = stipulation(self.request, find.hero).title(find.goal)
            header = _HEADER.format(self.mark, number, layout)
            write_atomic(path, header + scenario_text(self.request, find, title))
        self.files.append(path)
        return True

    def fill(
        self,
        workers: Workers,
        *,
        time_limit: float | None = None,
        force: bool = False,
        progress: Teller = None,
    ) -> Generation:
        budget = Budget(time_limit)
        if obstacle := self.request.obstacle():
            return Generation("impossible", [], reason=obstacle)
        try:
            os.makedirs(self.folder, exist_ok=True)
            names = os.listdir(self.folder)
        except (OSError, ValueError) as error:
            raise InputError(
                f"{self.folder}: can't use it as a folder: {os_cause(error)}"
            ) from None
        if not force:
            self._resume(names)
        resumed, reason = len(self.files), ""
        try:
            if resumed < self.wanted:
                reason = self._search(workers, budget, force, progress)
        except TimeLimitError:
            reason = f"the time limit of {time_limit:g} s was reached"
        return Generation("undecided" if reason else "done", self.files, resumed, reason)

    def _search(self, workers: Workers, budget: Budget, force: bool, progress: Teller) -> str:
        jobs: Iterator[tuple[int, float | None]]
        jobs = ((number, budget.time_left) for number in count(self._next_attempt))
        work, fruitless = partial(_attempt, self.request, self.seed), 0
        with closing(workers.map(work, jobs, budget=budget)) as results:
            for number, find, spent in results:
                kept = find and self._keep(number, find, force)
                fruitless = 0 if kept else fruitless + max(spent, LEAST_WORK)
                if len(self.files) == self.wanted:
                    break
                if progress:
                    progress(f"{len(self.files):,} of {self.wanted:,}; {number + 1:,} attempts")
                if fruitless >= PATIENCE and budget.time_limit is None:
                    return "many attempts in a row found nothing new, so there may be no more"
        return ""
