"""A position: everything on the table, the house rules, and whose card resolves next.

A position can hold what the rules forbid, such as one plank in two places, so that the checker
can report it. Every name in it is one that its board knows.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from rdsolve.model.actions import WAIT, Action
from rdsolve.model.board import Board
from rdsolve.model.cards import full_hand
from rdsolve.model.copying import replace
from rdsolve.model.geometry import Point
from rdsolve.model.house_rules import Placement as Placement, Rules as Rules
from rdsolve.model.notebook import Pictured
from rdsolve.model.pieces import Laid, Place, Plank, Span, point_name, support_order


@dataclass(frozen=True, slots=True)
class Player:
    """`program` has one entry per slot from the position's slot on; `then` fills the rest.

    `played` holds the cards of this turn's earlier slots. The present slot's card stays first in
    `program` until every player has resolved, since a dragon acts on the whole slot.
    `forfeited` says that its later cards of this turn have no effect: see `remove_loses_turn`.
    """

    colour: str
    pawn: Place
    reserve: tuple[Plank, ...]
    hand: tuple[str, ...]
    played: tuple[str, ...] = ()
    program: tuple[Action, ...] = ()
    then: Action = WAIT
    forfeited: bool = False

    def __repr__(self) -> str:
        """Stored files are named by digests of this, so `forfeited` shows only once it is set."""
        shown = (each.name for each in fields(self) if each.name != "forfeited" or self.forfeited)
        return f"Player({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def entry(self, ahead: int = 0) -> Action:
        """The entry for the present slot, or for one that many slots later."""
        return self.program[ahead] if ahead < len(self.program) else self.then


@dataclass(frozen=True, slots=True)
class Position(Pictured):
    """`players` are in seat order. `stones`, `planks`, `lost` and reserves are sorted, so that
    equal positions compare equal. `resolved` counts the players who have resolved in this slot.
    """

    board: Board
    rules: Rules
    players: tuple[Player, ...]
    first: str
    slot: int = 1
    resolved: int = 0
    stones: tuple[str, ...] = ()
    planks: tuple[Laid, ...] = ()
    lost: tuple[Plank, ...] = ()

    @classmethod
    def start(cls, board: Board, colours: Iterable[str], rules: Rules | None = None) -> "Position":
        """A new game. The first colour given plays first."""
        colours = list(colours)
        players = tuple(
            Player(seat, seat, board.planks_of(seat), full_hand(seat, colours))
            for seat in board.seats
            if seat in colours
        )
        rules = rules or Rules()
        return cls(rules.named(board), rules, players, first=colours[0])

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple([player.colour for player in self.players])

    @property
    def order(self) -> tuple[str, ...]:
        """The colours in this turn's order of play."""
        colours = self.colours
        start = colours.index(self.first)
        return colours[start:] + colours[:start]

    @property
    def next(self) -> str:
        """The colour whose card resolves next."""
        players, first = self.players, 0
        while players[first].colour != self.first:
            first += 1
        return players[(first + self.resolved) % len(players)].colour

    @property
    def winner(self) -> str | None:
        goals = self.board.goals
        for player in self.players:
            if player.pawn == goals[player.colour]:
                return player.colour
        return None

    @property
    def winners(self) -> tuple[str, ...]:
        """The winner alone: only the bridges game has shared wins."""
        return (winner,) if (winner := self.winner) else ()

    def at_goal(self, colour: str) -> bool:
        return self.player(colour).pawn == self.board.goals[colour]

    def has_resolved(self, colour: str) -> bool:
        """Whether this colour's card for the present slot has been resolved."""
        return self.resolved > 0 and colour in self.order[: self.resolved]

    def slots_within(self, turns: int) -> int:
        """How many slots that many turns hold, counting the turn in progress as one."""
        return turns * self.rules.slots - self.slot + 1

    def turns_spanned(self, slots: int) -> int:
        """How many turns that many slots reach into."""
        return (self.slot - 2 + slots) // self.rules.slots + 1 if slots else 0

    def player(self, colour: str) -> Player:
        for player in self.players:
            if player.colour == colour:
                return player
        raise KeyError(colour)

    def span_of(self, plank: Place) -> Span | None:
        """Where a plank lies, if it is on the board."""
        for laid in self.planks:
            if laid.plank == plank:
                return laid.span
        return None

    def planks_on(self, support: str) -> list[Plank]:
        return [laid.plank for laid in self.planks if support in laid.span]

    def pawns_on(self, place: Place) -> list[str]:
        return [player.colour for player in self.players if player.pawn == place]

    def is_support(self, name: str) -> bool:
        return self.board.is_village(name) or name in self.stones

    def stone_at(self, point: Point) -> str:
        """The one name of a stone at this point."""
        centres = {} if self.rules.stone_placement == "water" else self.board.centres
        return centres.get(point) or point_name(point)

    def with_player(self, player: Player) -> "Position":
        """This position, with the player of that colour replaced."""
        players = tuple([player if p.colour == player.colour else p for p in self.players])
        return replace(self, players=players)

    def with_changed(self, colour: str, **changes: Any) -> "Position":
        """This position, with these fields of one player replaced."""
        return self.with_player(replace(self.player(colour), **changes))

    def with_program(self, colour: str, entries: Iterable[Action]) -> "Position":
        return self.with_changed(colour, program=tuple(entries))

    def with_entry(self, colour: str, ahead: int, entry: Action) -> "Position":
        """This position, with a player's entry for the slot that many ahead replaced."""
        player = self.player(colour)
        slots = range(max(len(player.program), ahead + 1))
        return self.with_program(colour, (entry if k == ahead else player.entry(k) for k in slots))

    def with_others_waiting(self, colour: str | None, after: int = 0) -> "Position":
        """Every other player waits after so many entries. A card that has resolved stays."""
        position = self
        for other in self.players:
            if other.colour != colour:
                kept = other.program[: max(after, self.has_resolved(other.colour))]
                position = position.with_player(replace(other, program=kept, then=WAIT))
        return position

    def with_pawn(self, colour: str, place: Place) -> "Position":
        return self.with_player(replace(self.player(colour), pawn=place))

    def with_reserve(self, colour: str, planks: Iterable[Plank]) -> "Position":
        return self.with_player(replace(self.player(colour), reserve=tuple(sorted(planks))))

    def with_stones(self, stones: Iterable[str]) -> "Position":
        return replace(self, stones=tuple(sorted(stones, key=support_order)))

    def with_planks(self, planks: Iterable[Laid]) -> "Position":
        return replace(self, planks=tuple(sorted(planks)))
