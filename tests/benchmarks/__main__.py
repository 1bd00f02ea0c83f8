"""The solver's benchmarks in one run: whole processes, large boards, then the peers.

The options are for the peers. Exits with 1 if a target is missed.
"""

import argparse
import sys

from tests.benchmarks import processes, scaling, versus

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    versus.arguments(parser)
    options = parser.parse_args()
    sys.exit(not all([processes.main(), scaling.main(), versus.compete(options)]))
