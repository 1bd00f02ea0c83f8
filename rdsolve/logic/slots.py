"""One slot's cards as terms: who shows which, who is first, and who is cancelled."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rdsolve.logic.all_positions import exactly_one
from rdsolve.logic.formulas import cards
from rdsolve.logic.formulas.cards import Shown
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Choice, Term, any_of, at_most, both, implies, no, possible, same
from rdsolve.model.cards import dragon, full_hand, is_dragon


@dataclass(frozen=True, eq=False)
class SymbolicSlot:
    """`shown` is in seat order. `forfeited` are those who had lost their turn when it began."""

    shown: Shown
    first: Choice[str]
    forfeited: Choice[str]

    def cancels(self, colour: str, card: str) -> Term:
        """Whether this card of a player's would have no effect."""
        return cards.cancelled(colour, {card: True}, self.shown, self.forfeited)

    @cached_property
    def cancelled(self) -> dict[str, Term]:
        """Who is cancelled, as a table finds it: in the order of play, turning such cards over.

        `cancelling-ignores-order` proves that the order makes no difference.
        """
        seats, found = list(self.shown), []
        for first, starts in self.first.items():
            table, start = dict(self.shown), seats.index(first)
            for colour in seats[start:] + seats[:start]:
                hit = cards.cancelled(colour, table[colour], table, self.forfeited)
                table[colour] = {card: both(t, no(hit)) for card, t in table[colour].items()}
                found.append((colour, both(starts, hit)))
        return possible(found)


def any_slot(state: SymbolicState) -> SymbolicSlot:
    """Variables for any cards, first player and forfeits. It needs `slot_premises` to hold."""
    session, rules, seats = state.session, state.rules, list(state.pawns)
    shown = {
        colour: session.variables(
            f"{colour}.shows",
            (c for c in full_hand(colour, seats) if rules.dragons_per_turn or not is_dragon(c)),
        )
        for colour in seats
    }
    may_forfeit = seats if rules.remove_loses_turn and rules.slots > 1 else ()
    return SymbolicSlot(
        shown, session.variables("first", seats), session.variables("forfeited", may_forfeit)
    )


def slot_premises(state: SymbolicState, slot: SymbolicSlot) -> Iterator[Term]:
    """That each player shows one card, and that the slot involves no colour that is absent."""
    yield from exactly_one(slot.first)
    for colour, card in slot.shown.items():
        yield at_most(card.values(), 1)
        yield same(any_of(card.values()), state.plays(colour))
        aimed = (other.get(dragon(colour), False) for other in slot.shown.values())
        involved = any_of([slot.first[colour], slot.forfeited.get(colour, False), *aimed])
        yield implies(involved, state.plays(colour))
