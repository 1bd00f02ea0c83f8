"""Making TOML text say something else, by changing no more of it than that takes.

A comment on lines of its own always stays. One at the end of a line goes only with an array's item
that has the line to itself, or with a key that is discarded.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

from rdsolve.files import text as texts
from rdsolve.files.toml_layout import KeyPath, Node, after_blanks, comments_in, layout
from rdsolve.files.writing import dict_to_toml, toml_value

_ABSENT: Any = object()
_ENDS_LINE = re.compile(r"[^\S\n]*,?[^\S\n]*(?:#[^\n]*)?\n")
_CLOSING_COMMENTS = re.compile(r"(?:[^\S\n]*#[^\n]*\n)+(?=[^\S\n]*(?:\n|\Z))")


class Spelt(str):
    """A string, with the way in which it was `written`."""

    written: str


def spelling(text: str, key: str) -> Spelt:
    """The string under a top-level key, to be put back just as it is."""
    node = next(node for node in layout(text) if node.path == (key,))
    value = Spelt(texts.parse(text, "the file")[key])
    value.written = text[node.value : node.end]
    return value


def edited(text: str, wanted: Mapping[str, Any], discarded: Collection[KeyPath] = ()) -> str:
    """`text`, which has plain line ends, with `wanted` as its data."""
    editor = _Editor(text if text.endswith("\n") else text + "\n")
    # A table of dotted keys goes with the last of them, so a second round may have to restore it.
    for _ in range(3):
        changes = list(_changes((), texts.parse(editor.text, "the file"), wanted))
        if not changes:
            return text if editor.text == text + "\n" else editor.text
        for path, old, new in sorted(changes, key=lambda change: change[2] is _ABSENT):
            if new is _ABSENT:
                editor.delete(path, keep_comments=path not in discarded)
            elif old is _ABSENT:
                editor.add(path, new)
            else:
                editor.change(path, old, new)
    raise AssertionError("the edited file doesn't read back as it should")


def _changes(path: KeyPath, old: Any, new: Any) -> Iterator[tuple[KeyPath, Any, Any]]:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from _changes((*path, key), old.get(key, _ABSENT), new.get(key, _ABSENT))
    elif old != new and repr(old) != repr(new):  # A NaN differs from itself.
        yield path, old, new


def _name(path: KeyPath) -> str:
    return ".".join(key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key) for key in path)


def _inline(value: Any) -> str:
    if isinstance(value, Spelt):
        return value.written
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_name((key,))} = {_inline(child)}" for key, child in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return str(toml_value(value).as_string())


def _spread(value: Any) -> str:
    """A long list takes a line for each item."""
    is_flat = isinstance(value, list) and not any(isinstance(each, Mapping) for each in value)
    return str(toml_value(value).as_string()) if is_flat else _inline(value)


def _dotted(path: KeyPath, value: Any, levels: int = 2) -> Iterator[str]:
    if isinstance(value, Mapping) and value and levels:
        for key, child in value.items():
            yield from _dotted((*path, key), child, levels - 1)
    else:
        yield f"{_name(path)} = {_spread(value)}"


def _table(path: KeyPath, value: Any) -> str:
    for key in reversed(path):
        value = {key: value}
    return dict_to_toml(value)


class _Editor:
    """Each step finds its place afresh, since it moves all that follows."""

    def __init__(self, text: str) -> None:
        self.text = text

    def _splice(self, start: int, end: int, new: str = "") -> None:
        self.text = self.text[:start] + new + self.text[end:]

    def _under(self, path: KeyPath) -> list[Node]:
        return [node for node in layout(self.text) if node.is_under(path)]

    def _outermost(self, path: KeyPath) -> list[Node]:
        return [n for n in self._under(path) if not (n.inside and n.inside.is_under(path))]

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        return self.text.index("\n", at) + 1

    def _indent(self, at: int) -> str | None:
        """None if something else comes first on the line."""
        before = self.text[self._line_start(at) : at]
        return None if before.strip() else before

    def _lift(self, node: Node, comments: list[str]) -> None:
        """Put comments that have lost their place above the key that a node is a part of."""
        while node.inside:
            node = node.inside
        at, indent = self._line_start(node.start), self._indent(node.start)
        self._splice(at, at, "".join(f"{indent}{comment}\n" for comment in comments))

    def delete(self, path: KeyPath, keep_comments: bool = True, spare: int = 0) -> None:
        """All that is under a path, but for the first `spare` keys."""
        while found := self._outermost(path)[spare:]:
            # The last goes first, so that no key is left under another table's header.
            node = found[-1]
            start, end = node.start, node.end
            if not node.inside:
                start, end = self._line_start(start), self._line_end(end)
            comments = comments_in(self.text[start:end]) * keep_comments
            if node.inside:
                self._remove_item(node)
                self._lift(node, comments)
                continue
            after_blank_line = self.text[:start].endswith("\n\n")
            if after_blank_line and not comments and self.text[end : end + 1] in ("", "\n"):
                start -= 1
            indent = self._indent(node.start)
            self._splice(start, end, "".join(f"{indent}{comment}\n" for comment in comments))

    def add(self, path: KeyPath, value: Any) -> None:
        parent, is_table = path[:-1], isinstance(value, Mapping)
        around = self._under(parent)
        pairs = [node for node in around if node.value is not None and node.depth <= len(parent)]
        if pairs and (pairs[0].path == parent or pairs[0].inside):
            holder = pairs[0] if pairs[0].path == parent else pairs[0].inside
            assert holder
            pair = f"{_name(path[len(holder.path) :])} = {_inline(value)}"
            self._insert_item(holder, len(holder.items), pair)
        elif is_table and not parent:
            self._append(len(self.text), _table(path, value))
        elif beside := pairs or [node for node in around if node.path == parent and not is_table]:
            last = beside[-1]
            names = path[len(parent) if last.value is None else last.depth :]
            at, indent = self._line_end(last.end), self._indent(last.start)
            self._splice(at, at, "".join(f"{indent}{line}\n" for line in _dotted(names, value)))
        elif parent:
            at = self._line_end(max(node.end for node in around))
            closing = _CLOSING_COMMENTS.match(self.text, at)
            self._append(closing.end() if closing else at, _table(path, value))
        else:
            # Above the first table and its own comments, unless those are the file's first lines.
            at = self._line_start(around[0].start) if around else len(self.text)
            at = at if (gap := self.text.rfind("\n\n", 0, at)) < 0 else gap + 2
            self._splice(at, at, f"{_name(path)} = {_spread(value)}\n\n")

    def _append(self, at: int, table: str) -> None:
        self._splice(at, at, "\n" * (not self.text[:at].endswith("\n\n")) + table)

    def _change_tables(self, path: KeyPath, new: Any) -> bool:
        """Edit each table of a top-level `[[array]]` by itself, if they stand in a row."""
        nodes = layout(self.text)
        own = [index for index, node in enumerate(nodes) if node.is_under(path)]
        headers = [n for n in nodes if n.path == path and self.text.startswith("[[", n.start)]
        in_a_row = len(path) == 1 and own[-1] - own[0] == len(own) - 1
        if not (in_a_row and isinstance(new, list) and 0 < len(headers) == len(new)):
            return False
        end = self._line_end(max(nodes[index].end for index in own))
        for header, table in zip(reversed(headers), reversed(new), strict=True):
            single = self.text[header.start + 1 : header.end - 1]
            changed = edited(single + self.text[header.end : end], {path[0]: table})
            self._splice(header.end, end, changed.removeprefix(single))
            end = self._line_start(header.start)
        return True

    def change(self, path: KeyPath, old: Any, new: Any) -> None:
        node = self._under(path)[0]
        if node.value is None and self._change_tables(path, new):
            return
        if node.value is None or node.depth >= len(path):
            self.delete(path)
            return  # The next round adds it.
        if isinstance(old, list) and isinstance(new, list):
            grown = len(new) > len(old) and "\n" in _spread(new) and not node.inside
            if not grown or "\n" in self.text[node.value : node.end]:
                self._change_items(path, old, new)
                return
        if node.path != path:
            self.delete(path, spare=1)
            node = self._under(path)[0]
        comments = comments_in(self.text[node.start : node.end])
        names, indent = path[node.depth :], self._indent(node.start)
        if isinstance(new, Mapping) and not node.inside:
            first, *rest = _dotted(names, new)
            at = self._line_end(node.end)
            self._splice(at, at, "".join(f"{indent}{line}\n" for line in rest))
            self._splice(node.start, node.end, first)
        else:
            key = self.text[node.start : node.value] if node.path == path else f"{_name(names)} = "
            self._splice(node.start, node.end, key + (_inline if node.inside else _spread)(new))
        self._lift(node, comments)

    def _change_items(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        was, now = list(map(repr, old)), list(map(repr, new))
        steps = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
        if len(now) < len(was) and was[len(was) - len(now) :] == now:
            steps = [("delete", 0, len(was) - len(now), 0, 0)]  # A program is used from its start.
        for kind, start, end, first, last in reversed(steps):
            values = [] if kind == "equal" else new[first:last]
            for index in reversed(range(start, start if kind == "equal" else end)):
                item = self._under(path)[0].items[index]
                if values:
                    self._splice(item.start, item.end, _inline(values.pop()))
                else:
                    self._remove_item(item)
            for offset, value in enumerate(values):
                self._insert_item(self._under(path)[0], start + offset, _inline(value))

    def _remove_item(self, item: Node) -> None:
        holder = item.inside
        assert holder
        start, end, text = item.start, item.end, self.text
        comma = after_blanks(text, end)
        alone = self._indent(start) is not None and _ENDS_LINE.match(text, end)
        if alone:
            start, end = self._line_start(start), alone.end()
        if text[comma] == "," and not text[end:comma].strip(" \t") and not alone:
            end = len(text) - len(text[comma + 1 :].lstrip(" \t"))
        elif text[comma] == "," and comma >= end:
            self._splice(comma, comma + 1)
        elif text[comma] != "," and (index := holder.items.index(item)) and not alone:
            before = holder.items[index - 1].end
            start = start if "\n" in text[before:start] else before
        self._splice(start, end)

    def _insert_item(self, holder: Node, index: int, written: str) -> None:
        assert holder.value is not None
        text, items = self.text, holder.items
        if index < len(items):
            at, indent = items[index].start, self._indent(items[index].start)
            self._splice(at, at, written + (", " if indent is None else f",\n{indent}"))
        elif items:
            last, indent = items[-1], self._indent(items[-1].start)
            if indent is None or not (rest := _ENDS_LINE.match(text, last.end)):
                self._splice(last.end, last.end, f", {written}")
            elif text[comma := after_blanks(text, last.end)] == ",":
                at = max(rest.end(), comma + 1)
                self._splice(at, at, f"{indent}{written},\n")
            else:
                self._splice(rest.end(), rest.end(), f"{indent}{written}\n")
                self._splice(last.end, last.end, ",")
        elif (indent := self._indent(holder.end - 1)) is not None:
            self._splice(holder.end - 1, holder.end - 1, f"  {written},\n{indent}")
        else:
            pad = " " * (text[holder.value] == "{")
            self._splice(holder.value + 1, holder.end - 1, pad + written + pad)
