"""The generator's speed, scaling and memory: `python -m tests.benchmarks.studio [PART...]`.

The parts are speed, workers, memory and rare. `workers` goes by the clock, and so it needs two
idle cores.
"""

import os
import sys
import tempfile

from tests.benchmarks.measure import rdsolve, report, yardstick

TWENTY = "--length 8 --unique route --count 20 --seed 1"


def generate(flags, jobs=1):
    with tempfile.TemporaryDirectory() as folder:
        run = rdsolve("generate", *flags.split(), "--jobs", jobs, "--out", folder)
    assert run.code == 0, f"generate {flags} ended with {run.code}"
    return run


def speed():
    run, unit = generate(TWENTY), yardstick()
    print(f"20 puzzles: {run.cpu:.1f} s of CPU; the yardstick: {unit:.3f} s")
    return report("20 puzzles of length 8 with one route, in yardsticks", run.cpu / unit, 100)


def workers():
    flags = TWENTY.replace("20", "60")
    one, two = generate(flags, 1), generate(flags, 2)
    for name, run in (("one worker", one), ("two workers", two)):
        print(f"{name}: {run.wall:.1f} s by the clock, {run.cpu:.1f} s of CPU")
    print(f"load average: {os.getloadavg()[0]:.1f}")
    return report(
        "60 puzzles, one worker's time over two's", one.wall / two.wall, 1.7, at_least=True
    )


def memory():
    few, many = (generate(f"--length 5 --count {count}").peak_mb for count in (100, 1000))
    print(f"peak memory: {few:.1f} MB for 100 puzzles of length 5, {many:.1f} MB for 1,000")
    return report("1,000 puzzles' memory over 100's", many / few, 1.1)


def rare():
    """There is no target: this only shows what the request costs."""
    flags = "--length 14 --unique program --needs jump --seed"
    times = [f"{generate(f'{flags} {seed}').cpu:.0f}" for seed in (1, 2, 3)]
    print(f"length 14, one program, a jump: {', '.join(times)} s of CPU for seeds 1 to 3")
    return True


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, workers, memory, rare)}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(0 if all(met) else 1)
