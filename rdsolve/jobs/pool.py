"""Worker processes on this machine."""

import os
import signal
from collections.abc import Callable
from typing import Any


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def follow_the_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends if the parent is killed."""
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


class ProcessPool:
    """`close` ends the processes at once, whatever they are working on."""

    def __init__(self, size: int) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import active_children

        self.size, self._others = size, set(active_children())
        self._pool = ProcessPoolExecutor(size, initializer=follow_the_parent)

    def submit(self, work: Callable[[Any], Any], job: Any) -> Any:
        return self._pool.submit(work, job)

    def result(self, future: Any, seconds: float) -> Any:
        """Raises `TimeoutError` if the job is still running after that long."""
        return future.result(seconds)

    def close(self) -> None:
        from multiprocessing import active_children

        # Cancelling the futures instead would make the pool's own clean-up print errors.
        for child in set(active_children()) - self._others:
            child.terminate()
        self._pool.shutdown()
