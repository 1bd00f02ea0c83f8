"""Can the hero force its goal by a given slot? The turn's structure, as an AND/OR search.

    slot ──> commit ──> reveal ──> act ──> act ──> … ──> slot
             the hero's  opponents'  each player's
             cards       cards       choices

The table and the bounds are asked at each stage of a slot. Their verdict's zone then leaves out
whether the slot's later cards are legal, and the earlier ones no longer count as gifts.
"""

from rdsolve.engines.common.cards import DRAGON, MOVE1, PLANK1, REMOVE, STONE1, STONE2
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.bounds import Bounds
from rdsolve.engines.duel.codes import (
    BEGUN,
    DUE,
    IDLE,
    ILLEGAL,
    NO_DEADLINE,
    NOTHING,
    PASS,
    PICKED,
    SLOT,
    STUCK,
)
from rdsolve.engines.duel.ending_search import EndingSearch
from rdsolve.engines.duel.endings import Endings
from rdsolve.engines.duel.goal import GoalTest
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.transpositions import Transpositions
from rdsolve.engines.duel.zone import Zone
from rdsolve.model.cards import PAWN_CARDS
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment

IN_VAIN, ASK_EVERY = 16, 16
"""Where the bounds have refuted nothing so many times running, they are asked only so often."""
SHORTLIST_NODES = 16


def _watched(position: Position, hero: str) -> list[Plank]:
    """The planks in reserves that an opponent's written walk names."""
    programs = (player.program for player in position.players if player.colour != hero)
    walks = [entry for program in programs for entry in program if entry.card in PAWN_CARDS]
    named = {part for walk in walks for part in walk.parts}
    return [plank for player in position.players for plank in player.reserve if plank in named]


