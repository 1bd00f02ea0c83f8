"""A schedule and a layout that agree on one route, or proof that no two do.

The scheduler knows which planks and removals the cards can supply; the geometry knows which a
layout needs. Where a layout needs what a schedule lacks, the cases are split: either the schedule
must supply it, or the layout must do without. Every real line lies in one of the two.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rdsolve.engines.common.tables import bits
from rdsolve.engines.free.card_bound import ALONE, CardBound, Needs
from rdsolve.engines.free.demands import Demands
from rdsolve.engines.free.initial import NO_PLANK, InitialPieces
from rdsolve.engines.free.layout import Layout, Layouts, RoutePart, Terms, TooFineError
from rdsolve.engines.free.schedule import ScheduledCard, Scheduler, is_half_move
from rdsolve.engines.free.walks import Walk
from rdsolve.model import actions
from rdsolve.model.geometry import Point
from rdsolve.model.pieces import Laid, Plank, Span


class Shape(NamedTuple):
    """A line of the relaxed game."""

    walk: Walk
    plays: list[ScheduledCard]
    points: tuple[Point, ...]

    def has_half_move(self, initial: InitialPieces) -> bool:
        return any(
            is_half_move(initial, self.walk, card, before.made, after.made - before.made)
            for _, card, before, after in self.plays
        )

    def choices(
        self, initial: InitialPieces, play: ScheduledCard, new: Sequence[str]
    ) -> list[actions.Part]:
        """What a play puts down, takes or steps to, given the new stones' names."""
        walk, before, after = self.walk, play.before, play.after
        supports = [*initial.names, *new]
        pieces: list[actions.Part] = [*initial.planks, *initial.position.stones, *after.laid, *new]
        found = [pieces[piece] for piece in bits(after.gone & ~before.gone)]
        for piece in bits(after.down & ~before.down):
            if isinstance(put := pieces[piece], Plank):
                a, b = walk.links[piece - initial.obstacles]
                put = Laid(put, Span.between(supports[a], supports[b]))
            found.append(put)
        for step in walk.steps[before.made : after.made]:
            if not step.kind & ALONE:
                found.append(
                    supports[step.village] if step.plank == NO_PLANK else pieces[step.plank]
                )
        return found


class _Case(NamedTuple):
    """The schedule supplies `given`, and removes `sometime`; the layout keeps within `allowed`."""

    given: Terms
    sometime: int
    allowed: Terms


def _put(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])


