"""Propositional terms: z3 formulas, or plain booleans where the truth is already known.

Folding constants here keeps every formula to the pieces that can matter. The constructors call
z3's C interface directly, since `z3.And` spends ten times as long on coercing its arguments.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeAlias, TypeVar
from weakref import WeakMethod

import z3

Term: TypeAlias = "bool | z3.BoolRef"
Key = TypeVar("Key", bound=Hashable)

Choice: TypeAlias = Mapping[Key, Term]
"""At most one of several options. An option that is not listed is not chosen."""

_LONGEST_COUNTER = 64
_WORK_PER_POLL = 5_000


class Context(z3.Context):  # type: ignore[misc]
    """A z3 context that calls a method of its owner now and then, as terms are built in it.

    So no formula, whoever builds it, can outgrow the owner's limits.
    """

    def __init__(self, poll: Callable[[], None]) -> None:
        super().__init__()
        # A cycle with its owner would keep all of z3's memory until the next garbage collection.
        self._poll, self._work = WeakMethod(poll), 0

    def count(self, work: int) -> None:
        """`work` is in operands of terms, or in steps as small."""
        self._work += work
        if self._work >= _WORK_PER_POLL:
            self._work = 0
            if poll := self._poll():
                poll()


def _join(terms: Iterable[Term], conjunction: bool) -> Term:
    kept = []
    for term in terms:
        if term is not conjunction:
            if isinstance(term, bool):
                return term
            kept.append(term)
    if len(kept) < 2:
        return kept[0] if kept else conjunction
    context = kept[0].ctx
    context.count(len(kept))
    make = z3.Z3_mk_and if conjunction else z3.Z3_mk_or
    parts = (z3.Ast * len(kept))(*[term.ast for term in kept])
    return z3.BoolRef(make(context.ctx, len(kept), parts), context)


def all_of(terms: Iterable[Term]) -> Term:
    return _join(terms, True)


def any_of(terms: Iterable[Term]) -> Term:
    return _join(terms, False)


def both(*terms: Term) -> Term:
    return _join(terms, True)


def either(*terms: Term) -> Term:
    return _join(terms, False)


def no(term: Term) -> Term:
    if isinstance(term, bool):
        return not term
    term.ctx.count(1)
    return z3.BoolRef(z3.Z3_mk_not(term.ctx.ctx, term.ast), term.ctx)


def implies(premise: Term, conclusion: Term) -> Term:
    return True if conclusion is True else either(no(premise), conclusion)


def same(one: Term, other: Term) -> Term:
    if isinstance(one, bool):
        return other if one else no(other)
    if isinstance(other, bool):
        return one if other else no(one)
    return z3.BoolRef(z3.Z3_mk_eq(one.ctx.ctx, one.ast, other.ast), one.ctx)


def tally(terms: Iterable[Term], most: int) -> list[Term]:
    """A count in unary: item k says that at least k of the terms hold, for k from 0 to `most`."""
    counts: list[Term] = [True, *[False] * most]
    for term in terms:
        for k in range(most if term is not False else 0, 0, -1):
            counts[k] = either(counts[k], both(counts[k - 1], term))
    return counts


def at_least(terms: Iterable[Term], count: int) -> Term:
    """A sequential counter, which any solver reads; over many terms, z3's own constraint."""
    terms = list(terms)
    count -= sum(term is True for term in terms)
    unknown = [term for term in terms if not isinstance(term, bool)]
    if count <= 0 or count > len(unknown):
        return count <= 0
    if count == 1:
        return any_of(unknown)
    if count == len(unknown):
        return all_of(unknown)
    if count > 2 and len(unknown) > _LONGEST_COUNTER:
        context, parts = unknown[0].ctx, (z3.Ast * len(unknown))(*[t.ast for t in unknown])
        return z3.BoolRef(z3.Z3_mk_atleast(context.ctx, len(unknown), parts, count), context)
    return tally(unknown, count)[count]


def at_most(terms: Iterable[Term], count: int) -> Term:
    return no(at_least(terms, count + 1))


def possible(options: Iterable[tuple[Key, Term]]) -> dict[Key, Term]:
    """Each key with the disjunction of its terms, leaving out those known to be false."""
    grouped: dict[Key, list[Term]] = {}
    for key, term in options:
        if term is not False:
            grouped.setdefault(key, []).append(term)
    return {key: any_of(terms) for key, terms in grouped.items()}


def overlap(one: Choice[Key], other: Choice[Key]) -> Term:
    """Whether some key holds in both."""
    return any_of(both(term, other[key]) for key, term in one.items() if key in other)
