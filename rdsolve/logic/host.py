"""What work with z3 borrows from the process that it runs in, and gives back when it ends.

Ctrl-C: z3's Python bindings can lose a `KeyboardInterrupt`. Python drops one that lands in a
term's `__del__`, and ctypes one that lands in a conversion. So each is also noted here, for a
session to raise again.

A parameter: flattening copies a shared disjunction into every term that uses it, which triples
the clauses. z3 has no setting for this but a global one. It changes no formula's meaning.
"""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, current_thread, main_thread
from types import FrameType
from typing import Any

import z3

_FLATTEN = "rewriter.flat_and_or"
_lock = Lock()
_found: list[str] = []
"""The parameter's value as each piece of work under way found it. The first is the host's."""
_noted: list[bool] = []


@contextmanager
def using_z3() -> Iterator[None]:
    """Put this round all work with a `Session`. It may be nested, and used on any thread."""
    with _without_flattening(), _noting_ctrl_c():
        yield


@contextmanager
def _without_flattening() -> Iterator[None]:
    with _lock:
        _found.append(z3.get_param(_FLATTEN))
        z3.set_param(_FLATTEN, False)
    try:
        yield
    finally:
        with _lock:
            z3.set_param(_FLATTEN, _found.pop())


@contextmanager
def _noting_ctrl_c() -> Iterator[None]:
    """A program's own signal handler is left alone."""
    is_main = current_thread() is main_thread()
    if not (is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler):
        yield
        return
    report = sys.unraisablehook

    def on_signal(number: int, frame: FrameType | None) -> None:
        _noted.append(True)
        signal.default_int_handler(number, frame)

    def on_unraisable(unraisable: Any) -> None:
        # A term whose `__init__` was interrupted fails in its `__del__`, which does no harm.
        in_z3 = getattr(unraisable.object, "__module__", None) == "z3.z3"
        if unraisable.exc_type is KeyboardInterrupt:
            _noted.append(True)
        elif not (in_z3 and unraisable.exc_type is AttributeError):
            report(unraisable)

    try:
        signal.signal(signal.SIGINT, on_signal)
        sys.unraisablehook = on_unraisable
        yield
        raise_if_interrupted()
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = report
        _noted.clear()


def raise_if_interrupted() -> None:
    if _noted and current_thread() is main_thread():
        _noted.clear()
        raise KeyboardInterrupt
