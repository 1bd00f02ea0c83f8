"""Dragons and the order of play."""

from dataclasses import replace

from rdsolve.files.writing import position_to_dict
from rdsolve.logic.formulas import cards
from rdsolve.logic.session import chosen
from rdsolve.logic.terms import Choice, Term, all_of, any_of, at_most, both, no, same
from rdsolve.model.actions import Action
from rdsolve.model.cards import full_hand, is_dragon
from rdsolve.model.position import Position
from rdsolve.prover.claims import Claim, Finding, Setting, vacuous


def _cancelled_in_turn(order: tuple[str, ...], shown: dict[str, Choice[str]]) -> dict[str, Term]:
    """Resolve the slot one player at a time. A card that is cancelled leaves the table."""
    table, hit = dict(shown), {}
    for colour in order:
        hit[colour] = cards.cancelled(colour, table[colour], table, {})
        table[colour] = {card: both(term, no(hit[colour])) for card, term in table[colour].items()}
    return hit


def cancelling(claim: Claim, setting: Setting) -> Finding:
    """Whoever is first, resolving in turn cancels those whom the cards as shown cancel."""
    session, board, rules = setting
    seats = board.seats
    scope = f"every slot's cards for up to {len(seats)} players, and every first player"
    shown: dict[str, Choice[str]] = {
        colour: session.variables(
            colour,
            (c for c in full_hand(colour, seats) if rules.dragons_per_turn or not is_dragon(c)),
        )
        for colour in seats
    }
    solver = session.solver(*(at_most(card.values(), 1) for card in shown.values()))
    at_once = {c: cards.cancelled(c, shown[c], shown, {}) for c in seats}
    if not solver.find(any_of(at_once.values())):
        return vacuous(scope)
    for start, first in enumerate(seats):
        in_turn = _cancelled_in_turn(seats[start:] + seats[:start], shown)
        if model := solver.find(no(all_of(same(in_turn[c], at_once[c]) for c in seats))):
            position = replace(Position.start(board, seats, rules), first=first)
            for colour in seats:
                card = chosen(model, shown[colour]) or "wait"
                position = position.with_program(colour, [Action(card)])
            scenario = position_to_dict(position, first, expect={"violations": []})
            return Finding("refuted", scope, f"it matters that {first} is first", scenario)
    return Finding("proved", scope)
