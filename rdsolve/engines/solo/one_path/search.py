"""Can the cards build and walk one given path in time? A search of path states.

`CardBound` only counts. This search knows the order of things: which plank goes where, what the
reserve can hold, that a pawn stands on the plank it would like to reuse, and that every slot needs
a card. It is still generous: whatever a real line does, some move here does at least as well. So a
path that fails here is the path of no winning line.

Most paths are settled depth first in a few states. The rest are searched best first, which mostly
meets a state before those that it dominates: see `Dominance`.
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
from rdsolve.engines.common.tables import numbers
from rdsolve.engines.solo.card_bound import CardBound
from rdsolve.engines.solo.codes import (
    CANCEL,
    COUNTED,
    CREDIT,
    EMPTIED,
    FALL,
    IDLE,
    IN,
    KIND_SHIFT,
    LEFT_HOME,
    LOOSE,
    NO_CARD,
    SIZED,
    STEP,
    STONE_CARDS,
    TETHERED,
    WALKING,
    X_SHIFT,
    Y_SHIFT,
)
from rdsolve.engines.solo.dominance import Dominance
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.one_path.frontier import Frontier
from rdsolve.engines.solo.one_path.piece_moves import PieceMoves
from rdsolve.engines.solo.one_path.projection import Projection
from rdsolve.engines.solo.one_path.work import Work
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget

CARD_ORDER = (REMOVE, PLANK2, PLANK1, MOVE2, MOVE1, JUMP)
PLANK_CARDS = 1 << PLANK1 | 1 << PLANK2
PAWN_CARDS = 1 << MOVE1 | 1 << MOVE2 | 1 << JUMP
CARDS_SHIFT = 35
# How many states a depth-first search may visit before it gives up and passes: from the start, and
# with less detail from a state of the best-first search.
FIRST_ALLOWANCE, NESTED_ALLOWANCE, ENDLESS = 100, 30, 1 << 30
# A best-first search that is cut short loses its work. So it may go on for this many times the
# nodes that the budget has left, and reports the rest of them when it ends.
OVERRUN = 4
# On a longer path each plank is laid many times, and its domains come to outnumber its sizes.
DOMAIN_LEGS = 12
# An easy question is settled sooner without the eager search, so that waits for so many states.
EAGER_AFTER = 20_000


class PathSearch(PieceMoves):
    """After a success, `hint` is its first move: a card and a kind, with a size or 0 as x, and as
    y 1 plus the span concerned, or for a step whether it goes on along the path.

    `level` is the first state's. `queued` is that of the states that go to the `frontier`, or -1.
    """

    def __init__(
        self, task: Task, state: SoloState, facts: PathFacts, card_bound: CardBound, budget: Budget
    ) -> None:
        super().__init__(task, state, facts, budget)
        self.projection = Projection(self.now)
        self.work = Work(self.now, card_bound)
        self.budget = budget
        self.verdicts = Dominance(task, self.now.key_width, budget)
        # Verdicts only save time, so they are dropped before their table outgrows half the memory.
        fitting = int(budget.memory_mb * 2**19) // (8 * self.now.key_width + 48)
        self.most_verdicts = 3 * 2 ** min(fitting.bit_length(), 40) // 8
        self.frontier = Frontier(self.now, self.verdicts, task.horizon, budget)
        self.first_allowance = self.allowance = FIRST_ALLOWANCE
        self.queued = -1
        self.use_dominance = self.use_locations = True
        self.domain_legs = DOMAIN_LEGS
        self.eager_after = EAGER_AFTER
        # Granting that `move2` can always go there and back lets a full hand always idle.
        self.move2_idles = task.rules.move2_may_stay or task.rules.u_turn
        self.allowed = task.allowed
        self.cancelled = task.cancelled
        self.live = task.live
        self.remove_loses_turn = task.rules.remove_loses_turn
        self.order = numbers(CARD_ORDER)
        self.deadline = self.hint = self.nodes = self.unreported = self.level = self.known = 0

    def succeeds(self, deadline: int, falls: bool, scarce: bool) -> bool:
        """Search the path from the present state."""
        self.deadline = deadline
        self.frontier.clear(False)  # The budget may have cut the last search short.
        self.queued = -1
        if self.verdicts.memo.count > self.most_verdicts:
            self.verdicts.clear()
        if not (self.use_locations and self.now.layout.applies()):
            self.start(falls, scarce)
            return self.wins_from_start()
        # Most paths fail at a low level, which spares setting up the layout.
        self.start(falls, False)
        self.projection.only_count()
        if not self.wins_from_start():
            return False
        self.now.layout.set()
        self.start(falls, True)
        self.projection.locate_pawn()
        if not self.wins_from_start():
            return False
        if self.state.floating or not self.is_eager():
            return True
        self.start(falls, True)
        self.projection.locate_pawn()
        self.now.eager = 1
        return self.wins_from_start()

    def is_eager(self) -> bool:
        """Whether a located path that passes is searched with `EagerDumps`, if no plank floats."""
        return self.facts.few and 0 <= self.eager_after <= self.nodes

    def start(self, falls: bool, scarce: bool) -> None:
        now = self.now
        now.top = 0
        self.projection.project(falls, scarce)
        if now.is_easy():
            self.projection.allow_any_size()
        elif self.facts.legs <= self.domain_legs:
            self.projection.put_off_sizes()

    def wins_from_start(self) -> bool:
        self.level = self.now.level()
        self.allowance = self.first_allowance if self.use_dominance else ENDLESS
        return self.wins() and (self.allowance >= 0 or self.wins_at_each_detail())

    def wins_at_each_detail(self) -> bool:
        now = self.now
        found = True
        now.save()
        if now.detail != WALKING:
            self.projection.drop_detail()
            self.allowance = self.first_allowance
            found = self.wins() and (self.allowance >= 0 or self.wins_at_each_detail())
            now.restore()
        found = found and self.wins_best_first()
        now.restore()
        now.forget()
        return found

    def wins_best_first(self) -> bool:
        self.queued = self.now.level()
        self.allowance = ENDLESS
        found = self.wins()
        while not found:
            self.hint = self.frontier.pop()
            if self.hint < 0:
                break
            self.count_node()
            self.allowance = NESTED_ALLOWANCE
            if self.may_win_with_less_detail():
                self.allowance = ENDLESS
                found = self.try_cards()
        self.frontier.conclude(found, self.deadline)
        self.queued = -1
        if self.unreported:
            self.report(self.unreported)
        return found

    def may_win_with_less_detail(self) -> bool:
        now = self.now
        mid_turn = now.used > 0 and now.time > self.state.time
        return (mid_turn and now.level() != COUNTED) or self.wins_with_less_detail()

    def wins_with_less_detail(self) -> bool:
        """Few path states differ in the walk alone, or in all but the planks' sizes. So this spares
        trying every way to build a path that is too slow whichever plank goes where.
        """
        now = self.now
        if now.detail == WALKING or (now.spot and now.detail != SIZED):
            return True
        now.save()
        self.projection.drop_detail()
        found = self.wins()
        now.restore()
        now.forget()
        return found

    def wins(self) -> bool:
        now = self.now
        if now.at == 0 and now.mode == IN and (now.pending == NO_CARD or self.state.win_mid_move):
            return True
        left = self.deadline - now.time
        if now.pending != NO_CARD:  # Few states lead here, and those are remembered.
            return (now.pending != PLANK2 or self.work.in_time()) and self.try_cards()
        if left <= 0 or self.cancelled[now.time]:  # This state would dominate its only successor.
            return left > 0 and self.try_cards()
        if now.detail == SIZED and now.is_easy():
            self.projection.allow_any_size()
        cards = self.verdicts.cards(now.used, now.time, self.deadline)
        entry = self.look_up(cards)
        options = self.verdicts.options
        known = self.known
        if known > 0 and now.time == self.state.time and now.level() == self.level:
            known = 0  # The first move is always made, for the sake of `hint`.
        if known or not self.work.in_time():
            return known > 0
        if now.spurs and self.use_dominance:
            if self.loses_with_fewer_spurs(cards):
                return False
            self.look_up(cards)
        if entry < 0:
            entry = self.verdicts.memo.entry(0)
        if now.level() == self.queued:
            self.frontier.push(entry, cards, self.hint)
            return False
        self.count_node()
        self.allowance -= 1
        found = self.allowance < 0 or (self.may_win_with_less_detail() and self.try_cards())
        if self.allowance >= 0 or not found:
            self.verdicts.options = options
            self.verdicts.note(entry, cards, found)
        return found

    def look_up(self, cards: int) -> int:
        """Write the state's key, and put its verdict in `known`. Gives its entry, or -1."""
        now = self.now
        verdicts = self.verdicts
        now.write_key(verdicts.memo, verdicts.turn[now.time])
        verdicts.options = now.options()
        entry = verdicts.memo.find()
        self.known = verdicts.verdict(entry, cards)
        if self.known >= 0 and not self.can_idle():
            slot = verdicts.slot[now.time]
            verdicts.memo.key[1] |= (((slot + 1) << 10 | now.used) << 6 | now.idles) << CARDS_SHIFT
            entry = verdicts.memo.find()
            self.known = verdicts.verdict(entry, cards)
        return entry

    def loses_with_fewer_spurs(self, cards: int) -> bool:
        """A spur that the pawn has left does no better than a dumped plank, which could lie there.

        Most spurs come of a stroll there and back, so the state without them is often known.
        """
        now = self.now
        spurs = now.spurs
        now.save()
        if now.eager:
            self.projection.drop_detail()
        now.forget_spurs(0)
        self.known = 0
        if now.spurs != spurs:
            self.look_up(cards)
        now.restore()
        now.forget()
        return self.known < 0

    def count_node(self) -> None:
        self.nodes += 1
        if self.nodes & 511 == 0:
            self.unreported += 512
            self.report(self.unreported if self.queued < 0 else 512 // OVERRUN)

    def report(self, nodes: int) -> None:
        self.unreported -= nodes
        self.budget.poll(nodes)

    def abandon(self) -> None:
        """Count the nodes of a search that was cut short, or the next one would pay for them."""
        self.budget.nodes += self.unreported
        self.unreported = 0

    def can_idle(self) -> bool:
        """A card that is played takes a slot and at most one idle card, so this lasts the turn."""
        time = self.now.time
        return (
            self.use_dominance and not self.ordered[time] and self.idle_cards() >= self.live[time]
        )

    def idle_cards(self) -> int:
        """How many of the cards that are left in this turn could do nothing."""
        now = self.now
        idle = STONE_CARDS | 1 << REMOVE | (1 << MOVE2 if self.move2_idles else 0)
        if now.used & EMPTIED or now.detail == COUNTED or not now.longest_reserve():
            idle |= PLANK_CARDS
        if now.used & LEFT_HOME or now.is_home():
            idle |= PAWN_CARDS
        return now.idles + now.bits_in(idle & self.allowed[now.time] & ~now.used)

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
        before the smaller, unless `remove` may refill the supply. A card that does nothing can swap
        with any, so such cards come last: so does a plank card, if the reserve was ever empty, and
        a pawn card, if the pawn was ever at home.
        """
        now = self.now
        cards = self.allowed[now.time] & ~now.used
        stone_cards = now.bits_in(cards & STONE_CARDS)
        wanted = stone_cards and now.supply() > 0
        if wanted and self.try_card(STONE2 if cards >> STONE2 & 1 else STONE1):
            return True
        forfeits = cards >> REMOVE & self.remove_loses_turn
        ends = forfeits > 0 or self.idle_cards() >= self.live[now.time]
        if not (now.short and cards >> REMOVE & 1):
            now.used |= STONE_CARDS
            now.idles = min(now.idles + stone_cards, self.live[now.time])
            now.forget()
            now.save()
        busy = cards if now.longest_reserve() else cards & ~PLANK_CARDS
        if now.detail == WALKING and now.mode != TETHERED:
            busy &= ~(1 << REMOVE)
        for i in range(DRAGON - 2):
            card = self.order[i]
            # This is only the order of trying. With no plank ahead the pawn would rather stay,
            # and with one, `move2` would use up the slot that `move1` needs.
            if card == MOVE2 and ends and now.at > 0 and not now.leg(now.at):
                if self.then_end_turn():
                    return True
                ends = False
            if card in (MOVE1, MOVE2) and now.at > 1 and not now.leg(now.at - 1):
                card = MOVE1 + MOVE2 - card
            if busy >> card & 1 and self.try_card(card):
                return True
        return ends and self.then_end_turn()

    def then_end_turn(self) -> bool:
        now = self.now
        self.note_hint(DRAGON)
        while not self.state.ends_turn[now.time] and now.time + 1 < self.deadline:
            now.time += 1
        return self.then(DRAGON, IDLE, 0, 0)

    def try_card(self, card: int) -> bool:
        now = self.now
        if now.detail == WALKING and card <= REMOVE:
            return self.then(card, IDLE, 0, 0)
        if card <= STONE2:
            now.credits += now.supply() > 0
            return self.then(card, CREDIT, 0, 0)
        if card <= PLANK2:
            return self.try_planks(card)
        if card == REMOVE:
            return self.try_removals()
        if now.is_home() and now.pending == NO_CARD:
            if self.ordered[now.time] and self.then(card, FALL, 0, 0):
                return True
            if not self.ordered[now.time]:
                return self.try_leaving_home(card)
        return self.try_pawn_card(card)

    def try_leaving_home(self, card: int) -> bool:
        now = self.now
        now.used |= LEFT_HOME
        now.save()
        found = self.try_pawn_card(card)
        now.forget()
        now.restore()
        return found

    def then(self, card: int, kind: int, x: int, y: int) -> bool:
        now = self.now
        first = now.pending == NO_CARD
        self.note_hint(card | kind << KIND_SHIFT | x << X_SHIFT | y << Y_SHIFT)
        if card == REMOVE and now.located:
            if not self.has_footing():
                now.restore()
                return False
            if not now.longest_dump():
                now.old_credits = now.fresh = 0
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
        return found

    def note_hint(self, move: int) -> None:
        if self.now.time == self.state.time and self.now.pending == self.state.pending:
            self.hint = move
