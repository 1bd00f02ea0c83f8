"""Reading the names of pieces, cards and actions. `str()` of each result writes it again.

A name that the board doesn't know is an error here. One that it knows is always accepted, even
where the rules forbid it, so that the checker can name the broken rule.
"""

import re
from collections.abc import Iterable

from rdsolve.errors import InputError
from rdsolve.files import points
from rdsolve.files.fields import normal, quoted, suggestion
from rdsolve.model.actions import ANY, PLANK_NAME, WAIT, Action, read_action
from rdsolve.model.board import Board
from rdsolve.model.cards import BASIC_CARDS, STONE_CARDS, dragon, is_dragon
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.rules.messages import may_not_stay

_FORMS = {
    "stone1": "one island, as in `stone1 12`",
    "stone2": "two islands, as in `stone2 12 17` or `stone2 12 none`",
    "plank1": "a plank and its span, as in `plank1 red3 red-19` or `plank1 red1 lost`",
    "plank2": "two planks, each with its span, as in `plank2 red3 red-19 red4 19-20`",
    "remove": "one plank or stone, as in `remove red3` or `remove 12`",
    "move1": "one plank or village, as in `move1 red3`",
    "move2": "the two places entered, as in `move2 red3 red4`",
    "jump": "the plank jumped over and the place landed on, as in `jump red3 red4`",
}


def _form(card: str, board: Board) -> str:
    if card in STONE_CARDS and board.naming != "islands":
        example = "stone1 120,85" if card == "stone1" else "stone2 120,85 200,90"
        return f"{'one point' if card == 'stone1' else 'two points'}, as in `{example}`"
    return _FORMS.get(card, "no choices")


def parse_colour(text: str, board: Board) -> str:
    name = normal(text)
    if not board.is_village(name):
        hint = suggestion(name, board.seats, "colours")
        raise InputError(f"this board has no colour {quoted(name)}; {hint}")
    return name


def parse_support(text: str, board: Board) -> str:
    """A village, an island, or a free stone's point."""
    name = normal(text)
    if "," in name:
        return points.parse_point(name, board)
    if re.fullmatch(r"[0-9]+", name):
        name = name.lstrip("0") or "0"
        if board.naming in ("points", "aliases"):
            return points.in_water(name, board)
        if not board.is_island(name):
            names = [island.name for island in board.islands]
            known = f"its islands run from {names[0]} to {names[-1]}" if names else "it has none"
            raise InputError(f"this board has no island {name[:30]}; {known}")
    elif not board.is_village(name):
        hint = suggestion(name, board.seats, "villages")
        raise InputError(f"{quoted(name)} is not an island's number or a village; {hint}")
    return name


def parse_plank(text: str, board: Board) -> Plank:
    name = normal(text)
    if not (found := PLANK_NAME.fullmatch(name)):
        example = f"{board.seats[0]}1"
        raise InputError(f"{quoted(name)} is not a plank; write a colour and size, as in {example}")
    plank = Plank(parse_colour(found[1], board), int(found[2]))
    if plank.size not in board.sizes:
        raise InputError(f"there is no plank {plank}; sizes run from 1 to {board.sizes[-1]}")
    return plank


def parse_place(text: str, board: Board) -> Place:
    """A plank, a village or an island."""
    name = normal(text)
    if re.fullmatch(r"[\w,]+-[\w,]+", name):
        raise InputError(f"{quoted(name)} is a span; here, name the plank that lies across it")
    return parse_plank(name, board) if PLANK_NAME.fullmatch(name) else parse_support(name, board)


def parse_place_or_span(text: str, board: Board) -> Place | Span:
    return parse_span(text, board) if "-" in normal(text) else parse_place(text, board)


def parse_span(text: str, board: Board) -> Span:
    points.refuse_negative(normal(text), board)
    ends = normal(text).split("-")
    if len(ends) != 2 or not all(ends):
        raise InputError(f"{quoted(text)} is not a span; join two ends with a dash, as in 6-11")
    return Span.between(*(parse_support(end, board) for end in ends))


def parse_laid(text: str, board: Board) -> Laid:
    plank, _, span = normal(text).partition(" ")
    if not span:
        raise InputError(f'{quoted(text)} must be a plank and its span, as in "pink2 6-11"')
    return Laid(parse_plank(plank, board), parse_span(span, board))


def parse_card(text: str, board: Board) -> str:
    name = normal(text)
    if is_dragon(name):
        return dragon(parse_colour(name.partition("-")[2], board))
    if name not in BASIC_CARDS:
        hint = suggestion(name, (*BASIC_CARDS, "dragon-COLOUR"), "cards")
        raise InputError(f"there is no card {quoted(name)}; {hint}")
    return name


_READERS = {
    "plank": parse_plank,
    "span": parse_span,
    "support": parse_support,
    "place": parse_place,
}


def parse_action(text: str, board: Board) -> Action:
    """An action, or a program's entry: a bare card, `wait` or `?`."""
    written = normal(text)
    if written in ("wait", "?"):
        return WAIT if written == "wait" else ANY
    if not written:
        raise InputError("an action is empty; write a card and its choices, as in `stone1 12`")
    return _read(written, board)


def parse_choice(text: str, board: Board, begun: Action) -> Action:
    """An action that has been begun, with one more part, or else with its outcome."""
    if not normal(text):
        raise InputError(f"a choice is empty; {begun.card} takes {_form(begun.card, board)}")
    return _read(f"{begun} {normal(text)}", board, len(begun.parts) + 1)


def _read(written: str, board: Board, count: int | None = None) -> Action:
    points.refuse_negative(written, board)
    first, *words = re.sub(r"(?<=[0-9]) ?, ?(?=[0-9])", ",", written).split(" ")
    card = parse_card(first, board)
    try:
        action = read_action(card, words, lambda kind, word: _READERS[kind](word, board), count)
    except InputError as error:
        is_stay = words in (["stay"], ["stays"])
        cause = f"only move2 can stay, and {may_not_stay().message}" if is_stay else error
        raise type(error)(f"in {quoted(written)}: {cause}") from None
    if action is None:
        raise InputError(f"in {quoted(written)}: {card} takes {_form(card, board)}")
    return action


def parse_full_action(text: str, board: Board) -> Action:
    """An action that leaves nothing open."""
    action = parse_action(text, board)
    if action.is_open:
        wanted = _form(action.card, board) if action.names_card else "a card and its choices"
        raise InputError(f'"{action}" leaves its choices open; add {wanted}')
    return action


def parse_program(program: Iterable[Action | str], board: Board) -> list[Action]:
    """Entries, or one text with commas between them. A comma before a digit is within a point."""
    if isinstance(program, str):
        program = [entry for entry in re.split(r",(?!\s*[0-9])", program) if entry.strip()]
    return [parse_action(str(entry), board) for entry in program]
