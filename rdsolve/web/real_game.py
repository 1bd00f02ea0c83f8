"""A real game, in which cards are secret: played on this screen, or recorded from a table."""

import json
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Self

from rdsolve.errors import InputError
from rdsolve.files import notation
from rdsolve.files.fields import Field
from rdsolve.files.positions import parse_player
from rdsolve.files.puzzles import Puzzle
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.play.state import GameState
from rdsolve.questions.duel import Moment
from rdsolve.rules import programs, turns
from rdsolve.rules.turns import Step
from rdsolve.web import documents, edits
from rdsolve.web.game import Game, Stage
from rdsolve.web.request import Posted

PERSON = "person"
STRENGTHS = {
    "advice": "Computer, strong",
    "habit": "Computer, casual",
    "racer": "Computer that only races",
    "random": "Computer, at random",
}
"""The built-in policies that may take a seat."""
_CHECKPOINT = 20


class RealGame(Game):
    """`seats` gives each colour's player: `PERSON`, or a policy's name."""

    def __init__(self, start: Position, seats: Mapping[str, str], seed: int) -> None:
        self.start, self.seats, self.seed = start, seats, seed
        self.persons = [colour for colour in start.order if seats[colour] == PERSON]
        super().__init__()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    @property
    def users_turn(self) -> bool:
        return self.decider in self.persons

    @property
    def table(self) -> Position:
        """The position with every card that is on the table, face up or down."""
        return self.position

    @abstractmethod
    def view(self, colour: str | None = None) -> Position:
        """What a player may see, or with no colour an onlooker."""


class ScreenGame(RealGame):
    """The people commit first, so that none waits for the computer. Nobody sees those cards."""

    def __init__(self, start: Position, seats: Mapping[str, str], seed: int) -> None:
        self._state = GameState(start)
        self._committed: dict[str, list[str]] = {}
        super().__init__(self._state.start, seats, seed)

    @property
    def position(self) -> Position:
        return self._state.position

    @property
    def steps(self) -> Sequence[Step]:
        return self._state.steps

    @property
    def stage(self) -> Stage:
        stage = self._state.stage
        return "commit" if stage == "program" else stage

    @property
    def table(self) -> Position:
        position = self.position
        for colour, cards in self._committed.items():
            for ahead, card in enumerate(cards, position.has_resolved(colour)):
                position = position.with_entry(colour, ahead, Action(card))
        return position

    def _uncommitted(self) -> list[str]:
        colours = dict.fromkeys([*self.persons, *self.position.order])
        return [colour for colour in colours if colour not in self._committed]

    @property
    def decider(self) -> str:
        return self._uncommitted()[0] if self.stage == "commit" else self.position.next

    def view(self, colour: str | None = None) -> Position:
        return self._state.view(colour)

    def programming(self) -> Moment:
        return Moment.opening(self.view(), self.decider)

    def _commit(self, cards: list[str]) -> None:
        moment = self.programming()
        moment.commit(cards)  # This refuses an illegal program.
        for ahead, card in zip(moment.ahead, cards, strict=False):
            moment = moment.with_card(ahead, card)
        if any(map(moment.cards_for, moment.ahead[len(cards) :])):
            raise InputError(f"{self.decider} must put a card in every slot")
        self._committed[self.decider] = list(cards)
        if not self._uncommitted():
            for colour in self.position.colours:
                for card in self._committed[colour]:
                    self._state.push(card)
            self._committed = {}

    def _resolve(self, action: Action) -> None:
        self._state.push(action)


class TableGame(RealGame):
    """The cards are on a real table, so each becomes known only as it is turned over."""

    def __init__(self, start: Position, seed: int) -> None:
        state = GameState(start)
        self._position = state.start
        self._steps: list[Step] = []
        if state.stage == "over" and not state.winner:
            raise InputError("nobody has a card to play")
        super().__init__(self._position, dict.fromkeys(start.colours, PERSON), seed)

    @property
    def position(self) -> Position:
        return self._position

    @property
    def steps(self) -> Sequence[Step]:
        return self._steps

    def _unshown(self) -> list[str]:
        position = self._position
        waiting = (c for c in position.order[position.resolved :] if not position.player(c).program)
        return [colour for colour in waiting if programs.unused_cards(position, colour)]

    @property
    def stage(self) -> Stage:
        return "over" if self._position.winner else "reveal" if self._unshown() else "choose"

    @property
    def decider(self) -> str:
        return [*self._unshown(), self._position.next][0]

    def view(self, colour: str | None = None) -> Position:
        return self._position

    def showable(self) -> list[str]:
        return programs.unused_cards(self._position, self.decider)

    def _show(self, card: str) -> None:
        self._position = self._position.with_entry(self.decider, 0, Action(card))

    def _resolve(self, action: Action) -> None:
        self._steps.append(step := turns.resolve(self._position, action))
        self._position = step.after


def _start(setup: Posted) -> tuple[Position, dict[str, str]]:
    """A new game on the posted puzzle's board, or with `as_it_stands`, its own position."""
    puzzle = documents.load_interactive(setup["text"].text())
    board = puzzle.position.board
    seats = {
        replace(seat, value=colour).read(notation.parse_colour, board): seat.one_of(
            (PERSON, *STRENGTHS)
        )
        for colour, seat in setup["seats"].entries().items()
    }
    if setup.get("as_it_stands", False).flag():
        if set(seats) != set(puzzle.position.colours):
            raise InputError(f"the position seats {', '.join(puzzle.position.colours)}")
    elif len(seats) > 1:
        first = setup.get("first", next(iter(seats))).read(parse_player, list(seats))
        colours = dict.fromkeys([first, *seats])
        puzzle = Puzzle(Position.start(board, colours, puzzle.position.rules), first)
    if len(seats) < 2:
        raise InputError("a game needs two players or more")
    for key, value in setup.get("rules", {}).entries().items():
        puzzle = edits.apply(puzzle, Posted.of({"op": "rule", "key": key, "value": value.value}))
    return puzzle.position, seats


def _new_game(setup: Posted) -> RealGame:
    (start, seats), seed = _start(setup), setup.get("seed", 0).whole(0, 2**53)
    if setup.get("at_table", False).flag():
        return TableGame(start, seed)
    if set(seats.values()) - {PERSON, "random"}:
        from rdsolve.play.policies import SELF_PLAY

        replace(SELF_PLAY, name="the computer").require(start.rules)
    return ScreenGame(start, seats, seed)


@lru_cache(maxsize=16)
def _after(setup: str, moves: tuple[str, ...]) -> RealGame:
    """The game after these moves, all as JSON. It is shared, so only a copy may be played on.

    Every click posts the whole game. It is played on from a checkpoint, and not from its start.
    """
    if not moves:
        return _new_game(Posted.of(json.loads(setup)))
    known = (len(moves) - 1) // _CHECKPOINT * _CHECKPOINT
    game = copy(_after(setup, moves[:known]))
    for move in moves[known:]:
        game.play(Field(json.loads(move), ""))
    return game


def posted(request: Posted) -> RealGame:
    moves = tuple(json.dumps(move.value) for move in request.get("moves", []).items())
    return copy(_after(json.dumps(request["setup"].value), moves))
