"""A pawn card's choices.

An opponent's last walk can be passed, much as a placement is: its pawn is taken off to its village.
If the hero wins there, only the walks that end where the zone minds a pawn are left to try. Their
zone needs just the spans that could lead there, not all those around the pawn, so fewer planks need
an answer before it.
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
    That table also serves the hero's stones, whose cells hold no walk.
    Once `last_walk[player]` cards have resolved, that player's pawn is known by its fact alone.
    """

    def __init__(self, script: Script, zone: Zone, goal: GoalTest) -> None:
        Removals.__init__(self, script, zone, goal)
        places = self.pieces.villages + self.pieces.planks
        self.walks = zeros(2 * places * (script.length * script.players + 1))
        self.last_verdict = zeros(script.length * script.players)
        self.last_walk = zeros(script.players)
        self.top = 0

    def walk(self, time: int, rank: int, player: int, card: int) -> int:
        cell = time * self.script.players + player
        is_last = self.last_walk[player] == time * self.script.players + rank + 1
        passed = False
        if is_last and self.last_verdict[cell]:
            passed = self.enter(time, rank, player, self.pieces.home[player]) == 1
        verdict = self.try_walks(time, rank, player, card, passed)
        self.last_verdict[cell] = verdict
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
        if passed:
            self.settle_out_of_reach(total, inside, player, card, stop)
        else:
            zone.settle_walks(total, player, card)
        return self.fail(player, inside, total)

    def is_inside(self, frame: int, player: int, place: int) -> bool:
        """Whether a verdict with this zone may change if the player's pawn stands there."""
        plank = place - self.pieces.villages
        if plank < 0:
            return place == self.pieces.goal[player]
        return self.zone.has_pawn(frame, self.pieces.where[plank])

    def settle_out_of_reach(
        self, frame: int, inside: int, player: int, card: int, stop: int
    ) -> None:
        """That no walk ends inside, but for those that end as one of these does.

        The pawn's own span is among the first, and stands for a first step to its village.
        """
        pieces = self.pieces
        origin = pieces.pawn[player]
        for side in range(1 if origin < pieces.villages else 2):
            near = pieces.end(origin, side)
            for k in range(pieces.touching[near], pieces.touching[near + 1]):
                first = pieces.touching[k]
                if card != MOVE1:
                    self.settle_beyond(frame, inside, player, card, first, stop)
                elif self.zone.has_pawn(inside, first) and not pieces.laid[first]:
                    self.zone.add_span(frame, first)

    def settle_beyond(
        self, frame: int, inside: int, player: int, card: int, first: int, stop: int
    ) -> None:
        """The same, for the walks that start over this span. One missing plank stops each."""
        pieces = self.pieces
        zone = self.zone
        for side in range(2):
            far = pieces.end_b[first] if side else pieces.end_a[first]
            if far == pieces.goal[player]:
                zone.settle_step(frame, first, card == JUMP)
            for k in range(pieces.touching[far], pieces.touching[far + 1]):
                last = pieces.touching[k]
                if last == first or not zone.has_pawn(inside, last) or self.ends_on(last, stop):
                    continue
                stopped = card == JUMP or zone.has_span(frame, first)
                if pieces.laid[last] or (stopped and not pieces.laid[first]):
                    zone.settle_step(frame, first, card == JUMP)
                else:
                    zone.add_span(frame, last)

    def ends_on(self, span: int, stop: int) -> bool:
        """Whether one of the walks from `top` to `stop` does."""
        for k in range(self.top + 1, stop, 2):
            plank = self.walks[k] - self.pieces.villages
            if plank >= 0 and self.pieces.where[plank] == span:
                return True
        return False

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
        self.pieces.move(player, place)
        if place == self.pieces.goal[player]:
            verdict = self.goal.ending(player)
        else:
            verdict = self.act(time, rank + 1)
        self.pieces.move(player, origin)
        return verdict
