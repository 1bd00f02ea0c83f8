"""Which cards a one-path search tries in a slot, and how time passes when one is played."""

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
from rdsolve.engines.solo.codes import (
    CANCEL,
    COUNTED,
    CREDIT,
    EMPTIED,
    FALL,
    IDLE,
    KIND_SHIFT,
    LEFT_HOME,
    NO_CARD,
    PAWN_CARDS,
    PLANK_CARDS,
    STEP,
    STONE_CARDS,
    WALKING,
    X_SHIFT,
    Y_SHIFT,
)
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.one_path.piece_moves import PieceMoves
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.questions.budget import Budget

CARD_ORDER = (REMOVE, PLANK2, PLANK1, MOVE2, MOVE1, JUMP)


class CardMoves(PieceMoves):
    """After a success, `hint` is its first move: a card and a kind, with a size or 0 as x, and as
    y 1 plus the span concerned, or for a step whether it goes on along the path.
    """

    def __init__(self, task: Task, state: SoloState, facts: PathFacts, budget: Budget) -> None:
        super().__init__(task, state, facts, budget)
        # Granting that `move2` can always go there and back lets a full hand always idle. A hand
        # with few cards to spare may have to play it where it falls, so that is granted nothing.
        cards = len({*task.hand} & {*BASIC_CARDS}) + max(task.dragons, default=0)
        is_full = cards > task.rules.slots + 2
        self.move2_idles = task.rules.move2_may_stay or (task.rules.u_turn and is_full)
        self.allowed = task.allowed
        self.cancelled = task.cancelled
        self.live = task.live
        self.remove_loses_turn = task.rules.remove_loses_turn
        self.order = numbers(CARD_ORDER)
        self.deadline = self.hint = 0

    def wins(self) -> bool:
        """Whether the present path state wins by the `deadline`."""
        raise NotImplementedError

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
        if not (now.may_take_stones() and cards >> REMOVE & 1):
            now.used |= STONE_CARDS
            now.idles = min(now.idles + stone_cards, self.live[now.time])
            now.forget()
            now.save()
        busy = cards if now.longest_reserve() else cards & ~PLANK_CARDS
        if now.detail == WALKING and not now.is_tethered():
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
        if card == REMOVE and now.is_tethered():
            now.mode -= 1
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
