"""Verifying scenario files: finding them, and giving each a verdict."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Literal, TypeAlias

from rdsolve.errors import InputError, LimitError
from rdsolve.files import schema
from rdsolve.files.folders import find_files
from rdsolve.files.puzzles import Document, Overrides, Puzzle, build, read_document
from rdsolve.jobs.batch import Workers
from rdsolve.jobs.journal import Record
from rdsolve.questions.budget import Budget
from rdsolve.scenarios.checks import Scenario

if TYPE_CHECKING:
    from rdsolve import bridges

Status = Literal["skipped", "passed", "undecided", "failed", "error"]

NewBudget = Callable[[], Budget]
"""Each scenario gets a budget of its own, where and when its work starts."""

# From best to worst. A file, and a batch, is as bad as its worst part.
STATUSES: tuple[Status, ...] = ("skipped", "passed", "undecided", "failed", "error")
# Below this many files, starting more processes costs more than it saves.
LARGE_BATCH = 16


@dataclass(frozen=True)
class Verdict:
    """A file's result, its twins included. `failures` says why it has not passed."""

    file: str
    status: Status
    failures: tuple[str, ...] = ()
    scenarios: int = 0
    warnings: tuple[str, ...] = ()
    seconds: float = 0.0

    @property
    def passed(self) -> bool:
        return self.status == "passed"


_Loaded: TypeAlias = "tuple[tuple[str, bool], Puzzle | bridges.Puzzle | Verdict]"


def worst(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=STATUSES.index, default="skipped")


def _build(document: Document) -> Puzzle | bridges.Puzzle:
    if document.game != "bridges":
        return build(document)
    from rdsolve.bridges import files

    return files.build(document)


def _failures(puzzle: Puzzle | bridges.Puzzle, new_budget: NewBudget) -> Iterator[str]:
    if isinstance(puzzle, Puzzle):
        assert puzzle.expect
        return Scenario(puzzle.position, puzzle.hero, puzzle.expect, new_budget()).failures()
    from rdsolve.bridges import scenarios

    return scenarios.failures(puzzle, new_budget())


def _findings(
    puzzle: Puzzle | bridges.Puzzle, new_budget: NewBudget
) -> Iterator[tuple[Status, str]]:
    try:
        for failure in _failures(puzzle, new_budget):
            yield "failed", failure
    except LimitError as error:
        yield "undecided", f"undecided: {error}"
    except InputError as error:
        yield "error", str(error)


def verify_puzzle(puzzle: Puzzle | bridges.Puzzle, new_budget: NewBudget) -> Verdict:
    """The verdict on a puzzle and its twins. It is "skipped" if they expect nothing."""
    labelled = [("", puzzle)]
    twins: Iterable[Puzzle | bridges.Puzzle] = puzzle.twins
    for number, twin in enumerate(twins, 1):
        labelled.append((f"twin {number}{f' ({twin.title})' if twin.title else ''}: ", twin))
    scenarios = [(label, each) for label, each in labelled if each.expect]
    statuses: list[Status] = ["passed"] if scenarios else []
    failures = []
    for label, each in scenarios:
        for status, sentence in _findings(each, new_budget):
            statuses.append(status)
            failures.append(label + sentence)
    warnings = tuple(warning for _, each in scenarios for warning in each.warnings)
    return Verdict(puzzle.source, worst(statuses), tuple(failures), len(scenarios), warnings)


def is_other_data(document: Document) -> bool:
    """Whether a file is no puzzle at all, such as a board or some other program's settings."""
    return not document.fields.keys() & {*schema.POSITION_KEYS, "expect", "twin"} - {"board"}


def _refused(name: str, error: InputError) -> Verdict:
    return Verdict(name, "error", (str(error).removeprefix(f"{name}: "),))


def _load(job: tuple[str, bool], rules: Overrides, hero: str | None) -> _Loaded:
    name, named = job
    try:
        document = read_document(name, rules=rules, hero=hero)
        if not named and is_other_data(document):
            return job, Verdict(name, "skipped")
        puzzle = _build(document)
        _ = puzzle.twins  # They may name a board file, which only this machine is sure to have.
    except InputError as error:
        return job, _refused(name, error)
    return job, puzzle


def _judge(loaded: _Loaded, new_budget: NewBudget) -> Verdict:
    (name, named), puzzle = loaded
    if isinstance(puzzle, Verdict):
        return puzzle
    started = monotonic()
    try:
        verdict = verify_puzzle(puzzle, new_budget)
        if named and verdict.status == "skipped":
            raise InputError("there is nothing to verify; add an [expect] table")
    except InputError as error:
        verdict = _refused(name, error)
    return replace(verdict, file=name, seconds=monotonic() - started)


def _verify_file(
    job: tuple[str, bool], rules: Overrides, hero: str | None, new_budget: NewBudget
) -> Verdict:
    return _judge(_load(job, rules, hero), new_budget)


def _record(loaded: _Loaded, new_budget: NewBudget) -> Record:
    return asdict(_judge(loaded, new_budget))


def identity(loaded: Puzzle | bridges.Puzzle | Verdict | Record) -> object:
    """All that the findings on a file depend on: its keys, and the boards that they name."""
    if isinstance(loaded, Verdict | dict):
        return loaded
    document = loaded.document
    versions: list[Puzzle | bridges.Puzzle] = [loaded, *loaded.twins]
    return document.source, document.fields, [(each.position, each.hero) for each in versions]


def _on_workers(
    loaded: Iterable[_Loaded], count: int, new_budget: NewBudget, workers: Workers
) -> Iterator[Verdict]:
    work = partial(_record, new_budget=new_budget)
    for record in workers.records(work, loaded, count, lambda job: (job[0], identity(job[1]))):
        record |= {key: tuple(record[key]) for key in ("failures", "warnings")}
        yield Verdict(**record)


def verify_files(
    paths: Iterable[str | os.PathLike[str]],
    *,
    rules: Overrides = None,
    hero: str | None = None,
    new_budget: NewBudget = Budget,
    jobs: int | None = None,
    scheduler: str | None = None,
    journal: str | None = None,
) -> Iterator[Verdict]:
    """A verdict for each file, in order. `jobs` of None uses every core on a large batch."""
    paths = list(paths)
    files = find_files(paths)
    if jobs is None and len(files) < LARGE_BATCH:
        jobs = 1
    verified = False
    if scheduler is None and journal is None:
        work = partial(_verify_file, rules=rules, hero=hero, new_budget=new_budget)
        # Only this process can read standard input.
        verdicts = Workers(1 if "-" in files else jobs).map_in_chunks(work, list(files.items()))
    else:
        loaded = (_load(job, rules, hero) for job in files.items())
        verdicts = _on_workers(loaded, len(files), new_budget, Workers(jobs, scheduler, journal))
    for verdict in verdicts:
        verified |= verdict.status != "skipped"
        yield verdict
    if not verified:
        raise InputError(
            f"{', '.join(map(str, paths))}: there is nothing to verify; "
            "no .toml or .json file there has an [expect] table"
        )
