"""Long work, each piece in a process of its own, so that it blocks nothing and can be killed."""

import multiprocessing
import secrets
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Condition, Lock, Thread
from time import monotonic
from typing import Any

from rdsolve.jobs.pool import starting_workers
from rdsolve.web import worker
from rdsolve.web.refusals import BusyError, GoneError
from rdsolve.web.request import Json

MAX_RUNNING = 4
MAX_FINISHED = 8
UNWATCHED_SECONDS = 90.0
"""A job that no page has asked about for this long is stopped: its tab has been closed."""


class Job:
    """`message` is the latest word from the worker."""

    def __init__(self, process: BaseProcess, pipe: Connection, patience: float) -> None:
        self.message: Json = {"state": "running", "progress": None}
        self._process, self._pipe, self._patience = process, pipe, patience
        self._changed = Condition()
        self._asked = monotonic()
        self._cancelled = False
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def running(self) -> bool:
        return bool(self.message["state"] == "running")

    def _listen(self) -> None:
        message = self.message
        try:
            while message["state"] == "running":
                self._tell(message)
                if monotonic() - self._asked > self._patience:
                    self._cancelled = True
                    break
                if self._pipe.poll(min(self._patience, 1)):
                    message = self._pipe.recv()
        except (EOFError, OSError):
            message = {
                "state": "failed",
                "error": "undecided: the worker process ended early, perhaps for want of memory",
            }
        # A job is over only once its process is, so the count of running jobs is that of processes.
        self._process.kill()
        self._process.join()
        self._pipe.close()
        self._tell({"state": "cancelled"} if self._cancelled else message)

    def _tell(self, message: Json) -> None:
        with self._changed:
            self.message = message
            self._changed.notify_all()

    def news(self, seconds: float) -> Json:
        """The result as soon as there is one, or else the progress after this long."""
        self._asked = monotonic()
        with self._changed:
            self._changed.wait_for(lambda: not self.running, seconds)
            return self.message

    def cancel(self) -> None:
        if self.running:
            self._cancelled = True
            self._process.kill()
        self._listener.join()


def _context() -> Any:
    """Forking a server with threads is unsafe. A fork server is safe, and has imported already."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(worker.PRELOADED)
    return context


class Jobs:
    def __init__(self, limit: int = MAX_RUNNING, patience: float = UNWATCHED_SECONDS) -> None:
        self.limit, self._patience = limit, patience
        self._jobs: dict[str, Job] = {}
        self._lock = Lock()
        self._context = _context()

    def _spawn(self, target: Callable[..., object], *arguments: object) -> BaseProcess:
        process: BaseProcess = self._context.Process(target=target, args=arguments, daemon=True)
        with starting_workers(self._context):
            process.start()
        return process

    def warm_up(self) -> None:
        """Start the fork server now, so that the first solve need not wait for it."""
        with self._lock:
            self._spawn(int).join()

    def start(self, kind: str, request: Json) -> str:
        with self._lock:
            finished = [key for key, job in self._jobs.items() if not job.running]
            if len(self._jobs) - len(finished) >= self.limit:
                raise BusyError(
                    f"the workbench runs at most {self.limit} searches at once, and all are in "
                    "use; cancel one, in this tab or another, or wait for it to end"
                )
            for key in finished[:-MAX_FINISHED]:
                del self._jobs[key]
            ours, theirs = self._context.Pipe(duplex=False)
            with theirs:
                process = self._spawn(worker.work, kind, request, theirs)
            key = secrets.token_urlsafe(12)
            self._jobs[key] = Job(process, ours, self._patience)
            return key

    def __getitem__(self, key: str) -> Job:
        if (job := self._jobs.get(key)) is None:
            raise GoneError("that search is no longer known to the server; start it again")
        return job

    def close(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel()
