"""Worker processes on this machine."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from types import ModuleType
from typing import Any

from rdsolve.errors import LimitError

MAX_WINDOWS_WORKERS = 61
"""Windows can wait on no more processes than this."""
MAX_RESTARTS = 3
"""How often in a row the workers may be lost, with no result in between."""

_starting = Lock()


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


@contextmanager
def starting_workers(context: Any) -> Iterator[None]:
    """A process that this `multiprocessing` context starts within the block imports what this one
    would, and runs no script.

    Unless it is forked, it would otherwise run the user's main script again, and before
    Python 3.13 a fork server would prefer any rdsolve in the working folder to the installed one.
    """
    if context.get_start_method() == "fork":
        yield
        return
    paths = {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    with _starting:
        main, before = sys.modules["__main__"], {name: os.environ.get(name) for name in paths}
        try:
            sys.modules["__main__"] = ModuleType("__main__")
            os.environ.update(paths)
            yield
        finally:
            sys.modules["__main__"] = main
            for name, value in before.items():
                if value is None:
                    os.environ.pop(name, None)
                else:
                    os.environ[name] = value


@dataclass(eq=False)
class _Task:
    work: Callable[[Any], Any]
    job: Any
    future: Any = None


class ProcessPool:
    """If a worker is killed, new ones do the jobs that were left.

    `close` ends the processes at once, whatever they are working on.
    """

    def __init__(self, size: int) -> None:
        import multiprocessing

        self.size = min(size, MAX_WINDOWS_WORKERS) if sys.platform == "win32" else size
        # To ask for the default context would keep the host from choosing another later.
        chosen = multiprocessing.get_start_method(allow_none=True)
        method = chosen or multiprocessing.get_all_start_methods()[0]
        self._context = multiprocessing.get_context(method)
        self._tasks: dict[_Task, None] = {}
        self._restarts = 0
        self._open()

    def _open(self) -> None:
        from concurrent.futures import ProcessPoolExecutor

        self._workers: set[Any] = set()
        with starting_workers(self._context):
            self._pool = ProcessPoolExecutor(self.size, self._context, follow_the_parent)

    def _send(self, task: _Task) -> None:
        from concurrent.futures import BrokenExecutor, Future
        from multiprocessing import active_children

        others = active_children()
        try:
            with starting_workers(self._context):
                task.future = self._pool.submit(task.work, task.job)
        except (BrokenExecutor, OSError, ValueError) as error:  # The last two, as it is breaking.
            task.future = Future()
            task.future.set_exception(BrokenExecutor(error))
        finally:
            self._workers |= set(active_children()).difference(others)

    def submit(self, work: Callable[[Any], Any], job: Any) -> Any:
        self._send(task := _Task(work, job))
        self._tasks[task] = None
        return task

    def result(self, task: _Task, seconds: float) -> Any:
        """Raises `TimeoutError` if the job is still running after that long."""
        from concurrent.futures import BrokenExecutor

        while isinstance(task.future.exception(seconds), BrokenExecutor):
            self._restart()
        self._restarts = 0
        del self._tasks[task]
        return task.future.result()

    def _restart(self) -> None:
        if self._restarts == MAX_RESTARTS:
            raise LimitError(
                "worker processes keep being ended, perhaps for want of memory; try fewer --jobs"
            )
        self._restarts += 1
        self.close()
        self._open()
        for task in self._tasks:
            if not task.future.done() or task.future.exception():
                self._send(task)

    def close(self) -> None:
        # Cancelling the futures instead would make the pool's own clean-up print errors.
        for worker in self._workers:
            worker.kill()
        self._pool.shutdown()
