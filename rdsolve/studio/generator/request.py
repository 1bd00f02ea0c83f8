"""What a designer asks of generated puzzles, and the requests that plainly can't be met."""

from dataclasses import dataclass, field

import networkx as nx

from rdsolve.engines import Kind
from rdsolve.files.expectations import FALL as FALL
from rdsolve.model.board import Board
from rdsolve.model.cards import BASIC_CARDS, PAWN_CARDS, is_dragon
from rdsolve.model.graphs import span_graph
from rdsolve.model.position import Rules
from rdsolve.questions.declarations import COMMON_RULES, OTHER_READINGS, Declaration
from rdsolve.rules.messages import listed

GENERATOR = Declaration("generate", COMMON_RULES | OTHER_READINGS)
GOALS = ("survive", "fell", "help")


@dataclass(frozen=True)
class Request:
    """`players` of None leaves their number open, and `hero` of None the hero's colour.

    The puzzles must be as asked under every combination of the `readings`.
    `goal` is one of `GOALS`, or None for the win. Opponents act under each, so it needs `duel`.
    """

    board: Board
    rules: Rules
    length: int
    unique: tuple[Kind, ...] = ()
    needs: tuple[str, ...] = ()
    forbids: tuple[str, ...] = ()
    players: int | None = None
    duel: bool = False
    hero: str | None = None
    full_hand: bool = False
    readings: tuple[str, ...] = field(default=(), repr=False)
    goal: str | None = field(default=None, repr=False)  # Saved runs are known by this repr.

    @property
    def cards(self) -> tuple[str, ...]:
        """The needed cards."""
        return tuple(card for card in self.needs if card != FALL)

    @property
    def withholds(self) -> bool:
        """Whether a hand may lack cards, which only these requests have a use for."""
        return not self.full_hand and bool("programs" in self.unique or self.forbids or self.duel)

    @property
    def is_rare(self) -> bool:
        """Whether almost no position with full hands is as asked."""
        if self.goal:
            return "programs" in self.unique or self.length > 3
        if self.duel:
            return self.length > 2
        return "programs" in self.unique and self.length > self.rules.slots

    @property
    def targets(self) -> tuple[str, ...]:
        """The opponents that needed dragons aim at."""
        return tuple(card.partition("-")[2] for card in self.needs if is_dragon(card))

    @property
    def fewest_players(self) -> int:
        return self.players or max(1 + self.duel, 1 + len(self.targets))

    def heroes(self) -> list[str]:
        """The colours that the hero may have: those whose goal some span touches."""
        graph, goals = span_graph(self.board), self.board.goals
        seats = self.board.seats if self.hero is None else (self.hero,)
        return [c for c in seats if c not in self.targets and not nx.is_isolate(graph, goals[c])]

    def obstacle(self) -> str | None:
        """Why no puzzle can be as asked, if that takes no search to see."""
        rules, cards = self.rules, self.cards
        if both := [card for card in cards if card in self.forbids]:
            return f"{listed(both)} can't be both needed and forbidden"
        ends_at_goal = self.goal in (None, "help")
        if len(cards) > self.length and not ends_at_goal:
            return f"{listed(cards)} don't fit in {self.length} slot(s)"
        if ends_at_goal and all(card in self.forbids for card in PAWN_CARDS):
            return "every win ends with move1, move2 or jump, and all three are forbidden"
        # The last card moves the pawn into its goal, so it is neither a fall nor any other card.
        least = max(len(cards), 1 + sum(card not in PAWN_CARDS for card in cards))
        if ends_at_goal and max(least, 2 * (FALL in self.needs)) > self.length:
            return f"{listed(self.needs)} and a winning move don't fit in {self.length} slot(s)"
        if self.fewest_players > len(self.board.seats):
            return f"the board has {len(self.board.seats)} villages, too few for that many players"
        if self.fewest_players < max(1 + self.duel, 1 + len(self.targets)):
            return f"{self.players} player(s) are too few for the opponents that the request needs"
        if self.targets and not rules.dragons_per_turn:
            return "a dragon is needed, and dragons_per_turn is 0"
        if self.hero in self.targets:
            return f"{self.hero} has no dragon against {self.hero}"
        if not (self.heroes() and rules.stone_supply and rules.stone_limit and rules.village_limit):
            return "no plank can ever lie at the goal, on this board and under these rules"
        hand = sum(card not in self.forbids for card in BASIC_CARDS) + rules.dragons_per_turn
        # However the line falls across turns, one of them holds this many of its slots.
        if (in_one_turn := min(rules.slots, (self.length + 1) // 2)) > hand:
            return f"one turn would need {in_one_turn} different cards, and {hand} are allowed"
        return None
