"""The decisions of a game that has been played, each with what its player could know then."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.position import Position
from rdsolve.questions.duel import Moment
from rdsolve.rules.turns import Step

Play = tuple[Action, ...]
"""A turn's bare cards, or one card with its choices."""


@dataclass(frozen=True)
class Decision:
    """In `position`, `?` is a card that is secret, or one of its own that the game never showed."""

    turn: int
    colour: str
    kind: Literal["program", "choice"]
    position: Position
    played: Play

    def after(self, moment: Moment, play: Play) -> Moment:
        """What follows if the player makes this play. A `wait` leaves its slot open."""
        if self.kind == "choice":
            return moment.play(play[0])[1]
        for ahead, entry in zip(moment.ahead, play, strict=False):
            moment = moment.with_card(ahead, entry.card) if entry.names_card else moment
        return moment


def _seen(position: Position, is_shown: bool) -> Position:
    """Without later cards, and without the choices of cards that have yet to resolve."""
    for player in position.players:
        entry = player.entry()
        if position.has_resolved(player.colour):
            program: Play = (entry,)
        else:
            program = (Action(entry.card),) if is_shown else ()
        position = position.with_player(replace(player, program=program, then=ANY))
    return position


def _program(colour: str, steps: Sequence[Step], unfinished: Position | None) -> Play:
    """A player's cards in one turn: those that resolved, then any that are written after them."""
    entries = [step.action for step in steps if step.colour == colour]
    if unfinished:
        ahead = slice(unfinished.has_resolved(colour), unfinished.slots_within(1))
        later = list(unfinished.player(colour).program[ahead])
        while later and not later[-1].names_card:
            later.pop()
        entries += [entry if entry.names_card else ANY for entry in later]
    return tuple(Action(entry.card) for entry in entries)


def _of_turn(turn: int, steps: Sequence[Step], unfinished: Position | None) -> Iterator[Decision]:
    opening = _seen(steps[0].before, is_shown=False)
    programs = {colour: _program(colour, steps, unfinished) for colour in opening.order}
    for colour, program in programs.items():
        if program:
            yield Decision(turn, colour, "program", opening, program)
    for step in steps:
        before, colour = step.before, step.colour
        if step.action.parts or step.action.outcome == "stays":
            if unfinished and unfinished.slot == before.slot and _lacks_a_card(unfinished):
                return
            spent = before.slot - opening.slot - opening.has_resolved(colour)
            own = (ANY if entry == WAIT else entry for entry in programs[colour][spent:])
            position = _seen(before, is_shown=True).with_program(colour, own)
            yield Decision(turn, colour, "choice", position, (step.action,))


def _lacks_a_card(position: Position) -> bool:
    """Whether a slot that has begun leaves out a card, which its players saw and we can't."""
    due = position.order[position.resolved :]
    return not all(position.player(colour).entry().names_card for colour in due)


def decisions(steps: Sequence[Step], end: Position) -> Iterator[Decision]:
    """In the order of play. `end` has any cards that were written and have not resolved."""
    turn, first = 1, 0
    for index, step in enumerate(steps, 1):
        if step.ends_turn or index == len(steps):
            yield from _of_turn(turn, steps[first:index], None if step.ends_turn else end)
            turn, first = turn + 1, index
