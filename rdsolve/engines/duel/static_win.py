"""A win that needs no more search: the hero is on a plank that rests on its goal.

Nobody can take that plank, and unless a village holds one pawn, the goal is free. So the first move
card that is not cancelled wins, unless a jump carries the hero off first or an opponent gets home
sooner. This depends on pawns and cards alone, so its zone is empty.
"""

from rdsolve.engines.common.cards import DRAGON, JUMP, MOVE1, MOVE2
from rdsolve.engines.duel.codes import OPEN, STUCK
from rdsolve.engines.duel.goal import GoalTest
from rdsolve.engines.duel.script import Script


class StaticWin:
    def __init__(self, script: Script, goal: GoalTest) -> None:
        self.pieces, self.script, self.goal = script.pieces, script, goal

    def certain(self, start: int, limit: int) -> bool:
        pieces = self.pieces
        script = self.script
        hero = script.hero
        place = pieces.pawn[hero]
        if pieces.holds_one or pieces.forfeits:  # A forfeit may undo a move or a dragon.
            return False
        if place < pieces.villages or pieces.end(place, 0) != pieces.goal[hero]:
            return False
        stop = min(script.turn_end(start), limit)
        dragons = 0
        for player in range(script.players):
            if player != hero and script.next_open(player, start, stop) < stop:
                dragons += script.playable(start, player) >> (DRAGON + hero) & 1
        for time in range(start, stop):
            card = script.card[time * script.players + hero]
            if card in (OPEN, STUCK) or script.written[time * script.players + hero]:
                return False
            if not MOVE1 <= card <= JUMP or script.cancelled(time, hero):
                continue
            if card == JUMP or (card == MOVE2 and not pieces.win_mid_move):
                return False
            if dragons == 0:
                for player in range(script.players):
                    if player != hero and self.may_arrive(player, start, time):
                        return False
                return True
            dragons -= 1
        return False

    def may_arrive(self, player: int, start: int, last: int) -> bool:
        """Whether an opponent could reach its goal by slot `last`, if every span had a plank."""
        pieces = self.pieces
        script = self.script
        slots = cards = 0
        for time in range(start, last + 1):
            card = script.card[time * script.players + player]
            if (card == OPEN or MOVE1 <= card <= JUMP) and not script.cancelled(time, player):
                slots += 1
                cards |= script.playable(time, player) if card == OPEN else 1 << card
        nearest = min(
            self.goal.distance(player, pieces.pawn[player]),
            self.goal.distance(player, pieces.home[player]),
        )
        steps = (cards >> MOVE1 & 1) + 2 * (cards >> MOVE2 & 1)
        if min(steps, 2 * slots) >= nearest:
            return True
        steps = min(steps + 2 * (cards >> JUMP & 1), 2 * slots)
        # With nobody else to jump over, a jump's first step is the hero's plank.
        return steps >= nearest and (
            script.players > 2 or steps > self.goal.distance(player, pieces.pawn[script.hero])
        )
