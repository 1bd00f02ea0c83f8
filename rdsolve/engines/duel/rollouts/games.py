"""Sampled games from one position, in which every player follows the rollout policy.

No player sees another's program: each draws its own by imagining the turn played alone.
"""

from collections.abc import Sequence

from rdsolve.engines.common.cards import DRAGON, MOVE1
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import IDLE, NOTHING, OPEN
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.rollouts.rollout_policy import RolloutPolicy
from rdsolve.engines.duel.script import Script
from rdsolve.model.position import Position

USUAL_NOISE = 5
DRAGON_PERCENT = 50
WIN_LEAD = 120


class Rollouts:
    """Cards that are written are played, with the policy's choices; those that are `?` are drawn.

    After `run`: `winner` is a player or NOTHING, `slots` how many were played, `fell` whether the
    hero fell from outside its village in the first turn, and `lead` how far it is ahead.
    """

    def __init__(self, position: Position, hero: str, turns: int) -> None:
        self.pieces = pieces = Pieces(position)
        self.script = Script(pieces, position, hero, position.slots_within(turns))
        self.script.load(position, 0)
        self.policy = RolloutPolicy(pieces)
        self.resolved, self.forfeited = position.resolved, self.script.forfeited
        self.cards, self.used = zeros(len(self.script.card)), zeros(len(self.script.used))
        for cell in range(len(self.cards)):
            self.cards[cell] = self.script.card[cell]
        for cell in range(len(self.used)):
            self.used[cell] = self.script.used[cell]
        self.width = pieces.planks + pieces.supports + pieces.players
        self.saved = zeros(2 * self.width)
        self.save(0)
        self.winner = NOTHING
        self.slots = self.lead = 0
        self.fell = False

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
            if start == 0 or pieces.where[plank] != self.saved[start + plank]:
                pieces.shift(plank, pieces.out)
        for plank in range(pieces.planks):
            if pieces.where[plank] != self.saved[start + plank]:
                pieces.shift(plank, self.saved[start + plank])
        for island in range(pieces.villages, pieces.supports):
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

    def draw(self, player: int, start: int, noise: int) -> None:
        """Fill the player's open slots in this turn, each with the card that then appeals most."""
        script = self.script
        policy = self.policy
        stop = script.turn_end(start)
        if script.next_open(player, start, stop) == stop:
            return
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
        self.save(self.width)
        for time in range(start, stop):
            best = script.card[time * script.players + player]
            if best == OPEN:
                best = IDLE
                most = 0
                cards = script.playable(time, player)
                for card in range(script.cards):
                    if cards >> card & 1:
                        appeal = policy.appeal(player, card)
                        appeal += policy.roll(noise)
                        appeal += 2 if card == DRAGON + leader and leader != NOTHING else 0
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
        policy.routes.plan(player)

    def suggest(self, seed: int, noise: int = USUAL_NOISE) -> list[int]:
        """A program for the hero: one card for each slot left in the turn, or a negative."""
        self.reset(seed)
        script = self.script
        self.draw(script.hero, 0, noise)
        return [script.card[t * script.players + script.hero] for t in range(script.turn_end(0))]

    def choose(self, card: int, seed: int) -> list[int]:
        """The hero's choices for a card, as `RolloutPolicy.log` has them."""
        self.reset(seed)
        self.policy.play(self.script.hero, card)
        return [self.policy.log[k] for k in range(4)]

    def can_strike(self, time: int) -> int:
        """An opponent who may yet put a dragon on the hero in this slot, or NOTHING."""
        self.reset(0)
        return self.striker(time)

    def striker(self, time: int) -> int:
        script = self.script
        for player in range(script.players):
            if player == script.hero or script.card[time * script.players + player] != OPEN:
                continue
            if script.playable(time, player) >> (DRAGON + script.hero) & 1:
                return player
        return NOTHING

    def run(self, program: Sequence[int], seed: int, turns: int, strike: int = -1) -> None:
        """Play the hero's program, then on for that many turns in all. `strike` is a slot in which
        a dragon is sure to hit it.
        """
        self.reset(seed)
        script = self.script
        for time in range(len(program)):
            if script.card[time * script.players + script.hero] == OPEN:
                script.place(time, script.hero, program[time])
        if strike != NOTHING:
            script.place(strike, self.striker(strike), DRAGON + script.hero)
        self.winner = NOTHING
        self.fell = False
        self.slots = 0
        while script.turn(self.slots) < turns and self.winner == NOTHING:
            self.play_turn(self.slots)
        routes = self.policy.routes
        if self.winner != NOTHING:
            self.lead = (WIN_LEAD - self.slots) * (1 if self.winner == script.hero else -1)
        else:
            routes.plan_all()
            leader = routes.leader(script.hero)
            rival = WIN_LEAD if leader == NOTHING else min(routes.plan(leader), WIN_LEAD + 30)
            self.lead = max(rival - routes.plan(script.hero), -WIN_LEAD)

    def play_turn(self, start: int) -> None:
        script = self.script
        pieces = self.pieces
        for player in range(script.players):
            self.draw(player, start, USUAL_NOISE * (1 + self.policy.roll(3)))
        for time in range(start, script.turn_end(start)):
            self.slots = time + 1
            for rank in range(0 if time else self.resolved, script.players):
                player = script.mover(time, rank)
                card = script.card[time * script.players + player]
                if not 0 <= card < DRAGON or script.cancelled(time, player):
                    continue
                away = pieces.pawn[player] != pieces.home[player]
                if self.policy.forfeits(player, card):
                    script.forfeited |= 1 << player
                self.policy.play(player, card)
                if card >= MOVE1 and self.policy.log[0] == NOTHING:
                    self.fell |= away and start == 0 and player == script.hero
                if pieces.pawn[player] == pieces.goal[player]:
                    self.winner = player
                    return
        script.forfeited = 0
