"""What each broken rule is told as. The reference and the z3 checker share these sentences.

Nothing here decides whether a rule is broken: each function words a fault that its caller found.
"""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt

from rdsolve.errors import Violation
from rdsolve.model.board import Board
from rdsolve.model.geometry import distance_squared, gap_squared
from rdsolve.model.pieces import Laid, Place, Plank, Span, is_point
from rdsolve.model.position import Position


def listed(items: Iterable[object]) -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def outcome(winners: Sequence[str]) -> str:
    """Who has won, of one or more."""
    return f"{listed(winners)} {'share the win' if len(winners) > 1 else 'has won'}"


def violation(rule: str, message: str, *pieces: object) -> Violation:
    return Violation(rule, message, tuple(map(str, pieces)))


def _support(board: Board, name: str) -> str:
    return f"village {name}" if board.is_village(name) else f"stone {name}"


def _spot(name: str) -> str:
    return f"point {name}" if is_point(name) else f"island {name}"


def _by(miss: float) -> str:
    """A miss in millimetres, rounded up so that it never reads as none."""
    return f"{max(ceil(round(miss * 100, 6)), 1) / 100:.2f} mm"


def plank_support(position: Position, laid: Laid) -> Violation:
    span = laid.span
    bare = [end for end in span if not position.is_support(end)]
    if span.a == span.b:
        cause = "it needs two different supports"
    elif bare:
        cause = "there is no stone on " + listed(map(_spot, bare))
    else:
        cause = "both ends are villages"
    return violation("plank-support", f"{laid.plank} can't lie on {span}: {cause}", laid.plank)


def plank_reach(board: Board, laid: Laid) -> Violation:
    plank, span = laid
    size = board.size_needed(span)
    if span in dict(board.spans):
        figures = "by the board's own table"
    else:
        apart = sqrt(distance_squared(board.points[span.a], board.points[span.b]))
        reach = board.reach(plank.size, span)
        figures = f"its ends are {apart:.2f} mm apart and {plank} reaches {reach} mm"
        if any(map(is_point, span)):
            figures += f", {_by(apart - reach)} short"
    need = f"{span} needs size {size}" if size else f"no plank reaches across {span}"
    return violation("plank-reach", f"{plank} is too short: {need} ({figures})", plank)


def support_limit(position: Position, support: str, adding: Plank | None = None) -> Violation:
    """A support that carries too many planks, or would with one more."""
    is_village = position.board.is_village(support)
    limit = position.rules.village_limit if is_village else position.rules.stone_limit
    planks = position.planks_on(support)
    carries = f"{'already carries' if adding else 'carries'} {listed(planks)}"
    return violation(
        "village-limit" if is_village else "stone-limit",
        f"{_support(position.board, support)} {carries if planks else 'can carry no plank'}; "
        f"the limit is {limit}",
        support,
        *planks,
    )


def plank_crossing(one: Laid, other: Laid, board: Board | None = None) -> Violation:
    """Given the board, a crossing of free stones' planks says how deep it is."""
    message = f"{one.plank} on {one.span} crosses {other.plank} on {other.span}"
    if board and any(map(is_point, (*one.span, *other.span))):
        at = board.points
        depth, end = min(
            (gap_squared(at[span.a], at[span.b], at[end]), end)
            for span, ends in ((one.span, other.span), (other.span, one.span))
            for end in ends
        )
        message += f"; the nearest end, {end}, is {_by(sqrt(depth))} across"
    return violation("plank-crossing", message, one.plank, other.plank)


def plank_parallel(one: Laid, other: Laid) -> Violation:
    message = f"{one.plank} can't share {one.span} with {other.plank}"
    return violation("plank-parallel", message, one.plank, other.plank)


def plank_clearance(board: Board, laid: Laid, support: str) -> Violation:
    at = board.points
    gap = sqrt(gap_squared(at[laid.span.a], at[laid.span.b], at[support]))
    need = board.radius(support) + board.plank_width / 2
    message = (
        f"{_support(board, support)} is {gap:.2f} mm from {laid.plank} on {laid.span}, "
        f"and needs {need:g} mm"
    )
    if any(map(is_point, (support, *laid.span))):
        message += f": {_by(need - gap)} too close"
    return violation("plank-clearance", message, laid.plank, support)


def plank_reserve(position: Position, colour: str, plank: Plank) -> Violation:
    holds = listed(position.player(colour).reserve) or "nothing"
    message = f"{plank} is not in {colour}'s reserve, which holds {holds}"
    return violation("plank-reserve", message, plank)


