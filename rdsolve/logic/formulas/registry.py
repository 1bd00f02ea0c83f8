"""The table of formulas, by rule id and occasion.

| occasion | a clause's arguments, after the state         | it judges                          |
|----------|-----------------------------------------------|------------------------------------|
| position |                                               | the pieces as they stand           |
| turn     | hand, a choice of card per slot, turns ahead  | one player's cards for one turn    |
| act      |                                               | taking any action at all           |
| put      | site                                          | a new stone there                  |
| pick     | plank                                         | choosing it from the reserve       |
| lay      | span                                          | a new plank there, of any size     |
| reach    | size, span                                    | a plank of that size there         |
| take     | plank or stone                                | removing it                        |
| step     | place                                         | a step there                       |
| return   | a choice of place                             | ending move2 there                 |
| over     | a choice of place                             | jumping over it                    |
| land     | a `Leap`, place                               | landing there                      |

The occasions of `compulsory` are the ways of doing less than a card says; see `cards`.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from rdsolve.errors import Violation
from rdsolve.logic.session import Holds
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Term, any_of, no
from rdsolve.model.position import Position


class FaultSite(NamedTuple):
    """What is needed to word a fault: where it was found, and the choice being judged."""

    position: Position
    colour: str
    part: Any
    holds: Holds


Tell = Callable[[FaultSite], Violation | list[Violation]]
Faults = Iterable[tuple[Term, Tell]]
Clause = TypeVar("Clause", bound=Callable[..., Faults])


class Fault(NamedTuple):
    """One way to break a rule. `when` decides it; `tell` only words it."""

    rule: str
    when: Term
    tell: Tell


FORMULAS: dict[str, dict[str, Callable[..., Faults]]] = {}


def formula(rule: str, occasion: str) -> Callable[[Clause], Clause]:
    def register(clause: Clause) -> Clause:
        FORMULAS.setdefault(rule, {})[occasion] = clause
        return clause

    return register


def faults(occasion: str, state: SymbolicState, *subject: Any) -> list[Fault]:
    """Every way in which some rule could be broken on this occasion."""
    found = []
    state.session.tick()
    for rule, clauses in FORMULAS.items():
        if occasion in clauses:
            for when, tell in clauses[occasion](state, *subject):
                if when is not False:
                    found.append(Fault(rule, when, tell))
    return found


def unbroken(found: Iterable[Fault]) -> Term:
    return no(any_of(fault.when for fault in found))


def allows(occasion: str, state: SymbolicState, *subject: Any) -> Term:
    """Whether no rule is broken. The subject must be hashable."""
    key = (occasion, *subject)
    return state.remember(key, lambda: unbroken(faults(occasion, state, *subject)))


def told(word: Callable[..., Violation | list[Violation]], *facts: Any) -> Tell:
    """A `tell` that calls `word` with the fault's site and these facts."""
    return lambda at: word(at, *facts)


def told_at(word: Callable[..., Violation], *facts: Any) -> Tell:
    """A `tell` that calls a function of `messages` with the position and these facts."""
    return lambda at: word(at.position, *facts)


def told_as(word: Callable[..., Violation], *facts: Any) -> Tell:
    """A `tell` that calls a function of `messages` with just these facts."""
    return lambda _: word(*facts)
