"""Whether a position is legal."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TypeVar

from rdsolve.errors import IllegalPositionError, Violation
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Position
from rdsolve.rules import building, messages, programs

_Item = TypeVar("_Item")


def _counts(items: Iterable[_Item]) -> dict[_Item, int]:
    """A process's first `Counter` takes as long as all the rest of a check."""
    counts: dict[_Item, int] = {}
    for item in items:
        counts[item] = counts.get(item, 0) + 1
    return counts


def _stone_violations(position: Position) -> Iterator[Violation]:
    if position.rules.free_stones:
        stones = [name for name in position.stones if not position.board.is_village(name)]
        for name in position.stones:
            if name in stones:
                stones.remove(name)
            yield from building.standing_violations(position, name, stones)
    else:
        for name, count in _counts(position.stones).items():
            if not position.board.is_island(name):
                yield messages.stone_island(name)
            elif count > 1:
                yield messages.stone_spacing(name)
    if len(position.stones) > position.rules.stone_supply:
        yield messages.stone_supply(position)


def _plank_violations(position: Position) -> Iterator[Violation]:
    for laid in position.planks:
        yield from building.resting_violations(position, laid)
    boxed = [(laid, position.board.box(laid.span)) for laid in position.planks]
    for (laid, one), (other, two) in combinations(boxed, 2):
        if one[0] <= two[1] and two[0] <= one[1] and one[2] <= two[3] and two[2] <= one[3]:
            yield from building.pair_violations(position, laid, other)
    lowest_limit = min(position.rules.stone_limit, position.rules.village_limit)
    for support, ends in _counts([end for laid in position.planks for end in laid.span]).items():
        if ends > lowest_limit and building.room_on(position, support) < 0:
            yield messages.support_limit(position, support)
    everywhere = [laid.plank for laid in position.planks] + list(position.lost)
    everywhere += [plank for player in position.players for plank in player.reserve]
    for plank, count in _counts(everywhere).items():
        if count > 1:
            yield messages.plank_unique(position, plank)


def _player_violations(position: Position) -> Iterator[Violation]:
    for player in position.players:
        if not (position.board.is_village(player.pawn) or position.span_of(player.pawn)):
            yield messages.pawn_place(player.colour, player.pawn)
        if isinstance(player.pawn, Plank) and len(position.pawns_on(player.pawn)) > 1:
            yield messages.pawn_shared(position, player.pawn)
        yield from building.reserve_violations(position, player.colour, player.reserve)
        yield from programs.program_violations(position, player.colour)
    if sum(map(position.at_goal, position.colours)) > 1:
        yield messages.one_winner(position)


def position_violations(position: Position) -> list[Violation]:
    """Every rule that a position breaks."""
    checks = (_stone_violations, _plank_violations, _player_violations)
    return list(dict.fromkeys(violation for check in checks for violation in check(position)))


def require_legal(position: Position) -> None:
    if violations := position_violations(position):
        raise IllegalPositionError("the position", violations)
