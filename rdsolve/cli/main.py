"""The entry point. It imports almost nothing, so that Ctrl-C is handled from the start."""

import atexit
import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn


def _leave(codes: list[int]) -> None:
    """End the process without taking its modules apart, which costs as much as an easy search.

    Every thread has ended by now, and every exit handler of the command's has run.
    """
    for code in codes:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(code)


def main() -> NoReturn:
    # Importing networkx makes many objects and no garbage; collecting them is wasted start-up.
    gc.set_threshold(100_000)
    codes: list[int] = []
    atexit.register(_leave, codes)  # The first to be registered runs last.
    try:
        from rdsolve.cli.app import run

        codes.append(run(sys.argv[1:]))
    except KeyboardInterrupt:
        codes.append(130)
    sys.exit(codes[0])
