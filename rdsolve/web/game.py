"""A game on the page: where it started, and the decisions made since.

Whatever has only one outcome happens by itself, so `moves` lists real decisions alone:

    {"commit": [CARD, …]}    a player's cards for the rest of the turn
    {"show": CARD}           a player's card for this slot, where it was not committed here
    {"act": ACTION}          the next player's choices
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

from rdsolve.errors import IllegalActionError, InputError
from rdsolve.files import notation
from rdsolve.files.fields import Field, quoted
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.position import Position
from rdsolve.questions.duel import Moment
from rdsolve.rules import turns
from rdsolve.web.request import Json, Posted

Stage = Literal["commit", "reveal", "choose", "over"]


class Game(ABC):
    def __init__(self) -> None:
        self.moves: list[Json] = []
        self.own: list[int] = []
        """The places in `moves` of the user's decisions, which can be taken back."""
        self.seen = 0
        """How many steps there were just after the user's last decision."""
        self._settle()

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    @abstractmethod
    def steps(self) -> Sequence[turns.Step]: ...

    @property
    @abstractmethod
    def stage(self) -> Stage: ...

    @property
    @abstractmethod
    def decider(self) -> str: ...

    @property
    @abstractmethod
    def users_turn(self) -> bool: ...

    @abstractmethod
    def _resolve(self, action: Action) -> None: ...

    def programming(self) -> Moment:
        """At a commit: the decider's slots, and the cards that they may take."""
        return Moment.opening(self.position, self.decider)

    def showable(self) -> list[str]:
        """At a reveal: the cards that the decider may show."""
        return []

    def _commit(self, cards: list[str]) -> None:
        raise InputError("no cards are committed in this game")

    def _show(self, card: str) -> None:
        raise InputError("every card in this game is committed first")

    def _actions(self) -> Iterator[Action]:
        position, colour = self.position, self.position.next
        entry = position.player(colour).entry()
        return iter([WAIT]) if entry == WAIT else turns.legal_actions(position, colour, entry.card)

    @property
    def over(self) -> bool:
        return self.stage == "over"

    def decide(self, **move: object) -> None:
        self.play(Field(move, ""))

    def play(self, field: Field) -> None:
        move, board = Posted(field), self.position.board
        if self.over:
            raise InputError("the game is over")
        mine, key = self.users_turn, {"commit": "commit", "reveal": "show"}.get(self.stage, "act")
        before = len(self.steps)
        made: object
        if key == "commit":
            self._commit(made := move[key].read_all(notation.parse_card, board))
        elif key == "show":
            if (made := move[key].word()) not in self.showable():
                raise InputError(f"{self.decider} can't play {quoted(made)} now")
            self._show(made)
        else:
            made = str(action := move[key].read(notation.parse_full_action, board))
            self._refuse_illegal(action)
            self._resolve(action)
        if mine:
            self.own.append(len(self.moves))
            self.seen = before + (key == "act")
        self.moves.append({key: made})
        self._settle()

    def _refuse_illegal(self, action: Action) -> None:
        position, colour = self.position, self.position.next
        if action.card != (card := position.player(colour).entry().card):
            raise InputError(f"{colour}'s card in this slot is {card}")
        if violations := turns.action_violations(position, colour, action):
            raise IllegalActionError(f'"{action}"', violations)

    def _settle(self) -> None:
        """Play on to the next decision. The user does point at a card's only legal choice."""
        while self.stage == "choose":
            entry = self.position.player(self.position.next).entry()
            first, *others = islice(self._actions(), 2)
            if others or (self.users_turn and entry != first and any(first.parts)):
                return
            self._resolve(first)
