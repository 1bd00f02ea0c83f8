"""The zone of a verdict: the facts about the position that its proof looked at.

A fact is whether one island has a stone, which planks lie on one span, or what one reserve holds.
A verdict holds in every position that has the same pawns and cards, and agrees on the zone.
So of all the placements outside a zone, one answers for the rest:

        goal ==== o ==== [hero]          o      o       a stone or plank out here
        '---------- zone ----------'        o       o   changes nothing

The search leaves each verdict's zone in frame 0, and keeps others in the frames above it.
"""

from rdsolve.engines.common.cards import JUMP, MOVE1
from rdsolve.engines.common.tables import numbers, rows, zeros
from rdsolve.engines.duel.codes import BITS, NOTHING
from rdsolve.engines.duel.pieces import Pieces

WORD = len(BITS)


class Zone:
    """Facts are numbered: the supports, then the values of `Pieces.where`.

    With `plain`, every zone is the whole position, so that nothing is skipped.
    """

    def __init__(self, pieces: Pieces, frames: int, plain: bool) -> None:
        self.pieces = pieces
        facts = pieces.supports + pieces.out + 1
        self.words = (facts - 1) // WORD + 1
        self.word = numbers([fact // WORD for fact in range(facts)])
        self.bit = numbers(BITS * self.words)
        self.frames = zeros((frames + 1) * self.words)
        self.top = self.words
        self.blank = sum(BITS) if plain else 0
        under: list[list[int]] = [[] for _ in range(pieces.supports)]
        covers = pieces.tables.covers
        for span in range(pieces.spans):
            for island in covers[covers[span] : covers[span + 1]]:
                under[island].append(span)
        self.under = rows(under)

    def push(self) -> int:
        """A new, empty frame."""
        frame = self.top
        self.top += self.words
        self.clear(frame)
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
        return self.frames[frame + self.word[fact]] & self.bit[fact] != 0

    def has_span(self, frame: int, span: int) -> bool:
        return self.has(frame, self.pieces.supports + span)

    def has_reserve(self, frame: int, player: int) -> bool:
        return self.has_span(frame, self.pieces.spans + player)

    def add(self, frame: int, fact: int) -> None:
        self.frames[frame + self.word[fact]] |= self.bit[fact]

    def add_span(self, frame: int, span: int) -> None:
        self.add(frame, self.pieces.supports + span)

    def add_reserve(self, frame: int, player: int) -> None:
        self.add_span(frame, self.pieces.spans + player)

    def add_spans(self, frame: int) -> None:
        for span in range(self.pieces.spans):
            self.add_span(frame, span)

    def add_everything(self, frame: int) -> None:
        for k in range(self.words):
            self.frames[frame + k] = self.bit[WORD - 1] - 1 + self.bit[WORD - 1]

    def add_touching(self, frame: int, support: int) -> None:
        for k in range(self.pieces.touching[support], self.pieces.touching[support + 1]):
            self.add_span(frame, self.pieces.touching[k])

    def add_place(self, frame: int, place: int) -> None:
        if place >= self.pieces.villages:
            self.add_span(frame, self.pieces.where[place - self.pieces.villages])

    # Each method below adds enough facts to settle one question of legality as it stands now.

    def settle_put(self, frame: int, island: int) -> None:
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
        self.add_span(frame, span)
        if pieces.laid[span] and not pieces.parallel:
            return
        for k in range(pieces.crossing[span], pieces.crossing[span + 1]):
            if pieces.laid[pieces.crossing[k]]:
                self.add_span(frame, pieces.crossing[k])
                return
        for side in range(2):
            end = pieces.end_b[span] if side else pieces.end_a[span]
            if not pieces.stone[end]:
                self.add(frame, end)
                return
            if pieces.carried[end] >= pieces.limit[end]:
                for k in range(end * pieces.width, end * pieces.width + pieces.carried[end]):
                    self.add_span(frame, pieces.where[pieces.resting[k]])
                return
        for k in range(pieces.covers[span], pieces.covers[span + 1]):
            self.add(frame, pieces.covers[k])
        for k in range(pieces.crossing[span], pieces.crossing[span + 1]):
            self.add_span(frame, pieces.crossing[k])
        for side in range(2):
            end = pieces.end_b[span] if side else pieces.end_a[span]
            self.add(frame, end)
            self.add_touching(frame, end)

    def settle_take_stone(self, frame: int, island: int) -> None:
        pieces = self.pieces
        self.add(frame, island)
        if pieces.carried[island]:
            self.add_span(frame, pieces.where[pieces.resting[island * pieces.width]])
        elif pieces.stone[island]:
            self.add_touching(frame, island)

    def settle_take_plank(self, frame: int, player: int, plank: int) -> None:
        pieces = self.pieces
        if pieces.where[plank] >= pieces.spans:
            self.add_spans(frame)
        elif not pieces.taken(pieces.villages + plank, NOTHING):
            self.add_span(frame, pieces.where[plank])
            self.add_reserve(frame, player)

    def settle_walks(self, frame: int, player: int, card: int) -> None:
        """All of a pawn card's walks. What a pawn can jump over follows from the pawns alone."""
        pieces = self.pieces
        origin = pieces.pawn[player]
        for side in range(2):
            if card != JUMP:
                self.add_touching(frame, pieces.end(origin, side))
            for i in range(0 if card == MOVE1 else pieces.adjacent(origin, 0)):
                if pieces.taken(pieces.near[i], player) == (card == JUMP):
                    self.add_touching(frame, pieces.end(pieces.near[i], side))
