"""The least that the rest of a route needs, from each anchor, whatever is in the way."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from rdsolve.engines.common.tables import bits
from rdsolve.engines.free.initial import NEVER, InitialPieces
from rdsolve.questions.budget import Budget


class Rest(NamedTuple):
    """Steps, new planks and new stones; `walked` unless some step could be a jump."""

    steps: int
    planks: int
    stones: int
    walked: bool


Rests = tuple[Rest, ...]
"""Every way to the goal needs at least as much as one of these, in each respect."""

_Node = tuple[str, int]


def _covered(rest: Rest, others: Iterable[Rest]) -> bool:
    return any(all(map(int.__le__, other, rest)) for other in others)


def least(rests: Iterable[Rest]) -> Rests:
    kept: list[Rest] = []
    for rest in sorted(rests):
        if not _covered(rest, kept):
            kept.append(rest)
    return tuple(kept)


def one_stone_on(rests: Rests) -> Rests:
    """From a new stone that is one new plank away from a place with these rests.

    A way on from that stone, with the plank and the stone put before it, is a way from the place.
    """
    return least(
        Rest(max(steps - 1, 2), max(planks - 1, stones, 1), max(stones - 1, 0), walked)
        for steps, planks, stones, walked in rests
    )


class DistanceBound:
    """`at[u]` is for a pawn on a plank at anchor u, and `within[v]` for one in village v."""

    def __init__(self, initial: InitialPieces, most_steps: int, budget: Budget) -> None:
        into = _ways(initial, budget)
        found: dict[_Node, list[Rest]] = defaultdict(list)
        is_open = not initial.closed >> initial.goal & 1
        waiting = [(Rest(0, 0, 0, True), ("in", initial.goal))] * is_open
        while waiting:
            rest, node = heappop(waiting)
            if _covered(rest, found[node]):
                continue
            found[node].append(rest)
            budget.spend(3 * len(into[node]) + 3)
            for before, (steps, planks, stones, walked) in into[node]:
                longer = Rest(
                    rest.steps + steps,
                    rest.planks + planks,
                    rest.stones + stones,
                    rest.walked and walked,
                )
                if longer.steps <= most_steps and not _covered(longer, found[before]):
                    heappush(waiting, (longer, before))
        self.at = [least(found["at", u]) for u in range(initial.anchors)]
        self.within = [least(found["in", v]) for v in range(initial.villages)]
        self.near = [least(found["at", u] + found["in", u]) for u in range(initial.anchors)]


def _ways(initial: InitialPieces, budget: Budget) -> dict[_Node, list[tuple[_Node, Rest]]]:
    """For each node, the nodes that lead to it, with the cost. From `leave`, a plank is entered."""
    into: dict[_Node, list[tuple[_Node, Rest]]] = defaultdict(list)
    across = initial.rules.adjacent_across_village
    for u in range(initial.anchors):
        budget.spend(20 * initial.anchors, 150 * initial.anchors)
        village = u < initial.villages
        held = initial.resting[u] & initial.occupied
        walked = not (held and initial.rules.jump_on_same_stone)
        starts = [("in", u)] * village + [("at", u)] * (across or not village)
        if village:
            into["in", u].append((("at", u), Rest(1, 0, 0, walked or not across)))
        for start in starts:
            into["leave", u].append((start, Rest(0, 0, 0, walked or (village and not across))))
            for plank in bits(held):
                w = sum(initial.ends[plank]) - u
                if w < initial.villages:
                    into["in", w].append((start, Rest(1, 0, 0, False)))
                if across or w >= initial.villages:
                    into["leave", w].append((start, Rest(0, 0, 0, False)))
        laid = {
            sum(initial.ends[plank]) - u for plank in bits(initial.resting[u] & ~initial.occupied)
        }
        for w in range(initial.anchors):
            if w in laid:
                cost = Rest(1, 0, 0, True)
            elif initial.direct(u, w):
                cost = Rest(1, 1, 0, True)
            elif (stones := initial.stones_between(u, w)) < NEVER:
                cost = Rest(stones + 1, stones + 1, stones, True)
            else:
                continue
            into["at", w].append((("leave", u), cost))
    return into
