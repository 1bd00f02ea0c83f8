"""Which card, plank and removal goes in which slot, for one route in the relaxed game.

Pieces are numbered as in `walks`: the obstacles, the route's links, then its new stones.

A real line may lay a plank that the route doesn't need, to make room in the reserve. Here such a
part of a plank card is saved up as `spare`, and spent when a removal needs the room. The plank
goes to a `pile`, from which it can be picked up again.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from rdsolve.model.pieces import Plank
from rdsolve.search.free import stock
from rdsolve.search.free.layout import Terms
from rdsolve.search.free.pace import (
    JUMP,
    MOVE1,
    MOVE2,
    PLANK1,
    PLANK2,
    REMOVE,
    STONE1,
    STONE2,
    Needs,
    Pace,
    stride,
)
from rdsolve.search.free.scene import Scene, bits
from rdsolve.search.free.walks import NO_PLANK, Walk


class State(NamedTuple):
    """`made` counts the pawn's steps. `down` and `gone` are the pieces put down and removed."""

    made: int
    down: int
    gone: int
    reserve: tuple[Plank, ...]
    laid: tuple[Plank | None, ...]
    spare: int = 0
    pile: tuple[Plank, ...] = ()


class Play(NamedTuple):
    time: int
    card: int
    before: State
    after: State


