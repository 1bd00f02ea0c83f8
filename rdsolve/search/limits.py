"""The time and memory that one search may spend.

This module is never compiled: Python acts on Ctrl-C only while it runs Python code, and a
compiled search's calls to `poll` are what give it the chance.
"""

import time

from rdsolve.errors import LimitError
from rdsolve.rules.answer import DEFAULT_MEMORY_MB, Progress, ProgressCallback

_REPORT_EVERY = 0.25


class Limits:
    """A search keeps `lower_bound` up to date, and calls `poll` every few milliseconds.

    `node_limit` bounds the work in a way that doesn't depend on the machine or the clock.
    """

    def __init__(
        self,
        time_limit: float | None = None,
        memory_mb: float = DEFAULT_MEMORY_MB,
        progress: ProgressCallback | None = None,
        *,
        node_limit: int | None = None,
    ) -> None:
        self.node_limit = node_limit
        self.time_limit = time_limit
        self.memory_mb = memory_mb
        self.progress = progress
        self.lower_bound = 0
        self.nodes = 0
        self._bytes = 0
        self._start = time.perf_counter()
        self._reported = 0.0

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    def poll(self, nodes: int = 0) -> None:
        """Count more nodes, report progress, and raise `LimitError` at a limit."""
        self.nodes += nodes
        if self.node_limit is not None and self.nodes > self.node_limit:
            raise LimitError(f"the limit of {self.node_limit:,} positions was reached")
        seconds = self.seconds
        if self.time_limit is not None and seconds >= self.time_limit:
            raise LimitError(f"the time limit of {self.time_limit:g} s was reached")
        if self.progress and seconds - self._reported >= _REPORT_EVERY:
            self._reported = seconds
            self.progress(Progress(self.lower_bound, self.nodes, seconds))

    def claim(self, size: int) -> None:
        """Account for bytes about to be allocated, or for freed ones if `size` is negative."""
        if size > 0 and self._bytes + size > self.memory_mb * 2**20:
            raise LimitError(f"the memory limit of {self.memory_mb:g} MB was reached")
        self._bytes += size

    def release_all(self) -> None:
        """Note that the tables claimed so far are no longer in use."""
        self._bytes = 0
