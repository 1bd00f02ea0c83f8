"""Verifying scenario files: finding them, and giving each a verdict."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from time import monotonic
from typing import Any, Literal

from rdsolve.errors import InputError, LimitError
from rdsolve.files.documents import Document, Overrides, find_files, read_document
from rdsolve.files.puzzles import BasePuzzle
from rdsolve.jobs.batch import Workers
from rdsolve.jobs.journal import Record, has
from rdsolve.scenarios.checks import Scenario

Status = Literal["skipped", "passed", "undecided", "failed", "error"]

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

    def __bool__(self) -> bool:
        return self.passed


Load = Callable[[Document], BasePuzzle]
"""Reads a file of either game. The rule sets lie above this package, so they are handed in."""
NewScenario = Callable[[Any], Scenario[Any]]
"""Gives a puzzle its game's checks and a budget of its own, where and when its work starts."""
_Loaded = tuple[tuple[str, bool], BasePuzzle | Verdict]


def worst(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=STATUSES.index, default="skipped")


def _findings(scenario: Scenario[Any]) -> Iterator[tuple[Status, str]]:
    try:
        for failure in scenario.failures():
            yield "failed", failure
    except LimitError as error:
        yield "undecided", f"undecided: {error}"
    except InputError as error:
        yield "error", str(error)


def verify_puzzle(puzzle: BasePuzzle, new_scenario: NewScenario) -> Verdict:
    """The verdict on a puzzle and its twins. It is "skipped" if they expect nothing."""
    labelled = [("", puzzle)]
    for number, twin in enumerate(puzzle.twins, 1):
        labelled.append((f"twin {number}{f' ({twin.title})' if twin.title else ''}: ", twin))
    scenarios = [(label, each) for label, each in labelled if each.expect]
    statuses: list[Status] = ["passed"] if scenarios else []
    failures = []
    for label, each in scenarios:
        for status, sentence in _findings(new_scenario(each)):
            statuses.append(status)
            failures.append(label + sentence)
    warnings = tuple(warning for _, each in scenarios for warning in each.warnings)
    return Verdict(puzzle.source, worst(statuses), tuple(failures), len(scenarios), warnings)


def _refused(name: str, error: InputError) -> Verdict:
    return Verdict(name, "error", (str(error).removeprefix(f"{name}: "),))


def _load(job: tuple[str, bool], read: Callable[[str], Document], load: Load) -> _Loaded:
    name, named = job
    try:
        document = read(name)
        if not named and document.is_other_data:
            return job, Verdict(name, "skipped")
        puzzle = load(document)
        _ = puzzle.twins  # They may name a board file, which only this machine is sure to have.
    except InputError as error:
        return job, _refused(name, error)
    return job, puzzle


def _judge(loaded: _Loaded, new_scenario: NewScenario) -> Record:
    (name, named), puzzle = loaded
    if isinstance(puzzle, Verdict):
        return asdict(puzzle)
    started = monotonic()
    try:
        verdict = verify_puzzle(puzzle, new_scenario)
        if named and verdict.status == "skipped":
            raise InputError("there is nothing to verify; add an [expect] table")
    except InputError as error:
        verdict = _refused(name, error)
    return asdict(replace(verdict, file=name, seconds=monotonic() - started))


def _load_and_judge(
    job: tuple[str, bool], load: Callable[[tuple[str, bool]], _Loaded], new_scenario: NewScenario
) -> Record:
    return _judge(load(job), new_scenario)


def _is_verdict(record: Record) -> bool:
    fields = {"file": str, "status": STATUSES, "failures": list, "warnings": list}
    fields |= {"scenarios": int, "seconds": float}
    return record.keys() == fields.keys() and has(record, **fields)


def identity(loaded: BasePuzzle | Verdict | Record) -> object:
    """All that the findings on a file depend on: its keys, and the boards that they name."""
    if isinstance(loaded, Verdict | dict):
        return loaded
    document = loaded.document
    versions = [loaded, *loaded.twins]
    return document.source, document.fields, [(each.position, each.hero) for each in versions]


def verify_files(
    paths: Iterable[str | os.PathLike[str]],
    load: Load,
    new_scenario: NewScenario,
    *,
    rules: Overrides = None,
    hero: str | None = None,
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
    loading = partial(_load, read=partial(read_document, rules=rules, hero=hero), load=load)
    if scheduler is None and journal is None:
        work = partial(_load_and_judge, load=loading, new_scenario=new_scenario)
        # Only this process can read standard input.
        records = Workers(1 if "-" in files else jobs).map_in_chunks(work, list(files.items()))
    else:
        judge, loaded = partial(_judge, new_scenario=new_scenario), map(loading, files.items())
        workers = Workers(jobs, scheduler, journal)
        records = workers.records(
            judge, loaded, len(files), lambda job: (job[0], identity(job[1])), _is_verdict
        )
    for record in records:
        record |= {key: tuple(record[key]) for key in ("failures", "warnings")}
        verified |= record["status"] != "skipped"
        yield Verdict(**record)
    if not verified:
        raise InputError(
            f"{', '.join(map(str, paths))}: there is nothing to verify; "
            "no .toml or .json file there has an [expect] table"
        )
