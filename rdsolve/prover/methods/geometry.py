"""Theorems for every geometry: the plane's formulas over the real numbers."""

from collections.abc import Iterable
from typing import Any

import z3

from rdsolve.logic import plane
from rdsolve.logic.session import Session
from rdsolve.logic.terms import Term, both, either, no
from rdsolve.prover.claims import Claim, Finding, Setting, vacuous

_SCOPE = "all geometries"


def reals(session: Session, names: str) -> list[Any]:
    return [z3.Real(name, session.context) for name in names.split()]


def for_all_reals(session: Session, cases: Iterable[tuple[Term, Term]]) -> Finding:
    for premise, conclusion in cases:
        if not session.solver(premise, logic="QF_NRA").find():
            return vacuous(_SCOPE)
        if model := session.solver(premise, no(conclusion), logic="QF_NRA").find():
            # Real numbers need not make a board, so there is no position to show.
            return Finding("undecided", _SCOPE, f"it fails for the real numbers {model.z3}")
    return Finding("proved", _SCOPE)


def longer_reaches(claim: Claim, setting: Setting) -> Finding:
    """Only `plank-reach` looks at a plank's length. `rims` is the radii less the bearings."""
    ax, ay, bx, by, short, long, rims = reals(setting.session, "ax ay bx by short long rims")
    premise = both(short <= long, plane.within((ax, ay), (bx, by), short + rims))
    return for_all_reals(
        setting.session, [(premise, plane.within((ax, ay), (bx, by), long + rims))]
    )


def spans_apart(claim: Claim, setting: Setting) -> Finding:
    """Two spans that pass `plank-crossing` and `plank-clearance` share no point but a support.

    If they share one and don't cross, an end of one lies on the other; and a plank clears no
    support that lies on it. A turn or shift of the plane changes none of this, so a-b is laid
    along the x axis.
    """
    bx, cx, cy, dx, dy, s, t, breadth = reals(setting.session, "bx cx cy dx dy s t breadth")
    a, b, c, d = (0, 0), (bx, 0), (cx, cy), (dx, dy)

    def meets(c: plane.Spot, d: plane.Spot) -> Term:
        """The point `s` of the way along a-b is the point `t` of the way along c-d."""
        same_point = both(s * bx == c[0] + t * (d[0] - c[0]), c[1] + t * (d[1] - c[1]) == 0)
        return both(bx > 0, s >= 0, s <= 1, t >= 0, t <= 1, same_point)

    def on(a: plane.Spot, b: plane.Spot, at: plane.Spot) -> Term:
        between = (at[0] - a[0]) * (at[0] - b[0]) + (at[1] - a[1]) * (at[1] - b[1]) <= 0
        return both(plane.side(a, b, at) == 0, between)

    cases = [
        (
            both(meets(c, d), no(plane.crosses(a, b, c, d))),
            either(on(a, b, c), on(a, b, d), on(c, d, a), on(c, d, b)),
        ),
        (both(meets(a, d), s > 0), either(on(a, b, d), on(a, d, b))),
        (both(bx > 0, breadth > 0, on(a, b, c)), no(plane.clears(a, b, c, breadth))),
    ]
    return for_all_reals(setting.session, cases)
