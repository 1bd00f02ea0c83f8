"""Where a pawn may step or jump."""

from collections.abc import Iterator

from rdsolve.errors import Violation
from rdsolve.model.graphs import adjoin, place_graph
from rdsolve.model.pieces import Place, Plank, Span
from rdsolve.model.position import Position
from rdsolve.rules import messages


def _adjacent(position: Position, place: Place) -> list[Place]:
    graph = place_graph(position)
    return list(graph[place]) if place in graph else []


def _site(position: Position, place: Place) -> Span | str | None:
    if isinstance(place, Plank):
        return position.span_of(place)
    return place if position.board.is_village(place) else None


def are_adjacent(position: Position, one: Place, other: Place) -> bool:
    """Judging one step is not worth a graph of all the places."""
    here, there = _site(position, one), _site(position, other)
    if one == other or here is None or there is None:
        return False
    return adjoin(position.board, position.rules.adjacent_across_village, here, there)


def _taken(position: Position, place: Place, colour: str) -> bool:
    """Whether another player's pawn keeps this one off a place."""
    holds_one = isinstance(place, Plank) or position.rules.village_holds_one
    return holds_one and any(other != colour for other in position.pawns_on(place))


def step_violations(position: Position, colour: str, place: Place) -> Iterator[Violation]:
    """The rules that one step to this place would break."""
    start = position.player(colour).pawn
    if not are_adjacent(position, start, place):
        yield messages.move_adjacent(position, start, place)
    if _taken(position, place, colour):
        yield messages.move_occupied(position, place)


def steps(position: Position, colour: str) -> list[Place]:
    """The places that a pawn may step to."""
    near = _adjacent(position, position.player(colour).pawn)
    return [place for place in near if not any(step_violations(position, colour, place))]


def _meet_at_one_support(position: Position, *places: Place) -> bool:
    nodes = place_graph(position).nodes
    return bool(frozenset.intersection(*(nodes[place]["supports"] for place in places)))


def takeoff_violations(position: Position, colour: str, over: Place) -> Iterator[Violation]:
    """The rules that a jump over this place would break, wherever it lands."""
    start = position.player(colour).pawn
    near = isinstance(over, Plank) and are_adjacent(position, start, over)
    if not (near and _taken(position, over, colour)):
        yield messages.jump_over(start, over)
    elif not (position.rules.jump_from_village or isinstance(start, Plank)):
        yield messages.jump_from_village(start)


def jump_violations(
    position: Position, colour: str, over: Place, land: Place
) -> Iterator[Violation]:
    """The rules that this jump would break."""
    start = position.player(colour).pawn
    yield from takeoff_violations(position, colour, over)
    if (
        land == start
        or not are_adjacent(position, over, land)
        or _taken(position, land, colour)
        or not (
            position.rules.jump_on_same_stone
            or not _meet_at_one_support(position, start, over, land)
        )
    ):
        yield messages.jump_landing(position, colour, over, land)


def jumps(position: Position, colour: str) -> list[tuple[Place, Place]]:
    """The jumps that a pawn may make, each as the place jumped over and the place landed on."""
    return [
        (over, land)
        for over in _adjacent(position, position.player(colour).pawn)
        for land in _adjacent(position, over)
        if not any(jump_violations(position, colour, over, land))
    ]


def wins_mid_move(position: Position, colour: str, place: Place) -> bool:
    """Whether entering this place with move2's first step ends the game."""
    return position.rules.win_mid_move and place == position.board.goals[colour]
