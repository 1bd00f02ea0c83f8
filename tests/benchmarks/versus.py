"""rdsolve against general solvers, case by case.

    python -m tests.benchmarks.versus [--limit 10] [--jobs N] [--plot OUT.svg] [CASE-PREFIX...]

Exits with 1 if a target is missed, and stops with 70 if two contestants disagree.
"""

import argparse
import json
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.benchmarks import measure, suite
from tests.benchmarks.contestants import CONTESTANTS, Limits

OURS = "rdsolve"


class DisagreementError(Exception):
    pass


def require_agreement(name, results):
    lengths = {who: result.length for who, result in results.items() if result.status == "solved"}
    if len(set(lengths.values())) > 1:
        raise DisagreementError(f"THE LENGTHS DIFFER on {name}: {lengths}")


def _contest(names, limits, case):
    with tempfile.TemporaryDirectory() as folder:
        return {name: CONTESTANTS[name].run(case, Path(folder), limits) for name in names}


def lead(results, measured="solving"):
    """The best peer's time over ours, or None if every peer is missing."""
    peers = [r for who, r in results.items() if who != OURS and r.status != "missing"]
    # A peer that gave up early has not made the case any quicker to answer.
    peers = [peer for peer in peers if peer.status == "solved"] or peers
    if not peers:
        return None
    return min(getattr(peer, measured) for peer in peers) / getattr(results[OURS], measured)


def _mean_lead(rows, measured="solving"):
    return statistics.geometric_mean(lead(results, measured) for _, results in rows)


def _cell(result):
    return f"{result.solving:.3g}" if result.status == "solved" else result.status


def _line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _heading(*cells):
    print()
    _line(*cells)
    print("|---" * len(cells) + "|")


def _summary(rows, names):
    _heading("family", "cases", *names, "solving", "least", "whole process")
    families = {case.family: [r for r in rows if r[0].family == case.family] for case, _ in rows}
    for family, members in (families | {"all": rows}).items():
        cells = []
        for name in names:
            results = [results[name] for _, results in members]
            if results[0].status == "missing":
                cells.append("missing")
            else:
                mean = statistics.geometric_mean(result.solving for result in results)
                cells.append(f"{sum(r.status == 'solved' for r in results)}, {mean:.2g} s")
        least = min(lead(results) for _, results in members)
        ratios = f"{_mean_lead(members):.0f}", f"{least:.1f}", f"{_mean_lead(members, 'whole'):.1f}"
        _line(family, len(members), *cells, *ratios)
    print()


def _judge(rows):
    unproven = sum(
        results[OURS].status != "solved" and any(r.status == "solved" for r in results.values())
        for _, results in rows
    )
    least = min(lead(results) for _, results in rows)
    return all(
        [
            measure.report("geometric mean of the lead", _mean_lead(rows), 100, at_least=True),
            measure.report("least lead", least, 1, at_least=True),
            measure.report("cases that only a peer finishes", unproven, 0),
        ]
    )


def arguments(parser):
    parser.add_argument("cases", nargs="*", metavar="CASE-PREFIX", help="default: all")
    parser.add_argument("--limit", type=int, default=10, help="CPU seconds of solving per case")
    parser.add_argument("--memory", type=int, default=2048, help="megabytes of address space")
    parser.add_argument("--jobs", type=int, default=1, help="cases at a time")
    peers = [name for name in CONTESTANTS if name != OURS]
    parser.add_argument("--peer", action="append", choices=peers, help="default: all")
    parser.add_argument("--every-table", action="store_true", help="all 31 empty boards, not 7")
    parser.add_argument("--plot", type=Path, metavar="OUT.svg")
    parser.add_argument("--save", type=Path, metavar="OUT.json", help="every result")


def compete(options):
    names = [OURS, *options.peer] if options.peer else list(CONTESTANTS)
    prefixes = tuple(options.cases) or ""
    cases = [case for case in suite.cases(options.every_table) if case.name.startswith(prefixes)]
    if not cases:
        sys.exit(f"no case's name starts with {' or '.join(prefixes)}")
    contest = partial(_contest, names, Limits(options.limit, options.memory))
    rows = []
    _heading("case", "length", *names)
    with ProcessPoolExecutor(options.jobs) as pool:
        try:
            for case, results in zip(cases, pool.map(contest, cases), strict=True):
                _line(case.name, results[OURS].length, *map(_cell, results.values()))
                require_agreement(case.name, results)
                rows.append((case, results))
                if options.save:
                    options.save.write_text(json.dumps({case.name: r for case, r in rows}))
        except DisagreementError as error:
            print(error, file=sys.stderr, flush=True)
            sys.exit(70)
        finally:
            pool.shutdown(cancel_futures=True)
    if lead(rows[0][1]) is None:
        print("Every peer is missing, so nothing is compared: pip install '.[bench]'")
        return False
    _summary(rows, names)
    if options.plot:
        from tests.benchmarks.plot import save_plot

        save_plot([results for _, results in rows], options.limit, options.plot)
    return _judge(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    arguments(parser)
    sys.exit(not compete(parser.parse_args()))
