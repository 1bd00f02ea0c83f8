"""One contestant that lives in Python, on one case, in a process of its own.

    python -m tests.benchmarks.entrant rdsolve|cadical|z3 FILE MAX_TURNS LIMIT

prints the solving time and the line as JSON. At the limit the process dies of SIGPROF.
"""

import gc
import json
import math
import signal
import sys
import time
from contextlib import contextmanager

from rdsolve.files.puzzles import load_puzzle


class Clock:
    """Adds up the CPU time that counts as solving, and holds it to the limit."""

    def __init__(self, limit):
        self.limit = limit
        self.seconds = 0.0

    @contextmanager
    def running(self):
        start = time.thread_time()
        signal.setitimer(signal.ITIMER_PROF, max(self.limit - self.seconds, 1e-6))
        yield
        signal.setitimer(signal.ITIMER_PROF, 0)
        self.seconds += time.thread_time() - start


def rdsolve(position, hero, max_turns, clock):
    from rdsolve.engines import solo  # noqa: F401 - the dispatcher would import it on the clock
    from rdsolve.engines.common.tables import tables_of
    from tests import asking

    tables_of(position.board)
    with clock.running():
        solution = asking.solve(position, hero, max_turns=max_turns, explain=False)
    if solution.status == "undecided":
        raise MemoryError(solution.reason)
    return solution.actions if solution.status == "shortest" else None


class Z3:
    """Set up as `solve --engine smt` has it."""

    def __init__(self, session, clock):
        self.solver, self.clock = session.solver(), clock

    def add(self, *terms):
        with self.clock.running():
            self.solver.add(*terms)

    def find(self, assumption):
        from rdsolve.logic.session import Model

        with self.clock.running():
            verdict = str(self.solver.z3.check(assumption))
        assert verdict != "unknown", self.solver.z3.reason_unknown()
        return Model(self.solver.z3.model()) if verdict == "sat" else None


class Cadical:
    """The same formulas, turned into clauses off the clock."""

    def __init__(self, session, clock):
        from pysat.solvers import Solver

        from rdsolve.logic import terms
        from tests.benchmarks.clauses import Clauses

        terms._LONGEST_COUNTER = math.inf  # Long counts too become gates, not z3's own constraint.
        sys.setrecursionlimit(100_000)
        self.session, self.clock = session, clock
        self.solver, self.clauses = Solver(name="cadical153"), Clauses(session.context)

    def add(self, *terms):
        for term in terms:
            clauses = self.clauses.asserting(self.session.formula(term))
            with self.clock.running():
                self.solver.append_formula(clauses)

    def find(self, assumption):
        with self.clock.running():
            found = self.solver.solve([self.clauses.literal(assumption.ast)])
        if not found:
            return None
        true = set(self.solver.get_model())
        return lambda v: v if isinstance(v, bool) else self.clauses.literal(v.ast) in true


def _bounded(engine, position, hero, max_turns, clock):
    """The lengths in rising order on one incremental solver, as in `logic.engine`."""
    from rdsolve.logic.session import Session
    from rdsolve.logic.terms import no, same
    from rdsolve.logic.unrolling import Unrolling
    from rdsolve.questions.question import Question

    gc.disable()  # Millions of clauses would make its passes the main cost.
    session = Session(memory_mb=2**20)
    unrolling = Unrolling(session, Question.ask(position, hero, max_turns), lemmas=True)
    solver = engine(session, clock)
    for _ in range(unrolling.question.horizon):
        won = session.variable("won")
        solver.add(unrolling.extend(), same(won, unrolling.won()))
        if holds := solver.find(won):
            return unrolling.actions(holds)
        solver.add(no(won), unrolling.games.playing)
    return None


def main(name, path, max_turns, limit):
    puzzle, clock = load_puzzle(path), Clock(float(limit))
    question = puzzle.position, puzzle.hero, int(max_turns), clock
    if name == "rdsolve":
        line = rdsolve(*question)
    else:
        from rdsolve.logic.host import using_z3

        with using_z3():
            line = _bounded({"z3": Z3, "cadical": Cadical}[name], *question)
    print(json.dumps({"seconds": clock.seconds, "line": line and list(map(str, line))}))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:
        if not (isinstance(error, MemoryError) or "out of memory" in str(error)):
            raise
        print(json.dumps({"memory": True}))
