"""One card's choices: whether the player who holds it has one that gets the verdict it wants.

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
FEW_PLANKS = 2
"""A hero who starts with so few must fetch more, and use its short ones on any way that it can."""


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
        reserve = self.pieces.spans + self.hero
        self.has_few_planks = list(self.pieces.where).count(reserve) <= FEW_PLANKS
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

    def lay(self, time: int, rank: int, player: int, left: int) -> int:
        """Planks are chosen by their sizes, so the zone must say which are the watched ones."""
        verdict = self.lay_by_size(time, rank, player, left)
        self.zone.add_watched(0, player)
        return verdict

    def lay_by_size(self, time: int, rank: int, player: int, left: int) -> int:
        """Planks that no zone tells apart share their pass, and their verdict on each span.

        Against a lazy hero, an opponent gives up after its first tries, its passes and one span.
        """
        pieces = self.pieces
        zone = self.zone
        if not pieces.longest(player):
            verdict = self.act(time, rank + 1)
            zone.add_lacking(0, player, 1)
            return verdict
        wanted = self.wanted(player)
        reserve = pieces.spans + player
        credits = zone.credits if player == self.hero else 0
        if self.lays_killer(time, rank, player, left, credits):
            return wanted
        listed = span = NOTHING
        if self.narrow and player == self.hero:
            listed = self.best_places(time, rank, left, pieces.longest(player))
            span = self.shortlist.first(listed)
            listed = NOTHING if self.has_few_planks else listed
        elif self.hinders(player):
            span = self.detours.harmful_span(pieces.longest(player))
        if span != NOTHING and self.lays(time, rank, left, pieces.shortest_for(player, span), span):
            return wanted
        inside = zone.push()
        total = zone.push()
        # The spans whose verdict is the same for every plank that `minded` doesn't tell apart.
        done = zone.push()
        minded = zone.push()
        after_pass = zone.push()
        if_lost = zone.push()
        passing = passed = lost = NOTHING
        tried = False
        for size in range(1, pieces.sizes + 1):
            plank = pieces.holds(player, size)
            if plank == NOTHING:
                continue
            if (
                passed == NOTHING
                or zone.minds(inside, player, passed)
                or zone.minds(inside, player, plank)
            ):
                passed = plank
                pieces.shift(plank, pieces.out)
                passing = self.after_part(time, rank, left)
                pieces.shift(plank, reserve)
                zone.copy(after_pass, 0)
                zone.before_pass(0, pieces.longest(player))
                zone.merge(total, 0)
                zone.copy(inside, 0)
            if passing == wanted:
                zone.copy(0, after_pass)
                # To lose a plank, many islands must be bare. So first look for one to lay.
                if self.can_pass_plank(player, plank, zone.credits > 0 and not wanted):
                    zone.add_size(0, player, size)
                    zone.pop(inside)
                    return self.choose_this(time, player, left, plank, PASS)
                if zone.credits and lost == NOTHING and self.can_pass_plank(player, plank, False):
                    zone.add_size(0, player, size)
                    zone.copy(if_lost, 0)
                    lost = plank
                # A shorter plank might be lost, and with no plank at all the card is a pass.
                zone.settle_fit(total, player, size)
                zone.add_size(total, player, size)
                zone.add_lacking(total, player, 1)
                zone.mark_sizes(total)
            follows = zone.follows(inside, plank)
            alike = not zone.minds(minded, player, plank)
            span = NOTHING
            while True:
                span = span + 1 if follows else zone.next_span(inside, span + 1)
                if span == pieces.spans:
                    break
                if pieces.need[span] > size:
                    continue
                if not (zone.has_span(inside, span) or zone.keeps_off(inside, plank, span)):
                    continue
                if alike and zone.has_span(done, span):
                    continue
                if not pieces.can_lay_with(size, span, credits):
                    zone.settle_lay(total, span)
                    continue
                if listed != NOTHING and not self.shortlist.has(listed, span):
                    continue
                if tried and not wanted and self.is_lazy(time):
                    return self.fail(player, inside, total)
                tried = True
                if self.lays(time, rank, left, plank, span):
                    zone.pop(inside)
                    return wanted
                zone.merge(total, 0)
                if not zone.minds(0, player, plank):
                    zone.add_span(done, span)
                    zone.merge(minded, 0)
        if lost != NOTHING:
            zone.copy(0, if_lost)
            zone.pop(inside)
            return self.choose_this(time, player, left, lost, PASS)
        zone.add_lacking(total, player, self.unminded(total, player) + 1)
        return self.fail(player, inside, total)

    def lays_killer(self, time: int, rank: int, player: int, left: int, credits: int) -> bool:
        """Whether the usual placement works, or else the last one that did."""
        pieces = self.pieces
        at = self.last_choice(time, player, left)
        for k in range(self.is_usual(at), 2):
            plank = self.chosen[at] if k else self.usual[at]
            span = self.chosen[at + 1] if k else self.usual[at + 1]
            held = span >= 0 and pieces.where[plank] == pieces.spans + player
            fits = held and pieces.can_lay_with(pieces.size[plank], span, credits)
            if fits and self.lays(time, rank, left, plank, span):
                return True
        return False

    def lays(self, time: int, rank: int, left: int, plank: int, span: int) -> bool:
        """Whether this plank on this span gets its holder its way."""
        pieces = self.pieces
        zone = self.zone
        if pieces.bare[span]:
            island = pieces.end_b[span] if pieces.stone[pieces.end_a[span]] else pieces.end_a[span]
            self.redeem(island, 1)
            works = self.lays(time, rank, left, plank, span)
            self.redeem(island, 0)
            zone.add(0, island)
            return works
        player = pieces.where[plank] - pieces.spans
        pieces.shift(plank, span)
        works = self.after_part(time, rank, left) == self.wanted(player)
        pieces.shift(plank, pieces.spans + player)
        if works:
            zone.settle_laid(0, span)
            zone.add_size(0, player, pieces.size[plank])
            self.choose_this(time, player, left, plank, span)
        else:
            zone.before_plank(0, span, 1)
        return works

    def redeem(self, island: int, present: int) -> None:
        """Put a stone that was on credit on this island (1), or take that back (0)."""
        self.pieces.set_stone(island, present)
        self.zone.credits += 1 - 2 * present

    def unminded(self, frame: int, player: int) -> int:
        """The longest size in a reserve up to which the zone tells no sizes apart, or 0.

        Whatever a shorter plank could do in another position, that plank has been seen to do.
        """
        longest = 0
        for size in range(1, self.pieces.sizes + 1):
            plank = self.pieces.holds(player, size)
            if self.zone.has_size(frame, player, size) or self.pieces.last_resort:
                break
            if plank != NOTHING:
                if self.zone.follows(frame, plank):
                    break
                longest = size
        return longest

    def can_pass_plank(self, player: int, plank: int, must_lay: bool) -> bool:
        """As `can_pass_stone`. With `must_lay`, only for a plank that has a place outside."""
        pieces = self.pieces
        zone = self.zone
        if pieces.lose_any:
            return True
        size = pieces.size[plank]
        follows = zone.follows(0, plank)
        within = False
        outside = NOTHING
        span = pieces.next_fit(size, 0)
        while span < pieces.spans:
            if zone.sees_plank(0, span) or zone.keeps_off(0, plank, span):
                within = True
            elif self.detours.is_further(span, outside):
                outside = span
            span = pieces.next_fit(size, span + 1)
        if outside != NOTHING and (within or follows or pieces.last_resort or zone.credits):
            zone.settle_laid(0, outside)
            return True
        if within or must_lay or (pieces.last_resort and not pieces.can_lose(player, size)):
            return False
        if follows or pieces.last_resort:
            zone.settle_fit(0, player, size)
            return True
        zone.before_pass(0, size)
        inside = zone.keep()
        span = zone.next_span(inside, 0)
        while span < pieces.spans:
            if pieces.need[span] <= size:
                zone.settle_lay(0, span)
            span = zone.next_span(inside, span + 1)
        zone.pop(inside)
        return True
