"""The rules on programs, and the rule that every action is compulsory.

`compulsory` is stated through the other formulas: doing nothing is a fault exactly when they
allow something.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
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
from rdsolve.logic.terms import Choice, Term, any_of, at_least, both, either, no, overlap, possible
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


Shown = Mapping[str, Choice[str]]
"""Each player's card in one slot."""


def dragons_on(colour: str, shown: Shown, forfeited: Choice[str]) -> list[Term]:
    """For each player, whether it hits this colour with a dragon."""
    return [
        both(card.get(dragon(colour), False), no(forfeited.get(other, False)))
        for other, card in shown.items()
    ]


def cancelled(colour: str, card: Choice[str], shown: Shown, forfeited: Choice[str]) -> Term:
    """Whether a player's card has no effect, given the cards shown in its slot."""
    basic = any_of(term for name, term in card.items() if name in BASIC_CARDS)
    hit = both(basic, any_of(dragons_on(colour, shown, forfeited)))
    return either(hit, both(forfeited.get(colour, False), any_of(card.values())))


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


def second_steps(state: SymbolicState, first: Choice[Place]) -> dict[Place, Term]:
    """Where move2 may go on to after this first step, unless that has won."""
    return possible(
        (place, both(free, unbroken(faults("return", state, {place: True}))))
        for place, free in steps(state.with_pawn_at(first, True)).items()
    )


def wins_mid_move(state: SymbolicState, first: Choice[Place]) -> Term:
    return state.rules.win_mid_move and overlap(first, state.goal)


def first_steps(state: SymbolicState) -> dict[Place, Term]:
    """The steps with which a legal move2 may begin."""
    if state.rules.retraces:
        return steps(state)  # Any step can be retraced: `move2-falls-like-move1` proves it.

    def leads_on(first: Choice[Place]) -> Term:
        return either(wins_mid_move(state, first), any_of(second_steps(state, first).values()))

    return state.remember(
        "first steps",
        lambda: {p: both(may, leads_on({p: True})) for p, may in steps(state).items()},
    )


def jumps(state: SymbolicState) -> Iterator[tuple[Choice[Place], dict[Place, Term]]]:
    """For each pawn, where it stands, and where a jump over it may land."""
    for colour, over in state.pawns.items():
        if state.actor.get(colour) is True:
            continue
        if (jumpable := unbroken(faults("over", state, over))) is not False:
            leap = Leap.over(state, over)
            lands = ((p, unbroken(faults("land", state, leap, p))) for p in state.places)
            yield over, possible((place, both(jumpable, free)) for place, free in lands)


def _holding(at: FaultSite, options: Choice[Any]) -> Iterator[Any]:
    return (option for option, term in options.items() if at.holds(term))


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
    def spans(plank: Plank) -> dict[Span, Term]:
        return state.remember(("open", plank.size), lambda: open_spans(state, plank.size))

    def fitting() -> dict[Plank, Term]:
        return {p: both(held, any_of(spans(p).values())) for p, held in state.reserve.items()}

    def tell(at: FaultSite) -> Violation:
        if span := chosen(at.holds, spans(plank)):
            return messages.must_lay(plank, span)
        other = next(other for other, fits in fitting().items() if at.holds(fits))
        return messages.must_lay_another(plank, other, next(_holding(at, spans(other))))

    if (losing := state.rules.lose_plank) != "any":
        others = state.remember("fitting", fitting) if losing == "last-resort" else {}
        yield either(any_of(spans(plank).values()), any_of(others.values())), tell


@formula("compulsory", "no-removal")
def removal_withheld(state: SymbolicState) -> Faults:
    return () if state.rules.optional_remove else _any_open(removable(state), messages.must_remove)


@formula("compulsory", "no-step")
def step_withheld(state: SymbolicState, twice: Term) -> Faults:
    """`twice` says that the card is move2."""
    once = steps(state)
    onward = once if twice is False else first_steps(state)

    def tell(at: FaultSite) -> Violation:
        first = chosen(at.holds, onward if at.holds(twice) else once)
        return messages.must_move(first) if first else messages.must_stay()

    may_walk = either(state.rules.move2_may_stay, any_of(onward.values()))
    yield either(both(twice, may_walk), both(no(twice), any_of(once.values()))), tell


@formula("compulsory", "stay")
def stood_still(state: SymbolicState) -> Faults:
    yield not state.rules.move2_may_stay, told_as(messages.may_not_stay)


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
    won = wins_mid_move(state, first)
    yield both(won, again), lambda at: messages.must_stop(at.part[0])
    yield both(no(won), no(again)), lambda at: messages.must_step_twice(at.part[0])


@formula("compulsory", "wait")
def passed(state: SymbolicState, colour: str) -> Faults:
    yield True, told_as(messages.must_play, colour)


@formula("compulsory", "cancelled")
def no_dragon(state: SymbolicState, colour: str, card: str, shown: Shown) -> Faults:
    hit = cancelled(colour, {card: True}, shown, state.forfeited)
    yield no(hit), told_as(messages.not_cancelled, colour, card)
