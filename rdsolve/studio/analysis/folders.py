"""Working through scenario files. They are read here, so a cluster needs no copy of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from rdsolve.errors import IllegalPositionError, InputError, OtherGameError
from rdsolve.files import schema
from rdsolve.files.documents import Overrides, find_files, read_document
from rdsolve.files.fields import Field
from rdsolve.files.puzzles import Puzzle
from rdsolve.jobs.batch import Workers
from rdsolve.jobs.journal import Record, has
from rdsolve.questions.answers import Teller
from rdsolve.rules.legality import position_violations
from rdsolve.scenarios.verify import identity
from rdsolve.studio.duplicates import puzzle_key


def _problem(name: str, error: Exception) -> Record:
    return {"file": name, "status": "error", "reason": str(error).removeprefix(f"{name}: ")}


def _load(name: str, named: bool, rules: Overrides, hero: str | None) -> Puzzle | Record:
    skipped = {"file": name, "status": "skipped"}
    try:
        document = read_document(name, rules=rules, hero=hero)
        if not named and document.is_other_data:
            return skipped | {"reason": "it is no puzzle"}
        puzzle = Puzzle.from_document(document)
        asks = [getattr(puzzle.expect, key) for key in schema.SEARCH_KEYS if puzzle.expect]
        if not named and asks and all(value is None for value in asks):
            return skipped | {"reason": "it is a case of the rules, with no win to find"}
        _ = puzzle.twins  # They may name a board file, which only this machine is sure to have.
    except InputError as error:
        if not named and isinstance(error, OtherGameError):
            return skipped | {"reason": f"it is of the {document.game} game"}
        return _problem(name, error)
    return puzzle


def _guarded(work: Callable[[Puzzle], Record], job: Puzzle | Record) -> Record:
    if not isinstance(job, Puzzle):
        return job
    try:
        return work(job)
    except (InputError, IllegalPositionError) as error:
        return _problem(job.source, error)


def _is_analysis(record: Record) -> bool:
    """A file that was refused or skipped is as quick to read again."""
    asked = has(record, file=str, title=str, hero=str, max_turns=int, length=int | None)
    found = has(record, status=("sound", "flawed"), actions=list, flaws=list, open=dict)
    return asked and found


class PuzzleFiles:
    """Some puzzles, and then the files in some paths. `puzzles` has those read, by name."""

    def __init__(
        self, given: Iterable[Puzzle], paths: list[str], rules: Overrides, hero: str | None
    ) -> None:
        self.paths, self.rules, self.hero = paths, rules, hero
        self.files = find_files(paths)
        self.puzzles: dict[str, Puzzle] = {}
        for number, puzzle in enumerate(given, 1):
            taken = puzzle.source in self.puzzles or puzzle.source in self.files
            document = replace(puzzle.document, source=puzzle.source + f" ({number})" * taken)
            self.puzzles[document.source] = replace(puzzle, document=document)

    def _jobs(self) -> Iterator[Puzzle | Record]:
        yield from list(self.puzzles.values())
        for name, named in self.files.items():
            if isinstance(job := _load(name, named, self.rules, self.hero), Puzzle):
                self.puzzles[job.source] = job
            yield job

    def records(
        self, work: Callable[[Puzzle], Record], workers: Workers, purpose: object, progress: Teller
    ) -> list[Record]:
        """`work`'s record for each in order, or one whose status is error or skipped.

        `purpose` tells this work's records from any other's in a journal.
        """
        records, count = [], len(self.puzzles) + len(self.files)
        for record in workers.records(
            partial(_guarded, work),
            self._jobs(),
            count,
            lambda job: (purpose, identity(job)),
            _is_analysis,
        ):
            records.append(record)
            if progress:
                progress(f"{len(records):,} of {count:,} files done")
        if all(record["status"] == "skipped" for record in records):
            why = "".join(f"; {r['file']} is left out: {r['reason']}" for r in records[:1])
            raise Field(None, ", ".join(self.paths)).error(f"there is no puzzle there{why}")
        return records

    def duplicates(self) -> list[list[str]]:
        """The groups of files, among those read, that are one puzzle."""
        tables = Counter((p.position.board, p.position.rules) for p in self.puzzles.values())
        groups = defaultdict(list)
        for name, puzzle in self.puzzles.items():
            position = puzzle.position
            if tables[position.board, position.rules] > 1 and not position_violations(position):
                groups[puzzle_key(position, puzzle.hero, puzzle.goal)].append(name)
        return [files for files in groups.values() if len(files) > 1]
