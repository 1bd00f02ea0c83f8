"""Reading a puzzle's `[goal]` table."""

from collections.abc import Callable
from typing import Any

from rdsolve.errors import InputError
from rdsolve.files import notation, schema
from rdsolve.files.expectations import keyed
from rdsolve.files.fields import Field, quoted
from rdsolve.files.positions import parse_player
from rdsolve.model.board import Board
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.model.position import Position
from rdsolve.questions.answers import MAX_SLOTS
from rdsolve.questions.goals import WIN, Goal


def _parse_span(word: str, board: Board) -> Span:
    span = notation.parse_span(word, board)
    if span.a == span.b or all(map(board.is_village, span)):
        raise InputError(f"{span} is no span: a plank joins two supports, not both villages")
    if all(end in board.points for end in span) and not board.size_needed(span):
        raise InputError(f"{span} is no span of this board: no plank reaches across it")
    return span


def _in_game(plank: Plank, position: Position) -> Plank:
    """A player's own plank that is lost, or left out, only makes the goal one that can't be met."""
    held = (each for player in position.players for each in player.reserve)
    known = position.span_of(plank) or plank in (*held, *position.lost)
    if not known and plank.colour not in position.colours:
        raise InputError(f"{plank} is not in the game: it is neither on the board nor in a reserve")
    return plank


def _parse_standing(word: str, position: Position) -> Place | Span:
    board = position.board
    if "-" in word:
        return _parse_span(word, board)
    place = notation.parse_place(word, board)
    if isinstance(place, str) and not board.is_village(place):
        raise InputError(f"no pawn stands on the stone {place}; name a village, plank or span")
    return _in_game(place, position) if isinstance(place, Plank) else place


def _parse_stone(word: str, board: Board) -> str:
    if board.is_village(name := notation.parse_support(word, board)):
        raise InputError(f"{name} is a village, where no stone can stand; name an island")
    return name


def _parse_plank(word: str, position: Position) -> Laid | Span:
    board = position.board
    if "-" not in word:
        plank = notation.parse_plank(word.partition(" ")[0], board)
        raise InputError(f'{quoted(word)} needs a span, as in "{plank} 6-11", or "6-11" for any')
    plank_name, _, ends = word.partition(" ")
    if "-" in plank_name or "," in plank_name:
        return _parse_span(word, board)
    plank = _in_game(notation.parse_plank(plank_name, board), position)
    return Laid(plank, _parse_span(ends, board))


def read_goal(field: Field, position: Position) -> Goal:
    board, colours = position.board, position.colours

    def each(parser: Callable[..., Any], context: object) -> Callable[[Field], tuple[Any, ...]]:
        return lambda f: tuple(dict.fromkeys(f.read_all(parser, context)))

    def standing(f: Field) -> Place | Span:
        return f.read(_parse_standing, position)

    readers: dict[str, Callable[[Field], Any]] = {
        "pawns": lambda f: tuple(keyed(f, standing, parse_player, colours).items()),
        "fell": each(parse_player, colours),
        "stones": each(_parse_stone, board),
        "planks": each(_parse_plank, position),
        "winner": lambda f: f.read(parse_player, colours),
        "survive": lambda f: f.whole(1, MAX_SLOTS),
        "help": Field.flag,
    }
    fields = schema.table(field, schema.GOAL_KEYS)
    if "survive" in fields and (others := sorted(fields.keys() - {"survive"})):
        raise fields["survive"].error(f"stands alone; take out `{others[0]}`, or `survive`")
    goal = Goal(**{key: readers[key](fields[key]) for key in sorted(fields)})
    if goal == WIN:
        keys = ", ".join(schema.GOAL_KEYS)
        raise field.error(f"is empty: it names nothing to achieve; remove it, or add one of {keys}")
    return goal
