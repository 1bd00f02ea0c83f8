"""What can be pointed at on the board, and what pointing there does.

A target is a disc (`at`, `r`), a bar (`at`, `to`, `r`) or, with `free`, any point of the board.
`why` lists the rules that it breaks. `send` is what the page does when it is chosen.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import dist

from rdsolve.draw.pieces import PieceDrawing
from rdsolve.draw.shapes import XY, Kit
from rdsolve.errors import Violation
from rdsolve.files import notation
from rdsolve.files.positions import parse_player
from rdsolve.model.board import Board
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.model.position import Position
from rdsolve.questions.goals import Goal
from rdsolve.report.answers import violation_records
from rdsolve.rules import building
from rdsolve.web.edits import lifted
from rdsolve.web.request import Json, Posted

MAX_SPANS = 600


def _inset(a: XY, b: XY, by: float) -> XY:
    share = min(by / (dist(a, b) or 1), 0.45)
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def span_shape(board: Board, span: Span) -> Json:
    """The open water between a span's supports."""
    a, b = (board.points[end] for end in span)
    half = Kit(board).plank_width / 2
    at = _inset(a, b, board.radius(span.a) + half)
    return {"at": at, "to": _inset(b, a, board.radius(span.b) + half), "r": half}


def place_shape(position: Position, place: Place) -> Json:
    board = position.board
    if isinstance(place, Plank):
        span = position.span_of(place)
        assert span is not None
        shape = span_shape(board, span)
        return shape | {"r": shape["r"] * 1.4}
    kit = Kit(board)
    if board.is_village(place):
        return {"at": board.points[place], "r": kit.village_radius}
    bare = board.is_island(place) and not position.rules.free_stones
    radius = max(board.island_radius * bare, kit.stone_radius + 2 * kit.unit)
    return {"at": board.points[place], "r": radius}


def target(
    name: object, label: str, shape: Json, send: Json, why: Iterable[Violation] = ()
) -> Json:
    return {"name": str(name), "label": label, **shape, "send": send, "why": violation_records(why)}


def near_spans(position: Position) -> list[Span]:
    """The spans between supports that the longest plank reaches, the shortest first."""
    board = position.board
    supports = dict.fromkeys((*board.seats, *position.stones))
    spans = (Span.between(*ends) for ends in combinations(supports, 2))
    near = [span for span in spans if board.size_needed(span) and not board.is_village(span.b)]
    return sorted(near, key=lambda span: dist(*(board.points[end] for end in span)))


def span_targets(position: Position, plank: Plank, send: str) -> Iterator[Json]:
    """Every legal span for a plank, and the illegal ones nearby. `send` is "edit" or "part"."""
    board, legal = position.board, building.open_spans(position, plank)
    taken = {laid.span for laid in position.planks}
    others = [span for span in near_spans(position) if span not in taken][:MAX_SPANS]
    for span in dict.fromkeys((*legal, *others)):
        laid = Laid(plank, span)
        why = () if span in legal else building.lay_violations(position, laid)
        does = {"op": "plank", "name": str(laid)} if send == "edit" else str(laid)
        yield target(span, f"Lay {plank} on {span}", span_shape(board, span), {send: does}, why)


def _edit(op: str, name: object, **more: str) -> Json:
    return {"edit": {"op": op, "name": str(name), **more}}


def _stone_targets(position: Position) -> Iterator[Json]:
    for name in dict.fromkeys(position.stones):
        shape = place_shape(position, name)
        yield target(name, f"Remove stone {name}", shape, _edit("erase", name)) | {"quiet": True}
    for name, _ in () if position.rules.free_stones else position.board.islands:
        if name not in position.stones:
            shape, why = place_shape(position, name), building.stone_violations(position, name)
            label = f"Put a stone on island {name}"
            yield target(name, label, shape, _edit("stone", name), why) | {"quiet": True}


def _plank_targets(position: Position, tool: Posted) -> Iterator[Json]:
    """A span can also be given by its two ends, so that any at all can be tried."""
    board = position.board
    plank = tool["name"].read(notation.parse_plank, board)
    position, held = lifted(position, plank), {"kind": "plank", "name": str(plank)}
    ends = list(dict.fromkeys((*board.seats, *position.stones)))
    start = tool["from"].word() if "from" in tool else None
    if start not in ends:
        yield from span_targets(position, plank, "edit")
    for end in ends:
        shape = place_shape(position, end)
        if start not in ends:
            send = {"tool": held | {"from": end}}
            yield target(end, f"Start {plank} at {end}", shape, send) | {"quiet": True}
        elif end == start:
            yield target(end, "Start somewhere else", shape, {"tool": held}) | {"held": True}
        else:
            laid = Laid(plank, Span.between(str(start), end))
            why = building.lay_violations(position, laid)
            yield target(end, f"Lay {plank} on {laid.span}", shape, _edit("plank", laid), why)


def _planks(position: Position) -> list[Plank]:
    return list(dict.fromkeys(laid.plank for laid in position.planks))


def _pawn_targets(position: Position, tool: Posted) -> Iterator[Json]:
    colour = tool["name"].read(parse_player, position.colours)
    places: list[Place] = [*position.board.seats, *_planks(position)]
    for place in places:
        send = _edit("pawn", place, colour=colour)
        yield target(place, f"Put {colour}'s pawn on {place}", place_shape(position, place), send)


