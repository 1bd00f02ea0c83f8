"""The pawn's routes in the relaxed game, over planks and stones that need not exist yet.

Since any card may be played for no effect there, three kinds of route can be left out:

- One that returns to a place. The pawn could have waited there; the plank under it stayed anyway.
- One that falls late. Only its first move matters, which frees the plank that it stood on.
- One that *pivots* (steps to a plank, then on from the same end) while the plank that it came
  from stays. The pawn could have waited, and stepped straight across.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rdsolve.model.pieces import Place, Plank
from rdsolve.rules import movement
from rdsolve.search.free.layout import Link
from rdsolve.search.free.outlook import Outlook, Rest, Rests, least, one_stone_on
from rdsolve.search.free.pace import ALONE, JUMP, WALK
from rdsolve.search.free.scene import NO_PLANK, Scene, bits


class Step(NamedTuple):
    """`plank` is the one entered: an obstacle's number, or `scene.obstacles` plus a link's.

    `gone` is a mask of planks, numbered likewise, that must have been removed by then. `fresh`
    says that the link leads on to a new stone. A step to no plank enters `village`, or falls.
    """

    kind: int
    plank: int = NO_PLANK
    gone: int = 0
    fresh: bool = False
    village: int = -1


class Walk(NamedTuple):
    """A route so far. The pawn goes on from `support`: it is in that village, or on `plank`.

    `trail` holds the links followed since the anchor `origin`. Each of `chains` is a finished
    trail, with the least total length of its planks. `outlooks` has one entry per new stone.
    """

    support: int
    plank: int
    steps: tuple[Step, ...] = ()
    links: tuple[Link, ...] = ()
    outlooks: tuple[Rests, ...] = ()
    villages: int = 0
    planks: int = 0
    origin: int = 0
    trail: tuple[int, ...] = ()
    chains: tuple[tuple[tuple[int, ...], int], ...] = ()
    pivoted_from: int = 0


class Walks:
    def __init__(self, scene: Scene, outlook: Outlook) -> None:
        self.scene, self.outlook = scene, outlook
        self._rests: dict[tuple[int, bool, tuple[Rests, ...]], Rests] = {}
        self._onward: dict[Rests, Rests] = {}

    def is_won(self, walk: Walk) -> bool:
        return walk.plank == NO_PLANK and walk.support == self.scene.goal

    def roots(self) -> Iterator[Walk]:
        scene, position = self.scene, self.scene.position
        pawn, home = position.player(scene.hero).pawn, scene.index[scene.hero]
        if isinstance(pawn, Plank):
            start = Walk(scene.ends[scene.start][0], scene.start, planks=1 << scene.start)
            yield start._replace(support=scene.ends[scene.start][1])
        else:
            start = Walk(scene.index[pawn], NO_PLANK, villages=1 << scene.index[pawn])
        yield start
        if pawn == scene.hero:
            return
        fallen = start._replace(support=home, plank=NO_PLANK, villages=start.villages | 1 << home)
        landings: list[Place] = [land for _, land in movement.jumps(position, scene.hero)]
        for kind, ways in ((WALK, movement.steps(position, scene.hero)), (JUMP, landings)):
            # A pawn that has not moved falls once every place that it could go to is gone.
            if all(isinstance(way, Plank) for way in ways):
                gone = sum(1 << i for i, plank in enumerate(scene.planks) if plank in ways)
                yield fallen._replace(steps=(Step(kind | ALONE, gone=gone),))
        leave = WALK | (JUMP if scene.occupied else 0)
        yield fallen._replace(steps=(Step(leave | ALONE), Step(WALK | JUMP | ALONE)))

    def rests(self, walk: Walk) -> Rests:
        """The least that is needed to finish this route."""
        key = walk.support, walk.plank == NO_PLANK, walk.outlooks
        if key not in self._rests:
            self._rests[key] = self._least_rests(*key)
        return self._rests[key]

    def _least_rests(self, support: int, within: bool, outlooks: tuple[Rests, ...]) -> Rests:
        scene = self.scene
        if support >= scene.anchors:
            found, held = list(outlooks[support - scene.anchors]), 0
        else:
            found = list((self.outlook.within if within else self.outlook.at)[support])
            held = scene.resting[support] & scene.occupied
        # The outlook doesn't know the route's own stones. Going back to one takes a new plank,
        # and with a jump on the way, one more step unless a pawn is at hand.
        for rests in outlooks:
            for steps, planks, stones, walked in rests:
                found.append(Rest(steps + 1, planks + 1, stones, walked))
                if scene.occupied:
                    found.append(Rest(steps + (1 if held else 2), planks + 1, stones, False))
        return least(found)

    def longer(self, walk: Walk) -> Iterator[Walk]:
        """The routes that are one step longer."""
        scene, here = self.scene, walk.support
        held = scene.resting[here] & scene.occupied if here < scene.anchors else 0
        kind = WALK | (JUMP if held and scene.rules.jump_on_same_stone else 0)
        on_plank, across = walk.plank != NO_PLANK, scene.rules.adjacent_across_village
        if here < scene.villages and not across:
            kind = WALK
        if here < scene.villages and on_plank:
            yield from self._into_village(walk, here, kind)
            if not across:
                return
        yield from self._onto_planks(walk, here, kind, beside=True)
        for plank in bits(held):
            beyond = sum(scene.ends[plank]) - here
            if beyond < scene.villages:
                yield from self._into_village(walk, beyond, JUMP)
            if across or beyond >= scene.villages:
                yield from self._onto_planks(walk, beyond, JUMP, beside=False)

    def _into_village(self, walk: Walk, village: int, kind: int) -> Iterator[Walk]:
        if not walk.villages >> village & 1:
            yield walk._replace(
                support=village,
                plank=NO_PLANK,
                steps=(*walk.steps, Step(kind, gone=walk.pivoted_from, village=village)),
                villages=walk.villages | 1 << village,
                pivoted_from=0,
            )

    def _onto_planks(self, walk: Walk, entry: int, kind: int, beside: bool) -> Iterator[Walk]:
        """The steps to a plank that rests on `entry`: `beside` if the pawn's place does too."""
        scene = self.scene
        left = 1 << walk.plank if beside and walk.plank != NO_PLANK else 0
        removable = walk.plank >= scene.obstacles or (left and not left & scene.fixed)
        may_pivot = not beside or removable
        # For a step from plank to plank, both must lie on the board at once.
        if (left and scene.limit(entry) < 2) or (walk.plank != NO_PLANK and scene.movable < 2):
            return
        if entry < scene.anchors:
            walk = walk._replace(origin=entry, trail=())
            for plank in bits(scene.resting[entry] & ~scene.occupied & ~walk.planks):
                steps = (*walk.steps, Step(kind, plank, walk.pivoted_from))
                on = walk._replace(plank=plank, steps=steps, planks=walk.planks | 1 << plank)
                yield on._replace(support=sum(scene.ends[plank]) - entry, pivoted_from=0)
                if may_pivot:
                    yield on._replace(support=entry, pivoted_from=left)
        number = len(walk.links)
        plank = scene.obstacles + number
        plain = (*walk.steps, Step(kind, plank, walk.pivoted_from))
        fresh = scene.anchors + len(walk.outlooks)
        for far in self._far_ends(walk, entry):
            links, outlooks, steps = (*walk.links, (entry, far)), walk.outlooks, plain
            trail, chains = (*walk.trail, number), walk.chains
            if far == fresh:
                outlooks = (*outlooks, self._from_new_stone(walk, entry))
                steps = (*walk.steps, Step(kind, plank, walk.pivoted_from, True))
            elif far < scene.anchors <= entry:
                margins = sum(scene.margin(*links[i]) for i in trail)
                chains = (*chains, (trail, scene.distance(walk.origin, far) - margins))
            seen = walk.villages, walk.planks, walk.origin
            yield Walk(far, plank, steps, links, outlooks, *seen, trail, chains)
            if may_pivot:
                yield Walk(entry, plank, plain, links, outlooks, *seen, *walk[8:10], left)

    def _from_new_stone(self, walk: Walk, entry: int) -> Rests:
        anchors = self.scene.anchors
        rests = self.outlook.near[entry] if entry < anchors else walk.outlooks[entry - anchors]
        if rests not in self._onward:
            self._onward[rests] = one_stone_on(rests)
        return self._onward[rests]

    def _far_ends(self, walk: Walk, entry: int) -> list[int]:
        """Where a new plank from `entry` might end: an anchor, an earlier stone or a new one."""
        scene = self.scene
        if not scene.top:
            return []
        anchors = range(scene.anchors)
        if entry < scene.anchors:
            ends = [far for far in anchors if scene.direct(entry, far)]
        else:
            count = len(walk.trail)
            ends = [far for far in anchors if scene.stones_between(walk.origin, far) <= count]
        ends += range(scene.anchors, scene.anchors + len(walk.outlooks) + 1)
        under: tuple[int, ...] = ()
        if walk.plank >= scene.obstacles:
            under = walk.links[-1]
        elif walk.plank != NO_PLANK:
            under = scene.ends[walk.plank]
        # The next plank can't share a span with the one that the pawn is standing on.
        taken = under if entry in under and not scene.rules.parallel_planks else (entry,)
        # The stones under both planks are on the board at once.
        spare = scene.loose_stones - sum(map(self._is_loose, {entry, *under}))
        return [
            far
            for far in ends
            if far not in taken and spare >= (far not in under and self._is_loose(far))
        ]

    def _is_loose(self, support: int) -> bool:
        return support >= self.scene.anchors or bool(
            self.scene.stone_bit(support) & ~self.scene.fixed
        )
