"""Where each table, key, item and comment stands in the text of a valid TOML document.

tomllib gives no positions. tomlkit keeps comments, but as parts of the table or array that holds
them, so that they go when it is changed.
"""

import re
import tomllib
from dataclasses import dataclass, field

KeyPath = tuple[str, ...]

_STRING = (
    r'"""(?:[^"\\]|\\.|""?(?!"))*+"{3,5}'
    r"|'''(?:[^']|''?(?!'))*+'{3,5}"
    r'|"(?:[^"\\]|\\.)*+"'
    r"|'[^']*+'"
)
_PART = rf"(?:[\w-]++|{_STRING})"
_KEY = re.compile(rf"{_PART}(?:[^\S\n]*\.[^\S\n]*{_PART})*")
_SCALAR = re.compile(rf"{_STRING}|[^\s,\]}}#]++(?: \d\d:[^\s,\]}}#]++)?", re.DOTALL)
_BLANK = re.compile(r"(?:\s|#[^\n]*+)*+")
_OPENING = re.compile(r"[\[\s]*+")
_EQUALS = re.compile(r"\s*=\s*")
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|(#[^\n]*+)", re.DOTALL)


@dataclass
class Node:
    """A table's header, a key with its value, or an array's item, from `start` to `end`.

    Its key has `path` in full, of which the first `depth` names go without saying where it stands.
    `value` is where its value starts; a header has none. `inside` is the array or inline table
    that holds it.
    """

    path: KeyPath
    depth: int
    start: int
    value: int | None
    inside: "Node | None" = None
    end: int = 0
    items: list["Node"] = field(default_factory=list)

    def is_under(self, path: KeyPath) -> bool:
        return self.path[: len(path)] == path


def comments_in(text: str) -> list[str]:
    """`text` must not start within a string."""
    return [found[1] for found in _STRING_OR_COMMENT.finditer(text) if found[1]]


def after_blanks(text: str, at: int) -> int:
    """Past any white space and comments."""
    return _match(_BLANK, text, at).end()


def _match(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    found = pattern.match(text, at)
    assert found, "the text is valid TOML"
    return found


def _key(text: str, at: int) -> tuple[KeyPath, int]:
    found = _match(_KEY, text, at)
    if re.fullmatch(r"[\w.-]+", found[0]):
        return tuple(found[0].split(".")), found.end()
    names, table = [], tomllib.loads(" ".join(re.split("[\u00a0\u2007\u202f]", found[0])) + " = 0")
    while table:
        [(name, table)] = table.items()
        names.append(name)
    return tuple(names), found.end()


def _pair(text: str, at: int, table: KeyPath, inside: Node | None) -> Node:
    names, end = _key(text, at)
    return _read(
        text, Node(table + names, len(table), at, _match(_EQUALS, text, end).end(), inside)
    )


def _read(text: str, node: Node) -> Node:
    """Find the end of a node's value, and the items in it."""
    assert node.value is not None
    if (bracket := text[node.value]) not in "[{":
        node.end = _match(_SCALAR, text, node.value).end()
        return node
    at = after_blanks(text, node.value + 1)
    while text[at] not in "]}":
        if bracket == "{":
            node.items.append(_pair(text, at, node.path, node))
        else:
            node.items.append(_read(text, Node(node.path, len(node.path), at, at, node)))
        at = after_blanks(text, node.items[-1].end)
        at = after_blanks(text, at + (text[at] == ","))
    node.end = at + 1
    return node


def layout(text: str) -> list[Node]:
    """The headers and keys in order. The keys of an inline table come after its own."""
    nodes: list[Node] = []
    table: KeyPath = ()

    def keep(node: Node) -> None:
        nodes.append(node)
        if node.value is not None and text[node.value] == "{":
            for item in node.items:
                keep(item)

    at = after_blanks(text, 0)
    while at < len(text):
        if text[at] == "[":
            table, end = _key(text, _match(_OPENING, text, at).end())
            node = Node(table, 0, at, None, end=text.index("]", end) + 1 + (text[at + 1] == "["))
        else:
            node = _pair(text, at, table, None)
        keep(node)
        at = after_blanks(text, node.end)
    return nodes
