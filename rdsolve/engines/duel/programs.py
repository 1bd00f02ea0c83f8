"""Which card each player puts in a slot.

The hero may commit late: until an opponent first has a choice in a turn, nothing happens that the
hero could not foresee, so its cards are picked one at a time. At that point it picks all the rest.
So it also foresees which card it will have left over, for a slot that is sure to be cancelled. Such
a slot is passed, and its card is not named.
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
from rdsolve.engines.duel.codes import (
    BASIC,
    BEGUN,
    FEW_PLANKS,
    IDLE,
    NO_DEADLINE,
    OPEN,
    PICKED,
    STUCK,
)
from rdsolve.engines.duel.goal import GoalTest
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.written import Written
from rdsolve.engines.duel.zone import Zone
from rdsolve.questions.budget import Budget

POLL_EVERY = 512
FIRST_ALLOWANCE = 64
GROWTH = 8
OWN_ALLOWANCE, OWN_GROWTH = 1000, 4


class Programs(Written):
    """Once `nodes` passes `deadline`, verdicts mean nothing until whoever set it takes it back.

    Before `lazy_until`, the hero picks its cards as they come.
    """

    def __init__(
        self, script: Script, zone: Zone, goal: GoalTest, budget: Budget, plain: bool
    ) -> None:
        Written.__init__(self, script, zone, goal)
        self.budget, self.plain, self.exact = budget, plain, plain
        # An opponent first tries whatever last beat the same card of the hero's in the same slot.
        strike = DRAGON + script.hero
        theirs = [strike if card >= MOVE1 else REMOVE for card in range(STUCK, script.cards)]
        killers = [theirs for _ in range(script.players)]
        killers[script.hero] = [MOVE2] * len(theirs)
        self.killers = numbers([card for row in killers for card in row] * script.length)
        order = dict.fromkeys([strike, REMOVE, *range(MOVE1, DRAGON), *range(script.cards)])
        builds = [PLANK2, PLANK1, STONE2, STONE1]
        fetches = self.pieces.count_held(self.hero) <= FEW_PLANKS
        builds = [REMOVE, *builds] if fetches else [*builds, REMOVE]
        others = [MOVE2, MOVE1, JUMP, *range(DRAGON, script.cards)]
        self.order = numbers([*order, *others, *builds, *builds, *others])
        self.limit = self.nodes = self.polled = self.lazy_until = 0
        self.deadline = NO_DEADLINE
        self.listing = self.racing = self.hasty = self.has_credit = False

    def hopeful(self, time: int) -> bool:
        """Whether the bounds leave the hero a chance. If not, frame 0 has the zone."""
        raise NotImplementedError

    def look_up(self, time: int, rank: int, stage: int, stop: int) -> int:
        """The verdict at a stage. `stop` is as for `commit`."""
        raise NotImplementedError

    def has_lost(self, time: int, rank: int, stage: int) -> bool:
        """Whether the table holds a loss for this stage. If so, frame 0 has the zone."""
        raise NotImplementedError

    def poll(self) -> None:
        fresh = self.nodes - self.polled
        self.polled = self.nodes
        self.budget.poll(fresh)

    def poll_if_due(self) -> None:
        if self.nodes - self.polled >= POLL_EVERY:
            self.poll()

    def last_card(self, time: int) -> int:
        """The hero's card that last won in this slot."""
        cell = time * self.script.players + self.hero
        return self.killers[cell * (self.script.cards - STUCK) + OPEN - STUCK]

    def has_open(self, time: int) -> bool:
        """Whether the hero has yet to pick a card for this turn."""
        stop = min(self.script.turn_end(time), self.limit)
        return self.script.next_open(self.hero, time, stop) < stop

    def is_lazy(self, time: int) -> bool:
        return time < self.lazy_until and self.has_open(time)

    def begin(self, time: int, rank: int) -> int:
        script = self.script
        for player in range(script.players):
            if not self.wanted(player) and script.card[time * script.players + player] == OPEN:
                return self.commit(time, rank, script.turn_end(time))
        return self.commit(time, rank, time + 1)

    def commit(self, time: int, rank: int, stop: int) -> int:
        """The hero fills its open slots before `stop`."""
        script = self.script
        stop = min(stop, self.limit)
        target = script.next_open(self.hero, time, stop)
        if target == stop:
            return self.reveal(time, rank, rank)
        if stop > time + 1 and not self.wins_lazily(time, rank):
            return 0
        return self.pick(time, rank, target, stop)

    def pick(self, time: int, rank: int, target: int, stop: int) -> int:
        """The hero fills slot `target`, and then any others before `stop`."""
        cards = self.worth_trying(time, target)
        if cards == 0:
            self.script.place(target, self.hero, STUCK)
            verdict = self.commit(time, rank, stop)
            self.script.place(target, self.hero, OPEN)
            return verdict
        if self.passes(time, target):
            cards = self.for_a_pass(target, cards)
        return self.some_card(time, rank, self.hero, target, cards, stop)

    def put(self, time: int, rank: int, player: int, left: int) -> int:
        """Where a whole program has just won, its stone is likely to win on the same island.

        A win on credit would have to be proven all over again.
        """
        if not (self.has_credit and player == self.hero):
            return Written.put(self, time, rank, player, left)
        if self.zone.credits or self.has_open(time):
            return self.put_on_credit(time, rank, left)
        cell = time * self.script.players + player
        island = self.chosen[self.last_choice(time, player, left) + 1]
        again = self.last_verdict[cell] and island >= 0 and self.pieces.can_put(island)
        if not (again and self.puts(time, rank, player, left, island)):
            self.last_verdict[cell] = self.put_on_credit(time, rank, left)
            return self.last_verdict[cell]
        return 1

    def put_on_credit(self, time: int, rank: int, left: int) -> int:
        """If the stone wins on credit, the hero picks its next card before it picks an island.

        Few programs win on credit, and only those need each island tried. The order is free:
        both choices are the hero's, and it learns nothing between them.
        """
        script = self.script
        player = self.hero
        self.zone.credits += 1
        verdict = 0 if self.has_lost_with_two(time, rank) else self.after_part(time, rank, left)
        self.zone.credits -= 1
        if self.zone.credits or not verdict:
            return verdict
        # The card starts afresh once the next is picked, so none of it may be done.
        begun = left == 1 and script.card[time * script.players + player] == STONE2
        if self.has_open(time) and not begun:
            return self.pick(time, rank, script.next_open(player, time, self.limit), time + 1)
        return Written.put(self, time, rank, player, left)

    def has_lost_with_two(self, time: int, rank: int) -> bool:
        """Whether the hero's card is a stone1, and it has lost on credit with a stone2 instead.

        That would leave it the stone1 wherever it now plays the stone2. So it would never have
        fewer stones, and one on credit that it doesn't need is in nobody's way.
        """
        if self.script.card[time * self.script.players + self.hero] != STONE1:
            return False
        self.script.swap_stones(time)
        lost = self.has_lost(time, rank, BEGUN)
        self.script.swap_stones(time)
        return lost

    def fall(self, time: int, rank: int, player: int) -> int:
        """A `narrow` hero that is still picking its cards wastes none on a fall at home."""
        if self.narrow and player == self.hero and self.has_open(time):
            written = self.script.written[time * self.script.players + player]
            if not written and self.pieces.pawn[player] == self.pieces.home[player]:
                self.zone.clear(0)
                return 0
        return Written.fall(self, time, rank, player)

    def worth_trying(self, time: int, target: int) -> int:
        """The cards for one of the hero's slots.

        Only a pawn card wins a race, so in its last turn any card is as good as another once none
        of those can follow it.
        """
        script = self.script
        cards = script.playable(time, self.hero)
        if self.plain or self.listing or not self.racing or script.turn_end(time) < self.limit:
            return cards
        walks = cards & (7 << MOVE1)
        for later in range(target + 1, self.limit):
            card = script.card[later * script.players + self.hero]
            if MOVE1 <= card <= JUMP or (walks and card == OPEN):
                return cards
        return walks if walks else cards & -cards

    def passes(self, time: int, target: int) -> bool:
        """Whether a slot is cancelled, and some card is left for it whatever the others hold."""
        script = self.script
        if self.exact or self.listing or not script.struck(time, target, self.hero):
            return False
        cards = script.count(script.playable(time, self.hero) & BASIC)
        for later in range(time, script.turn_end(time)):
            cards -= script.card[later * script.players + self.hero] == OPEN
        return cards >= 0

    def for_a_pass(self, target: int, cards: int) -> int:
        """The first card stands for the pass. A dragon that cancels nothing does no more."""
        script = self.script
        useful = cards & -cards
        for player in range(script.players):
            card = script.card[target * script.players + player]
            if card != IDLE and card < DRAGON:
                useful |= cards & 1 << DRAGON + player
        return useful

    def wins_lazily(self, time: int, rank: int) -> bool:
        """Whether the hero would win if it could pick each remaining card when its slot comes.

        If not, no program wins; and those lines share their positions, where programs don't. It
        is not worth asking against a dragon that is still to be placed, which it would dodge.

        A no costs less than refuting the programs does, but a yes spares nothing. So it need
        not be proven: the opponents soon give up looking for a place for their planks.
        """
        script = self.script
        stop = script.turn_end(time)
        if self.plain or self.listing or not script.opponents_are_named(time, stop):
            return True
        lazy_until = self.lazy_until
        self.lazy_until = stop
        verdict = self.commit(time, rank, time + 1)
        self.lazy_until = lazy_until
        return verdict == 1 and self.nodes <= self.deadline

    def reveal(self, time: int, rank: int, chooser: int) -> int:
        """The opponents from rank `chooser` on pick their cards for this slot."""
        script = self.script
        player = cell = 0
        while chooser < script.players:
            player = script.mover(time, chooser)
            cell = time * script.players + player
            if script.card[cell] == OPEN:
                break
            chooser += 1
        else:
            # A helper's cards are counted generously while they are open, so look again.
            if self.goal.help and not (rank or self.racing or self.hopeful(time)):
                return 0
            return self.act(time, rank)
        cards = script.playable(time, player)
        if cell == script.barred_cell:
            cards &= ~(1 << script.barred_card)
        if cards == 0:
            script.place(time, player, IDLE)
            verdict = self.reveal(time, rank, chooser + 1)
            script.place(time, player, OPEN)
            return verdict
        return self.some_card(time, rank, player, time, cards, chooser + 1)

    def some_card(
        self, time: int, rank: int, player: int, target: int, cards: int, onward: int
    ) -> int:
        """Try a player's cards in slot `target`. `onward` is for `commit`, or else for `reveal`.

        One card may settle the matter at a glance where another takes an age to judge. So each
        gets a small allowance of nodes, and those that it leaves unsettled get more in the next
        round. The hero shares its effort only if it is hasty, or helped to another goal. In a race
        it does so in the first slot alone, since each round searches again what is unsettled.
        There the first card that lasts is the likeliest to win, so the next gets half as much, and
        the rest a quarter.
        """
        script = self.script
        own = player == self.hero
        killer = (target * script.players + player) * (script.cards - STUCK)
        killer += script.card[target * script.players + self.hero] - STUCK
        wanted = 2 if self.listing and not own else self.wanted(player)
        row = self.row_of_order(player, target)
        total = self.zone.push()
        deadline = self.deadline
        allowance = OWN_ALLOWANCE if own else FIRST_ALLOWANCE
        shares = self.hasty or self.goal.help
        if self.racing:
            shares = self.hasty and target == script.now
        if self.listing or (own and not shares):
            allowance = NO_DEADLINE
        while cards and self.nodes <= deadline:
            untried = cards
            share = allowance
            for attempt in range(row - 1, row + script.cards):
                first = attempt < row
                card = self.killers[killer] if first else self.order[attempt]
                if not untried >> card & 1:
                    continue
                untried ^= 1 << card
                if cards != 1 << card:
                    self.deadline = min(deadline, self.nodes + share)
                verdict = self.with_card(time, rank, player, target, card, onward)
                settled = self.nodes <= self.deadline
                self.deadline = deadline
                if settled and verdict == wanted:
                    self.killers[killer] = card
                    self.zone.pop(total)
                    return verdict
                if settled:
                    cards ^= 1 << card
                    self.zone.merge(total, 0)
                elif self.nodes > deadline:
                    break
                elif own and self.racing:
                    share = max(share // 2, allowance // 4)
            allowance = min(allowance, NO_DEADLINE // GROWTH) * (OWN_GROWTH if own else GROWTH)
        self.poll_if_due()
        return self.fail(player, total, total)

    def row_of_order(self, player: int, target: int) -> int:
        """Where `order` has the player's cards.

        A hero at home mostly wastes a card that doesn't build. A `narrow` one is soon done with
        those, but any other takes long, so for a turn's worth of slots it tries them last.
        """
        script = self.script
        if player != self.hero:
            return 0
        at_home = self.pieces.pawn[player] == self.pieces.home[player]
        early = self.racing and not self.narrow and target < script.now + script.slots
        return (2 if at_home and early else 1) * script.cards

    def with_card(
        self, time: int, rank: int, player: int, target: int, card: int, onward: int
    ) -> int:
        passes = player == self.hero and card < DRAGON and self.passes(time, target)
        self.script.place(target, player, IDLE if passes else card)
        if player == self.hero:
            self.nodes += 1
            verdict = self.look_up(time, rank, PICKED, onward)
        else:
            verdict = self.reveal(time, rank, onward)
        self.script.place(target, player, OPEN)
        return verdict
