"""Where stones and planks may go, and what may be taken away again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from rdsolve.errors import Violation
from rdsolve.model import geometry
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.model.position import Position
from rdsolve.rules import messages


def standing_violations(
    position: Position, name: str, others: Iterable[str]
) -> Iterator[Violation]:
    """The rules that a free stone breaks there, beside those other stones."""
    from rdsolve.rules import region

    board = position.board
    if board.is_village(name):
        yield messages.stone_misplaced(position, name)
    elif position.rules.stone_placement == "water":
        if not region.in_water(board, board.points[name]):
            yield messages.stone_misplaced(position, name)
        for other in (*board.seats, *others):
            if region.overlap(board, name, other):
                yield messages.stone_crowded(position, name, other)
    elif islands := board.islands_under(name):
        for other in others:
            if any(
                geometry.within(board.points[other], board.points[i], board.rim) for i in islands
            ):
                yield messages.stone_crowded(position, name, other)
    else:
        yield messages.stone_misplaced(position, name)


def stone_violations(position: Position, name: str) -> Iterator[Violation]:
    """The rules that a new stone there would break."""
    board = position.board
    if len(position.stones) >= position.rules.stone_supply:
        yield messages.stone_supply(position)
    if position.rules.free_stones:
        yield from standing_violations(position, name, position.stones)
        if board.is_village(name):
            return
    elif not board.is_island(name):
        yield messages.stone_island(name)
        return
    elif name in position.stones:
        yield messages.stone_spacing(name)
    for laid in position.planks:
        if board.obstructs(name, laid.span):
            yield messages.plank_clearance(board, laid, name)


def open_islands(position: Position) -> list[str]:
    """The islands at whose centre a stone may be put down."""
    names = (island.name for island in position.board.islands)
    return [name for name in names if not any(stone_violations(position, name))]


def open_points(position: Position) -> Iterator[str]:
    """Every name that the next stone may take. With free stones there may be millions."""
    if position.rules.free_stones:
        from rdsolve.rules.region import Region

        return map(position.stone_at, Region(position))
    return iter(open_islands(position))


def resting_violations(position: Position, laid: Laid) -> Iterator[Violation]:
    """The rules that a plank breaks there, whatever other planks lie on the board."""
    board, span = position.board, laid.span
    supports, (a, b) = dict.fromkeys(board.seats + position.stones), span
    if a == b or a not in supports or b not in supports or (a in board.goals and b in board.goals):
        yield messages.plank_support(position, laid)
    if a == b:
        return
    size = board.size_needed(span)
    if size is None or laid.plank.size < size:
        yield messages.plank_reach(board, laid)
    for support in board.obstructing(supports, span):
        yield messages.plank_clearance(board, laid, support)


def pair_violations(position: Position, laid: Laid, other: Laid) -> Iterator[Violation]:
    """The rules that two planks break by lying on the board together."""
    if position.board.crosses(laid.span, other.span):
        yield messages.plank_crossing(laid, other, position.board)
    if laid.span == other.span and not position.rules.parallel_planks:
        yield messages.plank_parallel(laid, other)


def room_on(position: Position, support: str) -> int:
    """How many more planks a support can carry; negative if it carries too many."""
    rules = position.rules
    limit = rules.village_limit if position.board.is_village(support) else rules.stone_limit
    return limit - len(position.planks_on(support))


def _crowding_violations(position: Position, laid: Laid) -> Iterator[Violation]:
    for end in dict.fromkeys(laid.span):
        if room_on(position, end) < 1:
            yield messages.support_limit(position, end, adding=laid.plank)
    for other in position.planks:
        yield from pair_violations(position, laid, other)


def lay_violations(position: Position, laid: Laid) -> Iterator[Violation]:
    """The rules that a new plank there would break."""
    yield from resting_violations(position, laid)
    yield from _crowding_violations(position, laid)


def _open_free_spans(position: Position, plank: Plank) -> list[Span]:
    board = position.board
    supports = dict.fromkeys((*sorted(board.seats), *position.stones))
    return [
        span
        for span in (Span.between(*ends) for ends in combinations(supports, 2))
        if 0 < (board.size_needed(span) or 0) <= plank.size
        and not any(lay_violations(position, Laid(plank, span)))
    ]


def open_spans(position: Position, plank: Plank) -> list[Span]:
    """The spans where this plank may be laid.

    For centred stones, the span graph has already settled the geometry of `resting_violations`.
    """
    if position.rules.free_stones:
        return _open_free_spans(position, plank)
    supports = {*position.board.seats, *position.stones}
    return [
        edge["span"]
        for a, b, edge in span_graph(position.board).edges(data=True)
        if a in supports
        and b in supports
        and edge["size"] <= plank.size
        and supports.isdisjoint(edge["covers"])
        and not any(_crowding_violations(position, Laid(plank, edge["span"])))
    ]


def reserve_violations(
    position: Position, colour: str, reserve: Sequence[Plank]
) -> Iterator[Violation]:
    """The rules that a player would break by holding these planks."""
    colours, sizes = set(), set()
    for plank in reserve:
        colours.add(plank.colour)
        sizes.add(plank.size)
    for size in sorted(sizes) if len(sizes) < len(reserve) else ():
        if len(alike := {plank for plank in reserve if plank.size == size}) > 1:
            yield messages.reserve_size(colour, sorted(alike))
    if len(colours) > position.rules.reserve_colours:
        yield messages.reserve_colours(position, colour, sorted(set(reserve)))


def remove_violations(position: Position, colour: str, piece: Plank | str) -> Iterator[Violation]:
    """The rules that a player would break by taking this plank or stone."""
    if isinstance(piece, Plank):
        if position.span_of(piece) is None:
            yield messages.remove_target(piece)
            return
        if position.pawns_on(piece):
            yield messages.remove_occupied(position, piece)
        yield from reserve_violations(position, colour, (*position.player(colour).reserve, piece))
    elif piece not in position.stones:
        yield messages.remove_target(piece)
    elif position.planks_on(piece):
        yield messages.remove_in_use(position, piece)


def removable(position: Position, colour: str) -> list[Plank | str]:
    """The planks and stones that a player may take."""
    pieces: list[Plank | str] = [*(laid.plank for laid in position.planks), *position.stones]
    return [piece for piece in pieces if not any(remove_violations(position, colour, piece))]
