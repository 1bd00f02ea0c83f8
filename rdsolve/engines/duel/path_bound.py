"""Whether any path to a target is within the reach of the runner's cards.

However play goes, the places that the runner enters after its last fall contain a simple path of
spans from where it stands now, or from its village. Each span on it costs a step, an empty one a
plank, and each bare island a stone. Each empty span takes the smallest plank in reserve that
reaches, which serves as many as any choice can; without one, a plank must be fetched. (Taking back
one's own counts as a fetch too.) A span whose plank is sure to be taken before the runner comes
counts as empty, and as obstructed until then. A jump can make a step only through a support that
another pawn's plank may rest on, and two only over a span that it may lie on. The plank of a pawn
that never moves must be jumped.

A path is charged only for facts in the zone, and the smaller that is, the fewer placements are
tried. So the search first goes on as if a missing piece were there, and adds it to the zone only if
the path then gets through. Most paths are stopped by facts that others have added.

The search runs back from the target. Most of what a path lacks is at that end, so it fails sooner.

Most often the path that was last found in the same slot is still open, so that is tried first. Next
only the longest spans take planks from the reserve. That only adds paths, so if none is left the
runner has none with its own planks either. Such a search is smaller, and so is its zone.
"""

from rdsolve.engines.common.cards import STONE2
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.card_bound import CardBound
from rdsolve.engines.duel.codes import (
    BITS,
    CLEARS,
    FALLS,
    FETCHES,
    FEW_PLANKS,
    GIFTS,
    GUARD,
    HELD,
    JUMP_NEEDS,
    MOST,
    NO_GIFTS,
    NO_JUMPS,
    NOTHING,
    PLANKS,
    SHORT_JUMPS,
    SHUNNED,
    STAY,
    STONES,
)
from rdsolve.engines.duel.distances import distances_to
from rdsolve.engines.duel.gaps import Gaps
from rdsolve.engines.duel.itineraries import Itineraries
from rdsolve.engines.duel.other_pawns import OtherPawns
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.shortlist import Shortlist
from rdsolve.engines.duel.visits import Visits
from rdsolve.engines.duel.zone import Zone

PATIENCE = 2000
"""After this many supports, a path is charged for all that it lacks. After twice as many, the
answer is "possible", which is always safe."""
REUSES = 128
"""Searches in one slot need much the same facts, so those of the last zone are charged for at once.
That lets zones grow, so after this many searches one starts from nothing."""
RECENT = 8192
"""How many of the card bound's answers are kept at hand."""
LAST_PATH, LONGEST, SIZED, WEIGHING = range(4)
"""The kinds of search: along the last path, sizing the longest spans or all, for a shortlist."""
ENDLESS = BITS[GIFTS - 2] | BITS[2 * GIFTS - 2]
"""The last bit in a mask of planks, and of gifts. It stands for all that found no room."""
SHORT_SEARCH = 10
"""`Gaps` pay for their large zone if the runner holds few planks, after so many supports."""


class Start:
    """The `Distances` to a place where paths start, which has these two ends."""

    def __init__(self, pieces: Pieces, one: int, other: int) -> None:
        found = distances_to(pieces.tables, (one, other), pieces.across)
        self.distance, self.toll, self.exits = found