class Shapes:
    """The shapes of one route. `unsettled` says that some case was too fine for the geometry."""

    def __init__(
        self, initial: InitialPieces, card_bound: CardBound, layouts: Layouts, walk: Walk
    ) -> None:
        self.initial, self.card_bound, self.walk = initial, card_bound, walk
        self.parts = layouts.parts(walk.links)
        self.unsettled = False
        direct = [
            initial.direct(*link) if max(link) < initial.anchors else None for link in walk.links
        ]
        self.given = Terms(
            tuple(known.size if known else 1 for known in direct),
            (*(known.blockers if known else 0 for known in direct), *[0] * len(walk.stone_rests)),
        )
        self.allowed = Terms((initial.top,) * len(direct), (initial.fixed,) * len(self.given.masks))

    def _pieces(self, part: RoutePart) -> list[int]:
        return [*part.links, *(len(self.walk.links) + stone for stone in part.stones)]

    def _part_layout(self, part: RoutePart, terms: Terms) -> Layout | None:
        sizes = tuple(terms.sizes[i] for i in part.links)
        return part.group.layout(Terms(sizes, tuple(terms.masks[i] for i in self._pieces(part))))

    def _may_fit(self, part: RoutePart, terms: Terms) -> bool:
        try:
            return self._part_layout(part, terms) is not None
        except TooFineError:
            return True

    def needs(self) -> Needs | None:
        """What the route so far needs at least, or None if its new stones have nowhere to stand."""
        initial, walk = self.initial, self.walk
        blocked = []
        crowded = self.allowed._replace(masks=(initial.everything,) * len(self.given.masks))
        for part in self.parts:
            if not self._may_fit(part, crowded):
                if not self._may_fit(part, self.allowed):
                    return None
                blocked.append(initial.obstacles + part.links[-1])
        demands = Demands(initial, walk, self.given)
        needs, least = [], 0
        for step, (kind, s, p, r, q) in zip(walk.steps, demands.needs(demands.start), strict=True):
            least = least or int(step.plank in blocked)
            needs.append((kind, s, p, max(r, least), max(q, least)))
        return tuple(needs)

    def find(self, deadline: int, whole_moves: bool = False) -> Shape | None:
        """A shape that ends within that many slots."""
        self.unsettled = False
        cases: list[tuple[_Case, list[ScheduledCard] | None]] = [
            (_Case(self.given, 0, self.allowed), None)
        ]
        while cases:
            case, plays = cases.pop()
            if plays is None:
                route = self.initial, self.card_bound, self.walk
                scheduler = Scheduler(*route, *case[:2], deadline, whole_moves)
                if (plays := scheduler.plays()) is None:
                    continue
            offer = self._offer(plays)
            points: dict[int, Point] = {}
            for part in self.parts:
                layout = self._part_layout(part, offer) if self._is_sure(part, offer) else None
                if layout is None:
                    cases += self._split(part, case, offer, plays)
                    break
                points.update(zip(part.stones, layout.points, strict=True))
            else:
                return Shape(self.walk, plays, tuple(points[i] for i in sorted(points)))
        return None

    def _is_sure(self, part: RoutePart, terms: Terms) -> bool:
        try:
            self._part_layout(part, terms)
        except TooFineError:
            return False
        return True

    def _offer(self, plays: list[ScheduledCard]) -> Terms:
        """The sizes that a schedule lays, and the obstacles present as each piece goes down."""
        initial = self.initial
        present = list(self.allowed.masks)
        for play in plays:
            for piece in bits((play.after.down & ~play.before.down) >> initial.obstacles):
                present[piece] = initial.everything & ~play.before.gone
        return Terms(tuple(plank.size for plank in plays[-1].after.laid if plank), tuple(present))

    def _split(
        self, part: RoutePart, case: _Case, offer: Terms, plays: list[ScheduledCard]
    ) -> list[tuple[_Case, list[ScheduledCard] | None]]:
        """The cases that are left, given that the schedule's offer doesn't suit this group."""
        given, sometime, allowed = case
        try:
            layout = self._part_layout(part, allowed)
        except TooFineError:
            self.unsettled = True
            return []
        if layout is None:
            return []
        pieces = self._pieces(part)
        for piece, mask in zip(pieces, layout.needs.masks, strict=True):
            if not (lacking := mask & offer.masks[piece]):
                continue
            bit = lacking & -lacking
            if bit & sometime:
                masks = _put(given.masks, piece, given.masks[piece] | bit)
                with_it = case._replace(given=given._replace(masks=masks))
                masks = _put(allowed.masks, piece, allowed.masks[piece] | bit)
            else:
                with_it = case._replace(sometime=sometime | bit)
                masks = tuple(mask | bit for mask in allowed.masks)
            return [(with_it, None), (case._replace(allowed=allowed._replace(masks=masks)), plays)]
        link, size = max(
            zip(part.links, layout.needs.sizes, strict=True),
            key=lambda need: need[1] - offer.sizes[need[0]],
        )
        if size <= offer.sizes[link]:  # The layout suits the offer after all.
            return [(case, plays)]
        size = (offer.sizes[link] + size) // 2
        larger = case._replace(given=given._replace(sizes=_put(given.sizes, link, size + 1)))
        smaller = case._replace(allowed=allowed._replace(sizes=_put(allowed.sizes, link, size)))
        return [(smaller, plays), (larger, None)]
