"""A pawn card's choices.

An opponent's last walk can be passed, much as a placement is. Its pawn is taken off to its village,
and the zone of that verdict is made to hold with the pawn on any plank outside it. If the hero wins
there, only the walks that end inside the zone are left to try. Their zone needs just the spans that
could lead there, not all those around the pawn, so fewer planks need an answer before it.
"""

from rdsolve.engines.common.cards import JUMP, MOVE1, MOVE2
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.distances import FAR
from rdsolve.engines.duel.goal import GoalTest
from rdsolve.engines.duel.removals import Removals
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.zone import Zone


class Walks(Removals):
    """`walks` is a stack, up to `top`, of the walks of each card that is being tried.

    A pass only serves to prove a win, so it is tried where `last_verdict` has one for the cell.
    `walks_pass_until` is the time from which no opponent acts, or 0 if no walk may be passed.
    """

    def __init__(self, script: Script, zone: Zone, goal: GoalTest) -> None:
        Removals.__init__(self, script, zone, goal)
        places = self.pieces.villages + self.pieces.planks
        self.walks = zeros(2 * places * (script.length * script.players + 1))
        self.last_verdict = zeros(script.length * script.players)
        self.top = self.walks_pass_until = 0

    def walk(self, time: int, rank: int, player: int, card: int) -> int:
        cell = time * self.script.players + player
        passed = False
        if self.last_verdict[cell] and time < self.walks_pass_until and self.is_last(time, player):
            passed = self.pass_walk(time, rank, player) == 1
        verdict = self.try_walks(time, rank, player, card, passed)
        self.last_verdict[cell] = verdict
        return verdict

    def is_last(self, time: int, player: int) -> bool:
        """Whether this is the last walk of an opponent that resists."""
        for later in range(time + 1, self.walks_pass_until):
            if self.script.possible(later, player) >> MOVE1 & 7:
                return False
        return not self.wanted(player)

    def pass_walk(self, time: int, rank: int, player: int) -> int:
        unplaced = self.zone.unplaced
        self.zone.unplaced = True
        verdict = self.enter(time, rank, player, self.pieces.home[player])
        self.zone.unplaced = unplaced
        return verdict

    def try_walks(self, time: int, rank: int, player: int, card: int, passed: bool) -> int:
        """If the hero has won after a pass, frame 0 has that zone."""
        pieces = self.pieces
        zone = self.zone
        wanted = self.wanted(player)
        start = self.top
        stop = pieces.walks(player, card, NOTHING, self.walks, start)
        if stop == start and not passed:
            verdict = self.fall(time, rank, player)
            zone.settle_walks(0, player, card)
            return verdict
        inside = zone.keep()
        total = zone.keep() if passed else zone.push()
        self.top = stop
        reach = FAR
        if stop > start + 2 and self.hinders(player):
            reach = self.steps_after(time, player)
        for k in range(start, stop, 2):
            self.sort_walks(player, reach, k, stop)
            if passed and not self.is_inside(inside, player, self.walks[k + 1]):
                continue
            if self.enter(time, rank, player, self.walks[k + 1]) == wanted:
                zone.add_place(0, self.walks[k])
                zone.add_place(0, self.walks[k + 1])
                self.top = start
                zone.pop(inside)
                return self.choose_this(time, player, 1, self.walks[k], self.walks[k + 1])
            zone.merge(total, 0)
        self.top = start
        if not passed:
            zone.settle_walks(total, player, card)
        # Where a single step or a jump over a placed pawn may end follows from the pawns alone.
        elif card == MOVE2 or (card == JUMP and zone.unplaced):
            self.settle_out_of_reach(total, inside, player, stop)
        return self.fail(player, inside, total)

    def is_inside(self, frame: int, player: int, place: int) -> bool:
        """Whether a verdict with this zone may change if the player's pawn stands there."""
        pieces = self.pieces
        plank = place - pieces.villages
        if plank < 0:
            return place == pieces.goal[player]
        if pieces.where[plank] >= pieces.spans:
            return False
        return self.zone.has_span(frame, pieces.where[plank]) or self.zone.has_plank(frame, plank)

    def settle_out_of_reach(self, frame: int, inside: int, player: int, stop: int) -> None:
        """That no plank leads to a place inside at which none of the walks ends."""
        pieces = self.pieces
        for place in range(pieces.villages + pieces.planks):
            if not self.is_inside(inside, player, place) or pieces.taken(place, player):
                continue
            k = self.top
            while k < stop and self.walks[k + 1] != place:
                k += 2
            if k == stop:
                self.zone.add_between(frame, pieces.pawn[player], place)

    def sort_walks(self, player: int, reach: int, first: int, stop: int) -> None:
        """Swap the most promising walk to the front."""
        for k in range(first + 2, stop, 2):
            best = self.merit(player, reach, self.walks[first + 1])
            if self.merit(player, reach, self.walks[k + 1]) > best:
                for i in range(2):
                    place = self.walks[first + i]
                    self.walks[first + i] = self.walks[k + i]
                    self.walks[k + i] = place

    def merit(self, player: int, reach: int, place: int) -> int:
        """Within `reach` steps of the goal, the nearer the better. Else, out of the hero's way."""
        distance = self.goal.distance(player, place)
        if distance <= reach:
            return FAR - distance
        return self.detours.of_place(place) * self.pieces.supports + distance

    def steps_after(self, time: int, player: int) -> int:
        """The most that the cards named for its later slots make."""
        steps = 0
        for later in range(time + 1, self.script.length):
            card = self.script.card[later * self.script.players + player]
            steps += (MOVE1 <= card <= JUMP) + (MOVE2 <= card <= JUMP)
        return steps

    def fall(self, time: int, rank: int, player: int) -> int:
        goal = self.goal
        fell = goal.fell
        if self.pieces.pawn[player] != self.pieces.home[player]:
            goal.fell |= goal.to_fall & 1 << player
        verdict = self.enter(time, rank, player, self.pieces.home[player])
        goal.fell = fell
        return verdict

    def enter(self, time: int, rank: int, player: int, place: int) -> int:
        origin = self.pieces.pawn[player]
        self.pieces.pawn[player] = place
        if place == self.pieces.goal[player]:
            verdict = self.goal.ending(player)
        else:
            verdict = self.act(time, rank + 1)
        self.pieces.pawn[player] = origin
        return verdict
