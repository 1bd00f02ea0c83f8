"""The entry point. It imports almost nothing, so that Ctrl-C is handled from the start."""

import gc
import sys
from typing import NoReturn


def main() -> NoReturn:
    # Importing networkx makes many objects and no garbage; collecting them is wasted start-up.
    gc.set_threshold(100_000)
    try:
        from rdsolve.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    gc.freeze()
    sys.exit(code)
