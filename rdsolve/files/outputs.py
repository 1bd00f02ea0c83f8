"""The one writer of what commands save. Unless forced, it replaces only output of the same kind.

A new kind of output is a `Kind`, which says how to know one again.
"""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from rdsolve.errors import SaveError
from rdsolve.files import text, writing
from rdsolve.files.toml_layout import comments_in

_XML_STAMP = b"<!-- rdsolve %08x -->\n"
_STAMP = re.compile(rb"(?m)(?:<!--|[#;]) rdsolve [0-9a-f]{8}\b")


@dataclass(frozen=True)
class Kind:
    """`is_one` knows a file of this kind by its content, whichever version wrote it.

    With a `stamp`, a comment at the end holds a checksum, and a file that was edited is kept.
    """

    name: str
    is_one: Callable[[bytes], object]
    stamp: bytes = b""

    def stamped(self, content: bytes) -> bytes:
        return content + self.stamp % crc32(content) if self.stamp else content

    def is_edited(self, content: bytes) -> bool:
        if not (self.stamp and _STAMP.search(content)):
            return False
        # Git may have changed the line ends.
        versions = content, content.replace(b"\r\n", b"\n")
        return all(each != self.stamped(each[: -len(self.stamp % 0)]) for each in versions)


def _starts(pattern: bytes) -> Callable[[bytes], object]:
    return re.compile(pattern.replace(b"\n", rb"\r?\n"), re.DOTALL).match


def _page(pattern: bytes) -> Callable[[bytes], object]:
    """Every version has stamped these."""
    return lambda content: _STAMP.search(content) and _starts(pattern)(content)


def _json(test: Callable[[dict[str, object]], object]) -> Callable[[bytes], object]:
    return lambda content: isinstance(data := json.loads(content), dict) and test(data)


def _is_puzzle(content: bytes) -> bool:
    from rdsolve.files.documents import parse_document

    document = parse_document(text.decode(content, ""))
    players = document.fields.get("players") if document.lines is None else None
    return players is not None and isinstance(players.value, dict)


def _scenario(name: str, titles: bytes) -> Kind:
    """One without a stamp was written without comments."""
    titled = _starts(b'format = 1\ntitle = "(?:%s)' % titles)

    def is_one(content: bytes) -> object:
        return titled(content) and (_STAMP.search(content) or not comments_in(content.decode()))

    return Kind(name, is_one, b"# rdsolve %08x\n")


def _lisp(name: str, start: bytes) -> Kind:
    return Kind(name, _starts(start), b"; rdsolve %08x\n")


def _graph(name: str, *keys: str) -> Kind:
    named = b"".join(b'(?=.{0,2000}attr.name="%s")' % key.encode() for key in keys)
    return Kind(name, _starts(rb"(?:<\?xml[^>]*>\s*)?<graphml " + named), _XML_STAMP)


def _is_report(data: dict[str, object]) -> bool:
    boards = data.get("boards")
    if data.keys() == {"boards"} and isinstance(boards, list) and boards:
        return all(isinstance(board, dict) and "crossings" in board for board in boards)
    return data.keys() == {"results", "duplicates"}


PUZZLE = Kind("puzzle", _is_puzzle)
RECORD = Kind("game record", _page(b".*\nturn 1\n"), b"# rdsolve %08x\n")
START = Kind("", lambda content: False)
"""A starting position is there to be edited, so none is replaced."""
CERTIFICATE = Kind("certificate", _json(lambda d: {"kind", "evidence", "sha256"} <= d.keys()))
STRATEGY = Kind("strategy", _json(lambda d: d.get("kind") == "strategy" and "nodes" in d))
PROOF = Kind("certificate", lambda each: CERTIFICATE.is_one(each) or STRATEGY.is_one(each))
"""What certifies a forced win is its strategy."""
COUNTEREXAMPLE = _scenario("counterexample", b"A counterexample to ")
DIFFERENCE = _scenario("comparison", b'Where two sets of rules differ"|A stone\'s placement"')
JUNIT = Kind("JUnit report", _starts(rb'<\?xml.{0,300}<testsuite [^>]*name="rdsolve verify"'))
PICTURE = Kind("picture", _page(b"<svg "), _XML_STAMP)
BOOKLET = Kind("booklet", _page(b'<!DOCTYPE html>.*class="part cover"'), _XML_STAMP)
REPORTS = {
    "text": Kind("text report", _starts(b"[^\\n]*\n  Verdict  |Shortest solo crossing \\(")),
    "json": Kind("JSON report", _json(_is_report)),
    "csv": Kind("CSV report", _starts(b"file,title,status,length,routes,|table,item,board,")),
    "html": Kind("HTML report", _page(b'<!DOCTYPE html>(?!.*class="part cover")'), _XML_STAMP),
}
PDDL_DOMAIN = _lisp("PDDL domain", b"; River Dragons, for one board and one set of house rules")
PDDL_PROBLEM = _lisp("PDDL problem", b"\\(define \\(problem puzzle\\)\n  \\(:domain river-dragons")
SMT2 = _lisp("SMT-LIB script", b"; River Dragons: sat exactly if ")
SPAN_GRAPH = _graph("span graph", "covers", "planks")
PLACE_GRAPH = _graph("place graph", "supports", "pawns")


@dataclass(frozen=True)
class Output:
    """Make one before the work starts: it refuses at once a path that it could not save to."""

    path: str | os.PathLike[str]
    kind: Kind
    force: bool = False

    def __post_init__(self) -> None:
        self._check()

    def _check(self) -> None:
        if obstacle := writing.obstacle(self.path):
            raise SaveError(f"{self.path}: can't write it: {obstacle}")
        if not self.force and os.path.isfile(self.path) and (why := self._worth_keeping()):
            raise SaveError(f"{self.path}: {why}; choose another name, or add --force")

    def _worth_keeping(self) -> str:
        with suppress(OSError, ValueError, RecursionError):
            content = Path(self.path).read_bytes()
            if not content or self.kind.is_one(content):
                return "the file exists, and has been edited" * self.kind.is_edited(content)
        return "the file exists" + f", and is no rdsolve {self.kind.name}" * bool(self.kind.name)

    def save(self, content: str | bytes) -> None:
        """The path is checked again, since the work may have been long."""
        self._check()
        raw = content.encode("utf-8", "replace") if isinstance(content, str) else content
        writing.write_atomic(self.path, self.kind.stamped(raw))
