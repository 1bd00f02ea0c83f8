"""A plank card's choices. It is tried as a pass, and then on each span that this verdict minds."""

from rdsolve.engines.duel.choices import Choices
from rdsolve.engines.duel.codes import NOTHING, PASS

OWN_LISTS = 3
"""A hero with so few planks needs even one that reaches none of the best spans, so each has a
shortlist. With more, they share that of the longest."""
FIRST_CARD_TRIES = 4


class Planks(Choices):
    def lay(self, time: int, rank: int, player: int, left: int) -> int:
        """Planks are chosen by their sizes, so the zone must say which are the watched ones."""
        zone = self.zone
        verdict = self.wanted(player)
        if not self.pieces.longest(player):
            verdict = self.act(time, rank + 1)
            zone.add_lacking(0, player, 1)
        elif not self.lays_killer(time, rank, player, left):
            listed = zone.push()
            span = self.likely_span(time, rank, player, left, listed)
            plank = NOTHING if span == NOTHING else self.pieces.shortest_for(player, span)
            if plank == NOTHING or not self.lays(time, rank, left, plank, span):
                verdict = self.lay_by_size(time, rank, player, left, listed)
            zone.pop(listed)
        zone.add_watched(0, player)
        return verdict

    def credits_of(self, player: int) -> int:
        return self.zone.credits if player == self.hero else 0

    def likely_span(self, time: int, rank: int, player: int, left: int, listed: int) -> int:
        """The span to try first, or NOTHING. Frame `listed` gets a `narrow` hero's shortlists."""
        pieces = self.pieces
        longest = pieces.longest(player)
        if not (self.narrow and player == self.hero):
            return self.detours.harmful_span(longest) if self.hinders(player) else NOTHING
        best = self.best_places(time, rank, left, longest)
        least = 1 if pieces.count_held(player) <= OWN_LISTS else longest
        for size in range(least, longest + 1 if best else 0):
            if pieces.holds(player, size) == NOTHING:
                continue
            spans = best if size == longest else self.shortlist.best(size, self.zone.credits)
            while spans:
                self.zone.add_span(listed, self.shortlist.first(spans))
                spans = self.shortlist.rest(spans)
        return self.shortlist.first(best)

    def lay_by_size(self, time: int, rank: int, player: int, left: int, listed: int) -> int:
        """Planks that no zone tells apart share their pass, and their verdict on each span.

        Against a lazy hero, an opponent gives up after its first tries, its passes and a few spans.
        """
        pieces = self.pieces
        zone = self.zone
        wanted = self.wanted(player)
        reserve = pieces.spans + player
        credits = self.credits_of(player)
        inside = zone.push()
        total = zone.push()
        # The spans whose verdict is the same for every plank that `minded` doesn't tell apart.
        done = zone.push()
        minded = zone.push()
        after_pass = zone.push()
        if_lost = zone.push()
        passing = passed = lost = NOTHING
        tries = self.lazy_tries(time)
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
                if self.narrow and player == self.hero and not zone.has_span(listed, span):
                    continue
                if tries <= 0 and not wanted and self.is_lazy(time):
                    return self.fail(player, inside, total)
                tries -= 1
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

    def lazy_tries(self, time: int) -> int:
        """To give up against the exact search's first card leaves a great many programs to try."""
        script = self.script
        first = time == script.now and script.next_open(self.hero, time + 1, time + 2) == time + 1
        return FIRST_CARD_TRIES if first and not self.narrow else 1

    def lays_killer(self, time: int, rank: int, player: int, left: int) -> bool:
        """Whether the usual placement works, or else the last one that did."""
        pieces = self.pieces
        at = self.last_choice(time, player, left)
        for k in range(self.is_usual(at), 2):
            plank = self.chosen[at] if k else self.usual[at]
            span = self.chosen[at + 1] if k else self.usual[at + 1]
            held = span >= 0 and pieces.where[plank] == pieces.spans + player
            fits = held and pieces.can_lay_with(pieces.size[plank], span, self.credits_of(player))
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
