"""What commands print, and the exit codes that they return."""

import errno
import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from time import monotonic
from typing import Any

YES, NO, BAD_INPUT, UNDECIDED, FAULT, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 70, 130, 141

CODES = {
    **dict.fromkeys(("shortest", "passed", "sound", "done", "same", "valid"), YES),
    **dict.fromkeys(("none", "failed", "flawed", "unsound", "impossible", "differ"), NO),
    "rejected": NO,
    **dict.fromkeys(("found", "undecided"), UNDECIDED),
    "error": BAD_INPUT,
}
"""The exit code for each status that a result can have."""

# A user's text must not be able to drive the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _safe(text: str) -> str:
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


@contextmanager
def _to_standard_output() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:  # How Windows reports a closed pipe.
            raise BrokenPipeError from error
        raise


@_to_standard_output()
def say(*paragraphs: str) -> None:
    """Print the paragraphs that aren't empty, with a blank line between them."""
    print(_safe("\n\n".join(filter(None, paragraphs))), flush=True)


@_to_standard_output()
def say_json(data: Mapping[str, Any]) -> None:
    print(json.dumps(data), flush=True)


def answer(as_json: bool, data: Mapping[str, Any], *paragraphs: str) -> None:
    if as_json:
        say_json(data)
    else:
        say(*paragraphs)


@_to_standard_output()
def say_file(content: str) -> None:
    """Print a file's content as UTF-8, whatever the terminal's encoding, so that it loads again."""
    if sys.stdout:
        sys.stdout.flush()
        sys.stdout.buffer.write(content.encode("utf-8", "replace"))
        sys.stdout.buffer.flush()


def note(message: str) -> None:
    """Print to standard error. An answer never fails for want of it."""
    try:
        if sys.stderr:
            print(_safe(message), file=sys.stderr, flush=True)
    except OSError:
        sys.stderr = None


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        note(f"warning: {warning}")


@cache
def note_if_uncompiled() -> None:
    """For when work has been slow. It is said once, and only if the searches are in use."""
    engines = sys.modules.get("rdsolve.engines")
    if engines and not engines.is_compiled():
        note(
            "note: this rdsolve is not compiled, so its searches are many times slower; install a "
            "C compiler and Python's headers, then reinstall it (`pip install -v` shows any error)"
        )


class Ticker:
    """Progress on standard error: nothing in the first second, then a line ever less often."""

    def __init__(self) -> None:
        self._started = monotonic()
        self._due = 1.0

    def tell(self, message: str) -> None:
        if (seconds := monotonic() - self._started) >= self._due:
            self._due = seconds + min(seconds, 15)
            note_if_uncompiled()
            note(f"[{seconds:.0f} s] {message}")
