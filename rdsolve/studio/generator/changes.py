"""Small random changes to a position. A result may be illegal: the reference has the last word."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import BASIC_CARDS, PAWN_CARDS, STONE_CARDS, dragon, full_hand, part_count
from rdsolve.model.graphs import place_graph, span_graph
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.model.position import Position
from rdsolve.rules.turns import play_line
from rdsolve.studio.generator.layouts import seated
from rdsolve.studio.generator.request import Request
from rdsolve.studio.generator.scorer import Score
from rdsolve.studio.removals import (
    removals,
    with_entry,
    with_hand,
    with_played,
    without_plank,
    without_player,
)

Item = TypeVar("Item")


class NoChoiceError(Exception):
    """The position has nothing that this change could act on."""


class Changes:
    def __init__(self, request: Request, hero: str, random: Random) -> None:
        self.request, self.hero, self.random = request, hero, random
        self.board, self.graph = request.board, span_graph(request.board)
        one_program = "programs" in request.unique
        weights: dict[Callable[[Position], Position], float] = {
            self.take_piece: 3,
            self.add_stone: 2,
            self.add_plank: 3,
            self.add_reserve: 2,
            self.swap_plank: 3,
            self.shift_plank: 2,
            self.shift_stone: 3,
            self.lift_plank: 2,
            self.move_hero: 1.5,
            self.move_opponent: 2,
            self.add_occupied_plank: 1,
            self.add_dragon: 0 if request.duel else 2 if request.withholds else 0.7,
            self.change_hand: request.withholds,
            # A duel starts a turn, since the opponents' earlier cards would be one more riddle.
            self.change_slot: 0 if request.duel else 2 if one_program else 0.3,
            self.step_back: 0 if request.duel else 2 if one_program else 1,
        }
        self._changes, self._weights = list(weights), list(weights.values())

    def any(self, position: Position) -> Position:
        return self.random.choices(self._changes, self._weights)[0](position)

    def aimed(self, score: Score) -> Position:
        """A change that suits what is wrong, or else any."""
        position, excess = score.position, len(score.actions) - self.request.length
        luck = self.random.random()
        if self.request.duel or not score.actions:
            return self.any(position)
        if excess > 0 and luck < 0.3:
            return self.step_forward(position, score.actions[:excess])
        if excess < 0 and luck < 0.35 and "programs" in self.request.unique:
            return self.step_back(position)
        if score.forks and luck > 0.85 and self.request.withholds:
            # With a hand that just fills the turn, a dragon pins the one spare card to its slot.
            return self.add_dragon(position, self.pick(score.forks))
        return self.any(position)

    def pick(self, items: Sequence[Item]) -> Item:
        if not items:
            raise NoChoiceError
        return self.random.choice(items)

    def _unused(self, position: Position, least: int, holder: str | None = None) -> Plank:
        """A plank that is nowhere yet, more often small than large, and of a colour in play."""
        used = {laid.plank for laid in position.planks}
        used |= {plank for player in position.players for plank in player.reserve}
        sizes = range(least, len(self.board.sizes) + 1)
        size = min(self.pick(sizes), self.pick(sizes)) if holder is None else self.pick(sizes)
        colours = [*self.board.seats, *position.colours * 2, *[holder or self.hero] * 6]
        return self.pick([Plank(c, size) for c in colours if Plank(c, size) not in used])

    def _near_span(self, position: Position) -> Span:
        end = self.pick([*position.stones, self.board.goals[self.hero], self.hero])
        return Span.between(end, self.pick(list(self.graph[end])))

    def _lay(self, position: Position, span: Span, plank: Plank | None = None) -> Position:
        plank = plank or self._unused(position, self.board.size_needed(span) or 1)
        stones = {*position.stones, *filter(self.board.is_island, span)}
        return position.with_stones(stones).with_planks([*position.planks, Laid(plank, span)])

    def _free_plank(self, position: Position) -> Laid:
        return self.pick([laid for laid in position.planks if not position.pawns_on(laid.plank)])

    def _sweep(self, position: Position, span: Span) -> Position:
        """Take up the span's stones, half of the time, if they now carry nothing."""
        bare = {end for end in span if not position.planks_on(end) and self.random.random() < 0.5}
        return position.with_stones(set(position.stones) - bare)

    def take_piece(self, position: Position) -> Position:
        _, rest = self.pick(list(removals(position, self.hero, position.colours)))
        for laid in set(position.planks) - set(rest.planks):
            rest = self._sweep(rest, laid.span)
        idle = [p.colour for p in rest.players if p.pawn == p.colour and not p.program]
        idle = [colour for colour in idle if colour not in (self.hero, *self.request.targets)]
        if idle and len(rest.players) > self.request.fewest_players:
            return without_player(rest, idle[0])
        return rest

    def add_stone(self, position: Position) -> Position:
        ends = filter(self.board.is_island, self._near_span(position))
        return position.with_stones({*position.stones, *ends})

    def add_plank(self, position: Position) -> Position:
        return self._lay(position, self._near_span(position))

    def add_reserve(self, position: Position) -> Position:
        colour = self.pick(position.colours) if self.request.duel else self.hero
        plank = self._unused(position, 1, colour)
        return position.with_reserve(colour, [*position.player(colour).reserve, plank])

    def swap_plank(self, position: Position) -> Position:
        """Put a plank of another size or colour in one's place."""
        reserve = position.player(self.hero).reserve
        old = self.pick([*reserve, *(laid.plank for laid in position.planks)])
        if (span := position.span_of(old)) is None:
            new = self._unused(position, 1, self.hero)
            return position.with_reserve(self.hero, {*reserve, new} - {old})
        new = self._unused(position, self.board.size_needed(span) or 1)
        for colour in position.pawns_on(old):
            position = position.with_pawn(colour, new)
        return self._lay(without_plank(position, Laid(old, span)), span, new)

    def shift_plank(self, position: Position) -> Position:
        laid = self.pick(position.planks)
        rest = self._sweep(without_plank(position, laid), laid.span)
        return self._lay(rest, self._near_span(position), laid.plank)

    def shift_stone(self, position: Position) -> Position:
        """Move a stone to a neighbouring island, with the ends of the planks on it."""
        old = self.pick(position.stones)
        new = self.pick([name for name in self.graph[old] if not position.is_support(name)])
        moved = (
            Laid(plank, Span.between(*(new if end == old else end for end in span)))
            for plank, span in position.planks
        )
        return position.with_stones({*position.stones, new} - {old}).with_planks(moved)

    def lift_plank(self, position: Position) -> Position:
        laid = self._free_plank(position)
        rest = self._sweep(without_plank(position, laid), laid.span)
        return rest.with_reserve(self.hero, [*position.player(self.hero).reserve, laid.plank])

    def move_hero(self, position: Position) -> Position:
        places: list[Place] = [self.hero, *(laid.plank for laid in position.planks)]
        return position.with_pawn(self.hero, self.pick(places))

    def _opponent(self, position: Position) -> tuple[Position, str]:
        """An opponent, who may be new to the game."""
        present = [colour for colour in position.colours if colour != self.hero]
        absent = [colour for colour in self.board.seats if colour not in position.colours]
        closed = self.request.players or self.request.duel
        colour = self.pick(present + ([] if closed else absent[:3]))
        if colour in present:
            return position, colour
        fresh = seated(self.request, self.hero, [*present, colour])
        for player in position.players:
            fresh = fresh.with_player(player)
            if player.hand == full_hand(player.colour, position.colours):
                fresh = with_hand(fresh, player.colour, full_hand(player.colour, fresh.colours))
        return replace(position, players=fresh.players), colour

    def move_opponent(self, position: Position) -> Position:
        position, colour = self._opponent(position)
        return position.with_pawn(colour, self._free_plank(position).plank)

    def add_occupied_plank(self, position: Position) -> Position:
        position, colour = self._opponent(position)
        span = self._near_span(position)
        plank = self._unused(position, self.board.size_needed(span) or 1)
        return self._lay(position, span, plank).with_pawn(colour, plank)

    def add_dragon(self, position: Position, ahead: int | None = None) -> Position:
        """A new dragon, or an opponent's dragon in another slot."""
        position, colour = self._opponent(position)
        program = position.player(colour).program
        dragons = [slot for slot, entry in enumerate(program) if entry != WAIT]
        if dragons and self.random.random() < 0.5:
            position = with_entry(position, colour, self.pick(dragons), WAIT)
        ahead = self.random.randrange(self.request.length) if ahead is None else ahead
        return with_entry(position, colour, ahead, Action(dragon(self.hero)))

    def _some_cards(self, position: Position, count: int) -> list[str]:
        cards = [card for card in position.player(self.hero).hand if card in BASIC_CARDS]
        return self.random.sample(cards, min(count, len(cards)))

    def change_hand(self, position: Position) -> Position:
        """Withhold a card, and perhaps give another back."""
        colour = self.pick(position.colours) if self.request.duel else self.hero
        hand, whole = position.player(colour).hand, full_hand(colour, position.colours)
        changed = {*hand} - {self.pick(hand)} | {self.pick(whole)}
        if len(changed) < min(len(hand), position.rules.slots):
            raise NoChoiceError
        return with_hand(position, colour, changed)

    def change_slot(self, position: Position) -> Position:
        """Start elsewhere in the turn, or after other cards."""
        slot = self.pick([position.slot, 1 + self.random.randrange(position.rules.slots)])
        return with_played(position, self.hero, self._some_cards(position, slot - 1))

    def step_forward(self, position: Position, actions: Sequence[Action]) -> Position:
        """Play the start of a shortest line. What is left of it is a shortest line too."""
        *_, last = play_line(position, self.hero, actions)
        players = (
            p if p.colour == self.hero else replace(p, played=()) for p in last.after.players
        )
        return replace(last.after, players=tuple(players), first=self.hero, lost=())

    def step_back(self, position: Position) -> Position:
        """Take back a card that might have been played last, so the line grows at its start."""
        played = list(position.player(self.hero).played)
        played = played or self._some_cards(position, position.rules.slots)
        card = self.pick(played)
        position = with_played(position, self.hero, [other for other in played if other != card])
        for player in position.players:
            if player.program:
                position = position.with_program(player.colour, (WAIT, *player.program))
        for _ in range(part_count(card)):
            if card in PAWN_CARDS:
                position = self._step_pawn_back(position)
            elif card in STONE_CARDS:
                bare = self.pick([name for name in position.stones if not position.planks_on(name)])
                position = position.with_stones(set(position.stones) - {bare})
            elif card == "remove":
                plank = self.pick(reserve := position.player(self.hero).reserve)
                position = position.with_reserve(self.hero, set(reserve) - {plank})
                position = self._lay(position, self._near_span(position), plank)
            else:
                position = self.lift_plank(position)
            if card == "jump" and len(position.pawns_on(position.player(self.hero).pawn)) == 1:
                place = position.player(self.hero).pawn
                position, colour = self._opponent(position)
                return self._step_pawn_back(position.with_pawn(colour, place))
        return position

    def _step_pawn_back(self, position: Position) -> Position:
        """To a neighbouring place, or to a new plank beside the pawn."""
        graph, place = place_graph(position), position.player(self.hero).pawn
        if graph[place] and self.random.random() < 0.5:
            return position.with_pawn(self.hero, self.pick(list(graph[place])))
        end = self.pick(sorted(graph.nodes[place]["supports"]))
        span = Span.between(end, self.pick(list(self.graph[end])))
        plank = self._unused(position, self.board.size_needed(span) or 1)
        return self._lay(position, span, plank).with_pawn(self.hero, plank)
