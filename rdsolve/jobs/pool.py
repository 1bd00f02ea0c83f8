"""Independent jobs spread over processes, with results in the order asked."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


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


def ordered_map(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int
) -> Iterator[Result]:
    """`map(work, jobs)` on that many processes. Ctrl-C or an error ends them all at once."""
    if min(workers, len(jobs)) <= 1:
        yield from map(work, jobs)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    others = set(active_children())
    pool = ProcessPoolExecutor(min(workers, len(jobs)), initializer=follow_the_parent)
    try:
        # Not pool.map: the futures that it cancels make the pool's own clean-up print errors.
        size = max(1, min(16, len(jobs) // (8 * workers)))
        batches = [jobs[start : start + size] for start in range(0, len(jobs), size)]
        for future in [pool.submit(_run_all, work, batch) for batch in batches]:
            yield from future.result()
    except BaseException:
        for child in set(active_children()) - others:
            child.terminate()
        raise
    finally:
        pool.shutdown()


def _run_all(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    return [work(job) for job in jobs]
