"""Which card, plank and removal goes in which slot, for one route in the relaxed game.

A real line may lay planks that the route doesn't need: the card compels it, or the reserve needs
the room. Which planks is left open: `spare` counts those of the `reserve` that have really left it.
When a removal needs one of them out of the way, it goes to the `pile`. Either can be picked up.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from rdsolve.engines.common.tables import bits
from rdsolve.engines.free.card_bound import (
    ALONE,
    JUMP,
    MOVE1,
    MOVE2,
    PLANK1,
    PLANK2,
    REMOVE,
    STONE1,
    STONE2,
    CardBound,
    Needs,
    stride,
)
from rdsolve.engines.free.demands import Demands, Supplies
from rdsolve.engines.free.initial import NO_PLANK, InitialPieces
from rdsolve.engines.free.layout import Terms
from rdsolve.engines.free.walks import Walk
from rdsolve.model.pieces import Plank


class ScheduledCard(NamedTuple):
    time: int
    card: int
    before: Supplies
    after: Supplies


def is_half_move(initial: InitialPieces, walk: Walk, card: int, before: int, steps: int) -> bool:
    """Whether move2 makes just one step here, where the real card would take another."""
    wins = initial.rules.win_mid_move and before + 1 == len(walk.steps)
    return card == MOVE2 and steps == 1 and not wins and not walk.steps[before].kind & ALONE


class Scheduler(Demands):
    """A search for a schedule that ends within `deadline` slots.

    A `rough` one ignores the limit on colours. That loses no schedule, and it makes planks of one
    size alike wherever it doesn't `matter` which is removed, so it has far fewer states. The exact
    search enters only states from which the rough one succeeds.

    With `whole_moves`, move2 takes both its steps. That can lose lines, so it proves nothing.
    """

    def __init__(
        self,
        initial: InitialPieces,
        card_bound: CardBound,
        walk: Walk,
        terms: Terms,
        sometime: int,
        deadline: int,
        whole_moves: bool = False,
        rough: bool = False,
    ) -> None:
        super().__init__(initial, walk, terms, sometime)
        self.card_bound, self.whole_moves, self.rough = card_bound, whole_moves, rough
        slot_cards = card_bound.slot_cards[:deadline]
        self.deadline = len(slot_cards)
        self.removes = [t for t, slot in enumerate(slot_cards) if slot.cards & REMOVE]
        self.stood_on = [initial.start, *(step.plank for step in walk.steps)]
        self.short_supply = len(walk.stone_rests) > initial.supply
        self.matters = self._what_matters(len({slot_cards[t].next_turn for t in self.removes}))
        same = initial, card_bound, walk, terms, sometime, deadline, whole_moves
        self._rough = None if rough else Scheduler(*same, rough=True)
        self._known: dict[tuple[int, int, Supplies], list[ScheduledCard] | None] = {}
        self._needs: dict[Supplies, Needs] = {}

    def _what_matters(self, removes: int) -> int:
        """The pieces whose removal may do more than put a plank of some size in the reserve."""
        initial = self.initial
        matters = self.wanted | self.all_links
        matters |= sum({1 << plank for plank in self.stood_on if plank != NO_PLANK})
        for support, load in self.carried.items():
            matters |= load if load.bit_count() > initial.limit(support) else 0
        # Each stone that the supply lacks must come off the board. A bare one will always do.
        lacking = max(len(self.walk.stone_rests) - initial.supply, 0)
        loose = {self.stone_bit(s) & ~initial.fixed: load for s, load in self.carried.items()}
        bare = [bit for bit, load in loose.items() if bit and not load]
        if len(bare) >= lacking:
            return matters | sum(bare[:lacking])
        for bit, load in loose.items():
            matters |= bit | load if bit and load.bit_count() < removes else 0
        return matters

    def plays(self) -> list[ScheduledCard] | None:
        return self._from(0, 0, self.start)

    def _roughly(self, state: Supplies) -> Supplies:
        """The state without its colours, and with the first planks of each size as those gone."""
        planks, gone = self.initial.planks, state.gone
        plain = (1 << len(planks)) - 1 & ~self.matters & ~self.initial.fixed
        sizes = [planks[i].size for i in bits(gone & plain)]
        gone &= ~plain
        for size in sizes:
            gone |= next(1 << i for i in bits(plain & ~gone) if planks[i].size == size)
        return state._replace(
            gone=gone,
            reserve=tuple(sorted(Plank("", plank.size) for plank in state.reserve)),
            laid=tuple(plank and Plank("", plank.size) for plank in state.laid),
            pile=tuple(sorted(Plank("", plank.size) for plank in state.pile)),
        )

    def _from(self, time: int, used: int, state: Supplies) -> list[ScheduledCard] | None:
        if state.made == len(self.walk.steps):
            return []
        self.card_bound.budget.spend(8)
        if (time, used, state) not in self._known:
            self._known[time, used, state] = self._search(time, used, state)
        return self._known[time, used, state]

    def _is_hopeful(self, time: int, used: int, state: Supplies) -> bool:
        if self._rough:
            return self._rough._from(time, used, self._roughly(state)) is not None
        if (needs := self._needs.get(state)) is None:
            self.card_bound.budget.spend(10 + 5 * len(self.walk.steps))
            needs = self._needs[state] = self.needs(state)
        return self.card_bound.finish(needs, time, used, self.deadline) <= self.deadline

    def _search(self, time: int, used: int, state: Supplies) -> list[ScheduledCard] | None:
        if not self._is_hopeful(time, used, state):
            return None
        slot = self.card_bound.slot_cards[time]
        last = time + 1 == slot.next_turn
        for card, after in self._options(state, slot.cards & ~used, time):
            plays = self._from(time + 1, 0 if last else used | card, after)
            if plays is not None:
                return [ScheduledCard(time, card, state, after), *plays]
        # Where every slot takes the same cards, a card played after a pause could come before it.
        if last or (slot.plain and slot.cards):
            return self._from(slot.next_turn, 0, state)
        return self._from(time + 1, used, state)

    def _options(self, state: Supplies, cards: int, time: int) -> Iterator[tuple[int, Supplies]]:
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
                for after in self._planks(state, 2 if card == PLANK2 else 1, 0):
                    # Laying only spare planks does no good unless a removal is still to come.
                    if after.down != state.down or (can_remove and after != state):
                        yield card, after
        # Being further along the route never hurts, so a card goes as far as it can.
        for card in (JUMP, MOVE2, MOVE1) if len(kinds) > 1 else (JUMP, MOVE1, MOVE2):
            if cards & card and (made := stride(card, kinds)):
                if self.whole_moves and is_half_move(
                    self.initial, self.walk, card, state.made, made
                ):
                    continue
                yield card, state._replace(made=state.made + made)
        if cards & REMOVE:
            yield from ((REMOVE, after) for after in self._removals(state))

    def _stones(self, state: Supplies, count: int) -> Iterator[Supplies]:
        ready = [
            1 << piece
            for piece in bits(self.all_stones & ~state.down)
            if not self.terms.masks[piece - self.first_link] & ~state.gone
        ]
        counts = [min(count, len(ready))]
        if self.short_supply:
            # Otherwise a stone costs nothing, and the card puts down as many as it can.
            stones = self.all_stones | self.initial.everything & -1 << len(self.initial.planks)
            supply = (
                self.initial.rules.stone_supply - (stones & state.down & ~state.gone).bit_count()
            )
            counts = list(range(min(counts[0], supply), 0, -1))
        for chosen in (some for n in counts if n for some in combinations(ready, n)):
            yield state._replace(down=state.down | sum(chosen))

    def _planks(self, state: Supplies, count: int, after: int) -> Iterator[Supplies]:
        """Each way to use `count` parts of a plank card, on links from number `after` on."""
        holds = len(state.reserve) > state.spare
        initial, there = self.initial, state.down & ~state.gone
        for number in range(after, len(self.walk.links) if count and holds else 0):
            bit = 1 << self.first_link + number
            if state.down & bit or self.terms.masks[number] & ~state.gone:
                continue
            if any(
                self.stone_bit(end) & ~there
                or (self.carried[end] & there).bit_count() >= initial.limit(end)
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
                    yield from self._planks(later, count - 1, number + 1)
        yield state._replace(spare=min(state.spare + count, len(state.reserve)))

    def _falls_short(self, laid: tuple[Plank | None, ...]) -> bool:
        length, top = self.initial.length, self.initial.top
        return any(
            sum(length(plank.size if (plank := laid[i]) else top) for i in trail) < total
            for trail, total in self.walk.chains
        )

    def _removals(self, state: Supplies) -> Iterator[Supplies]:
        initial, there = self.initial, state.down & ~state.gone
        ahead = sum({1 << plank for plank in self.stood_on[state.made :] if plank != NO_PLANK})
        loose = there & ~initial.fixed & ~ahead
        if not self.all_links & ~state.down:
            loose &= self.wanted
        for support, carried in self.carried.items():
            bit = self.stone_bit(support) & loose
            if bit & self.matters and not carried & ~state.gone:
                yield state._replace(gone=state.gone | bit)
        planks = [(1 << i, plank) for i, plank in enumerate(initial.planks)]
        planks += [(1 << i, p) for i, p in enumerate(state.laid, self.first_link) if p]
        planks = [(bit, plank) for bit, plank in planks if bit & loose]
        planks += [(0, plank) for plank in state.pile]
        planks.sort(key=lambda item: (not item[0] & self.matters, -item[1].size))
        if self.rough:
            alike: dict[tuple[int, int], tuple[int, Plank]] = {}
            for bit, plank in planks:
                kind = (bit & self.matters if bit else -1), plank.size
                alike.setdefault(kind, (bit, Plank("", plank.size)))
            planks = list(alike.values())
        for bit, plank in planks:
            rest = list(state.pile)
            if not bit:
                rest.remove(plank)
            for kept in self._room_for(state, plank):
                dropped = [held for held in state.reserve if held not in kept]
                yield state._replace(
                    gone=state.gone | bit,
                    reserve=tuple(sorted((*kept, plank))),
                    spare=state.spare - len(dropped),
                    pile=tuple(sorted([*rest, *dropped])),
                )

        if state.spare:
            yield state._replace(spare=state.spare - 1)

    def _room_for(self, state: Supplies, plank: Plank) -> Iterator[list[Plank]]:
        """The most of the reserve that can stay beside this plank, with the spare parts."""
        kept = [held for held in state.reserve if held.size != plank.size]
        others = sorted({held.colour for held in kept} - {plank.colour})
        if (room := self.initial.rules.reserve_colours - 1) >= 0:
            for colours in combinations(others, min(room, len(others))):
                stay = [held for held in kept if held.colour in (*colours, plank.colour)]
                if len(state.reserve) - len(stay) <= state.spare:
                    yield stay
