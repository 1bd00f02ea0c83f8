"""Can the cards build and walk one given path in time? A search of path states.

`CardBound` only counts. This search knows the order of things: which plank goes where, what the
reserve can hold, that a pawn stands on the plank it would like to reuse, and that every slot needs
a card. It is still generous: whatever a real line does, some move here does at least as well. So a
path that fails here is the path of no winning line.
"""

from rdsolve.engines.common.cards import (
    DRAGON,
    JUMP,
    MOVE1,
    MOVE2,
    PLANK1,
    PLANK2,
    REMOVE,
    STONE1,
    STONE2,
)
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.solo.card_bound import CardBound
from rdsolve.engines.solo.codes import (
    CANCEL,
    CREDIT,
    FLOAT,
    IDLE,
    IN,
    KIND_SHIFT,
    LAY,
    LOOSE,
    NO_CARD,
    ON,
    SOME_PLANK,
    START,
    STEP,
    TAKE,
    TETHERED,
    X_SHIFT,
    Y_SHIFT,
)
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.one_path.pawn_moves import PawnMoves
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.engines.solo.verdicts import Verdicts
from rdsolve.questions.budget import Budget

CARD_ORDER = (REMOVE, PLANK2, PLANK1, MOVE2, MOVE1, JUMP)
STONE_CARDS = 1 << STONE1 | 1 << STONE2


