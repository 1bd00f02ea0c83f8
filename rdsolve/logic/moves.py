"""An action as terms: the card that takes effect, and each of its choices."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rdsolve.logic.session import Holds, chosen
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import (
    Choice,
    Term,
    all_of,
    any_of,
    at_most,
    both,
    either,
    implies,
    no,
    same,
)
from rdsolve.model.actions import Action, Lost, Part
from rdsolve.model.cards import PAWN_CARDS, PLANK_CARDS, STONE_CARDS, part_count
from rdsolve.model.pieces import Laid, Plank

FIELDS: dict[str, tuple[str, ...]] = {
    "step1": ("move1", "move2"),
    "step2": ("move2",),
    "over": ("jump",),
    "land": ("jump",),
    "take": ("remove",),
    "stone1": STONE_CARDS,
    "stone2": ("stone2",),
    "plank1": PLANK_CARDS,
    "span1": PLANK_CARDS,
    "plank2": ("plank2",),
    "span2": ("plank2",),
}
"""Each choice that an action can hold, and the cards that hold it."""


def fields_of(card: str) -> list[str]:
    return [name for name, cards in FIELDS.items() if card in cards]


def picks(action: Action) -> dict[str, Any]:
    """What a written action has for each of its card's fields; None where it has nothing."""
    values: list[Any] = list(action.parts)
    if action.card in PLANK_CARDS:
        values = [item for part in values for item in (*(part or ()), None, None)[:2]]
    names = fields_of(action.card)
    return dict(zip(names, [*values, *[None] * len(names)], strict=False))


@dataclass(frozen=True)
class Move:
    """With nothing chosen, a card is `none` or `falls`; a plank with no span is `lost`.

    A move2 that `stays` has no choice to make.
    """

    cards: Choice[str]
    choices: dict[str, Choice[Any]] = field(default_factory=dict)
    stays: Term = False

    @classmethod
    def of(cls, action: Action) -> "Move":
        """The move that is just this action, which is neither open nor cancelled."""
        made = {name: {pick: True} for name, pick in picks(action).items() if pick is not None}
        return cls({action.card: True}, dict(made), action.outcome == "stays")

    @classmethod
    def free(cls, state: SymbolicState, cards: Choice[str], name: str = "move") -> "Move":
        """Any action with one of these cards, legal or not. It needs `well_formed` to hold."""
        jumpable = [place for place in state.taken if isinstance(place, Plank)]
        options: dict[str, Iterable[Any]] = {
            "step": state.places,
            "over": jumpable,
            "land": state.places if jumpable else (),
            "take": [*state.on_board, *state.stones],
            "stone": state.ground.sites,
            "plank": state.reserve,
            "span": state.ground.spans if state.reserve else (),
        }
        choices: dict[str, Choice[Any]] = {
            key: state.session.variables(f"{name}.{key}", options[key.rstrip("12")])
            for key, holders in FIELDS.items()
            if any(cards.get(card, False) is not False for card in holders)
        }
        may_stay = state.rules.move2_may_stay and "step2" in choices
        return cls(cards, choices, may_stay and state.session.variable(f"{name}.stays"))

    def __getitem__(self, name: str) -> Choice[Any]:
        return self.choices.get(name, {})

    def due(self, name: str) -> Term:
        """Whether the card has this choice to make."""
        held = any_of(self.cards.get(card, False) for card in FIELDS[name])
        return both(held, no(self.stays)) if name.startswith("step") else held

    def made(self, name: str) -> Term:
        return any_of(self[name].values())

    def withheld(self, name: str) -> Term:
        """Whether the card has this choice to make, and makes none."""
        return both(self.due(name), no(self.made(name)))

    def falls(self) -> Term:
        return either(self.withheld("step1"), self.withheld("over"))

    def well_formed(self) -> Iterator[Term]:
        """What the notation itself demands of an action."""
        for name, choice in self.choices.items():
            yield at_most(choice.values(), 1)
            yield implies(self.made(name), self.due(name))
        for later, earlier in (("step2", "step1"), ("span1", "plank1"), ("span2", "plank2")):
            yield implies(self.made(later), self.made(earlier))
        yield same(self.made("over"), self.made("land"))
        yield implies(self.stays, self.cards.get("move2", False))

    def has(self, name: str, pick: Any) -> Term:
        """Whether a choice is this one; None stands for nothing chosen."""
        return no(self.made(name)) if pick is None else self[name].get(pick, False)

    def is_action(self, action: Action) -> Term:
        chose = (self.has(name, pick) for name, pick in picks(action).items())
        stays = same(self.stays, action.outcome == "stays")
        return all_of([self.cards.get(action.card, False), stays, *chose])

    def action(self, holds: Holds, card: str) -> Action:
        """The action that a model makes of this card."""
        values = [chosen(holds, self[name]) for name in fields_of(card)]
        if holds(self.stays):
            return Action(card, outcome="stays")
        if card in PAWN_CARDS:
            places = tuple(place for place in values if place is not None)
            return Action(card, places, outcome=None if places else "falls")
        parts: list[Part] = list(values)
        if card in PLANK_CARDS:
            pairs = zip(values[::2], values[1::2], strict=True)
            parts = [
                plank and (Laid(plank, span) if span else Lost(plank)) for plank, span in pairs
            ]
        return Action(card, tuple(parts[: part_count(card)]))
