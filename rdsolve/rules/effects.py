"""What each card does: its legal actions, the rules that an action breaks, and its effect.

This is the card alone, on the position as it stands. Hands, dragons and the order of play are
`programs` and `turns`.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar, cast

from rdsolve.errors import UnsupportedError, Violation
from rdsolve.model.actions import Action, Lost, Part
from rdsolve.model.cards import PAWN_CARDS, PLANK_CARDS, STONE_CARDS, part_count
from rdsolve.model.copying import replace
from rdsolve.model.pieces import Laid, Place, Plank
from rdsolve.model.position import Position
from rdsolve.rules import building, messages, movement

MAX_LISTED = 20_000

_Item = TypeVar("_Item")


def _listable(choices: Iterable[_Item]) -> Iterator[_Item]:
    """The choices of a free stone, until it is clear that they are too many to list."""
    for count, choice in enumerate(choices):
        if count == MAX_LISTED:
            raise UnsupportedError(
                f"this needs every choice of a free stone listed, and there are over "
                f"{MAX_LISTED:,}; write out the stone's point, as in stone1 120,85"
            )
        yield choice


def part_choices(position: Position, colour: str, card: str) -> list[Part]:
    """The legal choices for one part of a stone, plank or remove card. There is always one."""
    choices: list[Part] = []
    if card in STONE_CARDS:
        choices += _listable(building.open_points(position))
    elif card in PLANK_CARDS:
        losing = position.rules.lose_plank
        for plank in position.player(colour).reserve:
            spans = building.open_spans(position, plank)
            choices += [Laid(plank, span) for span in spans]
            choices += [Lost(plank)] if losing == "any" or not spans else []
        if losing == "last-resort":
            choices = [part for part in choices if isinstance(part, Laid)] or choices
    else:
        choices += building.removable(position, colour)
        choices += [None] if position.rules.optional_remove else []
    return choices or [None]


def _losing_violations(position: Position, colour: str, plank: Plank) -> Iterator[Violation]:
    losing = position.rules.lose_plank
    if losing != "any" and (spans := building.open_spans(position, plank)):
        yield messages.must_lay(plank, spans[0])
    elif losing == "last-resort":
        for other in position.player(colour).reserve:
            if spans := building.open_spans(position, other):
                yield messages.must_lay_another(plank, other, spans[0])
                break


def _part_violations(position: Position, colour: str, card: str, part: Part) -> Iterator[Violation]:
    if isinstance(part, (Laid, Lost)):
        if part.plank not in position.player(colour).reserve:
            yield messages.plank_reserve(position, colour, part.plank)
        if isinstance(part, Laid):
            yield from building.lay_violations(position, part)
        else:
            yield from _losing_violations(position, colour, part.plank)
    elif part is None:
        if card in STONE_CARDS:
            yield from map(messages.must_put_stone, islice(building.open_points(position), 1))
        elif card == "remove":
            if not position.rules.optional_remove:
                yield from map(messages.must_remove, building.removable(position, colour)[:1])
        elif position.player(colour).reserve:
            yield messages.must_choose_plank(position, colour)
    elif card == "remove":
        yield from building.remove_violations(position, colour, part)
    else:
        yield from building.stone_violations(position, str(part))


def removal_forfeits(position: Position, colour: str) -> bool:
    """Whether `remove none` costs this player the rest of its turn."""
    return position.rules.remove_loses_turn and not building.removable(position, colour)


def after_part(position: Position, colour: str, card: str, part: Part) -> Position:
    """The position after one part of a stone, plank or remove card.

    So that a card's second part can be judged after an illegal first, the first still takes
    effect if it can: a stone on an empty island, or a plank from the reserve.
    """
    reserve = position.player(colour).reserve
    if isinstance(part, (Laid, Lost)):
        if part.plank not in reserve:
            return position
        position = position.with_reserve(colour, (p for p in reserve if p != part.plank))
        if isinstance(part, Lost):
            return replace(position, lost=tuple(sorted((*position.lost, part.plank))))
        return position.with_planks((*position.planks, part))
    if isinstance(part, Plank):
        position = position.with_planks(laid for laid in position.planks if laid.plank != part)
        return position.with_reserve(colour, (*reserve, part))
    if card == "remove" and part is None:
        idle = removal_forfeits(position, colour)
        return position.with_changed(colour, forfeited=True) if idle else position
    if card == "remove":
        return position.with_stones(stone for stone in position.stones if stone != part)
    if part is None or position.is_support(part):
        return position
    return position.with_stones((*position.stones, part))


def _pawn_violations(position: Position, colour: str, action: Action) -> Iterator[Violation]:
    places = cast("tuple[Place, ...]", action.parts)
    start, rules = position.player(colour).pawn, position.rules
    if action.outcome == "stays":
        yield from () if rules.move2_may_stay else (messages.may_not_stay(),)
    elif action.outcome == "falls":
        walk = next(_pawn_parts(position, colour, action.card), None)
        if walk:
            yield (
                messages.must_jump(*walk) if action.card == "jump" else messages.must_move(walk[0])
            )
        elif action.card == "move2" and rules.move2_may_stay:
            yield messages.must_stay()
    elif action.card == "jump":
        yield from movement.jump_violations(position, colour, *places)
    else:
        for number, place in enumerate(places):
            if number:
                position = position.with_pawn(colour, places[number - 1])
            yield from movement.step_violations(position, colour, place)
        if action.card == "move2":
            won = movement.wins_mid_move(position, colour, places[0])
            if won and len(places) == 2:
                yield messages.must_stop(places[0])
            if not won and len(places) == 1:
                yield messages.must_step_twice(places[0])
            if places[1:] == (start,) and not rules.u_turn:
                yield messages.u_turn(start)


def effect_violations(position: Position, colour: str, action: Action) -> Iterator[Violation]:
    """The rules that an action's choices break. It must not be open or cancelled."""
    if action.card in PAWN_CARDS:
        yield from _pawn_violations(position, colour, action)
        return
    for number, part in enumerate(action.parts):
        if number:
            position = after_part(position, colour, action.card, action.parts[number - 1])
        yield from _part_violations(position, colour, action.card, part)


