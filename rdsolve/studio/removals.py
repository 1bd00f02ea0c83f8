"""A position with one piece fewer: what "minimal" and "redundant" are measured against."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import card_order, dragon, is_dragon
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position


def without_plank(position: Position, laid: Laid) -> Position:
    return position.with_planks(other for other in position.planks if other != laid)


def with_entry(position: Position, colour: str, ahead: int, entry: Action) -> Position:
    """As `Position.with_entry`, without the entries at the end that `then` gives anyway."""
    player = position.with_entry(colour, ahead, entry).player(colour)
    program = list(player.program)
    while program and program[-1] == player.then:
        program.pop()
    return position.with_program(colour, program)


def with_hand(position: Position, colour: str, cards: Iterable[str]) -> Position:
    return position.with_changed(colour, hand=tuple(sorted(cards, key=card_order)))


def with_played(position: Position, colour: str, played: Sequence[str]) -> Position:
    """The position in the slot that follows these cards."""
    return replace(position.with_changed(colour, played=tuple(played)), slot=len(played) + 1)


def without_player(position: Position, colour: str) -> Position:
    """The game without a player, and without the dragons against that colour."""

    def kept(cards: Iterable[str]) -> tuple[str, ...]:
        return tuple(card for card in cards if card != dragon(colour))

    players = tuple(
        replace(player, hand=kept(player.hand), played=kept(player.played))
        for player in position.players
        if player.colour != colour
    )
    first = next(other for other in position.order if other != colour)
    resolved = position.resolved - position.has_resolved(colour)
    return replace(position, players=players, first=first, resolved=resolved)


def removals(
    position: Position, hero: str, reserves: Iterable[str]
) -> Iterator[tuple[str, Position]]:
    """Each piece that can be taken away on its own, in words, with the position that is left.

    A stone that carries a plank can't, nor a plank that carries a pawn. An opponent's pawn goes
    back to its village. `reserves` names the players whose reserves count.
    """
    for player in position.players:
        if player.colour == hero:
            continue
        for ahead, entry in enumerate(player.program):
            if is_dragon(entry.card) and not (ahead == 0 and position.has_resolved(player.colour)):
                name = f"{player.colour}'s {entry} (entry {ahead + 1})"
                yield name, with_entry(position, player.colour, ahead, WAIT)
        if player.pawn != player.colour:
            yield f"the {player.colour} pawn", position.with_pawn(player.colour, player.colour)
    for laid in position.planks:
        if not position.pawns_on(laid.plank):
            yield f"plank {laid}", without_plank(position, laid)
    for stone in position.stones:
        if not position.planks_on(stone):
            yield f"stone {stone}", position.with_stones(set(position.stones) - {stone})
    for colour in reserves:
        reserve = position.player(colour).reserve
        for plank in reserve:
            rest = (other for other in reserve if other != plank)
            yield f"{plank} in {colour}'s reserve", position.with_reserve(colour, rest)
