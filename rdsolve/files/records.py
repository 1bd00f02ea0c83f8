"""Playing the game that a file holds: a record's lines, or else a puzzle's written programs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rdsolve.errors import (
    IllegalActionError,
    IllegalPositionError,
    InputError,
    OpenChoiceError,
    Violation,
    about,
)
from rdsolve.files import notation
from rdsolve.files.fields import Field
from rdsolve.files.positions import parse_player
from rdsolve.files.record_lines import Entry, Line, read_line
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import dragon
from rdsolve.model.position import Position
from rdsolve.rules import legality, messages, programs, turns
from rdsolve.rules.turns import Step


class Stop(NamedTuple):
    """Just before the cards of this slot are shown. The turn in progress at the start is 1."""

    turn: int
    slot: int = 1

    @classmethod
    def given(cls, turn: int | None, slot: int | None) -> "Stop | None":
        if turn is None:
            if slot is not None:
                raise InputError("--slot needs --turn, to say which turn it is in")
            return None
        slot = 1 if slot is None else slot
        return cls(Field(turn, "--turn").whole(1, 10**6), Field(slot, "--slot").whole(1, 10**6))

    def __str__(self) -> str:
        return f"turn {self.turn}, slot {self.slot}"


@dataclass
class Playback:
    """How far a game has been played. `stopped` is the entry that cut it short, if one did."""

    position: Position
    turn: int = 1
    steps: list[Step] = field(default_factory=list)
    stopped: IllegalActionError | OpenChoiceError | None = None

    @property
    def now(self) -> Stop:
        return Stop(self.turn, self.position.slot)

    def add(self, step: Step) -> None:
        self.steps.append(step)
        self.position = step.after
        self.turn += step.ends_turn


def play(start: Position, lines: Sequence[Field] | None, stop: Stop | None = None) -> Playback:
    """Play a record's lines from `start`, or with none, its programs. Bad words raise at once."""
    legality.require_legal(start)
    if stop and stop.slot > start.rules.slots:
        raise InputError(f"--slot: a turn has {messages.counted(start.rules.slots, 'slot')}")
    game = Playback(start if lines is None else start.with_others_waiting(None))
    try:
        if lines is None:
            steps = turns.replay(start)
            while not (stop and game.now >= stop) and (step := next(steps, None)):
                game.add(step)
        else:
            _Reader(game).read([line for row in lines if (line := read_line(row))], stop)
    except (IllegalActionError, OpenChoiceError) as error:
        game.stopped = error
    if stop and game.now < stop and not game.stopped:
        end = game.now
        if game.position.winner and game.steps:
            end = Stop(game.turn - game.steps[-1].ends_turn, game.steps[-1].before.slot)
        raise InputError(f"--turn: the game gets no further than {end}")
    return game


def play_legally(
    start: Position, lines: Sequence[Field] | None, stop: Stop | None = None
) -> Playback:
    """For a question about a game, which has no answer if an entry is illegal."""
    game = play(start, lines, stop)
    if isinstance(game.stopped, IllegalActionError):
        raise IllegalPositionError(game.stopped.subject, game.stopped.violations)
    if game.stopped:
        raise InputError(str(game.stopped))
    return game


def _action(entry: Entry, colour: str, position: Position) -> Action:
    words = entry.words if position.rules.free_stones else entry.words.replace(",", " ")
    if words == "dragon" and len(position.players) == 2:
        words = next(dragon(other) for other in position.colours if other != colour)
    if words == "dragon":
        raise InputError(f"say whom {colour}'s dragon is for, as in dragon-COLOUR")
    return notation.parse_action(words, position.board)


def _actions(line: Line, position: Position, order: Sequence[str]) -> dict[str, Action]:
    """Each player's entry, as written. `order` has those who are still to play in that slot."""
    named = [
        entry.colour and parse_player(entry.colour, position.colours) for entry in line.entries
    ]
    unnamed = (colour for colour in order if colour not in named)
    actions = {}
    for entry, given in zip(line.entries, named, strict=True):
        if (colour := given or next(unnamed, None)) not in order or colour in actions:
            who = f"{colour} has two cards" if colour else "there are more cards than players"
            raise InputError(f"{who} in this slot; give each slot a line of its own")
        assert colour
        actions[colour] = _action(entry, colour, position)
    return {colour: action for colour, action in actions.items() if action != ANY}


