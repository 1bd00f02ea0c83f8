"""A card's choices, made one part at a time. An action here may hold only its first parts."""

from dataclasses import replace
from typing import cast

from rdsolve.errors import Violation
from rdsolve.model.actions import Action
from rdsolve.model.cards import PAWN_CARDS, part_count
from rdsolve.model.pieces import Place
from rdsolve.model.position import Position
from rdsolve.rules import effects, messages, movement


def is_whole(position: Position, colour: str, action: Action) -> bool:
    """Whether an action has no more parts to choose."""
    if action.outcome or len(action.parts) == part_count(action.card):
        return True
    entered = cast("tuple[Place, ...]", action.parts) if action.card == "move2" else ()
    return any(movement.wins_mid_move(position, colour, place) for place in entered)


def continuations(position: Position, colour: str, begun: Action) -> list[Action]:
    """The action with each legal choice for its next part. Each can be made whole."""
    card, done = begun.card, len(begun.parts)
    if card in PAWN_CARDS:
        whole = effects.card_actions(position, colour, card)
        cut = (
            replace(a, parts=a.parts[: done + 1]) for a in whole if a.parts[:done] == begun.parts
        )
        return list(dict.fromkeys(cut))
    choices = effects.part_choices(effects.after(position, colour, begun), colour, card)
    return [Action(card, (*begun.parts, part)) for part in choices]


def first_part_violations(position: Position, colour: str, begun: Action) -> list[Violation]:
    """The rules that are broken by the first of two parts, whatever the second is."""
    if begun.card not in PAWN_CARDS:
        return list(effects.effect_violations(position, colour, begun))
    if begun in continuations(position, colour, Action(begun.card)):
        return []
    place = cast("Place", begun.parts[0])
    if begun.card == "jump":
        broken = list(movement.takeoff_violations(position, colour, place))
    else:
        broken = list(movement.step_violations(position, colour, place))
    return broken or [messages.dead_end(begun.card, place)]
