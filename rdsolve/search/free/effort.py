"""The work that one free-stone search may do."""

from rdsolve.errors import LimitError
from rdsolve.search.limits import Limits

DEFAULT_WORK = 30_000_000
"""About half a minute. Work is counted, not timed, so that an answer never depends on the clock."""

_POLL_EVERY = 5_000


class Effort:
    """A unit of work is about a microsecond. A time limit takes the place of the default work."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.spent = 0
        self.allowed = DEFAULT_WORK if limits.time_limit is None else None
        self._polled = -_POLL_EVERY

    def spend(self, work: int, kept_bytes: int = 0) -> None:
        self.spent += work
        if kept_bytes:
            self.limits.claim(kept_bytes)
        if self.spent - self._polled >= _POLL_EVERY:
            self._polled = self.spent
            self.limits.poll()
            if self.allowed is not None and self.spent > self.allowed:
                raise LimitError("the default amount of work was done (a time limit lifts it)")