class PathBound:
    """The runner's target is a `village`, or else any plank across a `span`.

    A `hasty` bound counts on no plank from another player. That is no bound, but a search under it
    is quick, and any win that it finds is real. `effort` counts the supports visited.

    The paths that are being searched start at `origin`: a village, or `villages` plus a span.
    `exit` has the span by which a path has got through from each support, and `last_paths` a copy
    of that for each slot. The tests may set `short_search` to 0.
    """

    def __init__(self, card_bound: CardBound, zone: Zone, village: int, span: int) -> None:
        self.pieces = pieces = zone.pieces
        self.card_bound, self.zone, self.runner = card_bound, zone, card_bound.runner
        self.village, self.span = village, span
        targets = (village,) if span == NOTHING else (pieces.end_a[span], pieces.end_b[span])
        self.first, self.second = targets[0], targets[len(targets) - 1]
        self.to_target, self.toll, _ = distances_to(pieces.tables, targets, pieces.across)
        self.starts: dict[int, Start] = {}
        self.origin = NOTHING
        self.script = card_bound.script
        self.visits = Visits(pieces.supports, 2 * PATIENCE)
        self.last_zones = zeros(zone.words * (self.script.length + 1))
        self.reuses = zeros(self.script.length + 1)
        self.given = zeros(pieces.supports + pieces.spans)
        self.islands = pieces.supports - pieces.villages
        self.longest = max(pieces.need, default=0)
        # The sizes share a mask's bits. This is where each one's begin, from size 1 on.
        self.first_bit = numbers([k * (GIFTS - 1) // pieces.sizes for k in range(pieces.sizes)])
        # A player who may be helping puts its stones just where the path needs them.
        helpers = ~(card_bound.resisting | 1 << self.runner) & (1 << pieces.players) - 1
        self.unhelped = helpers == 0
        self.itineraries = Itineraries(card_bound, zone)
        self.others = OtherPawns(pieces, card_bound, self.itineraries.stops)
        self.recent = numbers([NOTHING]) * (2 * RECENT)
        self.exit = zeros(pieces.supports)
        self.last_paths = zeros(pieces.supports * (self.script.length + 1))
        self.patience = self.now = self.cards = self.spread = self.effort = self.kind = 0
        self.gaps, self.short_search = Gaps(zone, self.runner), SHORT_SEARCH
        self.hasty = self.counts_gaps = self.has_gaps = False

    def possible(self, time: int) -> bool:
        """Whether a path is left against each defence.

        If not, the zone becomes the facts that some path was charged for.
        """
        place = self.pieces.pawn[self.runner]
        plank = place - self.pieces.villages
        if place == self.village or (plank >= 0 and self.pieces.where[plank] == self.span):
            return True
        for defence in range(self.card_bound.defences):
            if defence == GUARD and not self.others.jumps:
                continue
            if not self.look_from(time, defence):
                self.zone.clear(0)
                return False
            if not self.has_path(time):
                return False
        return True

    def look_from(self, time: int, defence: int) -> bool:
        """False if another pawn keeps the runner from its target."""
        self.card_bound.look_from(time, time, defence)
        self.itineraries.follow(time)
        return self.others.locate(self.village)

    def has_path(self, time: int) -> bool:
        shuns = self.card_bound.stones > 0 and self.zone.most_stones <= self.islands
        shuns = shuns and self.unhelped
        needs = SHUNNED if shuns else 0
        if self.some_path(time, needs, LAST_PATH):
            return True
        for kind in range(LONGEST, SIZED + 1):
            if self.some_path(time, needs, kind):
                continue
            if not shuns or self.zone.leaves_island(0) or not self.some_path(time, 0, kind):
                self.keep_zone()
                return False
        for support in range(self.pieces.supports):
            self.last_paths[time * self.pieces.supports + support] = self.exit[support]
        return True

    def keep_zone(self) -> None:
        self.reuses[self.now] = (self.reuses[self.now] + 1) % REUSES
        for k in range(self.zone.words):
            facts = self.zone.frames[k] if self.reuses[self.now] else 0
            self.last_zones[self.now * self.zone.words + k] = facts

    def weigh(self, time: int, shortlist: Shortlist) -> None:
        """Report every path that is cheap enough, not just the first."""
        self.shortlist = shortlist
        shortlist.clear()
        if self.look_from(time, STAY):
            needs = SHUNNED if self.card_bound.stones and self.unhelped else 0
            self.some_path(time, needs, WEIGHING)

    def plan(self, limit: int, now: int, hasty: bool) -> None:
        """Note until when each island and span may get a piece as an opponent has written."""
        pieces = self.pieces
        script = self.script
        self.hasty = hasty
        self.card_bound.plan(limit, now)
        self.itineraries.plan(limit, now)
        for fact in range(pieces.supports + pieces.spans):
            self.given[fact] = 0
        for cell in range(now * script.players, limit * script.players):
            first = pieces.supports if script.card[cell] > STONE2 else 0
            for part in range(0 if cell % script.players == self.runner else 2):
                if script.target(cell, part) != NOTHING:
                    self.given[first + script.target(cell, part)] = cell // script.players + 1

    def some_path(self, time: int, needs: int, kind: int) -> bool:
        pieces = self.pieces
        for k in range(self.zone.words):
            self.zone.frames[k] = self.zone.blank | self.itineraries.relied[k]
        self.patience = PATIENCE if kind in (LAST_PATH, WEIGHING) else 2 * PATIENCE
        self.now = time
        self.kind = kind
        self.cards = self.card_bound.key_of(self.card_bound.link, self.card_bound.spare, 0)
        self.spread = (self.cards >> 32) * 0x1B873593 >> 16
        reserve = 0
        for size in range(1, pieces.sizes + 1):
            if pieces.holds(self.runner, size) != NOTHING:
                reserve = self.with_plank(reserve, size)
        self.counts_gaps = kind == SIZED and self.script.count(reserve) <= FEW_PLANKS
        gifts = 0
        for player in range(pieces.players):
            size = 0
            for _ in range(0 if self.hasty else self.card_bound.laid[player]):
                size = self.next_gift(player, size)
                gifts = self.with_plank(gifts, size)
                reserve = self.with_plank(reserve, size)
        reserve |= gifts << GIFTS
        place = pieces.pawn[self.runner]
        needs |= MOST << NO_GIFTS | JUMP_NEEDS
        if self.leads_from(place, needs, reserve):
            return True
        home = pieces.home[self.runner]
        needs |= 1 << FALLS
        fewest = self.to_target[home] - self.toll[home]
        if place == home or fewest > self.allowed(needs & ~JUMP_NEEDS):
            return False
        return self.leads_from(home, needs, reserve)

    def leads_from(self, place: int, needs: int, reserve: int) -> bool:
        pieces = self.pieces
        origin = place
        if place >= pieces.villages:
            origin = pieces.villages + pieces.where[place - pieces.villages]
        if origin != self.origin:
            if origin not in self.starts:
                self.starts[origin] = Start(pieces, pieces.end(place, 0), pieces.end(place, 1))
            self.origin = origin
            self.start = self.starts[origin]
        self.others.measure(origin, self.start.distance)
        self.visits.forget(0)
        self.has_gaps = False
        # A path ends at its target, and doesn't pass through it.
        for side in range(1 if self.span == NOTHING else 2):
            end = self.second if side else self.first
            if self.leads_on(end, -self.start.toll[end], needs, reserve, 0):
                return True
        return False

    def next_gift(self, player: int, size: int) -> int:
        """A player who resists, and is free to choose, gives up the shortest plank that it may."""
        pieces = self.pieces
        if not self.card_bound.resisting >> player & 1 or pieces.last_resort:
            return pieces.sizes
        if pieces.lose_any:
            return 0
        while size < pieces.sizes:
            size += 1
            kept = self.itineraries.kept[player] >> size & 1
            if pieces.holds(player, size) != NOTHING and not kept:
                self.zone.add_size(0, player, size)
                break
        return size

    def with_plank(self, planks: int, size: int) -> int:
        """Once the bits for its size are all set, a plank counts as a longer one."""
        if not size:
            return planks
        free = ~planks >> self.first_bit[size - 1] << self.first_bit[size - 1]
        return planks | free & -free & (1 << GIFTS - 1) - 1

    def allowed(self, needs: int) -> int:
        """`CardBound.steps`, once the stones on credit are put where this path lacks them.

        A path search asks about the same few needs over and over.
        """
        needs -= min(self.zone.credits, needs >> STONES & MOST) << STONES
        at = 2 * ((needs * 0x2545F491 >> 24) + self.spread & RECENT - 1)
        if self.recent[at] != self.cards | needs:
            self.recent[at] = self.cards | needs
            self.recent[at + 1] = self.card_bound.steps(needs)
        return self.recent[at + 1]

    def fits(self, support: int, steps: int, needs: int) -> bool:
        """Whether the cards may suffice for these needs and the shortest way on from a support."""
        if steps + self.start.distance[support] <= self.allowed(needs):
            return True
        if not self.others.jumps:
            return False
        return steps + self.others.round_by[support] <= self.allowed(needs & ~JUMP_NEEDS)

    def fits_gaps(self, support: int, steps: int, needs: int, reserve: int) -> bool:
        """As `fits`, with the gaps from this support on. Any plank or gift may fill any gap.

        The zone takes only as many gaps as it takes to stop the path.
        """
        if 2 * PATIENCE - self.patience < self.short_search:
            return True
        if not self.has_gaps:
            self.gaps.measure(self.start.distance, self.given, self.now)
            self.has_gaps = True
        held = reserve & (1 << GIFTS - 1) - 1
        gifts = reserve >> GIFTS
        for count in range(1, self.gaps.fewest[support] + 1):
            needs = self.more(needs, PLANKS)
            if not held:
                needs = self.more(needs, FETCHES)
            held ^= held & -held & ~ENDLESS
            if gifts and needs >> NO_GIFTS & MOST:
                needs -= 1 << NO_GIFTS
                gifts ^= gifts & -gifts & ~ENDLESS
            if not self.fits(support, steps, needs):
                self.gaps.settle(count)
                return False
        return True

    def leads_on(self, support: int, steps: int, needs: int, reserve: int, demand: int) -> bool:
        """Whether a path that has come back to this support can be led on to its start.

        `reserve` has a bit for each plank that the path so far has left unused, and `demand`
        counts the planks that it takes, for `Visits`.
        """
        pieces = self.pieces
        weighing = self.kind == WEIGHING
        if self.others.beside[support]:
            needs -= min(1 + self.toll[support], needs >> NO_JUMPS) << NO_JUMPS
        if self.start.distance[support] == 1:
            steps += self.toll[support] * (self.origin >= pieces.villages)
            arrives = steps < self.allowed(needs)
            if arrives and weighing:
                self.shortlist.add_path(steps + 1, needs)
            return arrives and not weighing
        hoped = self.with_next_gift(support, needs)
        if not self.fits(support, steps, hoped):
            return False
        if self.counts_gaps and not self.fits_gaps(support, steps, hoped, reserve):
            return False
        self.patience -= 1
        self.effort += 1
        if self.patience < 0:
            return True
        top = self.visits.top
        if weighing:
            if self.shortlist.is_dear(steps + self.start.distance[support], needs):
                return False
        elif not self.visits.add(support, steps, needs, reserve, demand):
            return False
        steps += self.start.toll[support] + 1
        allowed = self.allowed(hoped & ~JUMP_NEEDS if self.others.jumps else hoped)
        last = self.last_paths[self.now * pieces.supports + support]
        for k in range(self.start.exits[support], self.start.exits[support + 1]):
            span = self.start.exits[k]
            if self.kind == LAST_PATH and span != last:
                continue
            other = pieces.end_a[span] + pieces.end_b[span] - support
            if steps + self.start.distance[other] > allowed:
                break
            if weighing and not self.shortlist.extend(span, other):
                continue
            kept = ~SHORT_JUMPS if self.others.stands[span] else ~0
            onward = needs & kept
            if pieces.laid[span] and self.itineraries.taker[span] == NOTHING:
                held = self.more(onward, HELD) if self.others.is_held(span) else onward
                found = self.leads_on(other, steps, held, reserve, demand)
            else:
                found = self.fits(other, steps, hoped & kept)
                found = found and self.builds(span, other, steps, onward, reserve, demand)
            if weighing:
                self.shortlist.depth -= 1
            if found:
                self.exit[support] = span
                self.visits.forget(top)
                return True
        return False

    def more(self, needs: int, field: int) -> int:
        return needs + (1 << field) if needs >> field & MOST < MOST else needs

    def can_ignore(self, fact: int) -> bool:
        """Whether a path first goes on without being charged for this fact."""
        zone = self.zone
        word = zone.word[fact]
        charged = zone.frames[word] | self.last_zones[self.now * zone.words + word]
        return self.patience > PATIENCE and not charged & zone.field[fact]

    def is_charged_bare(self, support: int) -> bool:
        return not self.pieces.stone[support] and self.zone.has(0, support)

    def with_next_gift(self, support: int, needs: int) -> int:
        """A path that has come to a missing stone has another plank to come, which may be a gift.

        The card bound holds a plank back for that one, so it must be free to have it given.
        """
        if needs >> NO_GIFTS & MOST and self.is_charged_bare(support):
            return needs - (1 << NO_GIFTS)
        return needs

    def builds(
        self, span: int, other: int, steps: int, needs: int, reserve: int, demand: int
    ) -> bool:
        """Go on over an empty span. A fact joins the zone only once it is charged for."""
        pieces = self.pieces
        zone = self.zone
        # The card bound counts on two planks for each stone, so those are never ignored.
        if (
            self.can_ignore(pieces.supports + span)
            and not self.is_charged_bare(pieces.end_a[span])
            and not self.is_charged_bare(pieces.end_b[span])
            and not self.leads_on(other, steps, needs, reserve, demand)
        ):
            return False
        zone.add_span(0, span)
        if pieces.laid[span]:
            self.itineraries.settle_taken(span)
            needs |= (not pieces.parallel) << CLEARS
        short = self.first_bit[pieces.need[span] - 1]
        # An opponent may lay this plank as it has written, and that one is from no reserve here.
        written = self.given[pieces.supports + span] > self.now
        gifts = 0 if written else reserve >> (GIFTS + short) << (GIFTS + short)
        if (written or gifts) and needs >> NO_GIFTS & MOST:
            needs -= 1 << NO_GIFTS
            reserve ^= gifts & -gifts & ~ENDLESS
        needs = self.more(needs, PLANKS)
        if not self.fits(other, steps, needs):
            return False
        sized = not written and (self.kind != LONGEST or pieces.need[span] == self.longest)
        reaching = (reserve & (1 << GIFTS - 1) - 1) >> short << short if sized else 0
        reserve ^= reaching & -reaching & ~ENDLESS
        demand = self.visits.with_span(demand, pieces.need[span]) if sized else demand
        # The stone at a target has only one of the path's planks on it, so it goes uncounted.
        if not pieces.stone[other] and self.to_target[other] > 1 and self.given[other] <= self.now:
            if self.can_ignore(other) and not self.leads_on(other, steps, needs, reserve, demand):
                return False
            zone.add(0, other)
            needs = self.more(needs, STONES)
            if not self.fits(other, steps, self.with_next_gift(other, needs)):
                return False
        if sized and not reaching:
            zone.add_lacking(0, self.runner, self.least_lacking(span, reserve))
            needs = self.more(needs, FETCHES)
        if not needs >> CLEARS & 1 and pieces.is_obstructed(span):
            if self.patience > PATIENCE and not self.leads_on(other, steps, needs, reserve, demand):
                return False
            zone.settle_obstacle(0, span)
            needs |= 1 << CLEARS
        return self.leads_on(other, steps, needs, reserve, demand)

    def least_lacking(self, span: int, reserve: int) -> int:
        """The least size of which one more plank might leave one for this span.

        Spans that need less may have used up the planks that would have reached.
        """
        least = self.pieces.need[span]
        # Only shorter planks are left.
        left = reserve & (1 << GIFTS - 1) - 1
        while self.kind != LONGEST and least > 1 and not left >> self.first_bit[least - 2]:
            least -= 1
        return least
