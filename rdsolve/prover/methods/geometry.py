"""Theorems for every geometry and any coordinates: the plane's formulas over the real numbers.

No rule changes when the plane is turned or shifted, so a plank is laid along the x axis wherever
that spares z3 some variables.
"""

from collections.abc import Iterable
from typing import Any

import z3

from rdsolve.logic import plane
from rdsolve.logic.session import Session
from rdsolve.logic.terms import Term, both, either, no, same
from rdsolve.prover.claims import Claim, Finding, Setting, vacuous

_SCOPE = "all geometries"
_ORIGIN = (0, 0)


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
    support that lies on it.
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


def _between(one: plane.Spot, other: plane.Spot, part: plane.Number) -> plane.Spot:
    return one[0] + part * (other[0] - one[0]), one[1] + part * (other[1] - one[1])


def reaches_add(claim: Claim, setting: Setting) -> Finding:
    """Two links reach no further than their sum. The middle stone is at the origin.

    With a rim for a link, this also bounds what moving a stone off centre can gain.
    """
    ax, cx, cy, first, second = reals(setting.session, "ax cx cy first second")
    a, c = (ax, 0), (cx, cy)
    premise = both(plane.within(a, _ORIGIN, first), plane.within(_ORIGIN, c, second))
    return for_all_reals(setting.session, [(premise, plane.within(a, c, first + second))])


def ends_commute(claim: Claim, setting: Setting) -> Finding:
    bx, by, cx, cy, dx, dy, breadth = reals(setting.session, "bx by cx cy dx dy breadth")
    a, b, c, d = _ORIGIN, (bx, by), (cx, cy), (dx, dy)
    crossing = plane.crosses(a, b, c, d)
    cases = [
        (crossing, plane.crosses(c, d, a, b)),
        (crossing, plane.crosses(b, a, c, d)),
        (True, same(plane.clears(a, (bx, 0), c, breadth), plane.clears((bx, 0), a, c, breadth))),
    ]
    return for_all_reals(setting.session, cases)


def clearance_is_distance(claim: Claim, setting: Setting) -> Finding:
    """Cleared means far from every point of the span; not cleared, near an end or the foot."""
    bx, cx, cy, part, breadth = reals(setting.session, "bx cx cy part breadth")
    a, b, c = _ORIGIN, (bx, 0), (cx, cy)

    def is_far(at: plane.Spot) -> plane.Number:
        return 4 * plane.squared(at, c) >= breadth * breadth

    clear = plane.clears(a, b, c, breadth)
    abreast = both(cx > 0, cx < bx)
    cases = [
        (both(bx > 0, clear, part >= 0, part <= 1), is_far(_between(a, b, part))),
        (both(bx > 0, no(clear), is_far(a), is_far(b)), both(abreast, no(is_far((cx, 0))))),
    ]
    return for_all_reals(setting.session, cases)


def narrow_gap(claim: Claim, setting: Setting) -> Finding:
    """A plank a-b that runs between the stones c and d clears both only if they are far apart."""
    bx, cx, cy, dx, dy, breadth = reals(setting.session, "bx cx cy dx dy breadth")
    a, b, c, d = _ORIGIN, (bx, 0), (cx, cy), (dx, dy)
    between = both(cy * dy < 0, cx >= 0, cx <= bx, dx >= 0, dx <= bx)
    clear = both(plane.clears(a, b, c, breadth), plane.clears(a, b, d, breadth))
    premise = both(bx > 0, breadth > 0, between, clear)
    return for_all_reals(setting.session, [(premise, plane.apart(c, d, breadth))])


def forbidden_is_convex(claim: Claim, setting: Setting) -> Finding:
    """Between two points that a disc or a plank forbids to a stone, every point is forbidden.

    A stone is under a plank when it is near some point of its span. The mixture of the two
    offsets is the mixed stone's offset from the mixed point, so the disc's case is the plank's too.
    """
    px, qx, qy, part, least = reals(setting.session, "px qx qy part least")
    p, q = (px, 0), (qx, qy)
    inside = both(*(no(plane.apart(at, _ORIGIN, least)) for at in (p, q)))
    premise = both(least > 0, part >= 0, part <= 1, inside)
    conclusion = no(plane.apart(_between(p, q, part), _ORIGIN, least))
    return for_all_reals(setting.session, [(premise, conclusion)])