class Scheduler:
    """`terms` gives each link's least size, and the obstacles to remove before each new piece.

    The obstacles in `sometime` must be removed before the last link is laid.
    """

    def __init__(
        self, scene: Scene, pace: Pace, walk: Walk, start: int, terms: Terms, sometime: int = 0
    ) -> None:
        self.scene, self.pace, self.walk, self.terms = scene, pace, walk, terms
        self.sometime = sometime
        self.first_link = scene.obstacles
        self.first_stone = scene.obstacles + len(walk.links)
        self.all_links = (1 << self.first_stone) - (1 << self.first_link)
        self.all_stones = (1 << len(walk.outlooks)) - 1 << self.first_stone
        self.short_supply = len(walk.outlooks) > scene.supply
        self.carried = dict(enumerate(scene.resting))
        for number, link in enumerate(walk.links):
            for end in link:
                self.carried[end] = self.carried.get(end, 0) | 1 << self.first_link + number
        self.stood_on = [start, *(step.plank for step in walk.steps)]
        self.failed: set[tuple[int, int, State]] = set()
        self.deadline = 0
        self.removes: list[int] = []
        self._needs: dict[State, Needs] = {}
        self.start = State(0, scene.everything, 0, scene.reserve, (None,) * len(walk.links))
        self.wanted = sometime
        for mask in (*terms.masks, *(step.gone for step in walk.steps)):
            self.wanted |= mask
        self.matters = scene.everything if self.short_supply else self.wanted
        for end, planks in self.carried.items():
            if planks.bit_count() > scene.limit(end):
                self.matters |= planks

    def stone_bit(self, support: int) -> int:
        scene = self.scene
        new = support - scene.anchors
        return scene.stone_bit(support) if new < 0 else 1 << self.first_stone + new

    def needs(self, state: State) -> Needs:
        """What is still wanted before each of the remaining steps."""
        scene, walk, terms = self.scene, self.walk, self.terms
        sizes = sorted((plank.size for plank in state.reserve), reverse=True)
        lengths = [scene.length(size) for size in sizes]
        plank_bits = (1 << len(scene.planks)) - 1 | self.all_links
        stones_gone = (state.gone & ~plank_bits).bit_count()
        supply = scene.supply + stones_gone - (state.down & self.all_stones).bit_count()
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
                        before_plank |= terms.masks[len(walk.links) + end - scene.anchors]
                        stones += step.fresh and end == walk.links[number][1]
                    lying = self.carried[end] & state.down & ~state.gone
                    crowded = max(crowded, lying.bit_count() + 1 - scene.limit(end))
                picked = max(picked, stock.shortfall(sizes, wanted))
            if number in ends:
                trail, total = ends[number]
                laid = [plank for i in trail if (plank := state.laid[i])]
                total -= sum(scene.length(plank.size) for plank in laid)
                longest = scene.length(scene.top)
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
            removes += max(stones - supply, (left & ~plank_bits).bit_count())
            in_all = max(removes, (before_step & ~state.gone).bit_count())
            needs.append((step.kind, stones, len(wanted), removes, in_all))
        return tuple(needs)

    def plays(self, deadline: int) -> list[Play] | None:
        """A schedule that ends within that many slots."""
        moments = self.pace.moments[:deadline]
        self.deadline = len(moments)
        self.removes = [t for t, moment in enumerate(moments) if moment.cards & REMOVE]
        return self._search(0, 0, self.start)

    def _search(self, time: int, used: int, state: State) -> list[Play] | None:
        if state.made == len(self.walk.steps):
            return []
        if (time, used, state) in self.failed:
            return None
        self.failed.add((time, used, state))
        if (needs := self._needs.get(state)) is None:
            self.pace.effort.spend(10 + 5 * len(self.walk.steps))
            needs = self._needs[state] = self.needs(state)
        self.pace.effort.spend(5)
        if self.pace.finish(needs, time, used, self.deadline) > self.deadline:
            return None
        moment = self.pace.moments[time]
        last = time + 1 == moment.next_turn
        for card, after in self._options(state, moment.cards & ~used, time):
            plays = self._search(time + 1, 0 if last else used | card, after)
            if plays is not None:
                return [Play(time, card, state, after), *plays]
        # Where every slot takes the same cards, a card played after a pause could come before it.
        if last or (moment.plain and moment.cards):
            return self._search(moment.next_turn, 0, state)
        return self._search(time + 1, used, state)

    def _options(self, state: State, cards: int, time: int) -> Iterator[tuple[int, State]]:
        kinds = []
        for step in self.walk.steps[state.made : state.made + 2]:
            there = step.plank == NO_PLANK or state.down >> step.plank & 1
            final = step is self.walk.steps[-1]
            if not there or (step.gone | self.sometime * final) & ~state.gone:
                break
            kinds.append(step.kind)
        for card in (STONE2, STONE1):
            if cards & card:
                yield from ((card, s) for s in self._stones(state, 2 if card == STONE2 else 1))
        can_remove = bool(self.removes) and self.removes[-1] > time
        for card in (PLANK2, PLANK1):
            if cards & card and self.all_links & ~state.down | self.wanted & ~state.gone:
                options = self._planks(state, 2 if card == PLANK2 else 1, 0, can_remove)
                yield from ((card, s) for s in options if s != state)
        # Being further along the route never hurts, so a card goes as far as it can.
        for card in (JUMP, MOVE2, MOVE1) if len(kinds) > 1 else (JUMP, MOVE1, MOVE2):
            if cards & card and (made := stride(card, kinds)):
                yield card, state._replace(made=state.made + made)
        if cards & REMOVE:
            yield from ((REMOVE, after) for after in self._removals(state))

    def _stones(self, state: State, count: int) -> Iterator[State]:
        ready = [
            1 << piece
            for piece in bits(self.all_stones & ~state.down)
            if not self.terms.masks[piece - self.first_link] & ~state.gone
        ]
        counts = [min(count, len(ready))]
        if self.short_supply:
            # Otherwise a stone costs nothing, and the card puts down as many as it can.
            stones = self.all_stones | self.scene.everything & -1 << len(self.scene.planks)
            supply = self.scene.rules.stone_supply - (stones & state.down & ~state.gone).bit_count()
            counts = list(range(min(counts[0], supply), 0, -1))
        for chosen in (some for n in counts if n for some in combinations(ready, n)):
            yield state._replace(down=state.down | sum(chosen))

    def _planks(self, state: State, count: int, after: int, can_remove: bool) -> Iterator[State]:
        """Each way to use `count` parts of a plank card, on links from number `after` on."""
        scene, there = self.scene, state.down & ~state.gone
        for number in range(after, len(self.walk.links) if count else 0):
            bit = 1 << self.first_link + number
            if state.down & bit or self.terms.masks[number] & ~state.gone:
                continue
            if any(
                self.stone_bit(end) & ~there
                or (self.carried[end] & there).bit_count() >= scene.limit(end)
                for end in self.walk.links[number]
            ):
                continue
            for plank in sorted(state.reserve, key=lambda plank: -plank.size):
                if plank.size >= self.terms.sizes[number]:
                    laid = (*state.laid[:number], plank, *state.laid[number + 1 :])
                    if self._falls_short(laid):
                        break
                    reserve = tuple(held for held in state.reserve if held != plank)
                    later = state._replace(down=state.down | bit, reserve=reserve, laid=laid)
                    yield from self._planks(later, count - 1, number + 1, can_remove)
        spare = state.spare + count if can_remove else 0
        yield state._replace(spare=min(spare, 2 * len(scene.board.sizes)))

    def _falls_short(self, laid: tuple[Plank | None, ...]) -> bool:
        length, top = self.scene.length, self.scene.top
        return any(
            sum(length(plank.size if (plank := laid[i]) else top) for i in trail) < total
            for trail, total in self.walk.chains
        )

    def _removals(self, state: State) -> Iterator[State]:
        scene, there = self.scene, state.down & ~state.gone
        ahead = sum(1 << plank for plank in self.stood_on[state.made :] if plank != NO_PLANK)
        loose = there & ~scene.fixed & ~ahead
        if not self.all_links & ~state.down:
            loose &= self.wanted
        for support, carried in self.carried.items():
            bit = self.stone_bit(support) & loose
            if bit and (self.short_supply or bit & self.wanted) and not carried & ~state.gone:
                yield state._replace(gone=state.gone | bit)
        planks = [(1 << i, plank) for i, plank in enumerate(scene.planks)]
        planks += [(1 << i, p) for i, p in enumerate(state.laid, self.first_link) if p]
        planks = [(bit, plank) for bit, plank in planks if bit & loose]
        planks += [(0, plank) for plank in state.pile]
        planks.sort(key=lambda item: (not item[0] & self.matters, -item[1].size))
        for bit, plank in planks:
            for kept in self._room_for(state, plank):
                dropped = [held for held in state.reserve if held not in kept]
                yield state._replace(
                    gone=state.gone | bit,
                    reserve=tuple(sorted((*kept, plank))),
                    spare=state.spare - len(dropped),
                    pile=tuple(sorted({*state.pile, *dropped} - {plank})),
                )

    def _room_for(self, state: State, plank: Plank) -> Iterator[list[Plank]]:
        """The most of the reserve that can stay beside this plank, with the spare parts."""
        kept = [held for held in state.reserve if held.size != plank.size]
        others = sorted({held.colour for held in kept} - {plank.colour})
        if (room := self.scene.rules.reserve_colours - 1) >= 0:
            for colours in combinations(others, min(room, len(others))):
                stay = [held for held in kept if held.colour in (*colours, plank.colour)]
                if len(state.reserve) - len(stay) <= state.spare:
                    yield stay
