"""The words of a claim, each defined by the checker's formulas. `docs/proofs.md` lists them."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from rdsolve.logic.all_positions import legality
from rdsolve.logic.formulas import allows, cards, faults
from rdsolve.logic.lemmas import spots
from rdsolve.logic.moves import Move, fields_of
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import (
    Choice,
    Term,
    all_of,
    any_of,
    both,
    either,
    implies,
    no,
    overlap,
    possible,
)
from rdsolve.logic.transition import Transition
from rdsolve.model.board import Board
from rdsolve.model.geometry import gap_squared
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.model.position import Rules
from rdsolve.prover.values import Count


@dataclass(frozen=True)
class View:
    """What a claim is about: a state, and perhaps an action from it with this card."""

    state: SymbolicState
    step: Transition | None = None
    card: str = ""

    @property
    def board(self) -> Board:
        return self.state.ground.board

    @property
    def move(self) -> Move:
        return self.step.move if self.step else Move({})

    def later(self) -> "View":
        return View(self.step.after, self.step, self.card) if self.step else self


class Word(NamedTuple):
    takes: tuple[str, ...]
    means: Callable[..., Any]


def _remembered(build: Callable[[SymbolicState], Choice[Any]]) -> Callable[[View, Any], Term]:
    def means(view: View, key: Any) -> Term:
        return view.state.remember(build, lambda: build(view.state)).get(key, False)

    return means


def _move2_ends(state: SymbolicState) -> dict[Place, Term]:
    """Where each legal move2 ends, found by trying every first step."""
    ends: list[tuple[Place, Term]] = []
    for first, may in cards.steps(state).items():
        stops = state.rules.win_mid_move and state.goal.get(first, False)
        ends.append((first, both(may, stops)))
        onward = cards.steps(state.with_pawn_at({first: True}, True))
        ends += [(place, both(may, no(stops), free)) for place, free in onward.items()]
    return possible(ends)


def _jump_ends(state: SymbolicState) -> dict[Place, Term]:
    return possible(pair for _, lands in cards.jumps(state) for pair in lands.items())


def _earliest(options: Choice[Any]) -> dict[Any, Term]:
    first: dict[Any, Term] = {}
    none_yet: Term = True
    for key, term in options.items():
        first[key], none_yet = both(none_yet, term), both(none_yet, no(term))
    return first


def _options(state: SymbolicState, name: str, made: dict[str, Choice[Any]]) -> Choice[Any]:
    """What one choice of a card may be, in the state that its earlier choices lead to."""
    if name == "step2":
        stops = state.rules.win_mid_move and overlap(made["step1"], state.goal)
        goes_on = both(any_of(made["step1"].values()), no(stops))
        return {place: both(goes_on, free) for place, free in cards.steps(state).items()}
    if name.startswith("span"):
        sizes = possible((p.size, term) for p, term in made[f"plank{name[-1]}"].items())
        return possible(
            (span, both(picked, free))
            for size, picked in sizes.items()
            for span, free in cards.open_spans(state, size).items()
        )
    simple: dict[str, Callable[[SymbolicState], Choice[Any]]] = {
        "step": cards.steps,
        "take": cards.removable,
        "stone": cards.open_sites,
        "plank": lambda state: state.reserve,
    }
    return simple[name.rstrip("12")](state)


def _first_choice_legal(view: View, card: str) -> Term:
    """Whether it is legal to take, for each of a card's choices, the first option that is open."""
    state = now = view.state
    made: dict[str, Choice[Any]] = {}
    if card == "jump":
        jumps = [{"over": over, "land": _earliest(lands)} for over, lands in cards.jumps(state)]
        return any_of(Transition(state, Move({card: True}, way)).legal() for way in [*jumps, {}])
    for name in fields_of(card):
        if name in ("stone2", "plank2"):
            now = Transition(state, Move({card[:-1] + "1": True}, dict(made))).after
        if name == "step2":
            now = state.with_pawn_at(made["step1"], True)
        made[name] = _earliest(_options(now, name, made))
    hints = []
    if card == "move2":
        first = Transition(state, Move({"move1": True}, {"step1": made["step1"]}))
        hints = [first.legal(), *_retracing(state, now, first.move.made("step1"))]
    return all_of([*hints, Transition(state, Move({card: True}, made)).legal()])


def _retracing(before: SymbolicState, after: SymbolicState, stepped: Term) -> list[Term]:
    """A step stays over one support, so it can be retraced. Proving this first saves minutes."""
    is_village = before.ground.board.is_village
    ashore = any_of(t for s in (before, after) for p, t in s.pawn.items() if is_village(p))
    joints = {
        support: both(
            over, either(not is_village(support), before.rules.adjacent_across_village, ashore)
        )
        for support, over in before.supports(before.pawn).items()
    }
    back = (implies(there, allows("step", after, place)) for place, there in before.pawn.items())
    return [implies(stepped, term) for term in (overlap(joints, after.supports(after.pawn)), *back)]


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


def _made(*names: str) -> Callable[[View], Count]:
    return lambda view: Count.of(view.move.made(name) for name in names)


def _taken(planks: bool) -> Callable[[View], Count]:
    return lambda view: Count.of(
        [any_of(t for piece, t in view.move["take"].items() if isinstance(piece, Plank) == planks)]
    )


def _rule(key: str) -> Callable[[View], Any]:
    return lambda view: getattr(view.state.rules, key)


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
    "legal": lambda v: all_of(term for _, term in legality(v.state)),
    "card": lambda v: v.card,
    "falls": lambda v: v.move.falls(),
    "stones_put": _made("stone1", "stone2"),
    "planks_laid": _made("span1", "span2"),
    "stones_taken": _taken(planks=False),
    "planks_taken": _taken(planks=True),
    **{key: _rule(key) for key, value in asdict(Rules()).items() if isinstance(value, int)},
}
OF_ACTIONS = ("after", "card", "falls", "stones_put", "planks_laid", "stones_taken", "planks_taken")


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
    "holds": _word("colour plank", lambda v, c, plank: v.state.reserves[c].get(plank, False)),
    "pawn": _word("colour place", lambda v, c, place: v.state.pawns[c].get(place, False)),
    "load": _word("support", lambda v, support: Count.of(v.state.planks_on(support))),
    "planks_across": _word("span", lambda v, span: Count.of(v.state.stacked(span))),
    "whereabouts": _word("plank", lambda v, plank: Count.of(v.state.whereabouts(plank))),
    "bridged": _word("colour number", _bridged),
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
    "first_choice_legal": _word("card", _first_choice_legal),
}
