"""Whether a position is legal."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rdsolve.errors import IllegalPositionError, Violation
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Position
from rdsolve.rules import building, messages, programs

_Item = TypeVar("_Item")


def _repeated(items: Sequence[_Item], times: int = 1) -> list[_Item]:
    """Those that occur more than so many times. A `Counter` would double a first check's time."""
    if len(items) - len(set(items)) < times:
        return []
    return [item for item in dict.fromkeys(items) if items.count(item) > times]


def _stone_violations(position: Position) -> Iterator[Violation]:
    if position.rules.free_stones:
        stones = [name for name in position.stones if not position.board.is_village(name)]
        for name in position.stones:
            if name in stones:
                stones.remove(name)
            yield from building.standing_violations(position, name, stones)
    else:
        doubled = _repeated(position.stones)
        for name in position.stones:
            if not position.board.is_island(name):
                yield messages.stone_island(name)
            elif name in doubled:
                yield messages.stone_spacing(name)
    if len(position.stones) > position.rules.stone_supply:
        yield messages.stone_supply(position)


def _plank_violations(position: Position) -> Iterator[Violation]:
    for laid in position.planks:
        yield from building.resting_violations(position, laid)
    boxed = [(laid, *position.board.box(laid.span)) for laid in position.planks]
    for count, (laid, left, right, top, bottom) in enumerate(boxed, 1):
        for other, x_min, x_max, y_min, y_max in boxed[count:]:
            if left <= x_max and x_min <= right and top <= y_max and y_min <= bottom:
                yield from building.pair_violations(position, laid, other)
    ends = [end for laid in position.planks for end in laid.span]
    for support in _repeated(ends, min(position.rules.stone_limit, position.rules.village_limit)):
        if building.room_on(position, support) < 0:
            yield messages.support_limit(position, support)
    everywhere = [laid.plank for laid in position.planks] + list(position.lost)
    for player in position.players:
        everywhere += player.reserve
    for plank in _repeated(everywhere):
        yield messages.plank_unique(position, plank)


def _player_violations(position: Position) -> Iterator[Violation]:
    shared = _repeated([player.pawn for player in position.players])
    for player in position.players:
        if not (position.board.is_village(player.pawn) or position.span_of(player.pawn)):
            yield messages.pawn_place(player.colour, player.pawn)
        if player.pawn in shared and isinstance(player.pawn, Plank):
            yield messages.pawn_shared(position, player.pawn)
        yield from building.reserve_violations(position, player.colour, player.reserve)
        yield from programs.program_violations(position, player.colour)
    if position.winner and sum(map(position.at_goal, position.colours)) > 1:
        yield messages.one_winner(position)


def position_violations(position: Position) -> list[Violation]:
    """Every rule that a position breaks."""
    found = *_stone_violations(position), *_plank_violations(position)
    return list(dict.fromkeys((*found, *_player_violations(position))))


def require_legal(position: Position) -> None:
    if violations := position_violations(position):
        raise IllegalPositionError("the position", violations)
