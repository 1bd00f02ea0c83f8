"""Ctrl-C while z3's Python bindings run.

They can lose a `KeyboardInterrupt`: Python drops one that lands in a term's `__del__`, and ctypes
one that lands in a conversion. So each Ctrl-C is also noted here, for a session to raise again.
"""

import signal
import sys
from threading import current_thread, main_thread
from time import monotonic
from types import FrameType
from typing import Any

_noted: list[float] = []
_report_unraisable = sys.unraisablehook


def _on_signal(number: int, frame: FrameType | None) -> None:
    _noted[:] = [monotonic()]
    signal.default_int_handler(number, frame)


def _on_unraisable(unraisable: Any) -> None:
    # A term whose `__init__` was interrupted fails in its `__del__`, which does no harm.
    in_z3 = getattr(unraisable.object, "__module__", None) == "z3.z3"
    if unraisable.exc_type is KeyboardInterrupt:
        _noted[:] = [monotonic()]
    elif not (in_z3 and unraisable.exc_type is AttributeError):
        _report_unraisable(unraisable)


def watch() -> None:
    """Start noting Ctrl-C. A program's own signal handler is left alone."""
    is_main = current_thread() is main_thread()
    if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _on_signal)
        sys.unraisablehook = _on_unraisable


def raise_if_since(start: float) -> None:
    if _noted and _noted[0] > start and current_thread() is main_thread():
        _noted.clear()
        raise KeyboardInterrupt
