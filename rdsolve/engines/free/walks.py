"""The pawn's routes in the relaxed game, over planks and stones that need not exist yet.

Since any card may be played for no effect there, three kinds of route can be left out:

- One that returns to a place. The pawn could have waited there; the plank under it stayed anyway.
- One that falls late. Only its first move matters, which frees the plank that it stood on.
- One that *pivots* (steps to a plank, then on from the same end) while the plank that it came
  from stays. The pawn could have waited, and stepped straight across.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rdsolve.engines.common.tables import bits
from rdsolve.engines.free.card_bound import ALONE, JUMP, MOVE2, WALK
from rdsolve.engines.free.distance_bound import DistanceBound, Rest, Rests, least, one_stone_on
from rdsolve.engines.free.initial import NO_PLANK, InitialPieces
from rdsolve.engines.free.layout import Link
from rdsolve.model.pieces import Place, Plank
from rdsolve.rules import movement


class WalkStep(NamedTuple):
    """`plank` is the one entered: an obstacle's number, or `initial.obstacles` plus a link's.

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
    trail, with the least total length of its planks. `stone_rests` has one entry per new stone.
    """

    support: int
    plank: int
    steps: tuple[WalkStep, ...] = ()
    links: tuple[Link, ...] = ()
    stone_rests: tuple[Rests, ...] = ()
    villages: int = 0
    planks: int = 0
    origin: int = 0
    trail: tuple[int, ...] = ()
    chains: tuple[tuple[tuple[int, ...], int], ...] = ()
    pivoted_from: int = 0


class Walks:
    def __init__(self, initial: InitialPieces, distance_bound: DistanceBound) -> None:
        self.initial, self.distance_bound = initial, distance_bound
        self._rests: dict[tuple[int, bool, tuple[Rests, ...]], Rests] = {}
        self._onward: dict[Rests, Rests] = {}

    def is_won(self, walk: Walk) -> bool:
        return walk.plank == NO_PLANK and walk.support == self.initial.goal

    def roots(self) -> Iterator[Walk]:
        initial, position = self.initial, self.initial.position
        pawn, home = position.player(initial.hero).pawn, initial.index[initial.hero]
        if isinstance(pawn, Plank):
            start = Walk(initial.ends[initial.start][0], initial.start, planks=1 << initial.start)
            yield start._replace(support=initial.ends[initial.start][1])
        else:
            start = Walk(initial.index[pawn], NO_PLANK, villages=1 << initial.index[pawn])
        yield start
        if pawn == initial.hero:
            return
        fallen = start._replace(support=home, plank=NO_PLANK, villages=start.villages | 1 << home)
        landings: list[Place] = [land for _, land in movement.jumps(position, initial.hero)]
        for kind, ways in ((WALK, movement.steps(position, initial.hero)), (JUMP, landings)):
            # A pawn that has not moved falls once every place that it could go to is gone.
            if all(isinstance(way, Plank) for way in ways):
                gone = sum(1 << i for i, plank in enumerate(initial.planks) if plank in ways)
                yield fallen._replace(steps=(WalkStep(kind | ALONE, gone=gone),))
        if not (initial.rules.move2_may_stay or initial.rules.retraces):
            # move2 falls for want of a second step too. The relaxed game doesn't ask if it has one.
            yield fallen._replace(steps=(WalkStep(MOVE2 | ALONE),))
        leave = WALK | (JUMP if initial.occupied else 0)
        yield fallen._replace(steps=(WalkStep(leave | ALONE), WalkStep(WALK | JUMP | ALONE)))

    def rests(self, walk: Walk) -> Rests:
        """The least that is needed to finish this route."""
        key = walk.support, walk.plank == NO_PLANK, walk.stone_rests
        if key not in self._rests:
            self._rests[key] = self._least_rests(*key)
        return self._rests[key]

    def _least_rests(self, support: int, within: bool, stone_rests: tuple[Rests, ...]) -> Rests:
        initial = self.initial
        if support >= initial.anchors:
            found, held = list(stone_rests[support - initial.anchors]), 0
        else:
            found = list(
                (self.distance_bound.within if within else self.distance_bound.at)[support]
            )
            held = initial.resting[support] & initial.occupied
        # The distance bound doesn't know the route's own stones. Going back to one takes a new
        # plank, and with a jump on the way, one more step unless a pawn is at hand.
        for rests in stone_rests:
            for steps, planks, stones, walked in rests:
                found.append(Rest(steps + 1, planks + 1, stones, walked))
                if initial.occupied:
                    found.append(Rest(steps + (1 if held else 2), planks + 1, stones, False))
        return least(found)

    def longer(self, walk: Walk) -> Iterator[Walk]:
        """The routes that are one step longer."""
        initial, here = self.initial, walk.support
        held = initial.resting[here] & initial.occupied if here < initial.anchors else 0
        kind = WALK | (JUMP if held and initial.rules.jump_on_same_stone else 0)
        on_plank, across = walk.plank != NO_PLANK, initial.rules.adjacent_across_village
        if here < initial.villages and not across:
            kind = WALK
        if here < initial.villages and on_plank:
            yield from self._into_village(walk, here, kind)
            if not across:
                return
        yield from self._onto_planks(walk, here, kind, beside=True)
        for plank in bits(held):
            beyond = sum(initial.ends[plank]) - here
            if beyond < initial.villages:
                yield from self._into_village(walk, beyond, JUMP)
            if across or beyond >= initial.villages:
                yield from self._onto_planks(walk, beyond, JUMP, beside=False)

    def _into_village(self, walk: Walk, village: int, kind: int) -> Iterator[Walk]:
        if not (walk.villages | self.initial.closed) >> village & 1:
            yield walk._replace(
                support=village,
                plank=NO_PLANK,
                steps=(*walk.steps, WalkStep(kind, gone=walk.pivoted_from, village=village)),
                villages=walk.villages | 1 << village,
                pivoted_from=0,
            )

    def _onto_planks(self, walk: Walk, entry: int, kind: int, beside: bool) -> Iterator[Walk]:
        """The steps to a plank that rests on `entry`: `beside` if the pawn's place does too."""
        initial = self.initial
        left = 1 << walk.plank if beside and walk.plank != NO_PLANK else 0
        removable = walk.plank >= initial.obstacles or (left and not left & initial.fixed)
        may_pivot = not beside or removable
        # For a step from plank to plank, both must lie on the board at once.
        if (left and initial.limit(entry) < 2) or (walk.plank != NO_PLANK and initial.movable < 2):
            return
        if entry < initial.anchors:
            walk = walk._replace(origin=entry, trail=())
            for plank in bits(initial.resting[entry] & ~initial.occupied & ~walk.planks):
                steps = (*walk.steps, WalkStep(kind, plank, walk.pivoted_from))
                on = walk._replace(plank=plank, steps=steps, planks=walk.planks | 1 << plank)
                yield on._replace(support=sum(initial.ends[plank]) - entry, pivoted_from=0)
                if may_pivot:
                    yield on._replace(support=entry, pivoted_from=left)
        number = len(walk.links)
        plank = initial.obstacles + number
        plain = (*walk.steps, WalkStep(kind, plank, walk.pivoted_from))
        fresh = initial.anchors + len(walk.stone_rests)
        for far in self._far_ends(walk, entry):
            links, stone_rests, steps = (*walk.links, (entry, far)), walk.stone_rests, plain
            trail, chains = (*walk.trail, number), walk.chains
            if far == fresh:
                stone_rests = (*stone_rests, self._from_new_stone(walk, entry))
                steps = (*walk.steps, WalkStep(kind, plank, walk.pivoted_from, True))
            elif far < initial.anchors <= entry:
                margins = sum(initial.margin(*links[i]) for i in trail)
                chains = (*chains, (trail, initial.distance(walk.origin, far) - margins))
            seen = walk.villages, walk.planks, walk.origin
            yield Walk(far, plank, steps, links, stone_rests, *seen, trail, chains)
            if may_pivot:
                yield Walk(entry, plank, plain, links, stone_rests, *seen, *walk[8:10], left)

    def _from_new_stone(self, walk: Walk, entry: int) -> Rests:
        anchors = self.initial.anchors
        rests = (
            self.distance_bound.near[entry]
            if entry < anchors
            else walk.stone_rests[entry - anchors]
        )
        if rests not in self._onward:
            self._onward[rests] = one_stone_on(rests)
        return self._onward[rests]

    def _far_ends(self, walk: Walk, entry: int) -> list[int]:
        """Where a new plank from `entry` might end: an anchor, an earlier stone or a new one."""
        initial = self.initial
        if not initial.top:
            return []
        anchors = range(initial.anchors)
        if entry < initial.anchors:
            ends = [far for far in anchors if initial.direct(entry, far)]
        else:
            count = len(walk.trail)
            ends = [far for far in anchors if initial.stones_between(walk.origin, far) <= count]
        ends += range(initial.anchors, initial.anchors + len(walk.stone_rests) + 1)
        under: tuple[int, ...] = ()
        if walk.plank >= initial.obstacles:
            under = walk.links[-1]
        elif walk.plank != NO_PLANK:
            under = initial.ends[walk.plank]
        # The next plank can't share a span with the one that the pawn is standing on.
        taken = under if entry in under and not initial.rules.parallel_planks else (entry,)
        # The stones under both planks are on the board at once.
        spare = initial.loose_stones - sum(map(self._is_loose, {entry, *under}))
        return [
            far
            for far in ends
            if far not in taken and spare >= (far not in under and self._is_loose(far))
        ]

    def _is_loose(self, support: int) -> bool:
        return support >= self.initial.anchors or bool(
            self.initial.stone_bit(support) & ~self.initial.fixed
        )