def plank_unique(position: Position, plank: Plank) -> Violation:
    places = [f"on {laid.span}" for laid in position.planks if laid.plank == plank]
    for player in position.players:
        places += [f"in {player.colour}'s reserve"] * player.reserve.count(plank)
    places += ["lost"] * position.lost.count(plank)
    return violation("plank-unique", f"{plank} is {listed(places)}", plank)


def stone_island(name: str, where: str = "on an island") -> Violation:
    what = "no island's centre" if is_point(name) else "a village"
    return violation("stone-island", f"{name} is {what}, and a stone goes {where}", name)


def stone_misplaced(position: Position, name: str) -> Violation:
    """[stone-island], however stones are placed."""
    board, placement = position.board, position.rules.stone_placement
    if placement == "centre" or board.is_village(name):
        return stone_island(name, "in the water" if placement == "water" else "on an island")
    return (_stone_off_board if placement == "water" else _stone_off_island)(board, name)


def stone_crowded(position: Position, name: str, other: str) -> Violation:
    """[stone-spacing], however stones are placed."""
    board, placement = position.board, position.rules.stone_placement
    if placement == "centre":
        return stone_spacing(name)
    if placement == "water":
        return _stone_overlap(board, name, other)
    island = next(i for i in board.islands_under(name) if i in board.islands_under(other))
    message = f"island {island} has room for one stone, not both {other} and {name}"
    return violation("stone-spacing", message, name, other)


def _stone_off_board(board: Board, name: str) -> Violation:
    edges = zip(board.points[name], board.size, strict=True)
    over = board.stone_radius - min(min(at, size - at) for at, size in edges)
    message = f"stone {name} reaches {over} mm over the edge of the board"
    return violation("stone-island", message, name)


def _stone_off_island(board: Board, name: str) -> Violation:
    if not board.islands:
        return violation("stone-island", f"stone {name} needs an island, and there is none", name)
    squared, island = min((distance_squared(board.points[name], at), n) for n, at in board.islands)
    message = (
        f"stone {name} is {sqrt(squared):.2f} mm from the centre of island {island}, the nearest, "
        f"and may be {board.rim} mm: {_by(sqrt(squared) - board.rim)} too far"
    )
    return violation("stone-island", message, name)


def _stone_overlap(board: Board, name: str, other: str) -> Violation:
    apart = sqrt(distance_squared(board.points[name], board.points[other]))
    need = max(board.radius(name) + board.radius(other), 1)
    message = (
        f"stone {name} is {apart:.2f} mm from the centre of {_support(board, other)}, "
        f"and needs {need} mm: {_by(need - apart)} too close"
    )
    return violation("stone-spacing", message, name, other)


def stone_spacing(island: str) -> Violation:
    return violation("stone-spacing", f"island {island} already has a stone", island)


def stone_supply(position: Position) -> Violation:
    message = (
        f"the supply has {position.rules.stone_supply} stones in all, "
        f"and the board holds {len(position.stones)}"
    )
    return violation("stone-supply", message)


def remove_target(piece: Plank | str) -> Violation:
    if isinstance(piece, Plank):
        return violation("remove-target", f"{piece} is not on the board", piece)
    return violation("remove-target", f"there is no stone on {piece}", piece)


def remove_occupied(position: Position, plank: Plank) -> Violation:
    message = f"the {listed(position.pawns_on(plank))} pawn stands on {plank}"
    return violation("remove-occupied", message, plank)


def remove_in_use(position: Position, stone: str) -> Violation:
    planks = position.planks_on(stone)
    return violation("remove-in-use", f"stone {stone} carries {listed(planks)}", stone, *planks)


def reserve_size(colour: str, planks: Sequence[Plank]) -> Violation:
    """`planks` are those of one size."""
    message = f"{colour}'s reserve can't hold {listed(planks)}: each is size {planks[0].size}"
    return violation("reserve-size", message, *planks)


def reserve_colours(position: Position, colour: str, reserve: Iterable[Plank]) -> Violation:
    colours = listed(sorted({plank.colour for plank in reserve}))
    limit = position.rules.reserve_colours
    message = f"{colour}'s reserve can't hold {colours} planks; the limit on colours is {limit}"
    return violation("reserve-colours", message)


def move_adjacent(position: Position, start: Place, place: Place) -> Violation:
    if isinstance(place, Plank) and position.span_of(place) is None:
        return violation("move-adjacent", f"{place} is not on the board", place)
    return violation("move-adjacent", f"{place} is not adjacent to {start}", place)


def move_occupied(position: Position, place: Place) -> Violation:
    message = f"the {listed(position.pawns_on(place))} pawn stands on {place}"
    return violation("move-occupied", message, place)


def u_turn(place: Place) -> Violation:
    message = f"move2 can't end on {place}, where it began, unless u_turn = true"
    return violation("move-adjacent", message, place)


