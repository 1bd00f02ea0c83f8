"""Typed access to a file's data. Every complaint names the file and the key."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from rdsolve.errors import InputError

Parsed = TypeVar("Parsed")

MAX_ITEMS = 2_000

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_INVISIBLE = dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF], "")


def normal(text: str) -> str:
    """A name as it is meant: lower case, single spaces, and plain dashes with no space around."""
    text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE).translate(_DASHES)
    return " ".join(text.lower().split()).replace(" -", "-").replace("- ", "-")


def quoted(value: object) -> str:
    """A user's value for a message: short, and with nothing that a terminal would act on."""
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 70 else text[:66] + '..."'


def renamed(word: str, known: Collection[str]) -> str:
    """A hint, if the word is an old name for one that is known."""
    is_old = word == "white" and "pink" in known
    return 'did you mean "pink"? The first edition\'s white is pink here' * is_old


def suggestion(word: str, known: Iterable[str], what: str) -> str:
    """The likely word among the known ones, or else a list of them."""
    from difflib import get_close_matches

    known = list(known)
    if hint := renamed(word, known):
        return hint
    if close := get_close_matches(word[:100], known, n=1):
        return f'did you mean "{close[0]}"?'
    return f"the {what} are {', '.join(known[:24])}" + (", ..." if len(known) > 24 else "")


@dataclass(frozen=True)
class Field:
    """A value, and where it stands. JSON's null is the same as a key left out."""

    value: object
    source: str
    key: str = ""

    def error(self, message: str, kind: type[InputError] = InputError) -> InputError:
        return kind(": ".join(filter(None, [self.source, self.key, message])))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this file and key before any complaint."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error), type(error)) from None

    def _wrong(self, wanted: str) -> InputError:
        return self.error(f"must be {wanted}, not {quoted(self.value)}")

    def entries(self) -> dict[str, Field]:
        """A table whose keys are the user's own names."""
        if not isinstance(self.value, Mapping):
            raise self._wrong("a table")
        fields: dict[str, Field] = {}
        for written, value in self.value.items():
            name = normal(str(written))
            field = Field(value, self.source, ".".join(filter(None, [self.key, name[:60]])))
            if name in fields:
                raise field.error("is given twice, in different spellings; keep one")
            if value is not None:
                fields[name] = field
        return fields

    def table(
        self, keys: Collection[str], homes: Mapping[str, str] | None = None
    ) -> dict[str, Field]:
        """A table with fixed keys. `homes` says where keys of other tables belong."""
        fields = self.entries()
        for name in sorted(fields):
            if name not in keys:
                if homes and name in homes:
                    raise fields[name].error(f'misplaced key; "{name}" belongs {homes[name]}')
                raise fields[name].error(f"unknown key; {suggestion(name, keys, 'keys here')}")
        return fields

    def items(self, limit: int = MAX_ITEMS) -> list[Field]:
        if not isinstance(self.value, list | tuple):
            raise self._wrong("a list in square brackets")
        if len(self.value) > limit:
            raise self.error(f"has {len(self.value):,} entries; the limit is {limit:,}")
        return [Field(value, self.source, self.key) for value in self.value]

    def text(self) -> str:
        """Free text. A number or a date will do as a title."""
        if isinstance(self.value, Mapping | list | tuple) or quoted(self.value) == "a huge number":
            raise self._wrong("text in quotes")
        return str(self.value).encode("utf-8", "replace").decode()

    def word(self) -> str:
        """A name or an action, in its normal spelling."""
        if isinstance(self.value, str):
            return normal(self.value)
        if isinstance(self.value, int | float) and not isinstance(self.value, bool):
            return str(self.whole(-(10**9), 10**9))
        raise self._wrong("a name in quotes")

    def one_of(self, known: Collection[str], what: str = "values") -> str:
        if (word := self.word()) not in known:
            raise self.error(f"can't be {quoted(word)}; {suggestion(word, known, what)}")
        return word

    def whole(self, least: int, most: int) -> int:
        value = self.value
        if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,30}(\.0*)?", normal(value)):
            value = int(normal(value).partition(".")[0])
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int):
            raise self._wrong("a whole number")
        if not least <= value <= most:
            raise self._wrong(f"from {least:,} to {most:,}")
        return value

    def flag(self) -> bool:
        if isinstance(self.value, str) and normal(self.value) in ("true", "false"):
            return normal(self.value) == "true"
        if not isinstance(self.value, bool):
            raise self._wrong("true or false")
        return self.value

    def read(self, parser: Callable[..., Parsed], *context: object) -> Parsed:
        """`parser(word, *context)`."""
        word = self.word()
        with self.blamed():
            return parser(word, *context)

    def read_all(self, parser: Callable[..., Parsed], *context: object) -> list[Parsed]:
        return [item.read(parser, *context) for item in self.items()]