class Kernel(EndingSearch):
    """Answers for one question's opening, and for any moment that play leads to within `horizon`.

    `plain` turns the zones and every bound off, for the tests to compare with.
    """

    def __init__(self, opening: Moment, horizon: int, budget: Budget, plain: bool = False) -> None:
        position = opening.position
        pieces = Pieces(position, _watched(position, opening.hero))
        script = Script(pieces, position, opening.hero, horizon)
        frames = (horizon + 1) * (20 * pieces.players + 2 * position.rules.slots + 6)
        zone = Zone(pieces, frames, plain)
        endings = Endings(script, position, budget)
        EndingSearch.__init__(self, endings, script, zone, GoalTest(zone, opening), budget, plain)
        self.bounds = Bounds(script, zone, self.goal, budget)
        self.cache = Transpositions(script, zone, budget)
        self.asked_in_vain = zeros(2 * script.length * script.players)
        self.most_stones = zeros(horizon + 1)
        self.mode = 0
        self.by_stages = not plain
        self.hinting = NOTHING

    def bar(self, time: int, player: int, card: int) -> None:
        self.script.bar(time, player, card)

    def wins(
        self, moment: Moment, limit: int, nodes: int = NO_DEADLINE, hasty: bool = False
    ) -> bool | None:
        """Whether the hero, in play that is not yet over, meets its goal by slot `limit`.

        None if so many nodes don't settle it. A `hasty` search may miss a win: it counts on no
        plank from an opponent, and in a race the hero keeps to likely places and wastes no walk.
        """
        if not self.load(moment, limit, nodes, hasty):
            return False
        now, rank = moment.clock - 1, moment.position.resolved
        verdict = self.begin(now, rank) if rank else self.slot(now)
        self.poll()
        return verdict == 1 if self.nodes <= self.deadline else None

    def hint(
        self, moment: Moment, limit: int, nodes: int, hasty: bool
    ) -> tuple[list[tuple[int, int]], set[int]]:
        """For each part of the card that is due, the choice that worked; and the zone's facts."""
        now, rank = moment.clock - 1, moment.position.resolved
        if not self.load(moment, limit, nodes, hasty):
            return [(PASS, PASS)] * 2, set()
        self.hinting = now * self.script.players + rank
        self.begin(now, rank)
        self.poll()
        player = self.script.mover(now, rank)
        choices = []
        for left in (2, 1):
            at = self.last_choice(now, player, left)
            choices.append((self.chosen[at], self.chosen[at + 1]))
        facts = range(self.pieces.plank_facts + self.pieces.planks)
        return choices, {fact for fact in facts if self.zone.has(0, fact)}

    def load(self, moment: Moment, limit: int, nodes: int, hasty: bool) -> bool:
        """False if the limit has passed. The hero's open slots are `?`; at a `wait` it loses."""
        position, now, pieces = moment.position, moment.clock - 1, self.pieces
        limit = min(limit, self.goal.survive or limit)
        if now >= limit:
            return False
        pieces.load(position)
        self.script.load(position, now)
        for clock in moment.passes:
            self.script.card[(clock - 1) * self.script.players + self.hero] = IDLE
        # The table then knows a program whose cancelled slots were passed, once they are filled.
        if self.by_stages and not self.exact:
            self.script.drop_cancelled(now)
        self.goal.fell = sum([1 << position.colours.index(colour) for colour in moment.fallen])
        self.endings.load(position, now, limit)
        self.zone.pop(self.zone.bottom)
        self.top = self.lazy_until = 0
        self.hinting = NOTHING
        self.deadline = min(self.nodes + nodes, NO_DEADLINE)
        self.replaying = False
        self.bounds.plan(limit, now, hasty)
        self.use_bounds(self.bounds)
        self.narrow = hasty and self.racing
        # Verdicts rest on this count. It only ever rises, so that they serve later searches.
        stones = pieces.stones + self.script.parts(STONE1, now, self.endings.quiet)
        stones = pieces.supports if pieces.tables.has_covers else stones
        self.zone.most_stones = self.most_stones[limit] = max(self.most_stones[limit], stones)
        self.zone.credits = 0
        # Where an island can always take a stone, one on credit is in nobody's way.
        roomy = pieces.supply >= pieces.supports - pieces.villages and not pieces.tables.has_covers
        # More stones or longer planks are no worse only for a hero who chooses what it wants.
        chooses = self.racing and self.wanted(self.hero) == 1 and not (self.exact or self.goal.help)
        self.has_credit = roomy and chooses
        self.zone.orders_sizes = chooses
        self.zone.counts_room = not self.exact
        named = self.script.opponents_are_named(now, limit)
        self.hindering = self.racing and named
        # One with an open card need lay no plank.
        self.last_lay = self.script.last_lay(now, limit) if named else 0
        # The facts say only which spans have a pawn. Else it may matter whose, or on which plank.
        settles = chooses and not (pieces.holds_one or pieces.parallel)
        for player in range(pieces.players):
            last = self.script.last_walk(player, now, limit)
            self.last_walk[player] = last if settles and player != self.hero else NO_DEADLINE
        strange = self.has_strange_reserve(now)
        self.zone.removals = self.script.turn(now) + strange * pieces.colour_limit
        self.mode = 4 * self.zone.most_stones + 2 * strange + self.exact
        self.cache.hasty = self.hasty = hasty
        return True

    def has_strange_reserve(self, now: int) -> bool:
        """Whether one has more new colours than play since the opening can have brought it."""
        script = self.script
        for player in range(script.players):
            new = self.pieces.colours(player) & ~self.zone.first_colours[player]
            if script.count(new) > script.turn(now) + (not script.may_remove(player, now)):
                return True
        return False

    def use_bounds(self, bounds: Bounds) -> None:
        """Search to the limit that these are planned for."""
        self.bounds, self.limit = bounds, bounds.limit
        self.racing = self.goal.races and not bounds.surviving

    def hopeful(self, time: int) -> bool:
        hopeful = self.plain or not self.bounds.hopeless(time)
        self.nodes += self.bounds.effort()
        return hopeful

    def slot(self, time: int) -> int:
        return self.look_up(time, 0, SLOT, 0)

    def look_up(self, time: int, rank: int, stage: int, stop: int) -> int:
        cache = self.cache
        if stage != SLOT and not self.is_staged(time, rank):
            return self.go_on(time, rank, stage, stop)
        heading = self.heading(time, rank, stage)
        verdict = cache.find(heading)
        if verdict == NOTHING:
            era = cache.era
            before = self.nodes
            if stage == SLOT:
                verdict = self.judge(time)
            else:
                self.nodes += 1
                hopeful = self.hopeful_at(time, rank, stage == BEGUN)
                verdict = self.go_on(time, rank, stage, stop) if hopeful else 0
            if not verdict:
                self.zone.merge(0, self.zone.pawns)
            if self.nodes <= self.deadline and era == cache.era:
                cache.store(heading, verdict, self.nodes - before)
        return verdict

    def heading(self, time: int, rank: int, stage: int) -> int:
        lazy = self.is_lazy(time)
        mode = (self.mode << 1 | lazy) << 5 | rank << 2 | stage
        settled = 0
        for player in range(self.script.players):
            settled |= (self.last_walk[player] <= time * self.script.players + rank) << player
        return self.cache.heading(time, self.limit, mode << 6 | self.goal.fell, settled)

    def has_lost(self, time: int, rank: int, stage: int) -> bool:
        if not self.is_staged(time, rank):
            return False
        return self.cache.find(self.heading(time, rank, stage)) == 0

    def is_staged(self, time: int, rank: int) -> bool:
        """A hint needs the card to be played, and a listing or a replay does more than judge."""
        if self.listing or self.replaying or self.hinting == time * self.script.players + rank:
            return False
        return self.by_stages

    def hopeful_at(self, time: int, rank: int, begun: bool) -> bool:
        """The bounds can count half a card only if it is the hero's."""
        if begun and self.script.mover(time, rank) != self.hero:
            return True
        at = 2 * (time * self.script.players + rank) + begun
        self.asked_in_vain[at] += 1
        if self.asked_in_vain[at] > IN_VAIN and self.asked_in_vain[at] % ASK_EVERY:
            return True
        self.set_stage(rank, begun)
        hopeful = self.hopeful(time)
        self.set_stage(0, False)
        if not hopeful:
            self.asked_in_vain[at] = 0
        return hopeful

    def set_stage(self, rank: int, begun: bool) -> None:
        self.script.resolved = rank
        self.script.begun = begun

    def go_on(self, time: int, rank: int, stage: int, stop: int) -> int:
        if stage == PICKED:
            hopeless = self.listing and not self.hopeful(time)
            return 0 if hopeless else self.commit(time, rank, stop)
        player = self.script.mover(time, rank)
        cell = time * self.script.players + player
        card = self.script.card[cell]
        if stage == BEGUN:
            verdict = self.last_part(time, rank)
        elif self.script.written[cell]:
            verdict = self.follow(time, rank, player, card)
        else:
            verdict = self.choose(time, rank, player, card)
        # With other planks in its reserve, a written choice of the hero's might be legal.
        if player == self.hero and self.script.written[cell]:
            self.zone.mark_sizes(0)
        if verdict or not self.zone.credits:
            return verdict
        return self.try_credits(time, rank, stage)

    def try_credits(self, time: int, rank: int, stage: int) -> int:
        """A loss has come of this card. Try a stone on credit on each island that must be bare."""
        pieces = self.pieces
        zone = self.zone
        total = zone.keep()
        for island in range(pieces.villages, pieces.supports):
            if zone.is_bare(total, island):
                zone.drop(total, zone.bare_marks + island)
                self.redeem(island, 1)
                verdict = self.look_up(time, rank, stage, 0)
                self.redeem(island, 0)
                if verdict:
                    zone.add(0, island)
                    zone.pop(total)
                    return 1
                zone.merge(total, 0)
        return self.fail(self.hero, total, total)

    def judge(self, time: int) -> int:
        if self.plain:
            return self.begin(time, 0)
        if not self.hopeful(time):
            return 0
        if self.bounds.certain(time):
            return 1
        if self.racing and self.endings.begins(time):
            return self.ending(time)
        return self.begin(time, 0)

    def act(self, time: int, rank: int) -> int:
        if not self.goal.tested:
            return self.resolve(time, rank)
        self.zone.clear(0)
        if self.goal.holds(0):
            return 1
        verdict = self.resolve(time, rank)
        if self.exact or not verdict:
            self.goal.holds(0)
        return verdict

    def resolve(self, time: int, rank: int) -> int:
        script = self.script
        self.nodes += 1
        self.poll_if_due()
        last = time + 1 == self.limit
        staged = rank > 0 and not last
        while self.nodes <= self.deadline:
            if last and rank and self.racing and script.mover(time, rank - 1) == self.hero:
                break
            if rank == script.players:
                if not last:
                    return self.next_slot(time + 1)
                self.zone.clear(0)
                return 1 if self.bounds.surviving else 0
            player = script.mover(time, rank)
            cell = time * script.players + player
            card = script.card[cell]
            if card == STUCK:
                break
            if 0 <= card < DRAGON and not script.cancelled(time, player):
                if staged:
                    return self.look_up(time, rank, DUE, 0)
                return self.go_on(time, rank, DUE, 0)
            # Only a forfeit lets the hero write that its dragon is cancelled.
            own_dragon = card >= DRAGON and player == self.hero
            if own_dragon and script.written[cell] and not script.forfeited >> player & 1:
                break
            rank += 1
        self.zone.clear(0)
        return 0

    def next_slot(self, time: int) -> int:
        script = self.script
        forfeited = script.forfeited
        turns = script.turn(time) - script.turn(time - 1)
        if turns:
            script.forfeited = 0
        self.zone.removals += turns
        verdict = self.act(time, 0) if self.replaying else self.slot(time)
        self.zone.removals -= turns
        script.forfeited = forfeited
        return verdict

    def choose(self, time: int, rank: int, player: int, card: int) -> int:
        if not self.wanted(player) and time >= self.lazy_until and self.has_open(time):
            return self.commit(time, rank, self.script.turn_end(time))
        return self.try_choices(time, rank, player, card)

    def try_choices(self, time: int, rank: int, player: int, card: int) -> int:
        if card >= MOVE1:
            return self.walk(time, rank, player, card)
        if card == REMOVE:
            return self.take(time, rank, player)
        if card >= PLANK1:
            return self.lay(time, rank, player, card - PLANK1 + 1)
        return self.put(time, rank, player, card - STONE1 + 1)

    def after_part(self, time: int, rank: int, left: int) -> int:
        if left == 1:
            return self.act(time, rank + 1)
        return self.look_up(time, rank, BEGUN, 0)

    def last_part(self, time: int, rank: int) -> int:
        player = self.script.mover(time, rank)
        if self.script.card[time * self.script.players + player] == STONE2:
            return self.put(time, rank, player, 1)
        return self.lay(time, rank, player, 1)

    def best_places(self, time: int, rank: int, left: int, size: int) -> int:
        if self.plain or not self.racing:
            return 0
        card = self.script.card[time * self.script.players + self.hero]
        self.nodes += SHORTLIST_NODES
        self.set_stage(rank, left <= card % 2)
        self.bounds.weigh(time, self.shortlist)
        self.set_stage(0, False)
        if size:
            self.spare_written(time, rank)
        return self.shortlist.best(size, self.zone.credits)

    def spare_written(self, time: int, rank: int) -> None:
        """An opponent whose written plank is blocked lays it where it likes.

        A win is then rarer, and has many more defences to be proven against.
        """
        script = self.script
        for order in range(time * script.players + rank + 1, self.last_lay):
            player = script.movers[order]
            cell = order - order % script.players + player
            for part in range(2 if player != self.hero and script.card[cell] >= PLANK1 else 0):
                self.shortlist.avoid(script.target(cell, part))

    def follow(self, time: int, rank: int, player: int, card: int) -> int:
        """If the written choices are illegal, an opponent chooses afresh; the hero may not."""
        verdict = self.obey(time, rank, player, 0)
        if verdict != ILLEGAL:
            return verdict
        if player == self.hero:
            return 0
        why = self.zone.keep()
        verdict = self.choose(time, rank, player, card)
        # If no choice gets the player its way, neither would the written one where it is legal.
        if self.exact or verdict == self.wanted(player):
            self.zone.merge(0, why)
        self.zone.pop(why)
        return verdict
