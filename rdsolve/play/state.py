"""A game in progress, stepped one decision at a time and refereed by the reference."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from rdsolve.errors import GameOverError, IllegalActionError, InputError
from rdsolve.files import notation
from rdsolve.files.fields import Field, normal
from rdsolve.files.positions import parse_player
from rdsolve.files.puzzles import Puzzle, main_game
from rdsolve.files.record_writing import record_text
from rdsolve.model.actions import Action
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Position
from rdsolve.rules import legality, messages, parts, programs, turns
from rdsolve.rules.turns import Step

if TYPE_CHECKING:
    from rdsolve.play.policies import Policy


class _Node(NamedTuple):
    """The game as a decision falls due. `begun` is the next card, if some parts are chosen."""

    position: Position
    turn: int = 1
    steps: tuple[Step, ...] = ()
    begun: Action | None = None

    @property
    def programmer(self) -> str | None:
        """The first player, in seat order, who has yet to finish this turn's program."""
        position = self.position
        return next((c for c in position.colours if _next_cards(position, c)), None)

    @property
    def is_over(self) -> bool:
        """A game also ends, with no winner, once nobody will ever have a card to play."""
        position = self.position
        if position.winner:
            return True
        is_new_turn = (position.slot, position.resolved) == (1, 0)
        is_blank = not any(player.program or player.played for player in position.players)
        return is_new_turn and is_blank and not self.programmer

    def with_card(self, colour: str, card: str) -> _Node:
        position = self.position
        if not _next_cards(position, colour):
            raise InputError(f"{colour}'s program for this turn is full, with no room for {card}")
        ahead = _cards_down(position, colour)
        position = position.with_entry(colour, ahead, Action(card))
        if broken := list(programs.program_violations(position, colour)):
            raise IllegalActionError(f"{card} in slot {position.slot + ahead}", broken)
        return self._replace(position=position)

    def resolved(self, action: Action | None = None) -> _Node:
        step = turns.resolve(self.position, action)
        is_next_turn = step.ends_turn and not step.after.winner
        return _Node(step.after, self.turn + is_next_turn, (*self.steps, step))

    def at_next_decision(self) -> _Node:
        """Dragons and cancelled cards leave nothing to decide, so they resolve by themselves."""
        node = self
        while not (node.is_over or node.programmer):
            position, colour = node.position, node.position.next
            card = position.player(colour).entry().card
            if card in BASIC_CARDS and not turns.is_cancelled(position, colour, card):
                break
            node = node.resolved()
        return node


def _cards_down(position: Position, colour: str) -> int:
    """How many slots, from the present one, a player has filled."""
    return max(len(position.player(colour).program), position.has_resolved(colour))


def _next_cards(position: Position, colour: str) -> list[str]:
    is_full = _cards_down(position, colour) >= position.slots_within(1)
    return [] if is_full else programs.unused_cards(position, colour)