def after(position: Position, colour: str, action: Action) -> Position:
    """The pieces after a legal action. The slot, programs and played cards stay as they are."""
    if action.outcome == "falls":
        return position.with_pawn(colour, colour)
    if action.card in PAWN_CARDS and action.parts:
        return position.with_pawn(colour, cast("Place", action.parts[-1]))
    for part in action.parts:
        position = after_part(position, colour, action.card, part)
    return position


def _pawn_parts(position: Position, colour: str, card: str) -> Iterator[tuple[Place, ...]]:
    if card == "jump":
        yield from movement.jumps(position, colour)
        return
    for first in movement.steps(position, colour):
        if card == "move1" or movement.wins_mid_move(position, colour, first):
            yield (first,)
        else:
            for second in movement.steps(position.with_pawn(colour, first), colour):
                if position.rules.u_turn or second != position.player(colour).pawn:
                    yield first, second


def _building_parts(
    position: Position, colour: str, card: str, count: int
) -> Iterator[tuple[Part, ...]]:
    if count == 0:
        yield ()
        return
    for part in part_choices(position, colour, card):
        later = after_part(position, colour, card, part) if count > 1 else position
        for rest in _building_parts(later, colour, card, count - 1):
            yield part, *rest


def _free_stone_parts(position: Position, count: int) -> Iterator[tuple[Part, ...]]:
    """As `_building_parts`, but without listing a part's choices first."""
    name = None
    for name in building.open_points(position):
        if count == 1:
            yield (name,)
        else:
            later = position.with_stones((*position.stones, name))
            yield from ((name, *rest) for rest in _free_stone_parts(later, count - 1))
    if name is None:
        yield (None,) * count


def card_actions(position: Position, colour: str, card: str) -> Iterator[Action]:
    """Every legal way to resolve a card that is not cancelled. There is always one."""
    if card in PAWN_CARDS:
        moves = [Action(card, parts) for parts in _pawn_parts(position, colour, card)]
        if card == "move2" and position.rules.move2_may_stay:
            moves.insert(0, Action(card, outcome="stays"))
        yield from moves or [Action(card, outcome="falls")]
    elif card in STONE_CARDS and position.rules.free_stones:
        for points in _listable(_free_stone_parts(position, part_count(card))):
            yield Action(card, points)
    else:
        for parts in _building_parts(position, colour, card, part_count(card)):
            yield Action(card, parts)


def card_outcomes(position: Position, colour: str, card: str) -> Iterator[tuple[Action, Position]]:
    """One legal action for each distinct position that a card leads to, with that position."""
    seen = set()
    for action in card_actions(position, colour, card):
        result = after(position, colour, action)
        if result not in seen:
            seen.add(result)
            yield action, result
