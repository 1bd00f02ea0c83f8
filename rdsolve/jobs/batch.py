"""A stream of jobs on this machine's cores or on a cluster, with results in the order asked.

Only a few jobs are under way at a time, so the stream may be endless and memory stays flat.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import inf
from typing import Any, TypeVar

from rdsolve.jobs.cluster import Cluster
from rdsolve.jobs.journal import JournalEntry, Record, Shape
from rdsolve.jobs.pool import ProcessPool, core_count
from rdsolve.questions.budget import Budget

Job = TypeVar("Job")
Result = TypeVar("Result")

JOBS_PER_WORKER = 8
"""Enough to keep the others busy while the oldest job runs long."""


@dataclass(frozen=True)
class Workers:
    """Who does the work: a Dask scheduler's workers, or else `jobs` processes (None: every core).

    `journal` is a folder that keeps each result of `records`, so that another run can resume.
    """

    jobs: int | None = 1
    scheduler: str | None = None
    journal: str | None = None

    def _pool(self, most: float) -> Cluster | ProcessPool | None:
        if self.scheduler is not None:
            return Cluster(self.scheduler)
        size = int(min(self.jobs or core_count(), most))
        return ProcessPool(size) if size > 1 else None

    def map(
        self,
        work: Callable[[Job], Result],
        jobs: Iterable[Job],
        count: float = inf,
        budget: Budget | None = None,
        ahead: int = JOBS_PER_WORKER,
    ) -> Generator[Result, None, None]:
        """`count` is the number of jobs, if known. Close the stream to end the jobs under way."""
        if (pool := self._pool(count)) is None:
            yield from map(work, jobs)
            return
        waiting, futures = iter(jobs), deque[Any]()
        try:
            while True:
                room = max(ahead * pool.size - len(futures), 0)
                futures.extend(pool.submit(work, job) for job in islice(waiting, room))
                if not futures:
                    return
                if budget:
                    budget.poll()
                try:
                    result = pool.result(futures[0], 0.25)
                except TimeoutError:
                    continue
                futures.popleft()
                yield result
        finally:
            pool.close()

    def map_in_chunks(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
        """`map` for jobs so quick that sending each alone would cost as much as doing it."""
        workers = self.jobs or core_count()
        size = max(1, min(16, len(jobs) // (JOBS_PER_WORKER * workers))) if workers > 1 else 1
        chunks = [jobs[start : start + size] for start in range(0, len(jobs), size)]
        with closing(self.map(partial(_each, work), chunks, len(chunks), ahead=len(jobs))) as done:
            for results in done:
                yield from results

    def records(
        self,
        work: Callable[[Job], Record],
        jobs: Iterable[Job],
        count: float,
        identity: Callable[[Job], object],
        shape: Shape,
        budget: Budget | None = None,
    ) -> Generator[Record, None, None]:
        """`map`, through the journal. `identity` gives all that a job's result depends on."""
        if (folder := self.journal) is None:
            yield from self.map(work, jobs, count, budget)
            return
        entries: deque[JournalEntry] = deque()

        def paired(job: Job) -> tuple[Job, Record | None]:
            entries.append(JournalEntry(folder, identity(job), shape))
            return job, entries[-1].known

        results = self.map(partial(_unless_known, work), map(paired, jobs), count, budget)
        with closing(results):
            for record in results:
                entries.popleft().keep(record)
                yield record


def _each(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    return [work(job) for job in jobs]


def _unless_known(work: Callable[[Job], Record], pair: tuple[Job, Record | None]) -> Record:
    return pair[1] or work(pair[0])
