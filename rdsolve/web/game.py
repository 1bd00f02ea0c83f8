"""A game in progress: the puzzle's position, and the decisions made since.

The user decides for one side: the hero in play, or the opponents when probing a forced win.
Whatever has only one outcome happens by itself, so `moves` lists real decisions alone:

    {"commit": [CARD, …]}    the hero's cards for the rest of the turn
    {"show": CARD}           an opponent's card for this slot
    {"act": ACTION}          the next player's choices
"""

from itertools import islice

from rdsolve.errors import IllegalActionError, InputError
from rdsolve.files import notation
from rdsolve.files.fields import Field, quoted
from rdsolve.files.puzzles import Puzzle
from rdsolve.model.actions import Action
from rdsolve.model.cards import STONE_CARDS
from rdsolve.questions.answers import MAX_SLOTS
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.rules import turns
from rdsolve.web import documents
from rdsolve.web.request import Json, Posted


class Playthrough:
    def __init__(self, puzzle: Puzzle, as_hero: bool) -> None:
        Question.ask(puzzle.position, puzzle.hero, 1)
        self.puzzle, self.hero, self.as_hero = puzzle, puzzle.hero, as_hero
        self.opening = self.moment = Moment.opening(puzzle.position, puzzle.hero, puzzle.goal)
        self.steps: list[turns.Step] = []
        self.moves: list[Json] = []
        self.own: list[int] = []
        """The places in `moves` of the user's decisions, which can be taken back."""
        self.seen = 0
        """How many steps there were just after the user's last decision."""
        self.stuck = False
        """Whether the hero has no card to play, or none whose written choices are legal."""
        self._settle()

    @classmethod
    def posted(cls, request: Posted) -> "Playthrough":
        side = request["side"].one_of(("hero", "opponents"))
        game = cls(documents.load_interactive(request["text"].text()), side == "hero")
        for move in request.get("moves", []).items():
            game.play(move)
        return game

    @property
    def over(self) -> bool:
        moment = self.moment
        return self.stuck or moment.stage in ("won", "lost") or moment.clock > MAX_SLOTS

    @property
    def decider(self) -> str:
        stage = self.moment.stage
        if stage == "commit":
            return self.hero
        return str(self.moment.chooser) if stage == "reveal" else self.moment.position.next

    @property
    def users_turn(self) -> bool:
        return (self.decider == self.hero) == self.as_hero

    def play(self, field: Field) -> None:
        move, moment, board = Posted(field), self.moment, self.puzzle.position.board
        key = {"commit": "commit", "reveal": "show", "choose": "act"}.get(moment.stage)
        if self.over or key is None:
            raise InputError("the game is over")
        mine = self.users_turn
        made: object
        if key == "commit":
            made = cards = move[key].read_all(notation.parse_card, board)
            self.moment = moment.commit(cards)
        elif key == "show":
            made = card = move[key].word()
            if card not in (shown := dict(moment.reveals())):
                raise InputError(f"{moment.chooser} can't play {quoted(card)} now")
            self.moment = shown[card]
        else:
            made = str(action := move[key].read(notation.parse_full_action, board))
            self._refuse_illegal(action)
            self._resolve(action)
        if mine:
            self.own.append(len(self.moves))
            self.seen = len(self.steps)
        self.moves.append({key: made})
        self._settle()

    def decide(self, **move: object) -> None:
        self.play(Field(move, ""))

    def _refuse_illegal(self, action: Action) -> None:
        position = self.moment.position
        colour = position.next
        if action.card != (card := position.player(colour).entry().card):
            raise InputError(f"{colour}'s card in this slot is {card}")
        if violations := turns.action_violations(position, colour, action):
            raise IllegalActionError(f'"{action}"', violations)

    def _resolve(self, action: Action) -> None:
        step, self.moment = self.moment.play(action)
        self.steps.append(step)

    def _settle(self) -> None:
        """Play on to the next decision. The user does point at a card's only legal choice."""
        while not self.over and self.moment.stage == "choose":
            position = self.moment.position
            entry = position.player(position.next).entry()
            actions = list(islice(self.moment.actions(), 2))
            if not actions:
                self.stuck = True
                return
            pointed = self.users_turn and entry != actions[0] and any(actions[0].parts)
            if len(actions) > 1 or pointed:
                return
            self._resolve(actions[0])

    @property
    def placing_freely(self) -> bool:
        position = self.moment.position
        card = position.player(position.next).entry().card
        return position.rules.free_stones and card in STONE_CARDS
