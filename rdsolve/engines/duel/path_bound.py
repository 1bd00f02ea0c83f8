"""Whether any path to a target is within the reach of the runner's cards.

However play goes, the places that the runner enters after its last fall contain a simple path of
spans from where it stands now, or from its village. Each span on it costs a step, an empty one a
plank, and each bare island a stone. Each empty span takes the smallest plank in reserve that
reaches, which serves as many as any choice can; without one, a plank must be fetched. (Taking back
one's own counts as a fetch too.) A jump can make a step only through a support that another pawn's
plank may rest on, and the plank of a pawn that never moves must be jumped.

A path is charged only for facts in the zone, and the smaller that is, the fewer placements are
tried. So the search first goes on as if a missing piece were there, and adds it to the zone only if
the path then gets through. Most paths are stopped by facts that others have added.
"""

from rdsolve.engines.common.cards import PLANK2, STONE2
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.card_bound import CardBound
from rdsolve.engines.duel.codes import (
    CLEARS,
    FALLS,
    FETCHES,
    GUARD,
    HELD,
    MOST,
    NO_GIFTS,
    NO_JUMPS,
    NOTHING,
    PLANKS,
    SHUNNED,
    STAY,
    STONES,
)
from rdsolve.engines.duel.distances import FAR, distances_to
from rdsolve.engines.duel.other_pawns import OtherPawns
from rdsolve.engines.duel.shortlist import Shortlist
from rdsolve.engines.duel.visits import Visits
from rdsolve.engines.duel.zone import Zone

PATIENCE = 2000
"""After this many supports, a path is charged for all that it lacks. After twice as many, the
answer is "possible", which is always safe."""
REUSES = 32
"""Searches in one slot need much the same facts, so those of the last zone are charged for at once.
That lets zones grow, so after this many searches one starts from nothing."""
RECENT = 512
"""How many of the card bound's answers are kept at hand."""
GIFTS = 31
"""Where the sizes that others may lay begin, in a mask of the planks that a path has left."""


