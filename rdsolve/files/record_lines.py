"""One line of a game record, as people type it.

Nothing here knows the board: names are looked up when the record is played.
"""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from rdsolve.files.fields import Field, normal
from rdsolve.model.actions import KEYWORDS
from rdsolve.model.cards import BASIC_CARDS

_FILLERS = {"and", "at", "on", "onto", "over", "plays", "then", "to", "island", "islands"}
_SPELLINGS = {"fall": "falls", "fell": "falls", "stay": "stays", "nothing": "none"}
NAME = r"[^\W\d_]+"
CARD = r"(?:(?:stone|plank|move)[ -]?[12]|remove|jump|dragon)\b"
COMMENT = re.compile(r"(?:#|//).*|\([^()]*\)")
_NUMBERS = re.compile(
    r"(?:(?:turn|round|t) ?(?P<turn>[0-9]{1,6})\W*|(?P<short>[0-9]{1,6})[.,:/-](?=[0-9]))?"
    r"(?:(?:slot ?)?(?P<slot>[0-9]{1,6})\b)?[^\w?]*"
)
_RESULT = re.compile(rf"(?:result|winner)\W+({NAME})(?: wins)?|({NAME}) (?:wins|won|has won)")


class Entry(NamedTuple):
    """One player's card and choices. Without a colour, it goes by the order of play."""

    colour: str | None
    words: str


class Line(NamedTuple):
    """`place` gives its number in the file. Whatever else it states is checked in play."""

    place: str
    turn: int | None = None
    slot: int | None = None
    entries: tuple[Entry, ...] = ()
    winner: str | None = None


def read_line(row: Field) -> Line | None:
    """None for a line that says nothing."""
    words = normal(re.sub('-+>|=>|[\u2192"\u201c\u201d*!&+]', " ", COMMENT.sub(" ", row.text())))
    words = re.sub(r"^[^\w?]+", "", words)
    numbers = _NUMBERS.match(words)
    assert numbers  # Every part of the pattern is optional.
    entries, winner = list[Entry](), None
    for piece in re.split("[;|/]", words[numbers.end() :]):
        if result := _RESULT.fullmatch(piece := piece.strip(" ,.=_-")):
            winner = result[1] or result[2]
        else:
            entries += _entries(piece.removesuffix(" wins"))
    written = numbers["turn"] or numbers["short"], numbers["slot"]
    turn, slot = (int(number) if number else None for number in written)
    if turn is None and not (entries or winner):
        return None
    return Line(row.key, turn, slot, tuple(entries), winner)


def _words(piece: str) -> list[str]:
    piece = re.sub(
        r"([0-9]+) ?, ?([0-9]+)|[,:.]", lambda m: f"{m[1]},{m[2]}" if m[1] else " ", piece
    )
    piece = re.sub(r"\b(stone|plank|move)[ -]([12])\b(?!-)", r"\1\2", piece)
    piece = re.sub(rf"-(?={CARD}|(?:cancell?ed|falls?|fell|stays?|lost|none)\b)", " ", piece)
    piece = re.sub(r"\bfrom ([\w,]+) to ([\w,]+)", r"\1-\2", piece)
    piece = re.sub(r" in(?:to)? the (?:river|water)\b", "", piece)
    piece = " ".join(_SPELLINGS.get(word, word) for word in piece.split() if word not in _FILLERS)
    return re.sub(rf"\bdragon (?!{CARD})({NAME})\b", r"dragon-\1", piece).split()


@lru_cache(1024)
def _is_card(word: str) -> bool:
    """A misspelt card counts, so that the message about it can be the right one."""
    if word in ("wait", "?") or word.partition("-")[0] == "dragon":
        return True
    return bool(get_close_matches(word.partition("-")[0], (*BASIC_CARDS, "dragon"), cutoff=0.8))


def _entries(piece: str) -> list[Entry]:
    """Each card starts an entry, so no mark is needed between two.

    A colour just before a card may be its player, or the village where the last card ended. It is
    the player if the first card has one too.
    """
    words = _words(piece)
    starts = [index for index, word in enumerate(words) if _is_card(word)]
    is_named = len(words) > 1 and not _is_card(words[0])
    if words and (not starts or starts[0] > 1):
        starts.insert(0, int(is_named))  # Where a card should be.

    def colour(start: int) -> str | None:
        before = words[start - 1] if is_named else ""
        is_name = before.isalpha() and before not in (*KEYWORDS, "stays") and not _is_card(before)
        return before if is_name or (is_named and start == 1) else None

    ends = [start - bool(colour(start)) for start in starts[1:]] + [len(words)]
    return [Entry(colour(a), " ".join(words[a:b])) for a, b in zip(starts, ends, strict=False)]
