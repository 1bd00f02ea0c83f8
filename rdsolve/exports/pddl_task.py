"""The objects of a solo puzzle's PDDL model, and the geometry between them.

A pawn stands on a lane: room for one plank on a span. That keeps adjacency fixed, whichever
plank lies there. A span has one lane, or several under `parallel_planks`. Opponents never move,
so the planks under their pawns are fixed.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rdsolve.model.cards import is_dragon
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Plank, Span
from rdsolve.model.position import Position
from rdsolve.questions import question


class Lane(NamedTuple):
    span: Span
    number: int


Spot = Lane | str
"""Where a pawn can be: a lane, or a village's colour."""


def _ends(spot: Spot) -> set[str]:
    return set(spot.span) if isinstance(spot, Lane) else {spot}


class PddlTask:
    def __init__(self, position: Position, hero: str) -> None:
        self.position = position
        self.hero = hero
        self.player = position.player(hero)
        self.board = board = position.board
        self.rules = position.rules
        self.islands = [island.name for island in board.islands]
        # A PDDL name is ASCII. No colour holds a digit, so the stand-ins clash with none.
        self._words = {c: c if c.isascii() else f"c{n}x" for n, c in enumerate(board.seats)}

        self.lying: dict[Lane, Plank] = {}
        for plank, span in position.planks:
            self.lying[Lane(span, sum(lane.span == span for lane in self.lying))] = plank
        others = {player.pawn for player in position.players if player.colour != hero}
        self.fixed = [lane for lane, plank in self.lying.items() if plank in others]
        self._closed = {*self.fixed, *(others if self.rules.village_holds_one else ())}
        self.planks = sorted({*self.player.reserve, *self.lying.values()} - others, key=str)
        self._edges = {edge["span"]: edge for _, _, edge in span_graph(board).edges(data=True)}
        self.lanes = [
            lane
            for span in self._edges
            if not any(board.crosses(span, lane.span) for lane in self.fixed)
            for lane in (Lane(span, number) for number in range(self._lanes(span)))
            if lane not in self.fixed
        ]

    def _lanes(self, span: Span) -> int:
        return min(map(self.limit, span)) if self.rules.parallel_planks else 1

    def limit(self, support: str) -> int:
        """How many planks a support may carry. A limit above the planks in play never binds."""
        rules = self.rules
        limit = rules.village_limit if self.board.is_village(support) else rules.stone_limit
        return min(limit, len(self.player.reserve) + len(self.lying) + 1)

    def need(self, lane: Lane) -> int:
        return int(self._edges[lane.span]["size"])

    def covers(self, lane: Lane) -> tuple[str, ...]:
        return tuple(self._edges[lane.span]["covers"])

    @cached_property
    def covering(self) -> dict[str, list[Lane]]:
        """For each island, the lanes whose plank would keep a stone off it."""
        found: dict[str, list[Lane]] = {island: [] for island in self.islands}
        for lane in (*self.lanes, *self.fixed):
            for island in self.covers(lane):
                found[island].append(lane)
        return found

    @cached_property
    def rivals(self) -> dict[Lane, list[Lane]]:
        """For each lane, those that must be empty before a plank is laid on it."""
        crosses = self.board.crosses
        return {
            lane: [b for b in self.lanes if b == lane or crosses(lane.span, b.span)]
            for lane in self.lanes
        }

    @cached_property
    def spots(self) -> list[Spot]:
        """Where the hero's pawn may come to stand."""
        return [*self.board.seats, *self.lanes]

    @cached_property
    def start(self) -> Spot:
        pawn = self.player.pawn
        if isinstance(pawn, Plank):
            return next(lane for lane, plank in self.lying.items() if plank == pawn)
        return pawn

    @cached_property
    def _touching(self) -> dict[str, list[Lane]]:
        found = defaultdict(list)
        for lane in (*self.lanes, *self.fixed):
            for end in lane.span:
                found[end].append(lane)
        return found

    def _adjacent(self, spot: Spot) -> list[Spot]:
        if not isinstance(spot, Lane):
            return [*self._touching[spot]]
        near: list[Spot] = []
        for end in spot.span:
            if self.board.is_village(end):
                near.append(end)
            if self.rules.adjacent_across_village or not self.board.is_village(end):
                near += self._touching[end]
        return [other for other in dict.fromkeys(near) if other != spot]

    def steps(self, spot: Spot) -> list[Spot]:
        """Where one step may lead, given a plank there."""
        return [other for other in self._adjacent(spot) if other not in self._closed]

    def wins_mid_move(self, spot: Spot) -> bool:
        return self.rules.win_mid_move and spot == self.board.goals[self.hero]

    def jumps(self, spot: Spot) -> Iterator[tuple[Spot, Spot]]:
        """What a jump may pass over and where it may land, given a plank there."""
        may_jump = self.rules.jump_from_village or isinstance(spot, Lane)
        for over in self._adjacent(spot) if may_jump else ():
            for land in self.steps(over) if over in self.fixed else ():
                meet = _ends(spot) & _ends(over) & _ends(land)
                if land != spot and (self.rules.jump_on_same_stone or not meet):
                    yield over, land

    def name(self, thing: Lane | Plank | str) -> str:
        """The PDDL object for a lane, a plank, a village or an island."""
        if isinstance(thing, Lane):
            ends = "-".join(self._words.get(end, end) for end in thing.span)
            return f"span-{ends}" + (f"_{thing.number + 1}" if thing.number else "")
        if isinstance(thing, Plank):
            return f"plank-{self._words[thing.colour]}{thing.size}"
        return f"village-{self._words[thing]}" if thing in self._words else f"island-{thing}"

    def card_name(self, card: str) -> str:
        return f"dragon-{self._words[card.partition('-')[2]]}" if is_dragon(card) else card

    @staticmethod
    def offered(slot: question.Slot) -> list[str]:
        """The cards for a slot. The hero's dragons all do nothing here, so any will serve, and
        offering only as many as the turn allows saves counting them."""
        if slot.entry.names_card:
            return [slot.entry.card]
        dragons = [card for card in slot.cards if is_dragon(card)]
        return [card for card in slot.cards if not is_dragon(card)] + dragons[: slot.dragons]
