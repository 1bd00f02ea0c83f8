"""Reading a free stone's point, and the board as a mode of placing stones needs it."""

import re
from dataclasses import replace

from rdsolve.errors import InputError
from rdsolve.files.fields import quoted
from rdsolve.model.board import Board
from rdsolve.model.geometry import within
from rdsolve.model.pieces import point_name
from rdsolve.model.position import Rules

_NUMBER = re.compile(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")
_LONGEST = 12


def refuse_negative(text: str, board: Board) -> None:
    """Name a minus sign for what it is, since elsewhere a dash joins a span's ends."""
    if "," in text and re.search(r"(^|^stone[12]|[-,])-[0-9.]|^stone2 \S+-[0-9.]+,", text):
        raise InputError(f"in {quoted(text)}: a coordinate is negative; {_extent(board)}")


def _extent(board: Board) -> str:
    return f"the board runs from 0,0 at its top left to {point_name(board.size)}"


def _coordinate(word: str, name: str, board: Board) -> int:
    if not _NUMBER.fullmatch(word):
        raise InputError(f"{quoted(name)} is not a point; write x,y in millimetres, as in 120,85")
    if abs(value := float(word)) >= 10**_LONGEST:
        raise InputError(f"the point {quoted(name)} is far off the board; {_extent(board)}")
    if not re.fullmatch(r"-?[0-9]+(\.0*)?", word):
        raise InputError(
            f"the point {quoted(name)} is not in whole millimetres; "
            f"write {round(value)} for {word[:20]}"
        )
    return int(value)


def parse_point(name: str, board: Board) -> str:
    """The one name of a stone at a written point."""
    if board.naming == "islands":
        raise InputError(
            f'a stone at the point {quoted(name)} needs stone_placement = "island" or "water" '
            "under [rules]; by default a stone stands at an island's centre, and has its number"
        )
    first, _, second = name.partition(",")
    point = _coordinate(first.strip(), name, board), _coordinate(second.strip(), name, board)
    if min(point) < 0:
        raise InputError(f"the point {quoted(name)} has a negative coordinate; {_extent(board)}")
    on_board = all(0 <= at <= size for at, size in zip(point, board.size, strict=True))
    if board.naming == "either":
        if point in board.centres:
            return board.centres[point]
        on_board = on_board or any(within(point, at, board.rim) for at in board.centres)
    if not on_board:
        raise InputError(f"the point {quoted(name)} is off the board; {_extent(board)}")
    return point_name(point)


def in_water(number: str, board: Board) -> str:
    """What an island's number means where there are no islands."""
    if board.naming == "aliases" and board.is_island(number):
        return point_name(board.points[number])
    example = point_name(board.points[number]) if board.is_island(number) else "120,85"
    raise InputError(
        f'there are no islands with stone_placement = "water", so {number[:30]} names nothing; '
        f'write the stone\'s point in quotes, as in "{example}"'
    )


def board_for(rules: Rules, board: Board, written_for_islands: bool) -> Board:
    """The board, reading names as the rules do.

    A file that only an override puts in the water still names its stones by their islands.
    """
    if rules.stone_placement == "island":
        for name, at in board.islands:
            if min(at) < board.rim:
                raise InputError(
                    f'with stone_placement = "island", island {name} must lie at least '
                    f"{board.rim} mm from the top and left edges, since no coordinate is negative"
                )
    if rules.stone_placement == "water" and written_for_islands:
        return replace(board, naming="aliases")
    return rules.named(board)
