"""What one piece of work may spend: time, nodes and memory. Everything long polls a budget.

This module is never compiled: Python acts on Ctrl-C only while it runs Python code, and a
compiled search's calls to `poll` are what give it the chance.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf
from typing import TypeVar

from rdsolve.errors import LimitError
from rdsolve.questions.answers import DEFAULT_MEMORY_MB, Progress, ProgressCallback

_REPORT_EVERY = 0.25
_WORK_PER_POLL = 5_000
_ITEMS_PER_POLL = 100

Item = TypeVar("Item")


class TimeLimitError(LimitError):
    """A time limit has passed. Unlike a count, it says nothing of the question."""


class MemoryLimitError(LimitError):
    """A table can't grow. A search may go on if it can empty one."""


class Budget:
    """A search keeps `lower_bound` up to date, and calls `poll` every few milliseconds.

    Compiled searches count `nodes`, and those in plain Python count `work`, in units of about a
    microsecond. Limits on either give the same outcome on every machine, which time does not.
    """

    def __init__(
        self,
        time_limit: float | None = None,
        memory_mb: float | None = None,
        progress: ProgressCallback | None = None,
        *,
        nodes: float | None = None,
    ) -> None:
        self.time_limit, self.progress = time_limit, progress
        self.memory_given = memory_mb is not None
        self.memory_mb = DEFAULT_MEMORY_MB if memory_mb is None else memory_mb
        self.lower_bound = self.nodes = self.work = 0
        self._most_nodes, self._most_work = inf if nodes is None else nodes, inf
        self._why = f"the limit of {self._most_nodes:,} positions was reached"
        self._parent: Budget | None = None
        self._start = time.perf_counter()
        self._reported, self._bytes, self._work_polled = 0.0, 0, -_WORK_PER_POLL
        self._cancelled = False

    def child(
        self,
        time_limit: float | None = None,
        memory_mb: float | None = None,
        *,
        nodes: float | None = None,
    ) -> "Budget":
        """A budget for a part of the work, with counts of its own. It ends when this one does."""
        inherited = self.memory_mb if self.memory_given else None
        child = Budget(time_limit, inherited if memory_mb is None else memory_mb, nodes=nodes)
        child._parent = self
        return child

    @contextmanager
    def capped(self, why: str, *, nodes: float = inf, work: float = inf) -> Iterator[None]:
        """Allow only so much more within the block. `why` is the message at the cap."""
        before = self._most_nodes, self._most_work, self._why
        if self.nodes + nodes < self._most_nodes or self.work + work < self._most_work:
            self._why = why
        self._most_nodes = min(self._most_nodes, self.nodes + nodes)
        self._most_work = min(self._most_work, self.work + work)
        try:
            yield
        finally:
            self._most_nodes, self._most_work, self._why = before

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    @property
    def time_left(self) -> float | None:
        own = None if self.time_limit is None else max(self.time_limit - self.seconds, 0)
        above = self._parent.time_left if self._parent else None
        return min((left for left in (own, above) if left is not None), default=None)

    def cancel(self) -> None:
        """End the work at its next poll. Any thread may call this."""
        self._cancelled = True

    def poll(self, nodes: int = 0) -> None:
        """Count more nodes, report progress, and raise `LimitError` at a limit."""
        self.nodes += nodes
        if self._parent:
            self._parent.poll()
        seconds = self.seconds
        if self.time_limit is not None and seconds >= self.time_limit:
            raise TimeLimitError(f"the time limit of {self.time_limit:g} s was reached")
        if self._cancelled:
            raise LimitError("the work was cancelled")
        if self.nodes > self._most_nodes or self.work > self._most_work:
            raise LimitError(self._why)
        if self.progress and seconds - self._reported >= _REPORT_EVERY:
            self._reported = seconds
            self.progress(Progress(self.lower_bound, self.nodes, seconds))

    def spend(self, work: int, kept_bytes: int = 0) -> None:
        """Count more work, and poll now and then."""
        self.work += work
        if kept_bytes:
            self.claim(kept_bytes)
        if self.work - self._work_polled >= _WORK_PER_POLL:
            self._work_polled = self.work
            self.poll()

    def each(self, items: Iterable[Item], kept_bytes: int = 0) -> Iterator[Item]:
        """A stream that may be very long, polled now and then. Each item claims `kept_bytes`."""
        for count, item in enumerate(items, 1):
            self.claim(kept_bytes)
            if count % _ITEMS_PER_POLL == 0:
                self.poll()
            yield item

    def claim(self, size: int) -> None:
        """Account for bytes about to be allocated, or for freed ones if `size` is negative."""
        if size > 0 and self._bytes + size > self.memory_mb * 2**20:
            raise MemoryLimitError(f"the memory limit of {self.memory_mb:g} MB was reached")
        self._bytes += size

    def release_all(self) -> None:
        """Note that the tables claimed so far are no longer in use."""
        self._bytes = 0
