"""The programs and routes of all lines of best play, in a forced win of known length.

In such a line every position has that same length of forced win: the hero never dawdles, and
the opponents never give way. The kernel's own search is run with both sides trying everything,
and at each step it turns adversarial for a moment, to test that. What is found from a position
on has a zone, as a verdict has, so placements outside it are still tried only once.
"""

from rdsolve.engines.common.cards import JUMP, MOVE1, MOVE2, PLANK1, REMOVE, STONE1
from rdsolve.engines.duel.bounds import Bounds
from rdsolve.engines.duel.codes import NO_DEADLINE, NOTHING, OPEN
from rdsolve.engines.duel.kernel import Kernel
from rdsolve.questions.duel import Moment

PROGRAM = 0
ROUTE = 1
READ = 64

Numbers = tuple[int, ...]
Record = tuple[set[Numbers], Numbers, Numbers]
"""What is found from the start of a slot, its zone, and the facts of the position."""


class Lister(Kernel):
    """`found` gathers tuples: PROGRAM then cards, or ROUTE then spans and (as ~n) villages."""

    def lines(self, opening: Moment, length: int) -> set[Numbers]:
        self.found: set[Numbers] = set()
        self.known: dict[tuple[Numbers, Numbers], Record] = {}
        self.recent: dict[Numbers, list[Record]] = {}
        self.claimed = 0
        self.load(opening, length, NO_DEADLINE, False)
        self.in_time = self.bounds
        self.sooner = Bounds(self.script, self.zone, self.goal, self.budget)
        self.sooner.plan(max(length - 1, 1), 0, False)
        self.listing = self.exact = True
        try:
            self.wins(opening, length)
        finally:
            self.listing = False
            self.known, self.recent = {}, {}
            self.budget.claim(-self.claimed)
        return self.found

    def slot(self, time: int) -> int:
        if not self.listing:
            return Kernel.slot(self, time)
        if not self.hopeful(time):
            return 0
        headings = self.cache.headings
        self.cache.heading(time, self.limit, self.goal.fell, 0)
        heading = tuple([headings.key[k] for k in range(headings.width)])
        words = range(self.zone.words)
        facts = tuple([self.pieces.facts[k] for k in words])
        recent = self.recent.setdefault(heading, [])
        record = self.known.get((heading, facts)) or self.recall(recent)
        if record is None:
            earlier = self.set_aside()
            self.begin(time, 0)
            record = self.found, tuple([self.zone.frames[k] for k in words]), facts
            self.known[heading, facts] = record
            recent[:] = [record, *recent[:READ]]
            size = 600 + 80 * len(facts) + (100 + 8 * self.limit) * len(self.found)
            self.budget.claim(size)
            self.claimed += size
            self.found = earlier
        self.found |= record[0]
        for word in words:
            self.zone.frames[word] = record[1][word]
        return 0

    def recall(self, recent: list[Record]) -> Record | None:
        """One of these that agrees with the position on its zone. It goes to the front."""
        for at in range(len(recent)):
            _, zone, facts = recent[at]
            for word in range(self.zone.words):
                mask, fact = zone[word], facts[word]
                if (fact ^ self.pieces.facts[word]) & mask:
                    break
            else:
                recent.insert(0, recent.pop(at))
                return recent[0]
        return None

    def set_aside(self) -> set[Numbers]:
        earlier = self.found
        self.found = set()
        return earlier

    def reveal(self, time: int, rank: int, chooser: int) -> int:
        """The hero's program must win whatever is shown, not just against the weaker cards."""
        if not self.listing or chooser > rank:
            return Kernel.reveal(self, time, rank, chooser)
        total = self.zone.push()
        if self.forced(time, rank, self.limit, total):
            Kernel.reveal(self, time, rank, chooser)
        self.zone.merge(0, total)
        self.zone.pop(total)
        return 0

    def act(self, time: int, rank: int) -> int:
        if not self.listing:
            return Kernel.act(self, time, rank)
        total = self.zone.push()
        if self.forced(time, rank, self.limit, total) and not self.forced(
            time, rank, self.limit - 1, total
        ):
            earlier = self.set_aside()
            if not self.plain and self.is_settled(time, rank):
                players = self.script.players
                cells = range((time + 1) * players + self.hero, self.limit * players, players)
                self.found = {(PROGRAM, *[self.script.card[cell] for cell in cells]), (ROUTE,)}
                self.zone.clear(0)
            elif Kernel.act(self, time, rank):
                self.found = {(PROGRAM,), (ROUTE,)}
            card = self.script.card[time * self.script.players + self.hero]
            for line in self.found:
                lacks_card = line[0] == PROGRAM and len(line) <= self.limit - time
                earlier.add((PROGRAM, card, *line[1:]) if lacks_card else line)
            self.found = earlier
            self.zone.merge(total, 0)
        self.zone.copy(0, total)
        self.zone.pop(total)
        return 0

    def is_settled(self, time: int, rank: int) -> bool:
        """Whether the hero has committed all its cards, and played those that move its pawn.

        Best play goes on somehow from here, and every way has the same program and route.
        """
        script = self.script
        for earlier in range(rank):
            if script.mover(time, earlier) == self.hero:
                time += 1
                break
        for later in range(time, self.limit):
            card = script.card[later * script.players + self.hero]
            if card == OPEN or MOVE1 <= card <= JUMP:
                return False
        return True

    def forced(self, time: int, rank: int, limit: int, total: int) -> int:
        if time >= limit:
            return 0
        self.listing = False
        self.use_bounds(self.in_time if limit == self.limit else self.sooner)
        verdict = Kernel.reveal(self, time, rank, rank)
        self.zone.merge(total, 0)
        self.listing = True
        self.use_bounds(self.in_time)
        return verdict

    def try_choices(self, time: int, rank: int, player: int, card: int) -> int:
        if not self.listing:
            return Kernel.try_choices(self, time, rank, player, card)
        if card >= MOVE1:
            self.every_walk(time, rank, player, card)
        elif card != REMOVE:
            self.every_part(time, rank, player, card, card % 2 + 1)
        else:
            self.take(time, rank, player)
        return 0

    def take_or_pass(self, time: int, rank: int, player: int) -> int:
        if not self.listing:
            return Kernel.take_or_pass(self, time, rank, player)
        self.every_part(time, rank, player, REMOVE, 1)
        return 0

    def every_walk(self, time: int, rank: int, player: int, card: int) -> None:
        pieces = self.pieces
        total = self.zone.push()
        start = self.top
        falls = True
        for via in range(pieces.villages + pieces.planks):
            stop = self.top = pieces.walks(player, card, via, self.walks, start)
            for k in range(start, stop, 2):
                falls = False
                self.via = via
                self.enter(time, rank, player, self.walks[k + 1])
                self.zone.merge(total, 0)
        self.top = start
        if falls:
            self.via = NOTHING
            self.fall(time, rank, player)
        self.zone.merge(0, total)
        self.zone.settle_walks(0, player, card)
        self.zone.pop(total)

    def enter(self, time: int, rank: int, player: int, place: int) -> int:
        if not self.listing:
            return Kernel.enter(self, time, rank, player, place)
        cell = time * self.script.players + player
        via = self.script.choices[4 * cell] if self.script.written[cell] else self.via
        route = [ROUTE]
        walks = via >= 0 and via != self.pieces.pawn[player]
        if player == self.hero and walks and self.script.card[cell] == MOVE2 and via != place:
            route.append(self.name(via))
        if player == self.hero and (walks or place != self.pieces.pawn[player]):
            route.append(self.name(place))
        earlier = self.set_aside()
        if Kernel.enter(self, time, rank, player, place) and time + 1 == self.limit:
            self.found = {(PROGRAM,), (ROUTE,)}
        for line in self.found:
            earlier.add((*route, *line[1:]) if line[0] == ROUTE else line)
        self.found = earlier
        return 0

    def name(self, place: int) -> int:
        villages = self.pieces.villages
        return ~place if place < villages else self.pieces.where[place - villages]

    def every_part(self, time: int, rank: int, player: int, card: int, left: int) -> None:
        if left == 0:
            self.act(time, rank + 1)
            return
        pieces = self.pieces
        total = self.zone.push()
        if PLANK1 <= card < REMOVE:
            longer = NOTHING
            for size in range(pieces.sizes, 0, -1):
                plank = pieces.holds(player, size)
                # Unless a zone tells them apart, a shorter plank can do nothing more.
                if plank == NOTHING or (
                    longer != NOTHING
                    and not self.zone.minds(total, player, longer)
                    and not self.zone.minds(total, player, plank)
                ):
                    continue
                longer = plank
                losable = pieces.can_lose(player, size)
                pieces.shift(plank, pieces.out)
                self.every_target(time, rank, player, card, left, plank, losable, total)
                pieces.shift(plank, pieces.spans + player)
            if longer == NOTHING:
                self.act(time, rank + 1)
                self.zone.merge(total, 0)
            for size in range(1, pieces.sizes + 1):
                self.zone.add_size(total, player, size)
        else:
            optional = card == REMOVE and pieces.optional_remove
            self.every_target(time, rank, player, card, left, NOTHING, optional, total)
        self.zone.copy(0, total)
        self.zone.pop(total)

    def every_target(
        self,
        time: int,
        rank: int,
        player: int,
        card: int,
        left: int,
        plank: int,
        may_pass: bool,
        total: int,
    ) -> None:
        """A target is a span for this plank; or else an island, or `supports` + a plank."""
        pieces = self.pieces
        zone = self.zone
        earlier = self.set_aside()
        self.every_part(time, rank, player, card, left - 1)
        passing = self.found
        self.found = earlier
        for each in range(pieces.planks if card == REMOVE else 0):
            if zone.minds(0, player, each):
                zone.add_plank(0, each)
        anywhere = plank != NOTHING and zone.has_plank(0, plank)
        inside = zone.keep()
        zone.merge(total, 0)
        some_inside = some_outside = False
        first = pieces.villages if plank == NOTHING else 0
        count = pieces.supports + pieces.planks * (card == REMOVE) if first else pieces.spans
        for target in range(first, count):
            fact = target if first else pieces.supports + target
            source = NOTHING
            if not first:
                legal = pieces.can_lay(pieces.size[plank], target)
            elif target < pieces.supports:
                legal = pieces.can_take_stone(target) if card == REMOVE else pieces.can_put(target)
            else:
                source = pieces.where[target - pieces.supports]
                if source >= pieces.spans:
                    continue
                fact = pieces.supports + source
                legal = pieces.can_take_plank(player, target - pieces.supports)
            minded = source != NOTHING and zone.has_plank(inside, target - pieces.supports)
            if not (anywhere or minded or zone.has(inside, fact)):
                if legal and passing and not some_outside:
                    some_outside = True
                    self.settle(total, player, card, target)
                continue
            self.settle(total, player, card, target)
            if legal:
                some_inside = True
                if not first:
                    pieces.shift(plank, target)
                elif source == NOTHING:
                    pieces.set_stone(target, card != REMOVE)
                else:
                    pieces.shift(target - pieces.supports, pieces.spans + player)
                self.every_part(time, rank, player, card, left - 1)
                zone.merge(total, 0)
                if not first:
                    pieces.shift(plank, pieces.out)
                elif source == NOTHING:
                    pieces.set_stone(target, card == REMOVE)
                else:
                    pieces.shift(target - pieces.supports, source)
        # With no placement inside, a pass is real anywhere, unless a plank may not be lost.
        doubtful = some_inside or (plank != NOTHING and pieces.last_resort)
        if doubtful and not some_outside and not passing <= self.found:
            zone.add_everything(total)
        if some_outside or may_pass or not (some_inside or plank != NOTHING):
            self.found |= passing
        zone.pop(inside)

    def settle(self, frame: int, player: int, card: int, target: int) -> None:
        if STONE1 <= card < PLANK1:
            self.zone.settle_put(frame, target)
        elif card < REMOVE:
            self.zone.settle_lay(frame, target)
        elif target < self.pieces.supports:
            self.zone.settle_take_stone(frame, target)
        else:
            self.zone.settle_take_plank(frame, player, target - self.pieces.supports)
