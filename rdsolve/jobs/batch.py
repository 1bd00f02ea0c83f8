"""A stream of jobs on this machine's cores or on a cluster, with results in the order asked.

Only a few jobs are under way at a time, so the stream may be endless and memory stays flat.
"""

import json
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any, Protocol, TypeVar

from rdsolve.errors import LimitError
from rdsolve.files.writing import write_atomic
from rdsolve.jobs.pool import core_count, follow_the_parent
from rdsolve.questions.budget import Budget
from rdsolve.version import __version__

Job = TypeVar("Job")
Result = TypeVar("Result")
Record = dict[str, Any]

JOBS_PER_WORKER = 8
"""Enough to keep the others busy while the oldest job runs long."""


class _Pool(Protocol):
    size: int

    def submit(self, work: Callable[[Any], Any], job: Any) -> Any: ...
    def result(self, future: Any, seconds: float) -> Any: ...
    def close(self) -> None: ...


class _Cores:
    def __init__(self, size: int) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import active_children

        self.size, self._others = size, set(active_children())
        self._pool = ProcessPoolExecutor(size, initializer=follow_the_parent)

    def submit(self, work: Callable[[Any], Any], job: Any) -> Any:
        return self._pool.submit(work, job)

    def result(self, future: Any, seconds: float) -> Any:
        return future.result(seconds)

    def close(self) -> None:
        from multiprocessing import active_children

        for child in set(active_children()) - self._others:
            child.terminate()
        self._pool.shutdown()


@dataclass(frozen=True)
class Workers:
    """Who does the work: a Dask scheduler's workers, or else `jobs` processes (None: every core).

    `journal` is a folder that keeps each result of `records`, so that another run can resume.
    """

    jobs: int | None = 1
    scheduler: str | None = None
    journal: str | None = None

    def _pool(self, most: float) -> _Pool | None:
        if self.scheduler is not None:
            from rdsolve.jobs.cluster import Cluster

            return Cluster(self.scheduler)
        size = int(min(self.jobs or core_count(), most))
        return _Cores(size) if size > 1 else None

    def map(
        self,
        work: Callable[[Job], Result],
        jobs: Iterable[Job],
        count: float = inf,
        budget: Budget | None = None,
    ) -> Generator[Result, None, None]:
        """`count` is the number of jobs, if known. Close the stream to end the jobs under way."""
        from concurrent.futures import BrokenExecutor

        if (pool := self._pool(count)) is None:
            yield from map(work, jobs)
            return
        waiting, futures = iter(jobs), deque[Any]()
        try:
            while True:
                room = max(JOBS_PER_WORKER * pool.size - len(futures), 0)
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
        except BrokenExecutor:
            raise LimitError("a worker process was ended from outside; run it again") from None
        finally:
            pool.close()

    def records(
        self,
        work: Callable[[Job], Record],
        jobs: Iterable[Job],
        count: float,
        identity: Callable[[Job], object],
    ) -> Generator[Record, None, None]:
        """`map`, through the journal. `identity` gives all that a job's result depends on.

        A record whose status is "undecided" is not kept, since more time may decide it.
        """
        paths: deque[Path | None] = deque()

        def paired(job: Job) -> tuple[Job, Record | None]:
            path = known = None
            if self.journal is not None:
                name = sha256(ascii((__version__, identity(job))).encode()).hexdigest()[:32]
                path = Path(self.journal, f"{name}.result")
                with suppress(OSError, ValueError):
                    known = json.loads(path.read_bytes())
            known = known if isinstance(known, dict) else None
            paths.append(None if known else path)
            return job, known

        with closing(self.map(partial(_unless_known, work), map(paired, jobs), count)) as results:
            for record in results:
                if (path := paths.popleft()) and record.get("status") != "undecided":
                    write_atomic(path, json.dumps(record))
                yield record


def _unless_known(work: Callable[[Job], Record], pair: tuple[Job, Record | None]) -> Record:
    return pair[1] or work(pair[0])
