"""Where a free stone may go, in words and as data, when the points are too many to list."""

from itertools import islice
from math import isqrt
from typing import Any

from rdsolve.model.actions import Action, Part
from rdsolve.model.cards import STONE_CARDS, part_count
from rdsolve.model.geometry import Point
from rdsolve.model.position import Position
from rdsolve.rules import effects, turns
from rdsolve.rules.messages import counted, listed
from rdsolve.rules.region import Region

MAX_CHOICES = 200
_EXAMPLES = 5


def is_unlistable(position: Position, hero: str, card: str) -> bool:
    if not (position.rules.free_stones and card in STONE_CARDS):
        return False
    return any(islice(turns.legal_actions(position, hero, card), MAX_CHOICES, MAX_CHOICES + 1))


def examples(position: Position, hero: str, card: str) -> list[Action]:
    """Legal actions, with stones spread along the way from the hero's village to its goal."""
    board = position.board
    (x, y), (to_x, to_y) = board.points[hero], board.points[board.goals[hero]]
    count = _EXAMPLES + 2
    way = [(x + (to_x - x) * i // count, y + (to_y - y) * i // count) for i in range(1, count)]
    actions = {}
    for start in range(_EXAMPLES):
        later = position
        parts: list[Part] = []
        for wanted in way[start : start + part_count(card)]:
            point = Region(later).nearest(wanted)
            parts.append(point and position.stone_at(point))
            later = effects.after_part(later, hero, card, parts[-1])
        actions[later.stones] = Action(card, tuple(parts))
    return list(actions.values())


def _island_points(region: Region, centre: Point) -> int:
    rim, count = region.position.board.rim, 0
    for dy in range(-rim, rim + 1):
        half = isqrt(rim * rim - dy * dy)
        for start, end in region.runs(centre[1] + dy):
            count += max(min(end, centre[0] + half) - max(start, centre[0] - half) + 1, 0)
    return count


def region_record(position: Position) -> dict[str, Any]:
    """A stone's centre lies within `x` and `y`, or on an island, and keeps `away_from` pieces."""
    board, region = position.board, Region(position)
    record: dict[str, Any] = {"points": region.count()}
    away: list[dict[str, Any]] = []
    if position.rules.stone_placement == "water":
        edge = board.stone_radius
        record |= {"x": [edge, board.size[0] - edge], "y": [edge, board.size[1] - edge]}
        for name in board.seats + position.stones:
            kind = "village" if board.is_village(name) else "stone"
            away.append({"kind": kind, "name": name, "at_least": max(edge + board.radius(name), 1)})
    else:
        record["islands"] = [
            {"name": name, "at": list(at), "within": board.rim, "points": points}
            for name, at in board.islands
            if (points := _island_points(region, at))
        ]
    clearance = board.stone_radius + board.plank_width / 2
    away += [{"kind": "plank", "name": str(p), "at_least": clearance} for p in position.planks]
    return record | {"away_from": away}


def region_text(position: Position, hero: str, card: str) -> str:
    record = region_record(position)
    lines = [
        f"{hero}'s choices with {card} are too many to list: a stone can go at any of "
        f"{record['points']:,} whole-millimetre points. Its centre must lie"
    ]
    if "islands" in record:
        most = max(island["points"] for island in record["islands"])
        names = (
            island["name"] + f" ({counted(island['points'], 'point')})" * (island["points"] < most)
            for island in record["islands"]
        )
        lines.append(f"  within {position.board.rim} mm of a free island's centre: {listed(names)}")
    else:
        lines.append("  at x from {} to {}, and y from {} to {}".format(*record["x"], *record["y"]))
    for kind, what in (("village", "centre"), ("stone", "centre"), ("plank", "middle line")):
        if alike := [item for item in record["away_from"] if item["kind"] == kind]:
            lines.append(f"  at least {alike[0]['at_least']:g} mm from each {kind}'s {what}")
    if card == "stone2":
        lines.append("The second stone then keeps the same rules, with the first on the board.")
    lines += ["For example:", *(f"  {action}" for action in examples(position, hero, card))]
    return "\n".join([*lines, 'To test a point: rdsolve check FILE --try "ACTION"'])
