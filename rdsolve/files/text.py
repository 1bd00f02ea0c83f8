"""From bytes on disk to plain data: encodings, TOML and JSON, and the limits on a file."""

import json
import os
import re
import sys
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from rdsolve.errors import InputError, about

MAX_BYTES = 1_000_000
MAX_DEPTH = 16

# tomllib takes quadratic time and memory over a key of many dotted parts, so those go first.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(r"(?m)(?:^|[{,])[ \t\[]*+(?:" + _KEY_PART + "){64}")
_CURLY_QUOTES = frozenset("\u2018\u2019\u201c\u201d\u201e")
_ODD_SPACES = dict.fromkeys([0xA0, 0x2007, 0x202F], " ")
_UNPRINTABLE = "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]|\r(?!\n)"


def printable(text: str) -> str:
    """A user's text for a page, a table or XML: nothing that a terminal acts on, or XML forbids."""
    return re.sub(_UNPRINTABLE, "\ufffd", text)


def os_cause(error: Exception) -> object:
    """Why a file can't be used, without the error's number or the path again."""
    return getattr(error, "strerror", None) or error


def read_bytes(path: Path | None, limit: int) -> bytes:
    """A file, or standard input if there is no path. Complaints leave its name to the caller."""
    try:
        if path is not None:
            with path.open("rb") as stream:
                raw = stream.read(min(os.fstat(stream.fileno()).st_size or limit, limit) + 1)
        else:
            raw = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    except IsADirectoryError:
        raise InputError("this is a folder; name a file inside it") from None
    except (OSError, ValueError) as error:
        raise InputError(f"can't read it: {os_cause(error)}") from None
    if len(raw) > limit:
        raise InputError(f"the file is over the size limit of {limit:,} bytes")
    return raw


class Form(NamedTuple):
    """How a file's text is stored, so that it can be saved again in the same way."""

    line_end: str = "\n"
    encoding: str = "utf-8"
    mark: str = ""

    @classmethod
    def of(cls, text: str, encoding: str = "utf-8") -> "Form":
        ends = re.findall(r"\r\n|\r|\n", text)
        return cls(
            max(("\n", "\r\n", "\r"), key=ends.count),
            encoding,
            "\ufeff" * text.startswith("\ufeff"),
        )

    def lined(self, text: str) -> str:
        return text.replace("\n", self.line_end)

    def encoded(self, text: str) -> bytes:
        try:
            return (self.mark + text).encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8", "replace")


PLAIN = Form()


def read_text(path: Path | None) -> str:
    return read_with_form(path)[0]


def read_with_form(path: Path | None) -> tuple[str, Form]:
    with about(name := str(path or "standard input")):
        return _decode(read_bytes(path, MAX_BYTES), name)


def decode(raw: bytes, source: str) -> str:
    return _decode(raw, source)[0]


def _decode(raw: bytes, source: str) -> tuple[str, Form]:
    """UTF-8, -16 or -32, with or without a byte order mark; failing those, Windows-1252."""
    if len(raw) > MAX_BYTES:
        raise _too_large(source)
    found = json.detect_encoding(raw).removesuffix("-sig")
    if found in ("utf-16", "utf-32"):  # Named with its byte order, a codec keeps the mark.
        found += "-le" if raw[0] == 0xFF else "-be"
    for encoding in (found, "cp1252"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return tidy(text), Form.of(text, encoding)
    raise InputError(f"{source}: this is not a text file; save it as plain text, in UTF-8")


def tidy(text: str) -> str:
    """Text with plain line ends, and without an editor's marks or a Markdown fence round it."""
    text = re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    fenced = re.fullmatch(r"(\s*+)```\w*+(\n.*\n)```\s*+", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def is_json(text: str) -> bool:
    """No TOML document begins with a brace, or with a list of tables or quoted words."""
    return bool(re.match(r'\s*(\{|\[\s*(\{|\]|"[^"]*"\s*,))', text))


def parse(text: str, source: str) -> dict[str, Any]:
    """The data in a TOML or JSON document."""
    if len(text) > MAX_BYTES:
        raise _too_large(source)
    text = tidy(text).translate(_ODD_SPACES)
    if _DEEP_KEY.search(text):
        raise _too_deep(source)
    try:
        data = json.loads(text, object_pairs_hook=_once) if is_json(text) else tomllib.loads(text)
    except RecursionError:
        raise _too_deep(source) from None
    except json.JSONDecodeError as error:
        raise _syntax_error(source, text, error.lineno, f"not valid JSON: {error.msg}") from None
    except tomllib.TOMLDecodeError as error:
        found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
        line = int(found[1]) if found and found[1] else text.rstrip().count("\n") + 1
        fault = str(error)[: found.start()] if found else str(error)
        raise _syntax_error(source, text, line, f"not valid TOML: {fault}") from None
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    except ValueError:
        raise InputError(f"{source}: a number has thousands of digits; shorten it") from None
    if not isinstance(data, dict):
        raise InputError(f"{source}: the file must hold one object with keys, not a list")
    check_depth(data, source)
    return data


def check_depth(data: object, source: str) -> None:
    level = [data]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for value in level
            if isinstance(value, dict | list | tuple)
            for child in (value.values() if isinstance(value, dict) else value)
        ]
        if len(level) > MAX_BYTES:
            raise _too_large(source)
    if level:
        raise _too_deep(source)


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"the key {json.dumps(key[:60])} is given twice; keep one")
        table[key] = value
    return table


def _syntax_error(source: str, text: str, line: int, cause: str) -> InputError:
    shown = [*text.split("\n"), ""][line - 1].strip()
    if _CURLY_QUOTES & set(shown):
        fix = 'use straight quotes (") in place of curly ones'
    elif shown.startswith(("//", "/*")):
        fix = "a comment begins with # in TOML, and JSON has none"
    elif "overwrite" in cause or "twice" in cause:
        fix = "give each key and each table only once"
    elif "Unescaped" in cause or "escape" in cause or "hex value" in cause:
        fix = "write / in a path, or put the text in single quotes"
    elif "Invalid value" in cause or "Expecting value" in cause:
        fix = 'put words in quotes, as in "pink"; true and false are in lower case'
    else:
        fix = "check its quotes, commas and brackets, and those of the line before"
    return InputError(f"{source}: line {line}: {cause[:200]}, in `{shown[:80]}`; {fix}")


def _too_large(source: str) -> InputError:
    return InputError(f"{source}: the file is over the size limit of {MAX_BYTES:,} bytes")


def _too_deep(source: str) -> InputError:
    return InputError(f"{source}: tables and lists are nested past the limit of {MAX_DEPTH} levels")
