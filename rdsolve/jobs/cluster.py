"""Jobs on a Dask cluster. Dask runs a lost worker's jobs again, so a result never depends on it."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

from rdsolve.errors import InputError, LimitError, UnsupportedError
from rdsolve.version import __version__

CONNECT_SECONDS = 3
IDLE_SECONDS = 30
"""How long a cluster may be without workers."""


def _run(version: str, work: Callable[[Any], Any], job: Any) -> Any:
    if version != __version__:
        raise InputError(
            f"--scheduler: a worker has rdsolve {__version__}, and this is {version}; "
            "install the same version on every machine"
        )
    return work(job)


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise UnsupportedError(
                "--scheduler needs Dask; install rdsolve with its extra: pip install '.[dask]'"
            ) from None
        self._dask: Any = distributed
        self._address = address
        # Dask logs a traceback for each fault that is reported below in one sentence.
        for name in ("distributed", "distributed.client", "tornado"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        scheme, _, place = address.rpartition("://")
        host, _, port = place.rpartition(":")
        # Given no address, Dask would start a cluster of its own.
        if not (host and port.isdecimal() and 0 < int(port) < 65536) or scheme == "inproc":
            raise InputError(f"--scheduler {address}: write it as tcp://HOST:PORT")
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(
                f"--scheduler {address}: no Dask scheduler answers there ({error}); "
                "start one with `dask scheduler`, or leave the option out to use this machine"
            ) from None
        self._staffed = monotonic()
        self.size = max(self._threads(), 2)

    def _lost(self) -> LimitError:
        return LimitError(f"the scheduler at {self._address} was lost; run the command again")

    def _threads(self) -> int:
        if self._client.status != "running":
            raise self._lost()
        try:
            return sum(self._client.nthreads().values())
        except (OSError, CancelledError):
            raise self._lost() from None

    def submit(self, work: Callable[[Any], Any], job: Any) -> Any:
        if self._client.status != "running":
            raise self._lost()
        # Dask would search plain arguments for keys and tasks, and rebuild their containers.
        return self._client.submit(partial(_run, __version__, work, job), pure=False)

    def result(self, future: Any, seconds: float) -> Any:
        """Raises `TimeoutError` if the job is still running after that long."""
        try:
            return future.result(timeout=seconds)
        except TimeoutError:
            if threads := self._threads():
                self._staffed, self.size = monotonic(), threads
            elif monotonic() - self._staffed > IDLE_SECONDS:
                raise InputError(
                    f"--scheduler {self._address}: it has had no workers for {IDLE_SECONDS} s; "
                    f"start some with `dask worker {self._address}`"
                ) from None
            raise
        except (CancelledError, OSError):
            raise self._lost() from None
        except self._dask.KilledWorker:
            raise LimitError("one job has ended several workers; they may lack memory") from None
        except (ImportError, RuntimeError) as error:
            if isinstance(error, RuntimeError) and "deserializ" not in str(error):
                raise
            raise InputError(
                f"--scheduler {self._address}: the cluster can't load rdsolve; "
                f"install version {__version__} beside the scheduler and every worker"
            ) from None

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)
