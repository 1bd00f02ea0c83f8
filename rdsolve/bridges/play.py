"""Playing turns one after another, each of them checked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rdsolve.bridges.checks import turn_violations
from rdsolve.bridges.model import Entry, Position, Turn
from rdsolve.bridges.turns import after
from rdsolve.errors import GameOverError, IllegalActionError, OpenChoiceError
from rdsolve.rules.messages import outcome


class Step(NamedTuple):
    """One player's turn. `round` counts from 1 at the puzzle's position."""

    round: int
    colour: str
    action: Turn
    before: Position
    after: Position


class Playout:
    """A legal position, and the steps that have been taken from it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.steps: list[Step] = []
        self._round = 1

    def take(self, entry: Entry) -> None:
        """The player to move takes this turn."""
        before, colour = self.position, self.position.next
        if before.winners:
            raise GameOverError(f"the game is over: {outcome(before.winners)}")
        if not isinstance(entry, Turn):
            raise OpenChoiceError(f'{colour}\'s turn in round {self._round} is open ("?")')
        if broken := turn_violations(before, entry):
            raise IllegalActionError(f'{colour}\'s "{entry}" in round {self._round}', broken)
        self.position = after(before, entry)
        self.steps.append(Step(self._round, colour, entry, before, self.position))
        self._round += not self.position.seat

    def _entries(self, until: str | None = None) -> Iterator[Entry]:
        while not self.position.winners and self.position.next != until:
            yield self.position.mover.entry

    def follow_programs(self) -> Iterator[Step]:
        """Until every program has ended, and the round of any arrival too."""
        for entry in self._entries():
            if not self.position.arrived and not any(p.program for p in self.position.players):
                return
            self.take(entry)
            yield self.steps[-1]

    def play_line(self, colour: str, line: Sequence[Turn]) -> None:
        """One colour's turns, with the others' programs in between.

        After an arrival the round is played out, up to any open turn.
        """
        for turn in line:
            for entry in self._entries(until=colour):
                self.take(entry)
            self.take(turn)
        for entry in self._entries():
            if not self.position.arrived or not isinstance(entry, Turn):
                return
            self.take(entry)
