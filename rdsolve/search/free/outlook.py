"""The least that the rest of a route needs, from each anchor, whatever is in the way."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from rdsolve.search.free.effort import Effort
from rdsolve.search.free.scene import NEVER, Scene, bits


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


class Outlook:
    """`at[u]` is for a pawn on a plank at anchor u, and `within[v]` for one in village v."""

    def __init__(self, scene: Scene, most_steps: int, effort: Effort) -> None:
        into = _ways(scene, effort)
        found: dict[_Node, list[Rest]] = defaultdict(list)
        waiting = [(Rest(0, 0, 0, True), ("in", scene.goal))]
        while waiting:
            rest, node = heappop(waiting)
            if _covered(rest, found[node]):
                continue
            found[node].append(rest)
            effort.spend(3 * len(into[node]) + 3)
            for before, (steps, planks, stones, walked) in into[node]:
                longer = Rest(
                    rest.steps + steps,
                    rest.planks + planks,
                    rest.stones + stones,
                    rest.walked and walked,
                )
                if longer.steps <= most_steps and not _covered(longer, found[before]):
                    heappush(waiting, (longer, before))
        self.at = [least(found["at", u]) for u in range(scene.anchors)]
        self.within = [least(found["in", v]) for v in range(scene.villages)]
        self.near = [least(found["at", u] + found["in", u]) for u in range(scene.anchors)]


def _ways(scene: Scene, effort: Effort) -> dict[_Node, list[tuple[_Node, Rest]]]:
    """For each node, the nodes that lead to it, with the cost. From `leave`, a plank is entered."""
    into: dict[_Node, list[tuple[_Node, Rest]]] = defaultdict(list)
    across = scene.rules.adjacent_across_village
    for u in range(scene.anchors):
        effort.spend(20 * scene.anchors, 150 * scene.anchors)
        village = u < scene.villages
        held = scene.resting[u] & scene.occupied
        walked = not (held and scene.rules.jump_on_same_stone)
        starts = [("in", u)] * village + [("at", u)] * (across or not village)
        if village:
            into["in", u].append((("at", u), Rest(1, 0, 0, walked or not across)))
        for start in starts:
            into["leave", u].append((start, Rest(0, 0, 0, walked or (village and not across))))
            for plank in bits(held):
                w = sum(scene.ends[plank]) - u
                if w < scene.villages:
                    into["in", w].append((start, Rest(1, 0, 0, False)))
                if across or w >= scene.villages:
                    into["leave", w].append((start, Rest(0, 0, 0, False)))
        laid = {sum(scene.ends[plank]) - u for plank in bits(scene.resting[u] & ~scene.occupied)}
        for w in range(scene.anchors):
            if w in laid:
                cost = Rest(1, 0, 0, True)
            elif scene.direct(u, w):
                cost = Rest(1, 1, 0, True)
            elif (stones := scene.stones_between(u, w)) < NEVER:
                cost = Rest(stones + 1, stones + 1, stones, True)
            else:
                continue
            into["at", w].append((("leave", u), cost))
    return into
