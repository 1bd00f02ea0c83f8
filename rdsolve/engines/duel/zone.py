"""The relevance zone of a verdict: the facts about the position that its proof looked at.

`Pieces` numbers the facts. A verdict holds in every position that has the same cards, has the
pawns that may yet walk on the same spans, and agrees on the zone. So of all the placements outside
a zone, one answers for the rest:

        goal ==== o ==== [hero]          o      o       a stone or plank out here
        '---------- zone ----------'        o       o   changes nothing

A plank's ends need room, but which planks already rest there is of no account. So a zone may say
that a support has room for so many more. Looking back over a move, that number goes up by one for a
plank laid on the support, and down by one for a plank taken.

A pawn that has no walk left only keeps its plank from being entered or taken, and can be jumped
over. So a win's zone says just which of the spans that it looked at have a pawn. The bounds look at
every pawn, and a loss that is stored has them all in its zone.

A written walk is often illegal because a plank that it names is not next to the pawn. If that plank
is *watched*, a loss's zone says only which supports it doesn't rest on. Besides the zone's spans,
whoever holds it need try only those at these supports.

Two kinds of mark say how strictly the facts of a loss are meant:

- While the hero has `credits`, the loss also holds with that many more stones on the zone's
  islands, but for those that are marked as *bare*.
- The loss also holds where the hero has shorter or fewer planks, unless its *sizes* are marked.

The search leaves each verdict's zone in frame 0, and keeps others in the frames above it.
"""

from rdsolve.engines.common.cards import JUMP, MOVE1
from rdsolve.engines.common.tables import numbers, rows, zeros
from rdsolve.engines.duel.codes import BITS, NOTHING, ROOM
from rdsolve.engines.duel.pieces import Pieces


