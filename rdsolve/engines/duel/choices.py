"""One card's choices: whether the player who holds it has one that gets the verdict it wants.

Here is what all cards share, and a stone's choices. Subclasses add the other cards.

A verdict is 1 if the hero meets its goal in time, else 0, and leaves its zone in frame 0.

A building card is first tried as a pass. A placement outside that verdict's zone has the same
verdict, and so has `none` or `lost`; so only the placements inside are tried one by one. A pass is
a real choice if some legal placement lies outside, or if none lies inside.

Even so, most islands are inside. So the hero's stone is first tried *on credit*: it lies nowhere,
until a plank of the hero's needs it, or until it matters to some other choice whether an island is
bare. That gives the hero more than any placement does. A loss on credit answers for them all, and a
win proves nothing.
"""

from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.codes import NOTHING, PASS
from rdsolve.engines.duel.detours import Detours
from rdsolve.engines.duel.goal import GoalTest
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.shortlist import Shortlist
from rdsolve.engines.duel.zone import Zone

MOST_VOTES = 4
"""A usual choice gains a vote each time that it works, and loses one when another does."""


class Choices:
    """`time` and `rank` say whose card it is; `left` counts its parts still to be chosen.

    `chosen` keeps, for each part of each card in each cell, the choice that last worked. It is
    tried first, as a killer move. A `narrow` hero keeps to that and its shortlists, and what beats
    it may be a poor defence against any other, so that search has killers of its own. A defence
    that beats one odd line may be slow to beat the rest. So before its killer, an opponent tries
    its `usual` plank or removal, which gives way only once its `votes` are spent.

    Opponents have planks to lay until `last_lay` cards have resolved. They are `hindering` in a
    race for which all their cards are named: they seldom win one of those, so `detours` says what
    they try first.
    """

    def __init__(self, script: Script, zone: Zone, goal: GoalTest) -> None:
        self.pieces, self.script, self.zone, self.goal = zone.pieces, script, zone, goal
        self.hero = script.hero
        self.last_lay = 0
        self.narrow = self.hindering = False
        self.detours, self.shortlist = Detours(self.pieces, self.hero), Shortlist(self.pieces)
        size = 8 * script.cards * script.length * script.players
        self.chosen, self.usual = numbers([PASS]) * size, numbers([PASS]) * size
        self.votes = zeros(size)

    def act(self, time: int, rank: int) -> int:
        """The verdict once `rank` players have resolved in this slot."""
        raise NotImplementedError

    def after_part(self, time: int, rank: int, left: int) -> int:
        """The verdict once a stone or a plank is placed, which was one of `left` parts."""
        raise NotImplementedError

    def best_places(self, time: int, rank: int, left: int, size: int) -> int:
        """The hero's shortlist for a stone (0), or for a plank of at most that size.

        It is empty unless the hero is in a race.
        """
        raise NotImplementedError

    def is_lazy(self, time: int) -> bool:
        """Whether the hero picks its cards as they come, so that a win would prove nothing."""
        raise NotImplementedError

    def wanted(self, player: int) -> int:
        return 1 if player == self.hero or self.goal.help else 0

    def hinders(self, player: int) -> bool:
        return self.hindering and not self.wanted(player)

    def last_choice(self, time: int, player: int, left: int) -> int:
        cell = time * self.script.players + player
        row = 2 * (cell * self.script.cards + self.script.card[cell]) + self.narrow
        return 4 * row + 2 * left - 2

    def choose_this(self, time: int, player: int, left: int, one: int, other: int) -> int:
        at = self.last_choice(time, player, left)
        self.chosen[at] = one
        self.chosen[at + 1] = other
        if self.is_usual(at):
            self.votes[at] = min(self.votes[at] + 1, MOST_VOTES)
        elif self.votes[at] and not self.wanted(player):
            self.votes[at] -= 1
        else:
            self.usual[at] = one
            self.usual[at + 1] = other
        return self.wanted(player)

    def is_usual(self, at: int) -> bool:
        return self.usual[at] == self.chosen[at] and self.usual[at + 1] == self.chosen[at + 1]

    def fail(self, player: int, first: int, total: int) -> int:
        """No choice works. `total` is the zone, and `first` the lowest frame to release."""
        self.zone.copy(0, total)
        self.zone.pop(first)
        return 1 - self.wanted(player)

    def put(self, time: int, rank: int, player: int, left: int) -> int:
        pieces = self.pieces
        zone = self.zone
        wanted = self.wanted(player)
        island = self.chosen[self.last_choice(time, player, left) + 1]
        listed = NOTHING
        if self.narrow and player == self.hero:
            listed = self.best_places(time, rank, left, 0)
            island = self.shortlist.first(listed)
        elif island < 0 and not wanted and time * pieces.players + rank < self.last_lay:
            island = self.detours.island()
        if island >= 0 and pieces.can_put(island) and self.puts(time, rank, player, left, island):
            return wanted
        # Where a stone has won before, one is likely to again.
        likely = 0
        if island >= 0 and wanted and player == self.hero and not self.narrow:
            likely = self.best_places(time, rank, left, 0)
        while likely:
            best = self.shortlist.first(likely)
            if best != island and self.puts(time, rank, player, left, best):
                return wanted
            likely = self.shortlist.rest(likely)
        passing = self.after_part(time, rank, left)
        if passing == wanted and self.can_pass_stone(player):
            return self.choose_this(time, player, left, NOTHING, PASS)
        inside = zone.keep()
        total = zone.keep()
        for island in range(pieces.villages, pieces.supports):
            tried = zone.has(inside, island)
            if listed != NOTHING and pieces.can_put(island):
                tried = self.shortlist.has(listed, island)
            if passing == wanted or (tried and not pieces.can_put(island)):
                zone.settle_put(total, island)
            if tried and pieces.can_put(island):
                if self.puts(time, rank, player, left, island):
                    zone.pop(inside)
                    return wanted
                zone.merge(total, 0)
        return self.fail(player, inside, total)

    def puts(self, time: int, rank: int, player: int, left: int, island: int) -> bool:
        """Whether a stone on this island gets the player its way."""
        self.pieces.set_stone(island, 1)
        verdict = self.after_part(time, rank, left)
        self.pieces.set_stone(island, 0)
        if verdict != self.wanted(player):
            return False
        self.zone.settle_put(0, island)
        self.choose_this(time, player, left, NOTHING, island)
        return True

    def can_pass_stone(self, player: int) -> bool:
        """Whether the latest verdict's pass is a real choice. If so, its zone says why."""
        pieces = self.pieces
        zone = self.zone
        if player != self.hero and zone.leaves_island(0):
            return True
        within = False
        outside = NOTHING
        for island in range(pieces.villages, pieces.supports):
            if pieces.can_put(island):
                if zone.has(0, island):
                    within = True
                else:
                    outside = island
        if within and outside != NOTHING:
            zone.settle_put(0, outside)
        for island in range(pieces.villages, 0 if within else pieces.supports):
            if zone.has(0, island) and not pieces.can_put(island):
                zone.settle_put(0, island)
        return not within or outside != NOTHING
