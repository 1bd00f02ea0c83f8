"""The rules on programs, and the rule that every action is compulsory.

`compulsory` is stated through the other formulas: doing nothing is a fault exactly when they
allow something.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from rdsolve.errors import Violation
from rdsolve.logic.formulas.pawns import Leap
from rdsolve.logic.formulas.registry import (
    Faults,
    FaultSite,
    allows,
    faults,
    formula,
    told,
    told_as,
    unbroken,
)
from rdsolve.logic.session import chosen
from rdsolve.logic.state import SymbolicState, grouped
from rdsolve.logic.terms import Choice, Term, any_of, at_least, both, no, overlap, possible
from rdsolve.model.cards import BASIC_CARDS, dragon, is_dragon
from rdsolve.model.pieces import Place, Plank, Span
from rdsolve.rules import messages


@formula("program-card", "turn")
def cards_misplayed(
    state: SymbolicState, hand: Collection[str], slots: Sequence[Choice[str]], ahead: int
) -> Faults:
    for card, plays in grouped(pair for slot in slots for pair in slot.items()).items():
        yield card not in hand and any_of(plays), told(_tell_card, messages.card_not_held, card)
        yield at_least(plays, 2), told(_tell_card, messages.card_repeated, card, ahead)


def _tell_card(at: FaultSite, word: Callable[..., Violation], *facts: Any) -> Violation:
    return word(at.colour, *facts)


@formula("program-dragon", "turn")
def dragons_too_many(
    state: SymbolicState, hand: Collection[str], slots: Sequence[Choice[str]], ahead: int
) -> Faults:
    dragons = [(card, term) for slot in slots for card, term in slot.items() if is_dragon(card)]

    def tell(at: FaultSite) -> Violation:
        played = [card for card, term in dragons if at.holds(term)]
        return messages.program_dragon(at.position, at.colour, played, ahead)

    yield at_least((term for _, term in dragons), state.rules.dragons_per_turn + 1), tell


def cancelled(colour: str, card: Choice[str], shown: Sequence[Choice[str]]) -> Term:
    """Whether a player's card is cancelled, given the cards shown in its slot."""
    basic = any_of(term for name, term in card.items() if name in BASIC_CARDS)
    return both(basic, any_of(other.get(dragon(colour), False) for other in shown))


def open_sites(state: SymbolicState) -> dict[str, Term]:
    return possible((site, allows("put", state, site)) for site in state.ground.sites)


def open_spans(state: SymbolicState, size: int) -> dict[Span, Term]:
    reached = (s for s in state.ground.spans if allows("reach", state, size, s) is True)
    return possible((span, allows("lay", state, span)) for span in reached)


def removable(state: SymbolicState) -> dict[Plank | str, Term]:
    pieces: list[Plank | str] = [*state.on_board, *state.stones]
    return possible((piece, allows("take", state, piece)) for piece in pieces)


def steps(state: SymbolicState) -> dict[Place, Term]:
    return possible((place, allows("step", state, place)) for place in state.places)


def jumps(state: SymbolicState) -> Iterator[tuple[Choice[Place], dict[Place, Term]]]:
    """For each pawn, where it stands, and where a jump over it may land."""
    for colour, over in state.pawns.items():
        if state.actor.get(colour) is True:
            continue
        if (jumpable := unbroken(faults("over", state, over))) is not False:
            leap = Leap.over(state, over)
            lands = ((p, unbroken(faults("land", state, leap, p))) for p in state.places)
            yield over, possible((place, both(jumpable, free)) for place, free in lands)


def _any_open(options: Choice[Any], word: Callable[[Any], Violation]) -> Faults:
    yield any_of(options.values()), lambda at: word(chosen(at.holds, options))


@formula("compulsory", "no-stone")
def stone_withheld(state: SymbolicState) -> Faults:
    return _any_open(open_sites(state), messages.must_put_stone)


@formula("compulsory", "no-plank")
def plank_withheld(state: SymbolicState) -> Faults:
    held = any_of(allows("pick", state, plank) for plank in state.reserve)
    yield held, lambda at: messages.must_choose_plank(at.position, at.colour)


@formula("compulsory", "lost")
def plank_thrown_away(state: SymbolicState, plank: Plank) -> Faults:
    spans = state.remember(("open", plank.size), lambda: open_spans(state, plank.size))
    return _any_open(spans, lambda span: messages.must_lay(plank, span))


@formula("compulsory", "no-removal")
def removal_withheld(state: SymbolicState) -> Faults:
    return _any_open(removable(state), messages.must_remove)


@formula("compulsory", "no-step")
def step_withheld(state: SymbolicState) -> Faults:
    return _any_open(steps(state), messages.must_move)


@formula("compulsory", "no-jump")
def jump_withheld(state: SymbolicState) -> Faults:
    for over, lands in jumps(state):
        yield any_of(lands.values()), told(_tell_jump, over, lands)


def _tell_jump(at: FaultSite, *choices: Choice[Any]) -> Violation:
    over: Any
    land: Any
    over, land = (chosen(at.holds, choice) for choice in choices)
    return messages.must_jump(over, land)


@formula("compulsory", "second-step")
def steps_miscounted(state: SymbolicState, first: Choice[Place], again: Term) -> Faults:
    won = state.rules.win_mid_move and overlap(first, state.goal)
    yield both(won, again), lambda at: messages.must_stop(at.part[0])
    yield both(no(won), no(again)), lambda at: messages.must_step_twice(at.part[0])


@formula("compulsory", "wait")
def passed(state: SymbolicState, colour: str) -> Faults:
    yield True, told_as(messages.must_play, colour)


@formula("compulsory", "cancelled")
def no_dragon(state: SymbolicState, colour: str, card: str, shown: Sequence[Choice[str]]) -> Faults:
    hit = cancelled(colour, {card: True}, shown)
    yield no(hit), told_as(messages.not_cancelled, colour, card)
