"""Sampled games from one position, in which every player follows the rollout policy.

No player sees another's program: each draws its own by imagining the turn played alone.
"""

from collections.abc import Sequence

from rdsolve.engines.common.cards import DRAGON, MOVE1, PLANK1, REMOVE
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import IDLE, NOTHING, OPEN
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.rollouts.evaluation import Evaluation
from rdsolve.engines.duel.rollouts.rollout_policy import RolloutPolicy
from rdsolve.engines.duel.script import Script
from rdsolve.model.actions import Action
from rdsolve.model.pieces import Span
from rdsolve.model.position import Position

USUAL_NOISE = 4
DRAGON_PERCENT, DRAGON_APPEAL = 50, 12
"""How often the leader's dragon goes in a random slot; and its appeal beside the other cards."""
MOST_SPITE = 14
"""Players differ in how readily they take planks: in each turn, `remove` gains up to this much."""
HASTE, UNFINISHED = 0.0005, 0.98
"""What a slot takes off the worth of a win; and the most that an unfinished game is worth."""
HALVING = 300
"""A route of this cost halves that worth. Else a player far ahead has no reason to get on."""


class Rollouts:
    """Written cards are played, with their choices where those are legal. Each `?` is drawn.

    After `run`: `winner` is a player or NOTHING, `slots` how many were played, and `fell` whether
    the hero fell from outside its village in the first turn.
    """

    def __init__(self, position: Position, hero: str, turns: int) -> None:
        self.pieces = pieces = Pieces(position)
        self.script = Script(pieces, position, hero, position.slots_within(turns))
        self.script.load(position, 0)
        self.policy = RolloutPolicy(pieces)
        self.evaluation = Evaluation(pieces, self.policy.routes)
        self.resolved, self.forfeited = position.resolved, self.script.forfeited
        self.cards, self.used = zeros(len(self.script.card)), zeros(len(self.script.used))
        for cell in range(len(self.cards)):
            self.cards[cell] = self.script.card[cell]
        for cell in range(len(self.used)):
            self.used[cell] = self.script.used[cell]
        self.width = pieces.planks + pieces.supports + pieces.players
        self.saved = zeros((1 + self.script.turn_end(0)) * self.width)
        self.save(0)
        self.winner = NOTHING
        self.slots = 0
        self.fell = False

    @property
    def work(self) -> int:
        """A measure of all the games so far, in units of about a microsecond."""
        return self.policy.routes.work

    def save(self, start: int) -> None:
        pieces = self.pieces
        for plank in range(pieces.planks):
            self.saved[start + plank] = pieces.where[plank]
        for support in range(pieces.supports):
            self.saved[start + pieces.planks + support] = pieces.stone[support]
        for player in range(pieces.players):
            self.saved[start + pieces.planks + pieces.supports + player] = pieces.pawn[player]

    def restore(self, start: int) -> None:
        pieces = self.pieces
        for plank in range(pieces.planks):
            # From the start, every plank is laid afresh, so that no game depends on the last.
            where = pieces.where[plank]
            if where != self.saved[start + plank] or (start == 0 and where < pieces.spans):
                pieces.shift(plank, pieces.out)
        for plank in range(pieces.planks):
            if pieces.where[plank] != self.saved[start + plank]:
                pieces.shift(plank, self.saved[start + plank])
        for island in range(pieces.villages, pieces.supports):
            if pieces.stone[island] != self.saved[start + pieces.planks + island]:
                pieces.set_stone(island, self.saved[start + pieces.planks + island])
        for player in range(pieces.players):
            pieces.pawn[player] = self.saved[start + pieces.planks + pieces.supports + player]
        self.policy.routes.version += 1

    def reset(self, seed: int) -> None:
        self.restore(0)
        for cell in range(len(self.cards)):
            self.script.card[cell] = self.cards[cell]
        for cell in range(len(self.used)):
            self.script.used[cell] = self.used[cell]
        self.script.forfeited = self.forfeited
        self.policy.seed(seed)
        self.policy.routes.plan_all()

    def draw(self, player: int, start: int, noise: int, lays: bool) -> None:
        """Fill the player's open slots in this turn, each with the card that then appeals most.

        Unless it `lays`, a plank card is its last resort.
        """
        script = self.script
        policy = self.policy
        stop = script.turn_end(start)
        if script.next_open(player, start, stop) == stop:
            return
        # Every seat starts from the true routes, and leaves none behind as it imagined them.
        policy.routes.plan_all()
        leader = policy.routes.leader(player)
        # One roll to a statement: within one, C and Python may take them in different orders.
        earliest = policy.roll(stop - start) - 1
        time = start + max(policy.roll(stop - start), earliest)
        if (
            leader != NOTHING
            and policy.roll(100) < DRAGON_PERCENT
            and script.card[time * script.players + player] == OPEN
            and script.playable(time, player) >> (DRAGON + leader) & 1
        ):
            script.place(time, player, DRAGON + leader)
        spite = policy.roll(MOST_SPITE + 1)
        # Of equal dragons the first is taken, so the seat to begin with is drawn by lot.
        seat = policy.routes.lot(start * script.players + player)
        self.save(self.width)
        version = policy.routes.version
        for time in range(start, stop):
            best = script.card[time * script.players + player]
            if best == OPEN:
                best = IDLE
                most = 0
                cards = script.playable(time, player)
                for k in range(script.cards):
                    card = k if k < DRAGON else DRAGON + (k - DRAGON + seat) % script.players
                    if cards >> card & 1:
                        appeal = policy.appeal(player, card)
                        appeal += policy.roll(noise)
                        appeal += spite if card == REMOVE else 0
                        appeal -= 0 if lays or not PLANK1 <= card < REMOVE else 1000
                        appeal += DRAGON_APPEAL * (card >= DRAGON and card - DRAGON == leader)
                        if best == IDLE or appeal > most:
                            best = card
                            most = appeal
                script.place(time, player, best)
            # A pawn that has arrived is put back, so that it has a second way in if cancelled.
            place = self.pieces.pawn[player]
            if 0 <= best < DRAGON:
                policy.play(player, best)
            if self.pieces.pawn[player] == self.pieces.goal[player]:
                self.pieces.pawn[player] = place
        self.restore(self.width)
        # The routes that were not planned again still hold.
        policy.routes.version = version
        policy.routes.plan_all()

    def suggest(
        self, player: int, seed: int, noise: int = USUAL_NOISE, lays: bool = True
    ) -> tuple[int, ...]:
        """A program: cards for the player's open slots in this turn, as far as its hand goes."""
        self.reset(seed)
        script = self.script
        self.draw(player, 0, noise, lays)
        cells = range(player, script.turn_end(0) * script.players, script.players)
        return tuple(
            [script.card[k] for k in cells if self.cards[k] == OPEN and script.card[k] >= 0]
        )

    def write(self, action: Action) -> None:
        """Give the hero's card in this slot these choices. The policy makes any that are left."""
        self.script.write(self.script.hero, action)

    def route(self, player: int) -> tuple[int, list[Span]]:
        """The cost and the spans of a player's route, in the position as it was given."""
        self.reset(0)
        routes = self.policy.routes
        row = player * self.pieces.supports
        way = [routes.route[k] for k in range(row, row + routes.length[player])]
        return routes.total[player], [self.pieces.tables.spans[span] for span in way]

    def choose(self, card: int, seed: int) -> list[int]:
        """The hero's choices for a card, as `RolloutPolicy.log` has them."""
        self.reset(seed)
        self.policy.play(self.script.hero, card)
        return [self.policy.log[k] for k in range(4)]

    def run(self, programs: Sequence[Sequence[int]], seed: int, turns: int) -> None:
        """Play for that many turns. In the first, each player who has one keeps to its program."""
        self.deal(programs, seed)
        while self.script.turn(self.slots) < turns and self.winner == NOTHING:
            self.play_turn(self.slots)

    def deal(self, programs: Sequence[Sequence[int]], seed: int) -> None:
        """Start a game, with these cards in the open slots of its first turn."""
        self.reset(seed)
        script = self.script
        stop = script.turn_end(0)
        for player in range(len(programs)):
            time = 0
            for card in programs[player]:
                time = script.next_open(player, time, stop)
                if time == stop:
                    raise ValueError("a program has more cards than open slots")
                script.place(time, player, card)
        self.winner = NOTHING
        self.fell = False
        self.slots = 0

    def chance(self, player: int) -> float:
        """A player's chance to win, after `run`. A win is better sooner, and a loss later."""
        if self.winner != NOTHING:
            return 1 - HASTE * self.slots if self.winner == player else HASTE * self.slots / 10
        chance = self.evaluation.chance(player, self.script.mover(self.slots, 0))
        cost = min(self.policy.routes.plan(player), HALVING)
        return UNFINISHED * chance * HALVING / (HALVING + cost)

    def features(self, player: int) -> list[int]:
        """What `chance` goes by, to fit its weights with."""
        self.evaluation.describe(player, self.script.mover(self.slots, 0))
        return list(self.evaluation.features)

    def play_turn(self, start: int) -> None:
        script = self.script
        for player in range(script.players):
            self.draw(player, start, USUAL_NOISE * (1 + self.policy.roll(3)), True)
        for time in range(start, script.turn_end(start)):
            self.play_slot(time)
            if self.winner != NOTHING:
                return
        script.forfeited = 0

    def play_slot(self, time: int) -> None:
        script = self.script
        pieces = self.pieces
        self.slots = time + 1
        first = script.mover(time, 0)
        for rank in range(0 if time else self.resolved, script.players):
            player = first + rank - (script.players if first + rank >= script.players else 0)
            card = script.card[time * script.players + player]
            if not 0 <= card < DRAGON or script.cancelled(time, player):
                continue
            away = pieces.pawn[player] != pieces.home[player]
            self.resolve(time * script.players + player, player, card)
            if card >= MOVE1 and self.policy.log[0] == NOTHING:
                self.fell |= away and player == script.hero and script.turn(time) == 0
            if pieces.pawn[player] == pieces.goal[player]:
                self.winner = player
                return

    def resolve(self, cell: int, player: int, card: int) -> None:
        script = self.script
        policy = self.policy
        if policy.forfeits(player, card):
            script.forfeited |= 1 << player
        for part in range(policy.parts(card)):
            one = script.choices[4 * cell + 2 * part]
            other = script.choices[4 * cell + 2 * part + 1]
            if not (script.written[cell] and policy.obey(player, card, one, other)):
                policy.choose(player, card, part)