def _erase_targets(position: Position) -> Iterator[Json]:
    pieces: list[Place] = [*_planks(position), *dict.fromkeys(position.stones)]
    for piece in pieces:
        label = f"Remove {'' if isinstance(piece, Plank) else 'stone '}{piece}"
        yield target(piece, label, place_shape(position, piece), _edit("erase", piece))
    drawing = PieceDrawing(position)
    for player in position.players:
        if (colour := player.colour) != player.pawn:
            shape = {"at": drawing.spot(player.pawn, colour), "r": 9 * drawing.kit.unit}
            send = _edit("pawn", colour, colour=colour)
            yield target(f"pawn {colour}", f"Send {colour}'s pawn home", shape, send)


def _goal_targets(position: Position, tool: Posted) -> Iterator[Json]:
    """For a pawn, a place or a span. A span is given by its ends, which need no stones yet."""
    board, key = position.board, tool["key"].one_of(("pawns", "stones", "planks"))
    held, wish = {"kind": "goal", "key": key}, "a plank across"
    if key == "pawns":
        held["name"] = tool["name"].read(parse_player, position.colours)
        wish = f"{held['name']} across"

    def aim(place: Place, value: object, words: str) -> Json:
        edit = {"op": "goal", "key": key, "value": str(value), "colour": held.get("name")}
        return target(place, f"Goal: {words}", place_shape(position, place), {"edit": edit})

    islands = () if position.rules.stone_placement == "water" else board.islands
    sites = list(dict.fromkeys((*(name for name, _ in islands), *position.stones)))
    if key == "stones":
        yield from (aim(name, name, f"a stone on {name}") for name in sites)
    elif (start := tool.get("from", "").word()) in (*board.seats, *sites):
        shape = place_shape(position, start)
        yield target(start, "Start somewhere else", shape, {"tool": held}) | {"held": True}
        for end in (*board.seats, *sites):
            span = Span.between(start, end)
            if end != start and not board.is_village(span.b) and board.size_needed(span):
                yield aim(end, span, f"{wish} {span}")
    else:
        for plank in _planks(position):
            where = plank if key == "pawns" else position.span_of(plank)
            yield aim(
                plank, where, f"{held['name']} on {plank}" if key == "pawns" else f"{wish} {where}"
            )
        for name in (*board.seats, *sites):
            if key == "pawns" and board.is_village(name):
                yield aim(name, name, f"{held['name']} in village {name}")
            else:
                shape, send = place_shape(position, name), {"tool": held | {"from": name}}
                yield target(name, f"Start a span at {name}", shape, send) | {"quiet": True}


def goal_shapes(position: Position, goal: Goal) -> list[Json]:
    """The places and spans that a goal names. A plank counts while it is on the board."""
    spans = (each.span if isinstance(each, Laid) else each for each in goal.planks)
    named = [*(where for _, where in goal.pawns), *goal.stones, *spans]
    return [
        span_shape(position.board, each) if isinstance(each, Span) else place_shape(position, each)
        for each in named
        if not isinstance(each, Plank) or position.span_of(each)
    ]


def spacing(position: Position) -> list[Json]:
    """The zones where a free stone's centre may not lie, or on islands, those where it may."""
    board = position.board
    clearance = board.stone_radius + board.plank_width / 2
    zones = [
        {"kind": "closed", "at": board.points[a], "to": board.points[b], "r": clearance}
        for _, (a, b) in position.planks
    ]
    if position.rules.stone_placement == "water":
        return zones + [
            {
                "kind": "closed",
                "at": board.points[name],
                "r": board.stone_radius + board.radius(name),
            }
            for name in (*board.seats, *position.stones)
        ]
    taken = {island for name in position.stones for island in board.islands_under(name)}
    free = (at for name, at in board.islands if name not in taken)
    return [*({"kind": "open", "at": at, "r": board.rim} for at in free), *zones]


def free_surface(position: Position) -> Json:
    board = position.board
    return {"size": board.size, "r": Kit(board).stone_radius, "zones": spacing(position)}


def for_tool(position: Position, tool: Posted) -> Json:
    """The targets of one of the editor's tools."""
    kind = tool["kind"].one_of(("stone", "plank", "pawn", "erase", "goal"))
    if kind == "stone":
        free = free_surface(position) if position.rules.free_stones else None
        return {"targets": list(_stone_targets(position)), "free": free}
    if kind == "erase":
        return {"targets": list(_erase_targets(position))}
    listing = {"plank": _plank_targets, "pawn": _pawn_targets, "goal": _goal_targets}[kind]
    return {"targets": list(listing(position, tool))}


def probe(position: Position, point: str) -> Json:
    """What a free stone at this point would break, and which plank reaches each support from it."""
    board = position.board
    name = notation.parse_support(point, board)
    reaches = []
    for other in dict.fromkeys((*board.seats, *position.stones)):
        span = Span.between(name, other)
        if other != name and (size := board.size_needed(span)):
            apart = round(dist(board.points[name], board.points[other]))
            reaches.append({"name": other, "to": board.points[other], "size": size, "mm": apart})
    return {
        "at": board.points[name],
        "why": violation_records(building.stone_violations(position, name)),
        "reach": board.reach(board.sizes[-1], Span(name, name)),
        "reaches": reaches,
    }
