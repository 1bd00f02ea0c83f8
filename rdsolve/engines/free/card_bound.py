"""How soon the cards can meet a route's needs, by counting alone.

Nothing here knows which stone or plank is which, so each card does all that it could. A card
then never waits on a later kind (remove, stones, planks, pawn), and a turn is played in that order.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rdsolve.engines.free.initial import NEVER
from rdsolve.model.cards import CARDS
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Slot

CARD_BITS = {name: 1 << card.code for name, card in CARDS.items()}
STONE1, STONE2, PLANK1, PLANK2, REMOVE, MOVE1, MOVE2, JUMP, *_ = CARD_BITS.values()

WALK = MOVE1 | MOVE2
ALONE = 1 << 8
"""Marks a step that takes a whole card: a fall."""

Need = tuple[int, int, int, int, int]
"""For one step: the cards that can make it; then all that is still wanted before it, earlier
steps' wants included: stones, planks, removals before the last of those planks, and removals."""

Needs = tuple[Need, ...]


class SlotCards(NamedTuple):
    """One of the hero's slots. `cards` can take effect in it, and `later` in the rest of its turn.

    `live` lists the slots from this one to the turn's end that no dragon cancels.
    """

    cards: int
    later: int
    live: tuple[int, ...]
    next_turn: int
    plain: bool


def slot_cards(slots: Sequence[Slot]) -> list[SlotCards]:
    """The slots as card masks, up to the first for which the hand has no card left."""
    kept: list[Slot] = []
    for slot in slots:
        if not slot.entry.names_card:
            before = sum(s.turn == slot.turn and not s.entry.names_card for s in kept)
            basic = sum(card in CARD_BITS for card in slot.cards)
            if before >= basic + min(len(slot.cards) - basic, max(slot.dragons, 0)):
                break
        kept.append(slot)
    masks = [0 if s.cancelled else sum(CARD_BITS.get(card, 0) for card in s.cards) for s in kept]
    found = []
    for time, slot in enumerate(kept):
        rest = [t for t in range(time, len(kept)) if kept[t].turn == slot.turn]
        later = 0
        for t in rest:
            later |= masks[t]
        live = tuple(t for t in rest if masks[t])
        plain = all(masks[t] == later for t in live)
        found.append(SlotCards(masks[time], later, live, rest[-1] + 1, plain))
    return found


def stride(card: int, kinds: Sequence[int]) -> int:
    """How many of the next steps a pawn card can make."""
    if not kinds or not kinds[0] & card:
        return 0
    twice = card == MOVE2 and len(kinds) > 1 and kinds[1] & card
    return 2 if twice and not (kinds[0] | kinds[1]) & ALONE else 1


@cache
def _strides(kinds: tuple[int, ...], cards: int) -> tuple[int, ...]:
    """The most steps that no card, one card, two and three cards can make."""
    best = [0, 0, 0, 0]
    for card in (MOVE1, MOVE2, JUMP):
        if cards & card and (made := stride(card, kinds)):
            for count, more in enumerate(_strides(kinds[made:], cards & ~card)[:3], 1):
                best[count] = max(best[count], made + more)
    return tuple(best)


@cache
def _amounts(cards: int, one: int, two: int, wanted: int) -> tuple[tuple[int, int], ...]:
    """The useful ways to play a pair such as stone1 and stone2: (cards played, pieces)."""
    ways = [(0, 0)]
    if wanted and cards & (one | two):
        ways.append((1, 2 if cards & two else 1))
    if wanted > 2 and cards & one and cards & two:
        ways.append((2, 3))
    return tuple(reversed(ways))


def _built(needs: Needs, removes: int, stones: int, planks: int) -> Needs:
    left = []
    earlier = 0
    for kind, s, p, r, q in needs:
        s = s - stones if s > stones else 0
        r = r - removes if r > removes else 0
        if planks and p:
            # Each missing stone keeps back the plank that leads to it, and the last of them the
            # plank that leads on. A missing removal keeps back a plank too.
            p = max(p - planks, min(p, max(s, earlier and earlier + 1, r > 0)))
        left.append((kind, s, p, r, q - removes if q > removes else 0))
        earlier = s
    return tuple(left)


class CardBound:
    def __init__(self, slots: Sequence[Slot], budget: Budget) -> None:
        self.slot_cards = slot_cards(slots)
        self.budget = budget
        # From each slot on, the first slot of each turn that can take a removal.
        self._removes: list[list[int]] = [[] for _ in range(len(self.slot_cards) + 1)]
        for time, slot in reversed(list(enumerate(self.slot_cards))):
            now = slot.cards & REMOVE
            self._removes[time] = [time] * bool(now) + self._removes[
                slot.next_turn if now else time + 1
            ]
        self._known: dict[tuple[int, int, Needs], tuple[int, bool]] = {}

    def finish(self, needs: Needs, time: int = 0, used: int = 0, by: int = NEVER - 1) -> int:
        """At least how many slots have passed when the last step is made; `NEVER` if too many.

        A figure above `by` is only a bound. `used` holds the cards played in this turn.
        """
        if not needs:
            return time
        if time >= len(self.slot_cards):
            return NEVER
        _, stones, planks, _, removes = needs[-1]
        least = time + (stones + 1) // 2 + (planks + 1) // 2 + removes + (len(needs) + 1) // 2
        if removes:
            # There is one remove card a turn, and the steps that wait for the last come after it.
            waiting = sum(need[4] == removes for need in needs)
            times = self._removes[time if not used & REMOVE else self.slot_cards[time].next_turn]
            if removes > len(times):
                return NEVER
            least = max(least, times[removes - 1] + 1 + (waiting + 1) // 2)
        if least > by:
            return least
        key = time, used, needs
        known, exact = self._known.get(key, (least, False))
        if not exact and known <= by:
            self.budget.spend(0, 250 + 80 * len(needs))
            known = self._turn(needs, time, used, by)
            self._known[key] = known, known <= by
        return known

    def _turn(self, needs: Needs, time: int, used: int, by: int) -> int:
        slot = self.slot_cards[time]
        cards, room = slot.later & ~used, len(slot.live)
        _, stones, planks, _, removes = needs[-1]
        best = NEVER
        for removed in (1, 0) if removes and cards & REMOVE else (0,):
            for stone_cards, put in _amounts(cards, STONE1, STONE2, stones):
                for plank_cards, laid in _amounts(cards, PLANK1, PLANK2, planks):
                    if (spare := room - removed - stone_cards - plank_cards) < 0:
                        continue
                    self.budget.spend(3 + len(needs))
                    left = _built(needs, removed, put, laid)
                    ready = tuple(n[0] for n in left[:4] if not (n[1] or n[2] or n[4]))
                    strides = _strides(ready, cards & (WALK | JUMP))
                    if (made := strides[min(spare, 3)]) == len(left):
                        end = slot.live[room - spare + strides.index(made) - 1] + 1
                    else:
                        end = self.finish(left[made:], slot.next_turn, 0, min(by, best - 1))
                    best = min(best, end)
        return best
