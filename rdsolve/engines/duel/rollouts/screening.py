"""Thousands of the hero's programs in one sampled turn, sharing the slots in which they agree."""

from array import array
from collections.abc import Sequence

from rdsolve.engines.common.cards import JUMP, MOVE1, MOVE2
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import NOTHING, OPEN
from rdsolve.engines.duel.rollouts.games import Rollouts

PROGRAMS_PER_WORK = 32


class Screening:
    """The game is saved as each slot starts, and a program takes it up from its first new card.

    So `programs` are quickest in sorted order. `totals` adds up the hero's chances with each.
    With `only_wins`, all but a win in this turn counts as 0. That is many times quicker, since a
    program is given up once its pawn cards are too few for its route.
    """

    def __init__(self, games: Rollouts, programs: Sequence[Sequence[int]], only_wins: bool) -> None:
        self.games = games
        self.script, self.policy = self.games.script, self.games.policy
        self.stop = self.script.turn_end(0)
        self.count, self.only_wins = len(programs), only_wins
        self.totals = array("d", [0]) * max(self.count, 1)
        # The hero's card in each slot of the turn, for each program.
        self.cards = zeros(self.count * self.stop)
        for number in range(self.count):
            self.write(number * self.stop, programs[number])
        self.states, self.forfeits = zeros(self.stop), zeros(self.stop)
        self.spans_left = zeros(self.stop)

    def write(self, row: int, program: Sequence[int]) -> None:
        k = 0
        for time in range(self.stop):
            card = self.games.cards[time * self.script.players + self.script.hero]
            if card == OPEN and k < len(program):
                card = program[k]
                k += 1
            self.cards[row + time] = card

    def play(self, table: Sequence[Sequence[int]], seed: int) -> None:
        """One game with each program. The table must have one for every opponent."""
        games = self.games
        script = self.script
        games.deal(table, seed)
        self.policy.routes.work += self.count // PROGRAMS_PER_WORK
        self.save(0)
        chance = 0.0
        played = 0
        for number in range(self.count):
            row = number * self.stop
            time = 0
            while time < played and self.card(time) == self.cards[row + time]:
                time += 1
            if time < played or not self.is_over(played):
                if self.falls_short(row, time):
                    continue
                played = self.play_on(row, time)
                is_counted = games.winner == script.hero or not self.only_wins
                chance = games.chance(script.hero) if is_counted else 0.0
            self.totals[number] += chance

    def play_on(self, row: int, time: int) -> int:
        """Play a program from this slot, and give the slot at which it stops."""
        script = self.script
        self.restore(time)
        while not (self.is_over(time) or self.falls_short(row, time)):
            script.card[time * script.players + script.hero] = self.cards[row + time]
            self.games.play_slot(time)
            time += 1
            if not self.is_over(time):
                self.save(time)
        return time

    def card(self, time: int) -> int:
        return self.script.card[time * self.script.players + self.script.hero]

    def is_over(self, time: int) -> bool:
        return time == self.stop or self.games.winner != NOTHING

    def falls_short(self, row: int, time: int) -> bool:
        """Whether only wins count, and the cards from this slot on can't take the pawn that far."""
        steps = 0
        for k in range(row + time, row + self.stop):
            steps += (self.cards[k] == MOVE1) + 2 * (self.cards[k] in (MOVE2, JUMP))
        return self.only_wins and steps <= self.spans_left[time]

    def save(self, time: int) -> None:
        self.games.save(self.games.width * (1 + time))
        self.states[time] = self.policy.state
        self.forfeits[time] = self.script.forfeited
        self.policy.routes.plan(self.script.hero)
        self.spans_left[time] = self.policy.routes.length[self.script.hero]

    def restore(self, time: int) -> None:
        self.games.restore(self.games.width * (1 + time))
        self.games.winner = NOTHING
        self.policy.state = self.states[time]
        self.script.forfeited = self.forfeits[time]
