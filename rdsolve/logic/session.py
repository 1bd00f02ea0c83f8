"""One piece of work with z3: its own context, one budget for all its checks, and Ctrl-C.

z3 answers `unknown` for a timeout, an interrupt and a theory that it can't decide alike. Here
each becomes its own exception, so that no caller can take one for an answer.
"""

import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from threading import Event, Thread
from typing import Any

import z3

from rdsolve.errors import LimitError
from rdsolve.logic import host
from rdsolve.logic.terms import Choice, Context, Key, Term, all_of
from rdsolve.questions.budget import Budget

DEFAULT_MEMORY_MB = 900
_POLL_SECONDS = 0.05
_BLOCK_BYTES = 128
"""The mean size of the objects that Python keeps for a term."""


class UnknownError(LimitError):
    """z3 gave up by itself, before any limit of the session."""


class Session:
    """A fresh context keeps threads apart, and makes answers independent of earlier work.

    Use it within `host.using_z3`.
    """

    def __init__(self, budget: Budget | None = None, memory_mb: float = DEFAULT_MEMORY_MB) -> None:
        self.context = Context(self._weigh)
        # Python's garbage collector may free a term from any thread.
        z3.Z3_enable_concurrent_dec_ref(self.context.ref())
        self.budget = budget or Budget()
        self._memory_mb = memory_mb
        self._memory_before = z3.Z3_get_estimated_alloc_size()
        self._blocks_before, self._python_bytes = sys.getallocatedblocks(), 0
        self._bool = z3.BoolSort(self.context)
        self._serial = count()
        self.shared: dict[Hashable, Any] = {}  # What several claims can reuse.

    def tick(self) -> None:
        """Raise `LimitError` if a limit has been reached. Long loops call this."""
        host.raise_if_interrupted()
        self.budget.poll()
        if self._is_full() and self._is_full(weigh=True):
            raise LimitError(f"the memory limit of {self._memory_mb:g} MB was reached")

    def _is_full(self, weigh: bool = False) -> bool:
        """Python's share is slow to measure, so it is measured only if asked."""
        if weigh:
            self._python_bytes = (sys.getallocatedblocks() - self._blocks_before) * _BLOCK_BYTES
        used = z3.Z3_get_estimated_alloc_size() - self._memory_before + max(self._python_bytes, 0)
        return bool(used > self._memory_mb * 2**20)

    def _weigh(self) -> None:
        self._is_full(weigh=True)
        self.tick()

    def variable(self, name: str) -> Term:
        """A new Boolean. The name is only for people who read an exported formula."""
        self.context.count(1)
        context = self.context.ref()
        symbol = z3.Z3_mk_string_symbol(context, f"{name}.{next(self._serial)}")
        return z3.BoolRef(z3.Z3_mk_const(context, symbol, self._bool.ast), self.context)

    def variables(self, name: str, keys: Iterable[Key]) -> dict[Key, Term]:
        self.tick()
        return {key: self.variable(f"{name}.{key}") for key in keys}

    def formula(self, term: Term) -> z3.BoolRef:
        return z3.BoolVal(term, self.context) if isinstance(term, bool) else term

    def solver(self, *terms: Term, logic: str | None = None) -> "Solver":
        """An incremental solver: z3's own for a named logic, or else one set up for Booleans."""
        if logic:
            engine = z3.SolverFor(logic, ctx=self.context)
        else:
            # Its core without preprocessing, which costs more than it saves on these formulas.
            engine = z3.SimpleSolver(ctx=self.context)
            engine.set("relevancy", 0)
        solver = Solver(self, engine)
        solver.add(*terms)
        return solver

    def assuming(self, variables: Iterable[Term]) -> "Model":
        """The model in which just these variables are true."""
        model, true = z3.Model(self.context), z3.BoolVal(True, self.context)
        for variable in variables:
            model.update_value(variable, true)
        return Model(model)

    def decide(self, engine: Any, assumptions: Sequence[z3.BoolRef] = ()) -> bool:
        """Run a z3 solver's `check`, on a thread of its own so that this one can stop it."""
        self.tick()
        if not getattr(engine, "ignores_ctrl_c", False):  # Setting a parameter is slow.
            engine.set("ctrl_c", False)
            engine.ignores_ctrl_c = True
        outcome: list[Any] = []
        done = Event()

        def work() -> None:
            try:
                outcome.append(engine.check(*assumptions))
            except Exception as error:
                outcome.append(error)
            finally:
                done.set()

        worker = Thread(target=work, daemon=True)
        try:
            worker.start()
            while not done.wait(_POLL_SECONDS):
                self.tick()
        finally:
            # An interrupt that comes before the check has begun is lost, so repeat it.
            while worker.is_alive() and not done.is_set():
                self.context.interrupt()
                done.wait(_POLL_SECONDS)
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        if outcome[0] == z3.unknown:
            raise UnknownError(f"z3 could not decide ({engine.reason_unknown()})")
        return bool(outcome[0] == z3.sat)


class Model:
    """A truth assignment. Call it on a term to learn whether the term holds."""

    def __init__(self, model: z3.ModelRef) -> None:
        self.z3 = model

    def __call__(self, term: Term) -> bool:
        if isinstance(term, bool):
            return term
        context, value = term.ctx.ctx, (z3.Ast * 1)()
        if not z3.Z3_model_eval(context, self.z3.model, term.ast, True, value):
            raise AssertionError("z3 could not evaluate a term")
        return bool(z3.Z3_get_bool_value(context, value[0]) == z3.Z3_L_TRUE)


Holds = Callable[[Term], bool]


def chosen(holds: Holds, choice: Choice[Key]) -> Key | None:
    return next((key for key, term in choice.items() if holds(term)), None)


class Solver:
    def __init__(self, session: Session, solver: z3.Solver) -> None:
        self.session = session
        self.z3 = solver

    def add(self, *terms: Term) -> None:
        self.z3.add(self.session.formula(all_of(terms)))

    def attempt(self, conflicts: int, *assumptions: Term) -> Model | bool:
        """A model; or else whether it was proven, within that much work, that there is none.

        Unlike a time, a count of conflicts gives the same outcome in every run.
        """
        self.z3.set("max_conflicts", conflicts)
        try:
            return self.find(*assumptions) or True
        except UnknownError:
            return False
        finally:
            self.z3.set("max_conflicts", 2**32 - 1)

    def find(self, *assumptions: Term) -> Model | None:
        """A model in which the assumptions hold too, or None if it is proven that there is none."""
        if any(term is False for term in assumptions):
            return None
        unknown = [term for term in assumptions if term is not True]
        return Model(self.z3.model()) if self.session.decide(self.z3, unknown) else None
