"""A claim's `[games]` table: where its games start, and how long they go on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rdsolve.errors import InputError
from rdsolve.files import template
from rdsolve.files.documents import Overrides
from rdsolve.files.fields import Field
from rdsolve.files.positions import MAX_PLAYERS
from rdsolve.files.puzzles import load_puzzle
from rdsolve.logic.formulas import DECLARATION
from rdsolve.model.actions import ANY
from rdsolve.model.board import Board
from rdsolve.model.position import Position, Rules
from rdsolve.rules import legality
from rdsolve.rules.messages import counted, listed

PROVER = replace(DECLARATION, name="prove")
MAX_LENGTH = 100


@dataclass(frozen=True)
class Bounds:
    """Games of up to `length` slots or turns: from a `file`'s `position`, or else new ones.

    `players` has a field for each seating: a number, or a list of colours.
    """

    length: int
    unit: str
    players: tuple[Field, ...] = ()
    file: str = ""
    position: Position | None = None

    def slots(self, start: Position) -> int:
        return self.length if self.unit == "slot" else start.slots_within(self.length)

    def starts(self, board: Board, rules: Rules) -> Iterator[Position]:
        """Each position to start from, with every card open that it doesn't name."""
        if self.position:
            yield _opened(self.position)
        for colours in self._seatings(board):
            new = _opened(Position.start(board, colours, rules))
            legality.require_legal(new)
            yield from (replace(new, first=first) for first in new.order)

    def in_words(self, board: Board) -> str:
        games = f"every game of up to {counted(self.length, self.unit)}"
        if self.position:
            return f"{games} from {self.file}, on its board and with the cards that it names"
        if not (seatings := list(self._seatings(board))):
            return f"{games}, for more players than this board has seats"
        groups = [listed(colours) for colours in seatings if colours[1:]]
        alone = [f"{colours[0]} alone" for colours in seatings if not colours[1:]]
        who = ["one player in any seat"] if len(alone) >= len(board.seats) else alone
        first = ", whoever is first" * bool(groups)
        return f"{games} from a new game of {', or of '.join([*who, *groups])}{first}"

    def _seatings(self, board: Board) -> Iterator[list[str]]:
        for field in self.players:
            players: Any = field.value
            if players == 1:
                yield from ([seat] for seat in board.seats)
            elif not isinstance(players, int) or players <= len(board.seats):
                with field.blamed():
                    colours = template.seating(board, players)
                yield colours


def _opened(position: Position) -> Position:
    """A card that has resolved in this slot stays as it is."""
    for player in position.players:
        spent = int(position.has_resolved(player.colour))
        later = (entry if entry.names_card else ANY for entry in player.program[spent:])
        program = (*[player.entry()] * spent, *later)
        position = position.with_changed(player.colour, program=program, then=ANY)
    return position


def _players(field: Field) -> tuple[Field, ...]:
    items = [field] if isinstance(field.value, int) else field.items(MAX_PLAYERS)
    if not items:
        raise field.error("names nobody; write a number, or a list of colours")
    if all(isinstance(item.value, int) for item in items):
        return tuple(replace(item, value=item.whole(1, MAX_PLAYERS)) for item in items)
    if len(items) != sum(isinstance(item.value, str) for item in items):
        raise field.error("must list either numbers of players or colours")
    return (replace(field, value=[item.word() for item in items]),)


def _position(field: Field, folder: Path, rules: Overrides) -> Position:
    name = field.text()
    with field.blamed():
        if name in ("", "-"):
            raise InputError("must name a puzzle file")
        position = load_puzzle(
            folder / name if (folder / name).exists() else name, rules=rules
        ).position
        PROVER.require(position.rules)
        legality.require_legal(position)
    return position


def read_bounds(field: Field, folder: Path, rules: Overrides) -> Bounds:
    """A file's path starts at `folder`, and `rules` override its own."""
    fields = field.table(("slots", "turns", "players", "from"))
    for one, other, example in (
        ("slots", "turns", "slots = 3"),
        ("players", "from", "players = 2"),
    ):
        if (one in fields) == (other in fields):
            raise field.error(f"needs either {one} or {other}, as in {example}")
    unit = "slot" if "slots" in fields else "turn"
    length = fields[f"{unit}s"].whole(1, MAX_LENGTH)
    if "players" in fields:
        return Bounds(length, unit, _players(fields["players"]))
    return Bounds(length, unit, (), fields["from"].text(), _position(fields["from"], folder, rules))
