"""How many planks the hero must pick up before a route's links can all be laid."""

from collections.abc import Sequence


def shortfall(held: Sequence[int], wanted: Sequence[int]) -> int:
    """How many of the wanted sizes stay unmatched. `held` is sorted, largest first."""
    matched = 0
    for size in sorted(wanted, reverse=True):
        matched += matched < len(held) and held[matched] >= size
    return len(wanted) - matched


def pickups(held: Sequence[int], count: int, total: int, longest: int) -> int:
    """How many of `count` planks must be picked up, each at most `longest`, to make up a total.

    `held` gives the lengths in the reserve, longest first. More than `count` means that none do.
    """
    for taken in range(max(count - len(held), 0), count + 1):
        if sum(held[: count - taken]) + taken * longest >= total:
            return taken
    return 1000
