"""Reading places, bridges and turns. As in the main game, what is well formed may be illegal."""

import re

from rdsolve.bridges.model import CARDS, OPEN, PASS, Bridge, Entry, Play, Try, Turn
from rdsolve.errors import InputError
from rdsolve.files.fields import normal, quoted, suggestion
from rdsolve.files.notation import parse_colour, parse_support
from rdsolve.model.board import Board
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.pieces import Span

_FORMS = {
    "push": "push COLOUR FROM TO",
    "whirlpool": "whirlpool ISLAND",
    "clear": "clear ISLAND",
    "cross": "cross FROM TO",
    "pay": "pay FROM TO CARD",
}


def _words(text: str) -> list[str]:
    text = normal(text)
    if point := re.search(r"[0-9]+ ?[,.] ?[0-9]+", text):
        raise InputError(
            f"{quoted(point[0])} is no place: the bridges game has no coordinates, "
            "so name an island by its number"
        )
    if re.search(r"^-|--", text):
        raise InputError(f"{quoted(text)} has a dash that joins nothing")
    return re.sub("[-,;>]", " ", text).split()


def parse_word(text: str, known: tuple[str, ...], what: str) -> str:
    """One of the known words. One from the main game is named as such."""
    if (word := normal(text)) in known:
        return word
    if word in BASIC_CARDS or word.startswith("dragon"):
        hint = f"it belongs to the main game. The {what}s here are {', '.join(known)}"
    else:
        hint = suggestion(word, known, f"{what}s")
    raise InputError(f"the bridges game has no {what} {quoted(word)}; {hint}")


def parse_card(text: str) -> str:
    return parse_word(text, CARDS, "card")


def parse_place(text: str, board: Board) -> str:
    if len(words := _words(text)) != 1:
        raise InputError(f"{quoted(text)} is not one island's number or one village")
    return parse_support(words[0], board)


def parse_crossing(text: str, board: Board) -> tuple[str, str]:
    if len(words := _words(text)) != 2:
        raise InputError(f'{quoted(text)} is not a crossing; write FROM TO, as in "6 11"')
    return parse_support(words[0], board), parse_support(words[1], board)


def parse_bridge(text: str, board: Board) -> Bridge:
    if len(words := _words(text)) != 3:
        example = f"{board.seats[0]} 6-11"
        raise InputError(
            f'{quoted(text)} is not a bridge; write its colour and two ends, as in "{example}"'
        )
    ends = (parse_support(word, board) for word in words[1:])
    return Bridge(parse_colour(words[0], board), Span.between(*ends))


def _part(verb: str, words: list[str], board: Board) -> Play | Try:
    if verb == "push":
        at, to = (parse_support(word, board) for word in words[1:])
        return Play(verb, at, parse_colour(words[0], board), to)
    if verb in CARDS:
        return Play(verb, parse_support(words[0], board))
    start, end = (parse_support(word, board) for word in words[:2])
    return Try(start, end, parse_card(words[2]) if verb == "pay" else "")


def parse_turn(text: str, board: Board) -> Turn:
    """`pass`, or a try with at most one card before it: `clear 11, cross 6 11`."""
    words = _words(text)
    if words in (["pass"], ["wait"]):
        return PASS
    if not words or words == [OPEN]:
        raise InputError(f"{quoted(text)} names no turn; write one out, as in `cross 6 11`")
    turn = PASS
    while words:
        if turn.attempt or words[0] in ("pass", "wait") or (turn.play and words[0] in CARDS):
            raise InputError(
                f"{quoted(text)} is more than a turn: that is `pass` alone, or at most one card "
                "and then one try, as in `clear 11, cross 6 11`"
            )
        verb = parse_word(words[0], (*_FORMS, "pass"), "action")
        size = len(_FORMS[verb].split())
        try:
            if len(words) < size:
                raise InputError("something is missing")
            part = _part(verb, words[1:size], board)
        except InputError as error:
            raise InputError(f"{quoted(text)} doesn't fit `{_FORMS[verb]}`: {error}") from None
        turn = Turn(part) if isinstance(part, Play) else Turn(turn.play, part)
        words = words[size:]
    return turn


def parse_entry(text: str, board: Board) -> Entry:
    return OPEN if normal(text) == OPEN else parse_turn(text, board)