def jump_from_village(village: Place) -> Violation:
    message = f"a jump can't start in the village {village}, unless jump_from_village = true"
    return violation("jump-over", message, village)


def jump_over(start: Place, over: Place) -> Violation:
    return violation("jump-over", f"{over} is not a plank next to {start} with a pawn on it", over)


def jump_landing(position: Position, colour: str, over: Place, land: Place) -> Violation:
    start = position.player(colour).pawn
    if land == start:
        cause = f"a jump can't land on {land}, where it began"
    elif (isinstance(land, Plank) or position.rules.village_holds_one) and position.pawns_on(land):
        cause = f"the {listed(position.pawns_on(land))} pawn stands on {land}"
    elif position.rules.jump_on_same_stone:
        cause = f"{land} is not adjacent to {over}"
    else:
        cause = f"{land} is not adjacent to {over} at the end away from {start}"
    return violation("jump-landing", cause, land)


def dead_end(card: str, place: Place) -> Violation:
    if card == "jump":
        return violation("jump-landing", f"there is nowhere to land beyond {place}", place)
    return violation("compulsory", f"{card} takes two steps, and none is open from {place}", place)


def pawn_place(colour: str, place: Place) -> Violation:
    cause = "is not on the board" if isinstance(place, Plank) else "is no plank or village"
    return violation("pawn-place", f"the {colour} pawn stands on {place}, which {cause}", place)


def pawn_shared(position: Position, plank: Plank) -> Violation:
    message = f"the {listed(position.pawns_on(plank))} pawns share {plank}"
    return violation("pawn-shared", message, plank)


def one_winner(position: Position) -> Violation:
    arrived = list(filter(position.at_goal, position.colours))
    message = f"the {listed(arrived)} pawns are each at their goal, but the first ends the game"
    return violation("one-winner", message, *(position.board.goals[each] for each in arrived))


def game_over(position: Position) -> Violation:
    return violation("one-winner", f"the game is over: {outcome(position.winners)}")


def _turn(ahead: int) -> str:
    return f"turn {ahead + 1}" if ahead else "this turn"


def card_not_held(colour: str, card: str) -> Violation:
    return violation("program-card", f"{card} is not in {colour}'s hand")


def card_repeated(colour: str, card: str, turns_ahead: int = 0) -> Violation:
    return violation("program-card", f"{colour} can't play {card} twice in {_turn(turns_ahead)}")


def program_dragon(
    position: Position, colour: str, dragons: Iterable[str], turns_ahead: int = 0
) -> Violation:
    message = (
        f"{colour} can't play {listed(dragons)} in {_turn(turns_ahead)}; "
        f"the limit on dragons is {position.rules.dragons_per_turn}"
    )
    return violation("program-dragon", message)


def must_put_stone(island: str) -> Violation:
    return violation(
        "compulsory", f"a stone must be put down: {_spot(island)} can take one", island
    )


def must_choose_plank(position: Position, colour: str) -> Violation:
    reserve = position.player(colour).reserve
    return violation("compulsory", f"{colour} must choose a plank: it holds {listed(reserve)}")


def must_lay(plank: Plank, span: Span) -> Violation:
    return violation("compulsory", f"{plank} is not lost: it fits on {span}", plank)


def must_lay_another(plank: Plank, other: Plank, span: Span) -> Violation:
    message = f'{plank} is not lost: {other} fits on {span}, and lose_plank = "last-resort"'
    return violation("compulsory", message, plank, other)


def must_remove(piece: Plank | str) -> Violation:
    name = piece if isinstance(piece, Plank) else f"stone {piece}"
    return violation("compulsory", f"something must be removed: {name} can be taken", piece)


def must_move(place: Place) -> Violation:
    return violation("compulsory", f"the pawn doesn't fall: it can step to {place}", place)


def must_stay() -> Violation:
    return violation("compulsory", 'the pawn doesn\'t fall: "move2 stays" is always legal here')


def may_not_stay() -> Violation:
    return violation("compulsory", '"move2 stays" needs move2_may_stay = true under [rules]')


def must_jump(over: Place, land: Place) -> Violation:
    message = f"the pawn doesn't fall: it can jump over {over} to {land}"
    return violation("compulsory", message, over, land)


def must_step_twice(place: Place) -> Violation:
    return violation("compulsory", f"move2 takes two steps: entering {place} doesn't end it", place)


def must_stop(goal: Place) -> Violation:
    return violation(
        "compulsory", f"entering {goal} wins at once, so there is no second step", goal
    )


def must_play(colour: str) -> Violation:
    return violation("compulsory", f"{colour} can't pass: every slot holds a card")


def not_cancelled(colour: str, card: str) -> Violation:
    return violation("compulsory", f"no dragon cancels {colour}'s {card} in this slot")
