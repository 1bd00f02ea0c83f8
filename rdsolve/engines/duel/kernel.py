"""Can the hero force a win by a given slot? The turn's structure, as an AND/OR search.

    slot ──> commit ──> reveal ──> act ──> act ──> … ──> slot
             the hero's  opponents'  each player's
             cards       cards       choices

The hero commits as late as is equivalent: until an opponent first has a choice in a turn, nothing
happens that the hero could not foresee, so its cards are picked one at a time. At that point it
picks all the rest.
"""

from rdsolve.engines.common.cards import DRAGON, MOVE1, PLANK1, REMOVE, STONE1
from rdsolve.engines.common.tables import numbers
from rdsolve.engines.duel.card_bound import CardBound
from rdsolve.engines.duel.codes import IDLE, ILLEGAL, NOTHING, OPEN, STUCK
from rdsolve.engines.duel.path_bound import PathBound
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.static_win import StaticWin
from rdsolve.engines.duel.transpositions import Transpositions
from rdsolve.engines.duel.written import Written
from rdsolve.engines.duel.zone import Zone
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget

POLL_EVERY = 512
FIRST_ALLOWANCE = 64
GROWTH = 8
NO_DEADLINE = 2**61


class Kernel(Written):
    """Answers for one question's position, and for any that play leads to within `horizon`.

    `plain` turns the zones and both bounds off, for the tests to compare with.
    """

    def __init__(
        self, position: Position, hero: str, horizon: int, budget: Budget, plain: bool = False
    ) -> None:
        pieces = Pieces(position)
        script = Script(pieces, position, hero, horizon)
        zone = Zone(pieces, (horizon + 1) * (10 * pieces.players + 4), plain)
        Written.__init__(self, pieces, zone, script, script.hero, horizon)
        self.budget, self.plain = budget, plain
        self.card_bound = CardBound(pieces, script)
        self.path_bound = PathBound(pieces, self.card_bound, zone, script.hero)
        self.static_win = StaticWin(pieces, script)
        self.cache = Transpositions(pieces, script, zone, budget)
        # An opponent first tries whatever last beat the same card of the hero's in the same slot.
        strike = DRAGON + script.hero
        self.killers = numbers(
            [strike if card >= MOVE1 else REMOVE for card in range(STUCK, script.cards)]
            * (script.length * script.players)
        )
        cards = [REMOVE, *range(MOVE1, DRAGON), *range(script.cards)]
        self.order = numbers(dict.fromkeys([strike, *cards]))
        self.limit = self.nodes = self.polled = 0
        # Once `nodes` passes this, verdicts mean nothing until whoever set it takes it back.
        self.deadline = NO_DEADLINE
        self.resist = 0  # The verdict that makes the opponents look no further.

    def bar(self, time: int, player: int, card: int) -> None:
        self.script.bar(time, player, card)

    def wins(self, position: Position, now: int, limit: int) -> bool:
        """Whether the hero, in a game not yet over at time `now`, wins before time `limit`.

        The hero's open slots are `?`; at a `wait` it has no card, and loses.
        """
        if now >= limit:
            return False
        self.pieces.load(position)
        self.script.load(position, now)
        self.zone.pop(self.zone.words)
        self.top = 0
        self.deadline = NO_DEADLINE
        self.limit = limit
        self.card_bound.look_for_jumps(limit, now)
        self.card_bound.plan(limit, now)
        if position.resolved:
            verdict = self.commit(now, position.resolved, self.script.turn_end(now))
        else:
            verdict = self.slot(now)
        self.poll()
        return verdict == 1

    def poll(self) -> None:
        fresh = self.nodes - self.polled
        self.polled = self.nodes
        self.budget.poll(fresh)

    def hopeful(self, time: int) -> bool:
        return self.plain or self.path_bound.possible(time)

    def slot(self, time: int) -> int:
        if not self.hopeful(time):
            return 0
        if not self.plain and self.static_win.certain(time, self.limit):
            self.zone.clear(0)
            return 1
        verdict = self.cache.find(time, self.limit)
        if verdict == NOTHING:
            verdict = self.begin(time)
            if self.nodes <= self.deadline:
                self.cache.store(time, self.limit, verdict)
        return verdict

    def begin(self, time: int) -> int:
        script = self.script
        for player in range(script.players):
            cell = time * script.players + player
            card = script.card[cell]
            if player != self.hero and (
                card == OPEN or (0 <= card < DRAGON and not script.written[cell])
            ):
                return self.commit(time, 0, script.turn_end(time))
        return self.commit(time, 0, time + 1)

    def commit(self, time: int, rank: int, stop: int) -> int:
        """The hero fills its open slots before `stop`."""
        script = self.script
        stop = min(stop, self.limit)
        target = script.next_open(self.hero, time, stop)
        if target == stop:
            return self.reveal(time, rank, rank)
        cards = script.playable(time, self.hero)
        if cards == 0:
            script.place(target, self.hero, STUCK)
            verdict = self.commit(time, rank, stop)
            script.place(target, self.hero, OPEN)
            return verdict
        total = self.zone.push()
        verdict = 0
        for card in range(script.cards):
            if cards >> card & 1:
                self.nodes += 1
                script.place(target, self.hero, card)
                verdict = self.commit(time, rank, stop) if self.hopeful(time) else 0
                script.place(target, self.hero, OPEN)
                if verdict or self.nodes > self.deadline:
                    break
                self.zone.merge(total, 0)
        if self.nodes - self.polled >= POLL_EVERY:
            self.poll()
        if not verdict:
            self.zone.copy(0, total)
        self.zone.pop(total)
        return verdict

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
            return self.act(time, rank)
        cards = script.playable(time, player)
        if cell == script.barred_cell:
            cards &= ~(1 << script.barred_card)
        if cards == 0:
            script.place(time, player, IDLE)
            verdict = self.reveal(time, rank, chooser + 1)
            script.place(time, player, OPEN)
            return verdict
        return self.best_card(time, rank, chooser, cards)

    def best_card(self, time: int, rank: int, chooser: int, cards: int) -> int:
        """One card may defend at a glance where another takes an age to judge. So each gets a
        small allowance of nodes, and those that it leaves unsettled get more in the next round.
        """
        script = self.script
        player = script.mover(time, chooser)
        cell = time * script.players + player
        killer = cell * (script.cards - STUCK) + script.card[cell - player + self.hero] - STUCK
        total = self.zone.push()
        deadline = self.deadline
        allowance = FIRST_ALLOWANCE
        while cards and self.nodes <= deadline:
            untried = cards
            for attempt in range(-1, script.cards):
                card = self.killers[killer] if attempt < 0 else self.order[attempt]
                if not untried >> card & 1:
                    continue
                untried ^= 1 << card
                if cards != 1 << card and not self.resist:
                    self.deadline = min(deadline, self.nodes + allowance)
                script.place(time, player, card)
                verdict = self.reveal(time, rank, chooser + 1)
                script.place(time, player, OPEN)
                settled = self.nodes <= self.deadline
                self.deadline = deadline
                if settled and verdict == self.resist:
                    self.killers[killer] = card
                    self.zone.pop(total)
                    return verdict
                if settled:
                    cards ^= 1 << card
                    self.zone.merge(total, 0)
                elif self.nodes > deadline:
                    break
            allowance *= GROWTH
        self.zone.copy(0, total)
        self.zone.pop(total)
        return 1 - self.resist

    def act(self, time: int, rank: int) -> int:
        script = self.script
        self.nodes += 1
        if self.nodes - self.polled >= POLL_EVERY:
            self.poll()
        while self.nodes <= self.deadline:
            if rank and time + 1 == self.limit and script.mover(time, rank - 1) == self.hero:
                break
            if rank == script.players:
                if time + 1 == self.limit:
                    break
                return self.slot(time + 1)
            player = script.mover(time, rank)
            cell = time * script.players + player
            card = script.card[cell]
            if card == STUCK:
                break
            if 0 <= card < DRAGON and not script.cancelled(time, player):
                if script.written[cell]:
                    return self.follow(time, rank, player, card)
                return self.choose(time, rank, player, card)
            rank += 1
        self.zone.clear(0)
        return 0

    def choose(self, time: int, rank: int, player: int, card: int) -> int:
        if card >= MOVE1:
            return self.walk(time, rank, player, card)
        if card == REMOVE:
            return self.take(time, rank, player)
        if card >= PLANK1:
            return self.lay(time, rank, player, card - PLANK1 + 1)
        return self.put(time, rank, player, card - STONE1 + 1)

    def follow(self, time: int, rank: int, player: int, card: int) -> int:
        """If the written choices are illegal, an opponent chooses afresh; the hero may not."""
        verdict = self.obey(time, rank, player, 0)
        if verdict != ILLEGAL:
            return verdict
        if player == self.hero:
            return 0
        why = self.zone.push()
        self.zone.copy(why, 0)
        stop = min(self.script.turn_end(time), self.limit)
        if self.script.next_open(self.hero, time, stop) < stop:
            verdict = self.commit(time, rank, stop)
        else:
            verdict = self.choose(time, rank, player, card)
        self.zone.merge(0, why)
        self.zone.pop(why)
        return verdict