class PathBound:
    """The runner's target is a `village`, or else any plank across a `span`.

    A `hasty` bound counts on no plank from another player. That is no bound, but a search under it
    is quick, and any win that it finds is real. `effort` counts the supports visited.
    """

    def __init__(self, card_bound: CardBound, zone: Zone, village: int, span: int) -> None:
        self.pieces = pieces = zone.pieces
        self.card_bound, self.zone, self.runner = card_bound, zone, card_bound.runner
        self.village, self.span = village, span
        targets = (village,) if span == NOTHING else (pieces.end_a[span], pieces.end_b[span])
        self.distance, self.toll, self.exits = distances_to(pieces.tables, targets, pieces.across)
        self.script = card_bound.script
        self.visits = Visits(pieces.supports, 2 * PATIENCE)
        self.last_zones = zeros(zone.words * (self.script.length + 1))
        self.reuses = zeros(self.script.length + 1)
        self.given = zeros(pieces.supports + pieces.spans)
        self.islands = pieces.supports - pieces.villages
        # A player who may be helping puts its stones just where the path needs them.
        helpers = ~(card_bound.resisting | 1 << self.runner) & (1 << pieces.players) - 1
        self.unhelped = helpers == 0
        self.others = OtherPawns(pieces, card_bound, self.distance)
        self.recent = numbers([NOTHING]) * (2 * RECENT)
        self.patience = self.now = self.cards = self.effort = 0
        self.hasty = self.weighing = False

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
            self.card_bound.look_from(time, time, defence)
            if not self.others.locate(self.village):
                self.begin_zone()
                return False
            shuns = self.card_bound.stones > 0 and self.zone.most_stones <= self.islands
            shuns = shuns and self.unhelped
            if self.some_path(time, SHUNNED if shuns else 0):
                continue
            if not shuns or self.zone.leaves_island(0) or not self.some_path(time, 0):
                self.keep_zone()
                return False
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
        self.card_bound.look_from(time, time, STAY)
        if self.others.locate(self.village):
            self.weighing = True
            self.some_path(time, SHUNNED if self.card_bound.stones and self.unhelped else 0)
            self.weighing = False

    def plan(self, limit: int, now: int, hasty: bool) -> None:
        """Note until when each island and span may get a piece as an opponent has written."""
        pieces = self.pieces
        script = self.script
        self.hasty = hasty
        self.card_bound.plan(limit, now)
        for fact in range(pieces.supports + pieces.spans):
            self.given[fact] = 0
        for cell in range(now * script.players, limit * script.players):
            card = script.card[cell]
            if cell % script.players == self.runner or not 0 <= card <= PLANK2:
                continue
            for part in range(card % 2 + 1 if script.written[cell] else 0):
                target = script.choices[4 * cell + 2 * part + 1]
                if target >= 0 and card > STONE2:
                    self.given[pieces.supports + target] = cell // script.players + 1
                elif target >= 0:
                    self.given[target] = cell // script.players + 1

    def begin_zone(self) -> None:
        """A written move2 returns to where it began only while the pawn is on that very plank."""
        self.zone.clear(0)
        for player in range(self.pieces.players if self.card_bound.returning else 0):
            plank = self.pieces.pawn[player] - self.pieces.villages
            if plank >= 0 and self.card_bound.returning >> player & 1:
                self.zone.add_plank(0, plank)

    def some_path(self, time: int, needs: int) -> bool:
        pieces = self.pieces
        self.begin_zone()
        self.visits.forget(0)
        self.patience = PATIENCE if self.weighing else 2 * PATIENCE
        self.now = time
        self.cards = self.card_bound.key_of(self.card_bound.link, self.card_bound.spare, 0)
        reserve = 0
        for size in range(pieces.sizes, 0, -1):
            reserve = 2 * reserve + (pieces.holds(self.runner, size) != NOTHING)
        gifts = 0
        for player in range(pieces.players):
            size = 0
            for _ in range(0 if self.hasty else self.card_bound.laid[player]):
                size = self.next_gift(player, size)
                gifts = self.with_plank(gifts, size)
                reserve = self.with_plank(reserve, size)
        reserve |= gifts << GIFTS
        place = pieces.pawn[self.runner]
        needs |= MOST << NO_JUMPS | MOST << NO_GIFTS
        for side in range(2 if place >= pieces.villages else 0):
            if self.leads_on(pieces.end(place, side), 0, needs, reserve):
                return True
        if place < pieces.villages and self.leads_on(place, -self.toll[place], needs, reserve):
            return True
        home = pieces.home[self.runner]
        return place != home and self.leads_on(home, -self.toll[home], needs | 1 << FALLS, reserve)

    def next_gift(self, player: int, size: int) -> int:
        """A player who resists, and is free to choose, gives up its shortest plank."""
        pieces = self.pieces
        if not self.card_bound.resisting >> player & 1 or pieces.last_resort:
            return pieces.sizes
        if pieces.lose_any:
            return 0
        while size < pieces.sizes:
            size += 1
            if pieces.holds(player, size) != NOTHING:
                self.zone.add_size(0, player, size)
                break
        return size

    def with_plank(self, planks: int, size: int) -> int:
        """A second plank of one size counts as a longer one."""
        if not size:
            return planks
        free = ~planks >> (size - 1) << (size - 1)
        return planks | free & -free & (1 << GIFTS - 1) - 1

    def allowed(self, needs: int) -> int:
        """`CardBound.steps`. A path search asks about the same few needs over and over."""
        at = 2 * (needs * 0x2545F491 >> 24 & RECENT - 1)
        if self.recent[at] != self.cards | needs:
            self.recent[at] = self.cards | needs
            self.recent[at + 1] = self.card_bound.steps(needs)
        return self.recent[at + 1]

    def fits(self, support: int, steps: int, needs: int) -> bool:
        """Whether the cards may suffice for these needs and the shortest way on from a support."""
        if steps + self.distance[support] <= self.allowed(needs):
            return True
        if self.others.round_by[support] == FAR:
            return False
        freely = needs & (1 << NO_JUMPS) - 1
        return steps + self.others.round_by[support] <= self.allowed(freely)

    def leads_on(self, support: int, steps: int, needs: int, reserve: int) -> bool:
        """Whether the target is within reach from a plank that ends on this support.

        `reserve` has a bit for each size that the path so far has left unused.
        """
        pieces = self.pieces
        if self.others.beside[support]:
            needs -= min(1 + self.toll[support], needs >> NO_JUMPS) << NO_JUMPS
        if self.distance[support] == 1:
            arrives = steps < self.allowed(needs)
            if arrives and self.weighing:
                self.shortlist.add_path(steps + 1, needs)
            return arrives and not self.weighing
        if not self.fits(support, steps, needs):
            return False
        self.patience -= 1
        self.effort += 1
        if self.patience < 0:
            return True
        top = self.visits.top
        if self.weighing:
            if self.shortlist.is_dear(steps + self.distance[support], needs):
                return False
        elif not self.visits.add(support, steps, needs, reserve):
            return False
        steps += self.toll[support] + 1
        allowed = self.allowed(needs & (1 << NO_JUMPS) - 1 if self.others.jumps else needs)
        for k in range(self.exits[support], self.exits[support + 1]):
            span = self.exits[k]
            other = pieces.end_a[span] + pieces.end_b[span] - support
            if steps + self.distance[other] > allowed:
                break
            if self.weighing and not self.shortlist.extend(span, other):
                continue
            if pieces.laid[span]:
                held = self.more(needs, HELD) if self.others.is_held(span) else needs
                found = self.leads_on(other, steps, held, reserve)
            else:
                found = self.fits(other, steps, needs)
                found = found and self.builds(span, other, steps, needs, reserve)
            if self.weighing:
                self.shortlist.depth -= 1
            if found:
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

    def builds(self, span: int, other: int, steps: int, needs: int, reserve: int) -> bool:
        """Go on over an empty span. A fact joins the zone only once it is charged for."""
        pieces = self.pieces
        zone = self.zone
        # The card bound counts on two planks for each stone, so those are never ignored.
        if (
            self.can_ignore(pieces.supports + span)
            and not self.is_charged_bare(pieces.end_a[span])
            and not self.is_charged_bare(pieces.end_b[span])
            and not self.leads_on(other, steps, needs, reserve)
        ):
            return False
        zone.add_span(0, span)
        short = pieces.need[span] - 1
        # An opponent may lay this plank as it has written, and that one is from no reserve here.
        written = self.given[pieces.supports + span] > self.now
        gifts = 0 if written else reserve >> (GIFTS + short) << (GIFTS + short)
        if (written or gifts) and needs >> NO_GIFTS & MOST:
            needs -= 1 << NO_GIFTS
            reserve ^= gifts & -gifts
        needs = self.more(needs, PLANKS)
        if not self.fits(other, steps, needs):
            return False
        reaching = 0 if written else (reserve & (1 << GIFTS - 1) - 1) >> short << short
        reserve ^= reaching & -reaching
        # The stone at a target has only one of the path's planks on it, so it goes uncounted.
        if not pieces.stone[other] and self.distance[other] > 1 and self.given[other] <= self.now:
            if self.can_ignore(other) and not self.leads_on(other, steps, needs, reserve):
                return False
            zone.add(0, other)
            needs = self.more(needs, STONES)
            if not self.fits(other, steps, needs):
                return False
        if not (reaching or written):
            least = pieces.need[span]
            # Spans that need less may have used up the planks that would have reached.
            while least > 1 and not reserve >> (least - 2) & 1:
                least -= 1
            zone.add_lacking(0, self.runner, least)
            needs = self.more(needs, FETCHES)
        if not needs >> CLEARS & 1 and pieces.is_obstructed(span):
            if self.patience > PATIENCE and not self.leads_on(other, steps, needs, reserve):
                return False
            zone.settle_obstacle(0, span)
            needs |= 1 << CLEARS
        return self.leads_on(other, steps, needs, reserve)
