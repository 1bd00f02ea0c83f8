"""A puzzle being played. The user decides for the hero, or else probes a forced win."""

from collections.abc import Iterator

from rdsolve.files.puzzles import Puzzle
from rdsolve.model.actions import ANY, Action
from rdsolve.model.position import Position
from rdsolve.questions.answers import MAX_SLOTS
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import terms
from rdsolve.questions.question import Question
from rdsolve.rules.messages import counted
from rdsolve.rules.turns import Step
from rdsolve.web import choices, documents
from rdsolve.web.game import Game, Stage
from rdsolve.web.request import Json, Posted


class Playthrough(Game):
    """Under a goal with `help`, the hero's side makes the opponents' decisions too."""

    def __init__(self, puzzle: Puzzle, as_hero: bool) -> None:
        Question.ask(puzzle.position, puzzle.hero, 1)
        self.puzzle, self.hero, self.as_hero = puzzle, puzzle.hero, as_hero
        self.opening = self.moment = Moment.opening(puzzle.position, puzzle.hero, puzzle.goal)
        self._steps: list[Step] = []
        super().__init__()

    @classmethod
    def posted(cls, request: Posted) -> "Playthrough":
        side = request["side"].one_of(("hero", "opponents"))
        game = cls(documents.load_interactive(request["text"].text()), side == "hero")
        for move in request.get("moves", []).items():
            game.play(move)
        return game

    @property
    def position(self) -> Position:
        return self.moment.position

    @property
    def steps(self) -> list[Step]:
        return self._steps

    @property
    def stage(self) -> Stage:
        """It is also over if the hero has no card, or none whose written choices are legal."""
        stage = self.moment.stage
        if stage == "won" or stage == "lost" or self.moment.clock > MAX_SLOTS:
            return "over"
        is_stuck = (
            stage == "choose" and self.position.next == self.hero and not any(self._actions())
        )
        return "over" if is_stuck else stage

    @property
    def decider(self) -> str:
        stage = self.moment.stage
        if stage == "commit":
            return self.hero
        return str(self.moment.chooser) if stage == "reveal" else self.position.next

    @property
    def users_turn(self) -> bool:
        return self.moment.for_hero == self.as_hero

    def programming(self) -> Moment:
        return self.moment

    def showable(self) -> list[str]:
        return [card for card, _ in self.moment.reveals()]

    def _commit(self, cards: list[str]) -> None:
        self.moment = self.moment.commit(cards)

    def _show(self, card: str) -> None:
        self.moment = dict(self.moment.reveals())[card]

    def _actions(self) -> Iterator[Action]:
        return self.moment.actions()

    def _resolve(self, action: Action) -> None:
        step, self.moment = self.moment.play(action)
        self._steps.append(step)


def _outcome(game: Playthrough) -> str:
    said = terms(game.puzzle.goal)
    if game.moment.stage == "won":
        return f"{game.hero} {said.wins} in {counted(game.moment.clock, 'slot')}."
    if (winner := game.position.winner) == game.hero:
        return f"{winner} ends the game, and the goal is not met."
    if winner:
        return f"{winner} gets there first."
    return f"{game.hero} has no legal card to play here, so the line ends without {said.a_win}."


def _table(position: Position, hero: str) -> list[Json]:
    """Each player's cards from this slot to the end of the turn, and what else the file says."""
    count, rows = position.slots_within(1), []
    for player in map(position.player, position.order):
        written = [player.entry(ahead) for ahead in range(count)]
        facts = ["has lost the rest of this turn"] * player.forfeited
        if fixed := [str(entry) for entry in written if entry.parts]:
            facts.append(f"with the choices {', '.join(fixed)}")
        if later := player.program[count:]:
            facts.append(f"from the next turn: {', '.join(map(str, later))}")
        if player.colour != hero and player.played and ANY in written:
            facts.append(f"has played {', '.join(player.played)}")
        cards = [entry.card for entry in written]
        while player.colour == hero and cards[-1:] == ["wait"]:
            cards.pop()  # The slots that a short program leaves over.
        rows.append({"colour": player.colour, "cards": cards, "facts": "; ".join(facts)})
    return rows


def advance(request: Posted) -> Json:
    game = Playthrough.posted(request)
    reply = choices.advance(game, game.puzzle, request)
    reply |= {"clock": game.moment.clock, "table": _table(game.position, game.hero)}
    if game.over:
        reply |= {"stage": "won" if game.moment.met else "lost", "say": _outcome(game)}
    return reply
