"""When two puzzles are the same, under the board's symmetry and a change of colours."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import chain

from rdsolve.model.actions import Action, Lost, Part
from rdsolve.model.cards import is_dragon
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.model.position import Player, Position
from rdsolve.model.symmetry import Symmetry, symmetries
from rdsolve.questions.goals import WIN, Goal
from rdsolve.questions.question import Question


class _Renamed:
    """A position under one renaming, with each plank known by its size and place alone."""

    def __init__(self, position: Position, hero: str, renaming: Symmetry, duel: bool) -> None:
        self.position, self.hero, self.renaming, self.duel = position, hero, renaming, duel
        # An opponent who only waits or plays dragons never uses a reserve, or goes home.
        self.actors = position.order if duel else (hero,)
        self.where = {laid.plank: self.span(laid.span) for laid in position.planks}
        for colour in self.actors:
            self.where |= dict.fromkeys(position.player(colour).reserve, self.name(colour))

    def name(self, name: str) -> str:
        return self.renaming.get(name, name)

    def span(self, span: Span) -> str:
        return "-".join(sorted(map(self.name, span)))

    def part(self, part: Part) -> str:
        if isinstance(part, Laid):
            return f"{self.part(part.plank)} on {self.span(part.span)}"
        if isinstance(part, Lost):
            return f"{self.part(part.plank)} lost"
        if isinstance(part, Plank):
            return f"{part.size}@{self.where.get(part)}"
        return self.name(part or "none")

    def card(self, card: str) -> str:
        if not is_dragon(card):
            return card
        target = card.partition("-")[2]
        return f"dragon-{self.name(target)}" if target in self.actors else "dragon"

    def entry(self, entry: Action) -> object:
        return self.card(entry.card), list(map(self.part, entry.parts)), entry.outcome

    def player(self, player: Player) -> object:
        program = list(player.program)
        while program and program[-1] == player.then:
            program.pop()
        script = [self.entry(entry) for entry in (*program, player.then)]
        if player.colour not in self.actors:
            return isinstance(player.pawn, Plank) and self.part(player.pawn), script
        cards = [sorted(map(self.card, cards)) for cards in (player.hand, player.played)]
        return self.name(player.colour), self.part(player.pawn), cards, script

    def goal(self, goal: Goal) -> object:
        def piece(each: Part | Span) -> str:
            return self.span(each) if isinstance(each, Span) else self.part(each)

        pawns = sorted((self.name(colour), piece(where)) for colour, where in goal.pawns)
        sets = [sorted(map(piece, each)) for each in (goal.fell, goal.stones, goal.planks)]
        return pawns, sets, goal.winner and self.name(goal.winner), goal.survive, goal.help

    def layout(self) -> Iterator[object]:
        position = self.position
        yield self.name(self.hero), self.part(position.player(self.hero).pawn)
        yield sorted(map(self.name, position.stones)), sorted(map(self.part, self.where))
        yield sorted(self.part(p.pawn) for p in position.players if isinstance(p.pawn, Plank))

    def in_full(self) -> Iterator[object]:
        position = self.position
        yield from self.layout()
        alike = defaultdict(list)
        for plank in self.where:
            alike[plank.colour].append(self.part(plank))
        yield sorted(map(sorted, alike.values()))
        players = [repr(self.player(position.player(colour))) for colour in position.order]
        if self.duel:
            yield players, position.slot, position.resolved
        else:
            yield sorted(players), position.slot, position.has_resolved(self.hero)
        yield position.winner is not None


def _key(
    position: Position,
    hero: str,
    facts: Callable[[_Renamed], Iterator[object]],
    whole: bool = False,
) -> str:
    duel = whole or Question(position, hero, 0).activity is not None
    # Off-centre stones see the board's exact measurements, which the renamings don't keep.
    renamings = ({},) if position.rules.free_stones else symmetries(position.board)
    least = min(repr(list(facts(_Renamed(position, hero, each, duel)))) for each in renamings)
    return sha256(f"{position.board!r} {position.rules!r} {least}".encode()).hexdigest()[:16]


def puzzle_key(position: Position, hero: str, goal: Goal = WIN) -> str:
    """Equal for puzzles that ask the same question under other names."""
    if goal == WIN:
        return _key(position, hero, _Renamed.in_full)
    # A goal may name any player, so each counts in full.
    return _key(position, hero, lambda each: chain(each.in_full(), [each.goal(goal)]), whole=True)


def layout_key(position: Position, hero: str) -> str:
    """Equal also for puzzles that differ only in their cards, or in which planks share a colour."""
    return _key(position, hero, _Renamed.layout)