class PathSearch(PawnMoves):
    """After a success, `hint` is its first move: a card and a kind, with a size as x, and as y 1
    plus the span concerned, or for a step whether it goes on along the path.
    """

    def __init__(
        self, task: Task, state: SoloState, facts: PathFacts, card_bound: CardBound, budget: Budget
    ) -> None:
        super().__init__(task, state, facts)
        self.card_bound = card_bound
        self.budget = budget
        self.verdicts = Verdicts(self.now.key_width, budget)
        # Verdicts only save time, so they are dropped before their table outgrows half the memory.
        fitting = int(budget.memory_mb * 2**19) // (8 * self.now.key_width + 24)
        self.most_verdicts = 3 * 2 ** min(fitting.bit_length(), 40) // 8
        self.phase = task.phase
        self.allowed = task.allowed
        self.cancelled = task.cancelled
        self.ordered = task.ordered
        self.live = task.live
        self.remove_loses_turn = task.rules.remove_loses_turn
        self.order = numbers(CARD_ORDER)
        self.wanting = zeros(state.sizes + 1)
        self.deadline = self.hint = self.nodes = 0

    def succeeds(self, deadline: int, falls: bool, scarce: bool) -> bool:
        """Search the path from the present state."""
        self.deadline = deadline
        if self.verdicts.memo.count > self.most_verdicts:
            self.verdicts.memo.clear()
        self.now.top = 0
        self.now.project(falls, scarce)
        if self.can_walk() and self.try_cards():
            return True
        if self.state.pawn != self.state.home:
            return False
        self.now.project(falls, scarce)
        self.now.mode = LOOSE
        return self.can_walk() and self.try_cards()

    def can_walk(self) -> bool:
        """Whether the pawn would be in time if the path were built. Few path states differ in that,
        so it spares trying every way to build a path that is too slow to walk.
        """
        now = self.now
        if now.walking:
            return True
        now.save()
        now.only_walk()
        found = self.wins()
        now.restore()
        now.forget()
        return found

    def wins(self) -> bool:
        now = self.now
        if now.at == 0 and now.mode == IN and (now.pending == NO_CARD or self.state.win_mid_move):
            return True
        left = self.deadline - now.time
        if left <= 0 or (now.pending != MOVE2 and self.earliest() > self.deadline):
            return False
        now.write_key(self.verdicts.memo, self.phase[now.time])
        entry = self.verdicts.entry()
        if self.verdicts.loses(entry, left) or self.verdicts.wins(entry, left):
            return self.verdicts.wins(entry, left)
        self.nodes += 1
        if self.nodes & 511 == 0:
            self.budget.poll(512)
        found = (now.used > 0 or self.can_walk()) and self.try_cards()
        self.verdicts.note(entry, left, found)
        return found

    def earliest(self) -> int:
        """`CardBound`'s verdict on the work that is left."""
        now = self.now
        facts = self.facts
        planks = jumps = steps = tail = crossers = crowding = hops = 0
        for size in range(self.state.sizes + 1):
            self.wanting[size] = 0
        for k in range(now.at + 1):
            hops |= facts.beside_pawn[k]
            if k:
                steps += facts.toll[k - 1] + 1 - facts.held[k]
                jumps += facts.need[k] == 0
            if k and facts.need[k] and not now.leg(k):
                planks += 1
                tail = tail or steps
                crossers |= facts.crossers[k]
                self.wanting[facts.need[k]] += 1
                ahead = k > 1 and facts.need[k - 1] > 0 and not now.leg(k - 1)
                crowding = max(crowding, 1 - now.room(k), 1 + ahead - now.room(k - 1))
        fetches = lacking = 0
        for size in range(self.state.sizes, 0, -1):
            lacking += self.wanting[size] - (now.reserve >> size & 1)
            fetches = max(fetches, lacking)
        falls = now.mode in (LOOSE, TETHERED)
        if not falls and now.mode != IN:
            steps += facts.toll[now.at] + (now.mode if now.mode < ON else 0)
        self.card_bound.tail = max(tail, 2)
        self.card_bound.hops = hops or (now.mode < ON and facts.depth[now.at] >= 0)
        return self.card_bound.finish(
            now.time,
            now.used,
            now.pending,
            now.bits_in(now.missing) - now.credits,
            planks,
            steps,
            max(now.bits_in(crossers & now.blockers), crowding),
            fetches,
            jumps,
            falls,
        )

    def try_cards(self) -> bool:
        now = self.now
        now.save()
        if now.pending != NO_CARD:
            found = self.try_card(now.pending)
        elif self.cancelled[now.time]:
            # The hand lasts the turn, so some card that is not wanted elsewhere can go here.
            found = self.then(NO_CARD, CANCEL, 0, 0)
        elif self.ordered[now.time]:
            found = self.try_any_order()
        else:
            found = self.try_best_order()
        now.forget()
        return found

    def try_any_order(self) -> bool:
        now = self.now
        written = self.state.written[now.time]
        cards = self.allowed[now.time] & ~(0 if written else now.used)
        for card in range(DRAGON):
            if cards >> card & 1 and self.try_card(card):
                return True
        if cards >> MOVE2 & 1 and self.move2_may_stay and self.then(MOVE2, IDLE, 0, 0):
            return True
        if cards >> REMOVE & 1 and self.remove_loses_turn and self.then_end_turn():
            return True
        if not (cards >> DRAGON if written else now.idles):
            return False
        now.idles -= 1 - written
        return self.then(DRAGON, IDLE, 0, 0)

    def try_best_order(self) -> bool:
        """A stone is never in the way here, so stone cards come first in a turn, the larger one
        before the smaller. A card that does nothing can swap with any, so such cards come last.
        """
        now = self.now
        cards = self.allowed[now.time] & ~now.used
        stone_cards = now.bits_in(cards & STONE_CARDS)
        wanted = stone_cards and now.credits < now.bits_in(now.missing)
        if wanted and self.try_card(STONE2 if cards >> STONE2 & 1 else STONE1):
            return True
        now.used |= STONE_CARDS
        now.idles = min(now.idles + stone_cards, self.live[now.time])
        now.forget()
        now.save()
        for i in range(DRAGON - 2):
            if cards >> self.order[i] & 1 and self.try_card(self.order[i]):
                return True
        idles = now.idles + (cards >> REMOVE & 1) + (cards >> MOVE2 & self.move2_may_stay)
        forfeits = cards >> REMOVE & self.remove_loses_turn
        return (forfeits > 0 or idles >= self.live[now.time]) and self.then_end_turn()

    def then_end_turn(self) -> bool:
        now = self.now
        while not self.state.ends_turn[now.time] and now.time + 1 < self.deadline:
            now.time += 1
        return self.then(DRAGON, IDLE, 0, 0)

    def try_card(self, card: int) -> bool:
        now = self.now
        if now.walking and card <= REMOVE:
            return self.then(card, IDLE, 0, 0)
        if card <= STONE2:
            now.credits = min(now.credits + 1, now.bits_in(now.missing))
            return self.then(card, CREDIT, 0, 0)
        if card <= PLANK2:
            return self.try_planks(card)
        if card == REMOVE:
            return self.try_removals()
        return self.try_pawn_card(card)

    def then(self, card: int, kind: int, x: int, y: int) -> bool:
        now = self.now
        first = now.pending == NO_CARD
        if card == REMOVE and now.mode == TETHERED:
            now.mode = LOOSE
        if card < DRAGON and not self.state.written[now.time]:
            now.used |= 1 << card
        if first and (card in (STONE2, PLANK2) or (card == MOVE2 and kind == STEP)):
            now.pending = card
        else:
            now.pending = NO_CARD
            now.time += 1
            if self.state.ends_turn[now.time - 1] and now.time < self.deadline:
                now.used = 0
                now.idles = self.state.dragon_limit[now.time]
        found = self.wins()
        now.restore()
        if found:
            self.hint = card | kind << KIND_SHIFT | x << X_SHIFT | y << Y_SHIFT
        return found

    def is_easy(self) -> bool:
        """Whether no plank need be removed but to supply one, and any size can be had.

        Then a reserve of longer planks is never worse, whatever their colours: so it is enough to
        lay the shortest that fits, to dump the shortest, and to fetch the longest.
        """
        now = self.now
        if now.pool != now.ample:
            return False
        for k in range(now.at + 1):
            if self.facts.crossers[k] & now.blockers or now.is_tight(k):
                return False
        now.colours = 0
        return True

    def try_planks(self, card: int) -> bool:
        now = self.now
        facts = self.facts
        if not now.reserve:
            return self.then(card, IDLE, 0, 0)
        easy = self.is_easy()
        for k in range(now.at, 0, -1):
            if now.leg(k) or not facts.need[k] or facts.crossers[k] & now.blockers:
                continue
            stones = now.missing & (self.state.bit[k] | self.state.bit[k - 1])
            if now.bits_in(stones) > now.credits or now.room(k) < 1 or now.room(k - 1) < 1:
                continue
            for size in range(facts.need[k], self.state.sizes + 1):
                if now.reserve >> size & 1:
                    now.credits -= now.bits_in(stones)
                    now.missing -= stones
                    now.release(size)
                    now.lay(k, size)
                    if self.then(card, LAY, size, facts.span[k] + 1):
                        return True
                    if easy:
                        break
        for size in range(1, self.state.sizes + 1):
            if now.reserve >> size & 1:
                now.release(size)
                now.add_to_pool(size)
                now.dumped |= now.every_size if easy else 1 << size
                if self.then(card, FLOAT, size, 0):
                    return True
                if easy:
                    break
        return False

    def try_removals(self) -> bool:
        now = self.now
        facts = self.facts
        state = self.state
        easy = self.is_easy()
        for i in range(0 if easy else facts.kept[now.at]):
            plank = facts.blocker[i]
            size = state.size[plank]
            if now.blockers >> i & 1 and now.can_hold(size, state.bit[state.colour[plank]]):
                now.blockers -= state.bit[i]
                if self.then_hold(size, state.colour[plank] + 1, state.where[plank] + 1):
                    return True
        for size in range(state.sizes, 0, -1):
            if now.in_pool(size) and now.can_hold(size, now.colours_of[size]):
                now.take_from_pool(size)
                if self.then_hold(size, 0, 0):
                    return True
                if easy:
                    break
        underfoot = now.mode == ON or now.mode >= START
        for k in range(0 if easy else now.at + 1 - underfoot, 0, -1):
            size = now.leg(k)
            if 0 < size < SOME_PLANK and now.can_hold(size, now.colours_of[size]):
                now.set_leg(k, 0)
                if self.then_hold(size, 0, facts.span[k] + 1):
                    return True
        last = not self.ordered[now.time] and now.mode != TETHERED
        return not last and self.then(REMOVE, IDLE, 0, 0)

    def then_hold(self, size: int, colour: int, span: int) -> bool:
        self.now.hold(size, colour)
        return self.then(REMOVE, TAKE, size, span)