class _Reader:
    """A record may end with cards that have not resolved: those of a slot that has just been
    shown, a player's own later ones, or any after the win. They become the position's programs.
    """

    def __init__(self, game: Playback) -> None:
        self._game = game
        self._ahead = 0
        """How many lines there have been since play came to a halt, that one included."""
        self._halt: IllegalActionError | OpenChoiceError | None = None
        """What to raise if the record goes on after all."""

    def read(self, lines: list[Line], stop: Stop | None) -> None:
        while lines and not (lines[-1].entries or lines[-1].winner):
            lines.pop()  # Turns that were set out, and never filled in.
        for line in lines:
            if stop and self._game.now >= stop:
                return
            try:
                with about(line.place):
                    self._take(line)
            except IllegalActionError as error:
                subject = f"{line.place}: {error.subject}"
                raise IllegalActionError(subject, error.violations) from None

    def _take(self, line: Line) -> None:
        game = self._game
        if line.entries or line.turn is not None:
            self._check_numbers(line)
        if line.entries:
            position = game.position
            order = position.order[0 if self._ahead else position.resolved :]
            actions = _actions(line, position, order)
            if self._ahead:
                self._keep(actions)
            else:
                self._resolve(line, actions, is_whole=len(actions) == len(order))
        if line.winner and parse_player(line.winner, game.position.colours) != game.position.winner:
            if self._halt and not game.position.winner:
                raise self._halt
            actual = messages.outcome(game.position.winners or ["nobody"])
            raise InputError(f"it says that {line.winner} wins, but by these cards {actual}")

    def _check_numbers(self, line: Line) -> None:
        """A line that was left out, or written twice, shows here."""
        game = self._game
        turns_ahead, slot = divmod(game.position.slot - 1 + self._ahead, game.position.rules.slots)
        due = Stop(game.turn + turns_ahead, slot + 1)
        is_heading = line.slot is None and not line.entries
        if (
            line.turn not in (None, due.turn)
            or line.slot not in (None, due.slot)
            or (is_heading and due.slot > 1 and (due.turn > 1 or bool(game.steps)))
        ):
            raise InputError(f"the next slot is {due}; is a line above missing, or there twice?")

    def _write(self, actions: dict[str, Action]) -> None:
        game = self._game
        position = game.position
        for colour, action in actions.items():
            broken: Iterable[Violation] = ()
            if action == WAIT and programs.unused_cards(position, colour):
                broken = [messages.must_play(colour)]
            position = position.with_entry(colour, self._ahead, action)
            if broken := list(broken or programs.program_violations(position, colour)):
                raise IllegalActionError(f'{colour}\'s "{action}"', broken)
        game.position = position

    def _keep(self, actions: dict[str, Action]) -> None:
        position = self._game.position
        is_past = self._ahead >= position.slots_within(1)
        for colour, action in actions.items():
            if is_past or action.parts or action.outcome:
                over = [messages.game_over(position)] if position.winner else []
                raise self._halt or IllegalActionError(f'{colour}\'s "{action}"', over)
        self._write(actions)
        self._ahead += 1

    def _resolve(self, line: Line, actions: dict[str, Action], is_whole: bool) -> None:
        game = self._game
        self._write(actions)
        while actions and not game.position.winner and not self._halt:
            colour = game.position.next
            is_shown = is_whole or any(each.parts or each.outcome for each in actions.values())
            if colour not in actions or not is_shown:
                break
            try:
                game.add(turns.resolve(game.position))
                del actions[colour]
            except OpenChoiceError as error:
                self._halt = OpenChoiceError(f"{line.place}: {error}")
        if actions or game.position.resolved or not (is_whole or game.position.winner):
            self._come_to_halt(line, actions)

    def _come_to_halt(self, line: Line, unresolved: dict[str, Action]) -> None:
        position = self._game.position
        if not (position.winner or self._halt):
            due = position.order[position.resolved :]
            absent = messages.listed(colour for colour in due if colour not in unresolved)
            self._halt = OpenChoiceError(f"{line.place}: there is no card for {absent}")
        self._keep(unresolved)
