"""What commands print, and the exit codes that they return."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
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


def say(*paragraphs: str) -> None:
    """Print the paragraphs that aren't empty, with a blank line between them."""
    print(_safe("\n\n".join(filter(None, paragraphs))), flush=True)


def say_json(data: Mapping[str, Any]) -> None:
    print(json.dumps(data), flush=True)


def answer(as_json: bool, data: Mapping[str, Any], *paragraphs: str) -> None:
    if as_json:
        say_json(data)
    else:
        say(*paragraphs)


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


class Ticker:
    """Progress on standard error: nothing in the first second, then a line ever less often."""

    def __init__(self) -> None:
        self._started = monotonic()
        self._due = 1.0

    def tell(self, message: str) -> None:
        if (seconds := monotonic() - self._started) >= self._due:
            self._due = seconds + min(seconds, 15)
            note(f"[{seconds:.0f} s] {message}")
