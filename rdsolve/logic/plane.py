"""The rules of free stones as arithmetic, for any coordinates.

Each formula takes numbers or z3 terms alike. On numbers it folds to a boolean, which is how the
checker uses it; on terms it serves the search for the nearest legal point, and the theorems.
"""

from typing import Any

from rdsolve.logic.terms import Term, both, either, implies, no

Number = Any
"""An integer, or a z3 term for one."""

Spot = tuple[Number, Number]


def squared(a: Spot, b: Spot) -> Number:
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])


def within(a: Spot, b: Spot, reach: Number) -> Term:
    """[plank-reach], and [stone-island] about an island's centre."""
    return both(reach >= 0, squared(a, b) <= reach * reach)


def apart(a: Spot, b: Spot, least: Number) -> Term:
    """[stone-spacing] in the water: the discs may touch, but never share a centre."""
    return both(squared(a, b) >= least * least, squared(a, b) > 0)


def afloat(at: Spot, size: Spot, radius: Number) -> Term:
    """[stone-island] in the water: the disc lies inside the board."""
    return both(*(both(radius <= at[i], at[i] + radius <= size[i]) for i in (0, 1)))


def side(a: Spot, b: Spot, at: Spot) -> Number:
    return (b[0] - a[0]) * (at[1] - a[1]) - (b[1] - a[1]) * (at[0] - a[0])


def _straddles(a: Spot, b: Spot, c: Spot, d: Spot) -> Term:
    one, other = side(a, b, c), side(a, b, d)
    return either(both(one < 0, other > 0), both(one > 0, other < 0))


def crosses(a: Spot, b: Spot, c: Spot, d: Spot) -> Term:
    """[plank-crossing] between a-b and c-d."""
    return both(_straddles(a, b, c, d), _straddles(c, d, a, b))


def clears(a: Spot, b: Spot, at: Spot, breadth: Number) -> Term:
    """[plank-clearance]: `breadth` is the support's diameter and the plank's width together."""
    along = (at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1])
    abreast = both(along > 0, no(along >= squared(a, b)))
    limit = breadth * breadth
    return both(
        4 * squared(a, at) >= limit,
        4 * squared(b, at) >= limit,
        implies(abreast, 4 * side(a, b, at) * side(a, b, at) >= limit * squared(a, b)),
    )
