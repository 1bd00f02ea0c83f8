"""What one route demands of the cards, and how much of that a state has yet to supply.

Pieces are numbered as in `walks`: the obstacles, the route's links, then its new stones.
"""

from typing import NamedTuple

from rdsolve.engines.free import stock
from rdsolve.engines.free.card_bound import Needs
from rdsolve.engines.free.initial import NEVER, InitialPieces
from rdsolve.engines.free.layout import Terms
from rdsolve.engines.free.walks import Walk
from rdsolve.model.pieces import Plank


class Supplies(NamedTuple):
    """`made` counts the pawn's steps. `down` and `gone` are the pieces put down and removed."""

    made: int
    down: int
    gone: int
    reserve: tuple[Plank, ...]
    laid: tuple[Plank | None, ...]
    spare: int = 0
    pile: tuple[Plank, ...] = ()


class Demands:
    """`terms` gives each link's least size, and the obstacles to remove before each new piece.

    The obstacles in `sometime` must be removed before the last link is laid. `wanted` holds every
    piece whose removal is demanded, and `carried` the planks and links on each support.
    """

    def __init__(self, initial: InitialPieces, walk: Walk, terms: Terms, sometime: int = 0) -> None:
        self.initial, self.walk, self.terms, self.sometime = initial, walk, terms, sometime
        self.first_link = initial.obstacles
        self.first_stone = initial.obstacles + len(walk.links)
        self.all_links = (1 << self.first_stone) - (1 << self.first_link)
        self.all_stones = (1 << len(walk.stone_rests)) - 1 << self.first_stone
        self.carried = dict(enumerate(initial.resting))
        for number, link in enumerate(walk.links):
            for end in link:
                self.carried[end] = self.carried.get(end, 0) | 1 << self.first_link + number
        self.start = Supplies(0, initial.everything, 0, initial.reserve, (None,) * len(walk.links))
        self.wanted = sometime
        for mask in (*terms.masks, *(step.gone for step in walk.steps)):
            self.wanted |= mask

    def stone_bit(self, support: int) -> int:
        initial = self.initial
        new = support - initial.anchors
        return initial.stone_bit(support) if new < 0 else 1 << self.first_stone + new

    def needs(self, state: Supplies) -> Needs:
        """What is still wanted before each of the remaining steps."""
        initial, walk, terms = self.initial, self.walk, self.terms
        sizes = sorted((plank.size for plank in state.reserve), reverse=True)
        lengths = [initial.length(size) for size in sizes]
        plank_bits = (1 << len(initial.planks)) - 1 | self.all_links
        stones_gone = (state.gone & ~plank_bits).bit_count()
        supply = initial.supply + stones_gone - (state.down & self.all_stones).bit_count()
        ends = {trail[-1]: (trail, total) for trail, total in walk.chains}
        needs, wanted = [], []
        stones = before_plank = before_step = picked = removes = chained = owed = crowded = 0
        counted: set[int] = set()
        for step in walk.steps[state.made :]:
            number = step.plank - self.first_link
            if number >= 0 and not state.down >> step.plank & 1:
                wanted.append(terms.sizes[number])
                before_plank |= terms.masks[number]
                for end in walk.links[number]:
                    if self.stone_bit(end) & ~state.down:
                        before_plank |= terms.masks[len(walk.links) + end - initial.anchors]
                        stones += step.fresh and end == walk.links[number][1]
                    lying = self.carried[end] & state.down & ~state.gone
                    crowded = max(crowded, lying.bit_count() + 1 - initial.limit(end))
                held = len(sizes) - state.spare
                picked = max(picked, stock.shortfall(sizes, wanted), len(wanted) - held)
            if number in ends:
                trail, total = ends[number]
                laid = [plank for i in trail if (plank := state.laid[i])]
                total -= sum(initial.length(plank.size) for plank in laid)
                longest = initial.length(initial.top)
                picked = max(picked, stock.pickups(lengths, len(trail) - len(laid), total, longest))
                if total > 0 and counted.isdisjoint(trail):
                    counted.update(trail)
                    chained, owed = chained + len(trail) - len(laid), owed + total
                    picked = max(picked, stock.pickups(lengths, chained, owed, longest))
            if step is walk.steps[-1]:
                before_plank |= self.sometime
            before_step |= step.gone | before_plank
            left = before_plank & ~state.gone
            removes = max(picked, crowded, (left & plank_bits).bit_count())
            if stones > supply:
                removes = max(removes, self._to_bare_a_stone(state))
            removes += max(stones - supply, (left & ~plank_bits).bit_count())
            in_all = max(removes, (before_step & ~state.gone).bit_count())
            needs.append((step.kind, stones, len(wanted), removes, in_all))
        return tuple(needs)

    def _to_bare_a_stone(self, state: Supplies) -> int:
        """The fewest planks to remove before some stone can go back to the supply."""
        kept = self.initial.fixed | state.gone
        loads = (load for support, load in self.carried.items() if self.stone_bit(support) & ~kept)
        return min(((load & ~state.gone).bit_count() for load in loads), default=NEVER)
