"""The words of a claim, each defined by the checker's formulas. `docs/proofs.md` lists them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from rdsolve.logic.all_positions import legality
from rdsolve.logic.formulas import allows, cards, faults
from rdsolve.logic.lemmas import spots
from rdsolve.logic.moves import Move
from rdsolve.logic.slots import SymbolicSlot
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import (
    Choice,
    Term,
    all_of,
    any_of,
    both,
    no,
    possible,
)
from rdsolve.logic.transition import Transition
from rdsolve.model.board import Board
from rdsolve.model.cards import BASIC_CARDS, dragon
from rdsolve.model.geometry import gap_squared
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.prover.first_choice import first_choice_legal
from rdsolve.prover.values import Count
from rdsolve.questions.declarations import names


class Clock(NamedTuple):
    """How far a game has gone. `elapsed` counts the present slot, and `slots_left` does not."""

    turn: int
    slot: int
    elapsed: int
    slots_left: int


@dataclass(frozen=True)
class View:
    """What a claim is about: a state, and perhaps an action from it with this card.

    `after` stands for the step's own state after it. `slot` is there if a claim has words for it.
    """

    state: SymbolicState
    step: Transition | None = None
    card: str = ""
    slot: SymbolicSlot = field(default_factory=lambda: SymbolicSlot({}, {}, {}))
    after: SymbolicState | None = None
    clock: Clock | None = None

    @property
    def board(self) -> Board:
        return self.state.ground.board

    @property
    def move(self) -> Move:
        return self.step.move if self.step else Move({})

    def later(self) -> "View":
        return replace(self, state=self.after or self.step.after) if self.step else self

    def supposing(self, word: str, colour: str) -> "View":
        """The view with its slot changed by one of the `SUPPOSITIONS`."""
        change = partial(SUPPOSITIONS[word], self.slot, colour)
        return replace(self, slot=self.state.remember((word, self.slot, colour), change))


class Word(NamedTuple):
    takes: tuple[str, ...]
    means: Callable[..., Any]


def _remembered(build: Callable[[SymbolicState], Choice[Any]]) -> Callable[[View, Any], Term]:
    def means(view: View, key: Any) -> Term:
        return view.state.remember(build, lambda: build(view.state)).get(key, False)

    return means


def _move2_ends(state: SymbolicState) -> dict[Place, Term]:
    """Where each legal move2 ends, found by trying every first step."""
    ends = list(state.pawn.items()) if state.rules.move2_may_stay else []
    for first, may in cards.steps(state).items():
        stops = cards.wins_mid_move(state, {first: True})
        ends.append((first, both(may, stops)))
        onward = cards.second_steps(state, {first: True})
        ends += [(place, both(may, no(stops), free)) for place, free in onward.items()]
    return possible(ends)


def _jump_ends(state: SymbolicState) -> dict[Place, Term]:
    return possible(pair for _, lands in cards.jumps(state) for pair in lands.items())


def _joins(view: View, one: Span, other: Span) -> bool:
    shared = [end for end in one if end in other]
    return any(view.state.rules.adjacent_across_village or view.board.is_island(e) for e in shared)


def _meet(view: View, one: Span, other: Span) -> bool:
    """Whether two different spans have a point in common besides a support of both."""
    at = view.board.points
    touch = any(
        end not in b and gap_squared(at[b.a], at[b.b], at[end]) == 0
        for a, b in ((one, other), (other, one))
        for end in a
    )
    return one != other and (touch or view.board.crosses(one, other))


def _bridged(view: View, colour: str, planks: int) -> Term:
    """Whether a chain of at most that many planks joins a village to its goal."""
    reached: dict[str, Term] = {colour: True}
    for _ in range(min(planks, len(view.board.points))):
        onward = [
            (far, both(reached[near], used))
            for span, used in view.state.used.items()
            for near, far in (span, span[::-1])
            if near in reached
        ]
        reached = possible([*reached.items(), *onward])
        view.state.session.tick()
    return reached.get(view.board.goals[colour], False)


def _stops_stone(view: View, rule: str, island: str) -> Term:
    return any_of(fault.when for fault in faults("put", view.state, island) if fault.rule == rule)


def _fits(view: View, size: int, span: Span) -> Term:
    return both(allows("reach", view.state, size, span), allows("lay", view.state, span))


def _made(*choices: str) -> Callable[[View], Count]:
    return lambda view: Count.of(view.move.made(name) for name in choices)


def _taken(planks: bool) -> Callable[[View], Count]:
    return lambda view: Count.of(
        [any_of(t for piece, t in view.move["take"].items() if isinstance(piece, Plank) == planks)]
    )


def _rule(key: str) -> Callable[[View], Any]:
    return lambda view: getattr(view.state.rules, key)


def _time(name: str) -> Callable[[View], int]:
    return lambda view: getattr(view.clock, name)


def _pawn(view: View, colour: str, place: Place) -> Term:
    """A colour that is not in the game counts as at home."""
    return view.state.pawns.get(colour, {colour: True}).get(place, False)


def _without(slot: SymbolicSlot, colour: str) -> SymbolicSlot:
    return replace(slot, shown={c: {} if c == colour else card for c, card in slot.shown.items()})


def _with_first(slot: SymbolicSlot, colour: str) -> SymbolicSlot:
    return replace(slot, first={colour: True}) if colour in slot.shown else slot


def _planks(view: View) -> list[Plank]:
    return [plank for colour in view.board.seats for plank in view.board.planks_of(colour)]


NAMES: dict[str, Callable[[View], Any]] = {
    "colours": lambda v: list(v.board.seats),
    "villages": lambda v: list(v.board.seats),
    "islands": lambda v: list(v.state.ground.sites),
    "supports": lambda v: [*v.board.seats, *v.state.ground.sites],
    "spans": lambda v: list(v.state.ground.spans),
    "sizes": lambda v: list(v.board.sizes),
    "planks": _planks,
    "places": lambda v: [*v.board.seats, *_planks(v)],
    "cards": lambda v: list(BASIC_CARDS),
    "dragons": lambda v: list(map(dragon, v.board.seats)),
    "players": lambda v: Count.of(map(v.state.plays, v.board.seats)),
    "legal": lambda v: all_of(term for _, term in legality(v.state)),
    "card": lambda v: v.card,
    "falls": lambda v: v.move.falls(),
    "stays": lambda v: v.move.stays,
    "stones_put": _made("stone1", "stone2"),
    "planks_laid": _made("span1", "span2"),
    "stones_taken": _taken(planks=False),
    "planks_taken": _taken(planks=True),
    **{name: _time(name) for name in Clock._fields},
    **{key: _rule(key) for key in RULE_KEYS if key != "stone_placement"},
}
SUPPOSITIONS: dict[str, Callable[[SymbolicSlot, str], SymbolicSlot]] = {
    "without": _without,
    "with_first": _with_first,
}
"""Each takes a colour and an expression, and gives its value in a slot that is changed so."""


def _word(takes: str, means: Callable[..., Any]) -> Word:
    return Word(tuple(takes.split()), means)


FUNCTIONS: dict[str, Word] = {
    "size": _word("plank", lambda v, plank: plank.size),
    "colour": _word("plank", lambda v, plank: plank.colour),
    "goal": _word("colour", lambda v, colour: v.board.goals[colour]),
    "ends": _word("span", lambda v, span: list(span)),
    "joins": _word("span span", _joins),
    "meet": _word("span span", _meet),
    "stone": _word("island", lambda v, island: v.state.stones.get(island, False)),
    "used": _word("span", lambda v, span: v.state.used.get(span, False)),
    "lies": _word("plank span", lambda v, *laid: v.state.laid.get(Laid(*laid), False)),
    "on_board": _word("plank", lambda v, plank: v.state.on_board.get(plank, False)),
    "lost": _word("plank", lambda v, plank: v.state.lost.get(plank, False)),
    "holds": _word(
        "colour plank", lambda v, c, plank: v.state.reserves.get(c, {}).get(plank, False)
    ),
    "pawn": _word("colour place", _pawn),
    "load": _word("support", lambda v, support: Count.of(v.state.planks_on(support))),
    "planks_across": _word("span", lambda v, span: Count.of(v.state.stacked(span))),
    "whereabouts": _word("plank", lambda v, plank: Count.of(v.state.whereabouts(plank))),
    "bridged": _word("colour number", _bridged),
    "plays": _word("colour", lambda v, colour: v.state.plays(colour)),
    "won": _word("colour", lambda v, colour: v.state.has_won(colour)),
    "dragon": _word("colour", lambda v, colour: dragon(colour)),
    "shows": _word(
        "colour card_or_dragon", lambda v, c, card: v.slot.shown.get(c, {}).get(card, False)
    ),
    "first": _word("colour", lambda v, colour: v.slot.first.get(colour, False)),
    "cancelled": _word("colour", lambda v, colour: v.slot.cancelled.get(colour, False)),
    "forfeited": _word("colour", lambda v, colour: v.state.forfeited.get(colour, False)),
    "dragons_on": _word(
        "colour", lambda v, c: Count.of(cards.dragons_on(c, v.slot.shown, v.slot.forfeited))
    ),
    "acts": _word("colour", lambda v, colour: v.state.actor.get(colour, False)),
    "stands_on": _word("place", lambda v, place: v.state.pawn.get(place, False)),
    "stands_across": _word("span", _remembered(lambda state: spots(state, state.pawn))),
    "stands_over": _word("support", _remembered(lambda state: state.supports(state.pawn))),
    "next_to": _word("place", lambda v, place: v.state.near.get(place, False)),
    "can_put": _word("island", lambda v, island: allows("put", v.state, island)),
    "stops_stone": _word("rule island", _stops_stone),
    "fits": _word("size span", _fits),
    "can_take": _word("piece", lambda v, piece: allows("take", v.state, piece)),
    "move1_to": _word("place", _remembered(cards.steps)),
    "move2_to": _word("place", _remembered(_move2_ends)),
    "jump_to": _word("place", _remembered(_jump_ends)),
    "first_choice_legal": _word("card", lambda v, card: first_choice_legal(v.state, card)),
}

OF_ACTIONS = names("after card falls stays stones_put planks_laid stones_taken planks_taken")
OF_SLOTS = names("shows first cancelled forfeited dragons_on") | set(SUPPOSITIONS)
OF_GAMES = frozenset(Clock._fields)
UNSYMMETRIC = names("meet first_choice_legal islands supports ends") | {
    name for name, word in FUNCTIONS.items() if {"island", "support", "piece"} & set(word.takes)
}
"""The words that may tell symmetrical seats apart: by exact points, by a fixed order of choices,
or because any number beside them may be the name of an island."""
