"""Working through scenario files. They are read here, so a cluster needs no copy of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rdsolve.errors import IllegalPositionError, InputError
from rdsolve.files import schema
from rdsolve.files.folders import find_files
from rdsolve.files.puzzles import Overrides, Puzzle, build, read_document
from rdsolve.jobs.batch import Workers
from rdsolve.jobs.journal import Record
from rdsolve.rules.legality import position_violations
from rdsolve.scenarios.verify import identity, is_other_data
from rdsolve.studio.duplicates import puzzle_key


def _problem(name: str, error: Exception) -> Record:
    return {"file": name, "status": "error", "reason": str(error).removeprefix(f"{name}: ")}


def _load(name: str, named: bool, rules: Overrides, hero: str | None) -> Puzzle | Record:
    skipped = {"file": name, "status": "skipped"}
    try:
        document = read_document(name, rules=rules, hero=hero)
        if not named and is_other_data(document):
            return skipped | {"reason": "it is no puzzle"}
        if not named and document.game == "bridges":
            return skipped | {"reason": "it is of the bridges game"}
        puzzle = build(document)
        asks = [getattr(puzzle.expect, key) for key in schema.SEARCH_KEYS if puzzle.expect]
        if not named and asks and all(value is None for value in asks):
            return skipped | {"reason": "it is a case of the rules, with no win to find"}
        _ = puzzle.twins  # They may name a board file, which only this machine is sure to have.
    except InputError as error:
        return _problem(name, error)
    return puzzle


def _guarded(work: Callable[[Puzzle], Record], job: Puzzle | Record) -> Record:
    if not isinstance(job, Puzzle):
        return job
    try:
        return work(job)
    except (InputError, IllegalPositionError) as error:
        return _problem(job.source, error)


class PuzzleFiles:
    """The files in some paths. `puzzles` has each one that has been read, by its file's name."""

    def __init__(
        self, paths: Iterable[str], rules: Overrides = None, hero: str | None = None
    ) -> None:
        self.paths, self.rules, self.hero = list(paths), rules, hero
        self.files = find_files(self.paths)
        self.puzzles: dict[str, Puzzle] = {}

    def _jobs(self) -> Iterator[Puzzle | Record]:
        for name, named in self.files.items():
            if isinstance(job := _load(name, named, self.rules, self.hero), Puzzle):
                self.puzzles[job.source] = job
            yield job

    def records(
        self, work: Callable[[Puzzle], Record], workers: Workers, purpose: object
    ) -> Iterator[Record]:
        """`work`'s record for each file in order, or one whose status is error or skipped.

        `purpose` tells this work's records from any other's in a journal.
        """
        used, guarded = False, partial(_guarded, work)
        for record in workers.records(
            guarded, self._jobs(), len(self.files), lambda job: (purpose, identity(job))
        ):
            used |= record["status"] != "skipped"
            yield record
        if not used:
            raise InputError(f"{', '.join(self.paths)}: there is no puzzle there")

    def duplicates(self) -> list[list[str]]:
        """The groups of files, among those read, that are one puzzle."""
        tables = Counter((p.position.board, p.position.rules) for p in self.puzzles.values())
        groups = defaultdict(list)
        for name, puzzle in self.puzzles.items():
            position = puzzle.position
            if tables[position.board, position.rules] > 1 and not position_violations(position):
                groups[puzzle_key(position, puzzle.hero)].append(name)
        return [files for files in groups.values() if len(files) > 1]
