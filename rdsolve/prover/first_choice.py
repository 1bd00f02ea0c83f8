"""A card's plainest action: the first open option at each choice. If it is legal, one is."""

from collections.abc import Callable
from typing import Any

from rdsolve.logic.formulas import allows, cards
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
from rdsolve.model.pieces import Place, Plank


def first_choice_legal(state: SymbolicState, card: str) -> Term:
    if card == "jump":
        jumps = [{"over": over, "land": _earliest(lands)} for over, lands in cards.jumps(state)]
        return any_of(Transition(state, Move({card: True}, way)).legal() for way in [*jumps, {}])
    if card == "move2":
        return _move2(state)
    now = state
    made: dict[str, Choice[Any]] = {}
    for name in fields_of(card):
        if name in ("stone2", "plank2"):
            now = Transition(state, Move({card[:-1] + "1": True}, dict(made))).after
        made[name] = _earliest(_options(now, name, made))
    return Transition(state, Move({card: True}, made)).legal()


def _earliest(options: Choice[Any]) -> dict[Any, Term]:
    first: dict[Any, Term] = {}
    none_yet: Term = True
    for key, term in options.items():
        first[key], none_yet = both(none_yet, term), both(none_yet, no(term))
    return first


def _options(state: SymbolicState, name: str, made: dict[str, Choice[Any]]) -> Choice[Any]:
    """What one choice of a card may be, in the state that its earlier choices lead to."""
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
        "plank": _planks,
    }
    return simple[name.rstrip("12")](state)


def _planks(state: SymbolicState) -> dict[Plank, Term]:
    if state.rules.lose_plank != "last-resort":
        return state.reserve
    fits = {n: any_of(cards.open_spans(state, n).values()) for n in state.ground.board.sizes}
    return {
        plank: both(held, either(fits[plank.size], allows("lost", state, plank)))
        for plank, held in state.reserve.items()
    }


def _move2(state: SymbolicState) -> Term:
    rules, firsts = state.rules, cards.first_steps(state)
    if rules.move2_may_stay:
        return Transition(state, Move({"move2": True}, stays=True)).legal()
    if rules.retraces:
        first = _earliest(firsts)
        once = Transition(state, Move({"move1": True}, {"step1": first}))
        hints = _retracing(state, state.with_pawn_at(first, True), once.move.made("step1"))
        return all_of([once.legal(), *hints, _walks(state, first)])
    # Here a case for each first step is far quicker to prove.
    walks = [implies(may, _walks(state, {place: True})) for place, may in firsts.items()]
    return all_of([*walks, either(any_of(firsts.values()), _walks(state, {}))])


def _walks(state: SymbolicState, first: Choice[Place]) -> Term:
    """Whether move2 is legal with this first step, and the first second step that is open."""
    goes_on = both(any_of(first.values()), no(cards.wins_mid_move(state, first)))
    seconds = {p: both(goes_on, free) for p, free in cards.second_steps(state, first).items()}
    move = Move({"move2": True}, {"step1": first, "step2": _earliest(seconds)})
    return Transition(state, move).legal()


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