class Zone:
    """With `plain`, every zone is the whole position, so that nothing is skipped.

    Unless it `counts_room`, a zone holds all the spans at a support instead. Unless it
    `orders_sizes`, no loss holds for shorter planks. Each reserve had its `first_colours` at the
    opening, and has since had at most `removals` before this turn's. The frame `pawns` has every
    pawn's fact, and those from `bottom` on are free.
    """

    def __init__(self, pieces: Pieces, frames: int, plain: bool) -> None:
        self.pieces = pieces
        self.words, self.word, self.field = pieces.words, pieces.word, pieces.field
        self.unit = pieces.unit
        self.frames = zeros((frames + 2) * self.words)
        self.top = self.words
        self.most_stones = 0
        self.counts_room = self.orders_sizes = False
        self.removals = self.credits = 0
        self.bare_marks = pieces.marks + 1 - pieces.villages
        self.first_colours = numbers([pieces.colours(player) for player in range(pieces.players)])
        self.whole = sum(BITS)
        self.blank = self.whole if plain else 0
        self.pawns = self.push()
        for fact in range(pieces.pawn_facts, pieces.marks):
            self.add(self.pawns, fact)
        self.bottom = self.top
        under: list[list[int]] = [[] for _ in range(pieces.supports)]
        covers = pieces.tables.covers
        for span in range(pieces.spans if pieces.tables.has_covers else 0):
            for island in covers[covers[span] : covers[span + 1]]:
                under[island].append(span)
        self.under = rows(under)

    def push(self) -> int:
        """A new, empty frame."""
        frame = self.top
        self.top += self.words
        self.clear(frame)
        return frame

    def keep(self) -> int:
        """A new frame that holds the latest verdict's zone."""
        frame = self.top
        self.top += self.words
        self.copy(frame, 0)
        return frame

    def pop(self, frame: int) -> None:
        """Release this frame and those above it."""
        self.top = frame

    def clear(self, frame: int) -> None:
        for k in range(self.words):
            self.frames[frame + k] = self.blank

    def copy(self, frame: int, source: int) -> None:
        for k in range(self.words):
            self.frames[frame + k] = self.frames[source + k]

    def merge(self, frame: int, source: int) -> None:
        for k in range(self.words):
            self.frames[frame + k] |= self.frames[source + k]

    def has(self, frame: int, fact: int) -> bool:
        return self.frames[frame + self.word[fact]] & self.field[fact] != 0

    def has_span(self, frame: int, span: int) -> bool:
        return self.has(frame, self.pieces.supports + span)

    def has_pawn(self, frame: int, span: int) -> bool:
        return self.has(frame, self.pieces.pawn_facts + span)

    def has_size(self, frame: int, player: int, size: int) -> bool:
        return self.has(frame, self.pieces.size_fact(player, size))

    def has_plank(self, frame: int, plank: int) -> bool:
        return self.has(frame, self.pieces.plank_facts + plank)

    def is_bare(self, frame: int, island: int) -> bool:
        """Whether the zone holds that this island has no stone, not even one on credit."""
        fact = self.bare_marks + island if self.credits else island
        return not self.pieces.stone[island] and self.has(frame, fact)

    def minds(self, frame: int, player: int, plank: int) -> bool:
        """Whether the zone can tell if this plank is in the player's reserve."""
        return self.follows(frame, plank) or self.has_size(frame, player, self.pieces.size[plank])

    def follows(self, frame: int, plank: int) -> bool:
        """Whether the zone has where this plank is, or somewhere that it is not."""
        return self.has_plank(frame, plank) or self.watches(frame, plank)

    def watches(self, frame: int, plank: int) -> bool:
        return self.pieces.watch[plank] != 0 and self.has(frame, self.pieces.watch[plank])

    def keeps_off(self, frame: int, plank: int, span: int) -> bool:
        """Whether the zone can tell if this very plank is laid on this span."""
        pieces = self.pieces
        if self.has_plank(frame, plank):
            return True
        return self.watches(frame, plank) and (
            self.has(frame, pieces.end_fact(plank, pieces.end_a[span]))
            or self.has(frame, pieces.end_fact(plank, pieces.end_b[span]))
        )

    def next_span(self, frame: int, span: int) -> int:
        """The first span in the zone from this one on, or the number of spans."""
        while span < self.pieces.spans and not self.has_span(frame, span):
            span += 1
        return span

    def leaves_island(self, frame: int) -> bool:
        """Whether a stone can be kept off the zone, however `most_stones` others are put down."""
        count = 0
        for island in range(self.pieces.villages, self.pieces.supports):
            count += not self.has(frame, island)
        return count >= self.most_stones

    def add(self, frame: int, fact: int) -> None:
        self.frames[frame + self.word[fact]] |= self.field[fact]

    def add_island(self, frame: int, island: int) -> None:
        """That it has its stone, or that it is bare."""
        self.add(frame, island)
        if self.credits and not self.pieces.stone[island]:
            self.add(frame, self.bare_marks + island)

    def drop(self, frame: int, fact: int) -> None:
        self.frames[frame + self.word[fact]] &= ~self.field[fact]

    def add_span(self, frame: int, span: int) -> None:
        self.add(frame, self.pieces.supports + span)

    def add_pawn(self, frame: int, span: int) -> None:
        """That a pawn is on this span, or that none is."""
        self.add(frame, self.pieces.pawn_facts + span)

    def add_size(self, frame: int, player: int, size: int) -> None:
        self.add(frame, self.pieces.size_fact(player, size))

    def add_plank(self, frame: int, plank: int) -> None:
        self.add(frame, self.pieces.plank_facts + plank)

    def add_plank_and_pawn(self, frame: int, plank: int) -> None:
        """Where it is, and whether a pawn is on it."""
        self.add_plank(frame, plank)
        if self.pieces.where[plank] < self.pieces.spans:
            self.add_pawn(frame, self.pieces.where[plank])

    def add_apart(self, frame: int, plank: int, place: int) -> None:
        """That a watched plank shares no support with a place."""
        self.add(frame, self.pieces.watch[plank])
        for side in range(2):
            self.add(frame, self.pieces.end_fact(plank, self.pieces.end(place, side)))

    def add_watched(self, frame: int, player: int) -> None:
        """Which of the planks that the zone watches are in a reserve."""
        for k in range(self.pieces.watched_count):
            plank = self.pieces.watched[k]
            if self.watches(frame, plank):
                self.add(frame, self.pieces.held_fact(plank, player))

    def add_lacking(self, frame: int, player: int, least: int) -> None:
        """The sizes from `least` up that a reserve lacks."""
        for size in range(least, self.pieces.sizes + 1):
            if self.pieces.holds(player, size) == NOTHING:
                self.add_size(frame, player, size)

    def mark_sizes(self, frame: int) -> None:
        self.add(frame, self.pieces.marks)

    def holds_for_shorter(self, frame: int) -> bool:
        """Whether a loss with this zone is one for a hero with shorter or fewer planks too."""
        return self.orders_sizes and not self.has(frame, self.pieces.marks)

    def shortest_lacking(self, frame: int, player: int) -> int:
        """The least size that the zone needs a reserve to lack, or one more than the greatest."""
        size = 1
        while size <= self.pieces.sizes and (
            self.pieces.holds(player, size) != NOTHING or not self.has_size(frame, player, size)
        ):
            size += 1
        return size

    def add_everything(self, frame: int) -> None:
        """Every fact, though no island is marked as bare."""
        for k in range(self.words):
            self.frames[frame + k] = self.whole
        for island in range(self.pieces.villages, self.pieces.supports):
            self.drop(frame, self.bare_marks + island)

    def add_touching(self, frame: int, support: int) -> None:
        for k in range(self.pieces.touching[support], self.pieces.touching[support + 1]):
            self.add_span(frame, self.pieces.touching[k])

    def room(self, frame: int, support: int) -> int:
        """How many more planks a support must be able to take."""
        fact = self.pieces.room_facts + support
        bits = self.frames[frame + self.word[fact]] & self.field[fact]
        room = 0
        while bits >= self.unit[fact]:
            bits >>= 1
            room += 1
        return room

    def add_room(self, frame: int, support: int, room: int) -> None:
        fact = self.pieces.room_facts + support
        if room > ROOM or not self.counts_room:
            self.add_touching(frame, support)
        elif room:
            self.frames[frame + self.word[fact]] |= self.unit[fact] << room - 1

    def is_tight(self, frame: int, support: int) -> bool:
        """Whether the zone may miss the room that one more plank on this support would take."""
        room = self.room(frame, support)
        return room > 0 and room >= min(self.pieces.room_on(support), ROOM)

    def sees_plank(self, frame: int, span: int) -> bool:
        """Whether the zone can tell if a plank is laid on this span."""
        return (
            self.has_span(frame, span)
            or self.is_tight(frame, self.pieces.end_a[span])
            or self.is_tight(frame, self.pieces.end_b[span])
        )

    def before_plank(self, frame: int, span: int, change: int) -> None:
        """Turn a zone into that of the position before a plank was laid (1) or taken (-1)."""
        if change > 0:  # No pawn is on a new plank, wherever the pawns are.
            self.drop(frame, self.pieces.pawn_facts + span)
        for side in range(2):
            end = self.pieces.end_b[span] if side else self.pieces.end_a[span]
            room = self.room(frame, end)
            if room:
                self.drop(frame, self.pieces.room_facts + end)
                self.add_room(frame, end, room + change)

    def before_pass(self, frame: int, size: int) -> None:
        """The same, for a plank of at most this size that may go anywhere outside the zone."""
        pieces = self.pieces
        for support in range(pieces.supports):
            if not self.has(frame, pieces.room_facts + support):
                continue
            if self.is_bare(frame, support):
                continue
            if not self.is_tight(frame, support):
                self.add_room(frame, support, self.room(frame, support) + 1)
                continue
            for k in range(pieces.touching[support], pieces.touching[support + 1]):
                if pieces.need[pieces.touching[k]] <= size:
                    self.add_span(frame, pieces.touching[k])

    def add_place(self, frame: int, place: int) -> None:
        """That a pawn can be there. Only of parallel planks does it matter which it is on."""
        pieces = self.pieces
        if place >= pieces.villages:
            self.add_span(frame, pieces.where[place - pieces.villages])
            self.add_pawn(frame, pieces.where[place - pieces.villages])
            if pieces.parallel:
                self.add_plank(frame, place - pieces.villages)

    # Each method below adds enough facts to settle one question of legality as it stands now.

    def settle_put(self, frame: int, island: int) -> None:
        """If one on credit is there, this stone goes elsewhere: the two just change places."""
        pieces = self.pieces
        self.add(frame, island)
        if pieces.stone[island]:
            return
        for k in range(self.under[island], self.under[island + 1]):
            self.add_span(frame, self.under[k])
        if pieces.supply < pieces.supports - pieces.villages:
            for other in range(pieces.villages, pieces.supports):
                self.add(frame, other)

    def settle_lay(self, frame: int, span: int) -> None:
        """For a plank that is long enough. One obstacle is enough to keep it off."""
        pieces = self.pieces
        a = pieces.end_a[span]
        b = pieces.end_b[span]
        if 0 < self.credits < pieces.bare[span]:
            self.add(frame, a)
            self.add(frame, b)
        elif pieces.bare[span] and not (self.credits and pieces.is_obstructed(span)):
            self.add_island(frame, b if pieces.stone[a] or self.is_bare(frame, b) else a)
        elif pieces.laid[span] and not pieces.parallel:
            self.add_span(frame, span)
        elif pieces.is_obstructed(span):
            self.settle_obstacle(frame, span)
        else:
            for k in range(pieces.covers[span], pieces.covers[span + 1]):
                self.add(frame, pieces.covers[k])
            for k in range(pieces.crossing[span], pieces.crossing[span + 1]):
                self.add_span(frame, pieces.crossing[k])
            self.add(frame, a)
            self.add(frame, b)
            self.add_span(frame, span)
            self.add_room(frame, a, 1)
            self.add_room(frame, b, 1)

    def settle_laid(self, frame: int, span: int) -> None:
        """The zone is that of a position in which a plank has just been laid on this span."""
        self.before_plank(frame, span, 1)
        self.settle_lay(frame, span)

    def settle_obstacle(self, frame: int, span: int) -> None:
        """For a span that is obstructed."""
        pieces = self.pieces
        for k in range(pieces.crossing[span], pieces.crossing[span + 1]):
            if pieces.laid[pieces.crossing[k]]:
                self.add_span(frame, pieces.crossing[k])
                return
        end = pieces.end_a[span]
        if pieces.room_on(end) > 0:
            end = pieces.end_b[span]
        for k in range(end * pieces.width, end * pieces.width + pieces.carried[end]):
            self.add_span(frame, pieces.where[pieces.resting[k]])

    def settle_fit(self, frame: int, player: int, size: int) -> None:
        """Whether a plank of the reserve may be lost, and where it fits if not."""
        pieces = self.pieces
        if pieces.last_resort:
            size = pieces.longest(player)
            self.add_size(frame, player, size)
            self.add_lacking(frame, player, size)
        for span in range(pieces.spans):
            if pieces.need[span] <= size:
                self.settle_lay(frame, span)

    def settle_take_stone(self, frame: int, island: int) -> None:
        """A stone on credit might be taken too, but a loss holds with one fewer of those."""
        pieces = self.pieces
        if pieces.carried[island]:
            self.add_span(frame, pieces.where[pieces.resting[island * pieces.width]])
            return
        self.add(frame, island)
        if pieces.stone[island]:
            self.add_touching(frame, island)

    def settle_take_any_stone(self, frame: int, island: int) -> None:
        """The same, where it matters whether even one on credit could be taken."""
        self.settle_take_stone(frame, island)
        if not self.pieces.stone[island]:
            self.add_island(frame, island)

    def settle_take_plank(self, frame: int, player: int, plank: int) -> None:
        pieces = self.pieces
        self.add_plank_and_pawn(frame, plank)
        if pieces.where[plank] < pieces.spans and not pieces.taken(
            pieces.villages + plank, NOTHING
        ):
            self.settle_hold(frame, player, plank)

    def settle_hold(self, frame: int, player: int, plank: int) -> None:
        """A reserve gains at most one colour in a turn, so at first it can't have too many.

        Later, a plank that it can't take is kept out by one plank of each other colour.
        """
        pieces = self.pieces
        self.add_size(frame, player, pieces.size[plank])
        if not pieces.mixed or pieces.holds(player, pieces.size[plank]) != NOTHING:
            return
        colours = self.first_colours[player] | 1 << pieces.colour[plank]
        if pieces.are_allowed(colours, self.removals):
            return
        fits = pieces.can_hold(player, plank)
        colours = 1 << pieces.colour[plank]
        for size in range(1, pieces.sizes + 1):
            held = pieces.holds(player, size)
            if fits:
                self.add_size(frame, player, size)
            if held != NOTHING and (fits or not colours >> pieces.colour[held] & 1):
                colours |= 1 << pieces.colour[held]
                self.add_plank(frame, held)

    def settle_takes(self, frame: int, player: int) -> None:
        """Everything that a player may take."""
        pieces = self.pieces
        for island in range(pieces.villages, pieces.supports):
            self.settle_take_any_stone(frame, island)
        for plank in range(pieces.planks):
            self.settle_take_anywhere(frame, player, plank)

    def settle_take_anywhere(self, frame: int, player: int, plank: int) -> None:
        """As `settle_take_plank`, but one that the reserve can't hold may lie anywhere."""
        self.settle_hold(frame, player, plank)
        if self.pieces.can_hold(player, plank):
            self.add_plank_and_pawn(frame, plank)

    def settle_walks(self, frame: int, player: int, card: int) -> None:
        """All of a pawn card's walks."""
        pieces = self.pieces
        origin = pieces.pawn[player]
        self.settle_steps(frame, origin, card == JUMP)
        for i in range(0 if card == MOVE1 else pieces.adjacent(origin, 0)):
            if pieces.taken(pieces.near[i], player) == (card == JUMP):
                self.settle_steps(frame, pieces.near[i], False)

    def settle_steps(self, frame: int, place: int, jumps: bool) -> None:
        """The planks next to a place, and their pawns. Where one `jumps` over, only the pawns."""
        pieces = self.pieces
        for side in range(2):
            end = pieces.end(place, side)
            if end < pieces.villages <= place and not pieces.across:
                continue
            for k in range(pieces.touching[end], pieces.touching[end + 1]):
                self.settle_step(frame, pieces.touching[k], jumps)
            for k in range(pieces.carried[end] if pieces.parallel and not jumps else 0):
                self.add_plank(frame, pieces.resting[end * pieces.width + k])

    def settle_step(self, frame: int, span: int, jumps: bool) -> None:
        if jumps or self.pieces.laid[span]:
            self.add_pawn(frame, span)
        if not jumps:
            self.add_span(frame, span)
