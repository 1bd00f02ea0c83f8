"""Claims about which seats a board's symmetries exchange."""

import cmath
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product

from rdsolve.files.writing import position_to_dict
from rdsolve.logic.checker import check
from rdsolve.model.actions import Action
from rdsolve.model.board import Board
from rdsolve.model.graphs import spans_of
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.model.position import Position
from rdsolve.model.symmetry import is_symmetric
from rdsolve.prover.claims import Claim, Finding, Setting
from rdsolve.rules.messages import listed

_SCOPE = "this board: every span with its size, crossings, clearances and goals"


def _seatings(board: Board, shift: int, mirrored: bool) -> dict[str, str]:
    seats, way = board.seats, -1 if mirrored else 1
    return {seat: seats[(shift + way * n) % len(seats)] for n, seat in enumerate(seats)}


def _kind(setting: Setting, shift: int) -> str | None:
    """The kind of symmetry, if any, that takes the first seat that many seats on."""
    for kind, mirrored in (("a turn", False), ("a mirror", True)):
        setting.session.tick()
        if is_symmetric(setting.board, _seatings(setting.board, shift, mirrored)):
            return kind
    return None


def distinct_starts(setting: Setting, starts: Iterable[Position]) -> list[Position]:
    """Of these new games, those that no symmetry takes to an earlier one, order of play and all."""
    board = setting.board

    @cache
    def is_symmetry(shift: int, mirrored: bool) -> bool:
        setting.session.tick()
        return is_symmetric(board, _seatings(board, shift, mirrored))

    def alike(one: Position, other: Position) -> bool:
        return any(
            tuple(map(_seatings(board, *way).get, one.order)) == other.order and is_symmetry(*way)
            for way in product(range(len(board.seats)), (False, True))
        )

    kept: list[Position] = []
    for start in starts:
        if not any(alike(earlier, start) for earlier in kept):
            kept.append(start)
    return kept


def seats_equivalent(claim: Claim, setting: Setting) -> Finding:
    seats = setting.board.seats
    kinds: dict[str, list[str]] = {}
    for shift, seat in enumerate(seats[1:], 1):
        if not (kind := _kind(setting, shift)):
            return _refuted(setting, shift, f"no symmetry takes {seats[0]}'s seat to {seat}'s")
        kinds.setdefault(kind, []).append(seat)
    detail = "; ".join(f"{kind} takes {seats[0]} to {listed(to)}" for kind, to in kinds.items())
    if "a mirror" in kinds:
        detail += " (a mirror also reverses the order of play)"
    return Finding("proved", _SCOPE, detail)


def turn_by_one_seat(claim: Claim, setting: Setting) -> Finding:
    if _kind(setting, 1) == "a turn":
        return Finding("proved", _SCOPE)
    return _refuted(setting, 1, "no symmetry takes each seat to the next")


def _turned(board: Board, shift: int) -> Callable[[str], str]:
    """Where a turn of the board by that many seats leaves each support: on the nearest one."""
    seating, centre = _seatings(board, shift, mirrored=False), complex(*board.size) / 2
    turn = cmath.exp(2j * cmath.pi * shift / len(board.seats))

    def nearest(name: str) -> str:
        lands = centre + (complex(*board.points[name]) - centre) * turn
        return min(board.islands, key=lambda island: abs(complex(*island.at) - lands)).name

    return lambda name: seating.get(name) or nearest(name)


def _refuted(setting: Setting, shift: int, detail: str) -> Finding:
    """The search for a symmetry is the proof. The scenario shows where the obvious one fails."""
    session, board, rules = setting
    hero, turned = board.seats[0], _turned(board, shift)
    start = Position.start(board, [hero], rules)
    for span in spans_of(board):
        image = Span.between(*map(turned, span))
        needs = [board.size_needed(each) or len(board.sizes) + 1 for each in (span, image)]
        if image.a == image.b or needs[0] == needs[1]:
            continue
        position = start.with_stones({end for end in (*span, *image) if board.is_island(end)})
        fits, fails = (
            Action("plank1", (Laid(Plank(hero, min(needs)), each),))
            for each in ((span, image) if needs[0] < needs[1] else (image, span))
        )
        good, bad = (
            check(position, hero, action, budget=session.budget, repair=False)
            for action in (fits, fails)
        )
        if good.legal and not bad.legal:
            illegal = {str(fails): sorted({violation.rule for violation in bad.violations})}
            scenario = position_to_dict(
                position, hero, expect={"legal": [str(fits)], "illegal": illegal}
            )
            shown = (
                f"turning the board takes {span} nearest to {image}, and they need different planks"
            )
            return Finding("refuted", _SCOPE, f"{detail}: {shown}", scenario)
    return Finding(
        "refuted", _SCOPE, detail, position_to_dict(start, hero, expect={"violations": []})
    )
