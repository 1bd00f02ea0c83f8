"""The bridges game's pieces, turns and positions. `str()` of each writes its notation.

A place is named by a string: a village by its colour, an island by its number.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from rdsolve.model.board import Board
from rdsolve.model.pieces import Span, support_order

CARDS = ("clear", "push", "whirlpool")
# The first word of a turn.
KINDS = ("pass", "cross", "pay", *CARDS)


class Bridge(NamedTuple):
    colour: str
    span: Span

    def __str__(self) -> str:
        return f"{self.colour} {self.span}"


class Play(NamedTuple):
    """A card played on the place `at`. A push also has the pawn's `colour` and where it goes."""

    card: str
    at: str
    colour: str = ""
    to: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.card, self.colour, self.at, self.to]))


class Try(NamedTuple):
    """A pawn's try at a bridge: it crosses, or else it stays and pays with `discard`."""

    start: str
    end: str
    discard: str = ""

    def __str__(self) -> str:
        ends = f"{self.start} {self.end}"
        return f"pay {ends} {self.discard}" if self.discard else f"cross {ends}"


class Turn(NamedTuple):
    """All that one player does in one round. With neither part, it is a pass."""

    play: Play | None = None
    attempt: Try | None = None

    def __str__(self) -> str:
        return ", ".join(str(part) for part in self if part) or "pass"

    @property
    def kind(self) -> str:
        return str(self).split()[0]

    @property
    def cards(self) -> tuple[str, ...]:
        """The cards that it uses up."""
        played = (self.play.card,) if self.play else ()
        return (*played, self.attempt.discard) if self.attempt and self.attempt.discard else played


PASS = Turn()
OPEN: Literal["?"] = "?"
Entry = Turn | Literal["?"]


class Player(NamedTuple):
    """`pawns`, `hand` and `played` are sorted. `paid` is the start and end of a free crossing."""

    colour: str
    pawns: tuple[str, ...]
    hand: tuple[str, ...]
    played: tuple[str, ...] = ()
    paid: tuple[str, str] | None = None
    program: tuple[Entry, ...] = ()
    then: Entry = PASS

    @property
    def entry(self) -> Entry:
        """What the file says of this player's coming turn."""
        return self.program[0] if self.program else self.then


@dataclass(frozen=True)
class River:
    """What never changes in a game."""

    board: Board
    bridges: tuple[Bridge, ...]

    @cached_property
    def exits(self) -> dict[str, dict[str, str]]:
        """For each place, the far end and the colour of each bridge from it."""
        exits: dict[str, dict[str, str]] = {place: {} for place in self.board.points}
        for colour, (a, b) in self.bridges:
            exits[a][b] = exits[b][a] = colour
        return exits


def spaced(names: Iterable[str]) -> str:
    """Places or cards, in their order."""
    return " ".join(sorted(names, key=support_order)) or "none"


def bridge_order(bridge: Bridge) -> tuple[object, ...]:
    return bridge.colour, *map(support_order, bridge.span)


class Position(NamedTuple):
    """`players` are in order of play, from the round's first. `seat` indexes who plays next."""

    river: River
    players: tuple[Player, ...]
    whirlpools: tuple[str, ...] = ()
    seat: int = 0

    @property
    def board(self) -> Board:
        return self.river.board

    @property
    def bridges(self) -> tuple[Bridge, ...]:
        return self.river.bridges

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(player.colour for player in self.players)

    @property
    def mover(self) -> Player:
        return self.players[self.seat]

    @property
    def next(self) -> str:
        return self.mover.colour

    def player(self, colour: str) -> Player:
        return self.players[self.colours.index(colour)]

    def facing(self, colour: str) -> "Position":
        """The same board, with this colour to play."""
        return self._replace(seat=self.colours.index(colour))

    @property
    def arrived(self) -> list[Player]:
        goals = self.river.board.goals
        return [player for player in self.players if goals[player.colour] in player.pawns]

    @property
    def winners(self) -> tuple[str, ...]:
        """Nobody until the round of an arrival is over; then the arrivals with the fewest cards."""
        if self.seat or not (arrived := self.arrived):
            return ()
        fewest = min(len(player.played) for player in arrived)
        return tuple(player.colour for player in arrived if len(player.played) == fewest)

    @property
    def blocked(self) -> set[str]:
        """The islands that can't be entered."""
        taken = set(self.whirlpools)
        for player in self.players:
            taken.update(player.pawns)
        taken.difference_update(self.river.board.goals)
        return taken
