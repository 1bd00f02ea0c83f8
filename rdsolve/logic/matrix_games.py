"""Zero-sum games with payoffs of 0 and 1, solved in z3's exact arithmetic.

The constraints are written as SMT-LIB, which z3 reads far sooner than its bindings build terms.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil

import z3

from rdsolve.logic import host
from rdsolve.logic.session import Session, UnknownError
from rdsolve.questions.budget import Budget

ROUNDING_EFFORT = 400_000
"""In z3's own units, which unlike seconds give the same outcome in every run."""

Matrix = Sequence[Sequence[bool]]
"""For each row and column, whether the row's player scores."""
Weights = list[Fraction]


def _sum(terms: Iterable[str]) -> str:
    return f"(+ 0 0 {' '.join(terms)})"


def _scored(names: Sequence[str], payoffs: Iterable[bool]) -> str:
    return _sum(name for name, scores in zip(names, payoffs, strict=True) if scores)


def _shares(names: Sequence[str], total: int) -> list[str]:
    return [f"(= {_sum(names)} {total})", *(f"(>= {name} 0)" for name in names)]


def _script(sort: str, names: Iterable[str], facts: Iterable[str]) -> str:
    declared = "".join(f"(declare-const {name} {sort})" for name in names)
    return declared + "".join(f"(assert {fact})" for fact in facts)


def _values(model: z3.ModelRef, names: Iterable[str]) -> Weights:
    found = {each.name(): model[each] for each in model.decls()}
    return [Fraction(found[name].as_string()) for name in names]


class MatrixGames:
    def __init__(self, budget: Budget) -> None:
        self._session = Session(budget)

    def best_mix(self, matrix: Matrix) -> Weights:
        """The mix of the rows that is sure to score most. No row may score against every column.

        Its linear program has the most weight with which no column wins more than 1.
        """
        rows = [f"row{k}" for k in range(len(matrix))]
        losses = ([not scores for scores in each] for each in zip(*matrix, strict=True))
        facts = [f"(>= {row} 0)" for row in rows]
        facts += [f"(<= {_scored(rows, each)} 1)" for each in losses]
        with host.using_z3():
            program = z3.Optimize(ctx=self._session.context)
            program.from_string(_script("Real", rows, facts) + f"(maximize {_sum(rows)})")
            if not self._session.decide(program):
                raise AssertionError("z3 finds no mix for a matrix game")
            weights = _values(program.model(), rows)
        total = sum(weights)
        return [weight / total for weight in weights]

    def round_mix(self, matrix: Matrix, value: Fraction, parts: int, most: int) -> Weights | None:
        """A mix of at most `most` rows, in whole `parts`, that scores `value` against each column.

        None if there is none, or none is soon found.
        """
        rows = [f"row{k}" for k in range(len(matrix))]
        least = ceil(value * parts)
        facts = _shares(rows, parts)
        facts += [f"(>= {_scored(rows, each)} {least})" for each in zip(*matrix, strict=True)]
        facts += [f"((_ at-most {most}) {' '.join(f'(> {row} 0)' for row in rows)})"]
        with host.using_z3():
            solver = self._session.solver()
            solver.z3.from_string(_script("Int", rows, facts))
            solver.z3.set("rlimit", ROUNDING_EFFORT)
            try:
                model = solver.find()
            except UnknownError:
                return None
            return [share / parts for share in _values(model.z3, rows)] if model else None