class GameState:
    """A game from a position on, whose written programs are set aside.

    A decision is a few words of the action notation: a card for the next slot of a program, or
    one part of the card that is resolving. The players program one after another, but in secret.
    `position` and `steps` are the referee's, and hold every card: show a player only its `view`.
    """

    def __init__(self, puzzle: Puzzle | Position) -> None:
        puzzle = main_game(puzzle, "GameState")
        legality.require_legal(puzzle.position)
        self.start, self._hero = puzzle.position.with_others_waiting(None), puzzle.hero
        self._nodes = [_Node(self.start).at_next_decision()]

    def __repr__(self) -> str:
        due = f"{self.player} to {self.stage}" if self.player else "over"
        return f"<GameState turn {self.turn}, slot {self.position.slot}: {due}>"

    @property
    def position(self) -> Position:
        return self._nodes[-1].position

    @property
    def steps(self) -> tuple[Step, ...]:
        """The cards that have resolved."""
        return self._nodes[-1].steps

    @property
    def turn(self) -> int:
        """The turn in progress, or the one in which the game ended. The first is 1."""
        return self._nodes[-1].turn

    @property
    def winner(self) -> str | None:
        return self.position.winner

    @property
    def stage(self) -> Literal["program", "choose", "over"]:
        node = self._nodes[-1]
        return "over" if node.is_over else "program" if node.programmer else "choose"

    @property
    def player(self) -> str | None:
        """Whose decision it is; None once the game is over."""
        node = self._nodes[-1]
        return None if node.is_over else node.programmer or node.position.next

    @property
    def action(self) -> Action | None:
        """The card that is resolving, with the parts chosen so far."""
        if self.stage != "choose":
            return None
        return self._nodes[-1].begun or self.position.player(self.position.next).entry()

    def view(self, colour: str | None = None) -> Position:
        """What a player may see, or with no colour an onlooker: no card that is still secret.

        The pieces are as they were before the card that is resolving.
        """
        position = self.position
        viewer = colour and parse_player(colour, position.colours)
        is_shown = self.stage == "choose" or bool(position.winner and position.resolved)
        return position.with_others_waiting(viewer, after=int(is_shown))

    def record(self) -> str:
        """The game so far as a game record, which holds only the cards that have been shown."""
        return record_text(self.start, self._hero, self.steps, self.view())

    def legal_decisions(self) -> list[str]:
        """What `player` may push. A free stone's points are too many to list, but not to push."""
        if (colour := self.player) is None:
            return []
        if (begun := self.action) is None:
            return _next_cards(self.position, colour)
        return [action.last_choice for action in parts.continuations(self.position, colour, begun)]

    def push(self, decision: str | Action) -> None:
        """Make one decision, or all of a card's at once by its whole action.

        An illegal one raises, and changes nothing.
        """
        colour, node, board = self._due(), self._nodes[-1], self.position.board
        words = normal(str(decision))
        if (begun := self.action) is None:
            node = node.with_card(colour, notation.parse_card(words, board))
        elif words.partition(" ")[0] in BASIC_CARDS:
            node = self._acted(notation.parse_full_action(words, board), colour)
        else:
            action = notation.parse_choice(words, board, begun)
            if parts.is_whole(node.position, colour, action):
                node = node.resolved(action)
            elif broken := parts.first_part_violations(node.position, colour, action):
                raise IllegalActionError(f'{colour}\'s "{action}"', broken)
            else:
                node = node._replace(begun=action)
        self._nodes.append(node.at_next_decision())

    def play(self, policy: Policy) -> None:
        """Let a policy make `player`'s whole program, or all of its card's choices.

        It replaces what was pushed of those, and counts as one push.
        """
        if not hasattr(policy, "act" if self.stage == "choose" else "program"):
            raise InputError(
                f"expected a Policy, with `program` and `act`, not {type(policy).__name__}; "
                "rdsolve.policy(name) gives a built-in one"
            )
        colour, node = self._due(), self._nodes[-1]
        blame = Field(None, f"{colour}'s policy").blamed
        if self.stage == "choose":
            answer = policy.act(self.view(colour), colour)
            with blame():
                if not isinstance(answer, Action | str):
                    raise InputError(f"`act` must return an Action or its notation, not {answer!r}")
                board = node.position.board
                node = self._acted(notation.parse_action(str(answer), board), colour)
        else:
            spent = node.position.player(colour).program[: node.position.has_resolved(colour)]
            node = node._replace(position=node.position.with_program(colour, spent))
            cards = list(policy.program(self.view(), colour))
            with blame():
                for card in cards:
                    node = node.with_card(colour, card)
                if _next_cards(node.position, colour):
                    slots = node.position.slots_within(1) - node.position.has_resolved(colour)
                    raise InputError(f"it gave {len(cards)} of {slots} cards")
        self._nodes.append(node.at_next_decision())

    def pop(self) -> None:
        """Take back the last push."""
        if len(self._nodes) == 1:
            raise InputError("there is no decision to take back")
        self._nodes.pop()

    def copy(self) -> Self:
        """A game that goes on, or back, independently of this one."""
        return copy(self)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _nodes=self._nodes.copy())
        return twin

    def _due(self) -> str:
        if (colour := self.player) is None:
            end = messages.outcome([self.winner]) if self.winner else "nobody has a card to play"
            raise GameOverError(f"the game is over: {end}")
        return colour

    def _acted(self, action: Action, colour: str) -> _Node:
        if action.card != (card := self.position.player(colour).entry().card):
            raise InputError(
                f"{colour}'s card in this slot is {card}, so it can't play \"{action}\""
            )
        return self._nodes[-1].resolved(action)
