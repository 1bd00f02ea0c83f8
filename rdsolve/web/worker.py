"""What runs in a worker process: one task, with its progress and result sent down a pipe."""

import os
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection

from rdsolve.jobs.pool import follow_the_parent
from rdsolve.questions.answers import Progress, ProgressCallback
from rdsolve.web.refusals import refusal
from rdsolve.web.request import Json, Posted

# Each task's module and function. Only workers import them, so the server never loads z3.
TASKS = {
    "solve": ("answers", "solve"),
    "odds": ("answers", "odds"),
    "replay": ("answers", "replay"),
    "repair": ("answers", "repair"),
    "readings": ("readings", "settle"),
    "other-side": ("assistance", "other_side"),
    "hints": ("assistance", "hints"),
    "judge": ("assistance", "judge"),
    "computer": ("computer", "decide"),
    "advise": ("advising", "hint"),
    "review": ("advising", "review"),
    "analyse": ("scenario", "analyse"),
    "verify": ("scenario", "verify"),
    "expect": ("scenario", "expect"),
}
PRELOADED = [__name__, "rdsolve.web.answers", "rdsolve.web.assistance", "rdsolve.api.solving"]

Task = Callable[[Posted, ProgressCallback], Json]


def work(kind: str, request: Json, pipe: Connection) -> None:
    follow_the_parent()
    if hasattr(os, "nice"):
        with suppress(OSError):
            os.nice(5)  # An edit's check comes first when cores are scarce.

    def progress(now: Progress) -> None:
        pipe.send({"state": "running", "progress": now._asdict()})

    try:
        module, name = TASKS[kind]
        task: Task = getattr(import_module(f"{__package__}.{module}"), name)
        message = {"state": "done", "result": task(Posted.of(request), progress)}
    except Exception as error:
        message = {"state": "failed", **refusal(error)[0]}
    with suppress(OSError):
        pipe.send(message)
