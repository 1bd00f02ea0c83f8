"""A picture's page: a board in its own millimetres, with rows of text above and below."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import Content, node, number
from rdsolve.draw.shapes import ALARM, INK, moved
from rdsolve.errors import Violation

Frame = tuple[float, float, float, float]

WIDTH = 520
"""A column is laid out this wide, and then scaled to its board."""
INDENT = 32
MAX_LINES, MAX_FAULTS = 12, 30


def _ems(character: str) -> float:
    if east_asian_width(character) in "WF" or character in "mwMW@%":
        return 1.0
    return 0.72 if character.isupper() else 0.34 if character in " .,;:'!iljtfr" else 0.61


def wrapped(words: str, ems: float) -> Iterator[str]:
    """Lines no wider than `ems`, by a generous guess at a font that the viewer chooses."""
    line, used = "", 0.0
    for character in " ".join(words.split()):
        line, used = line + character, used + _ems(character)
        if used > ems:
            head, space, tail = line.rpartition(" ")
            done, line = (head, tail) if space else (line[:-1], line[-1])
            used = sum(map(_ems, line))
            yield done
    if line:
        yield line


class Column:
    """Rows stacked from the top. `height` is what they take so far."""

    def __init__(self, width: float = WIDTH) -> None:
        self.width, self.height = width, 0.0
        self.rows: list[Content] = []

    def text(
        self, words: str, size: float = 12, *, left: float = 0, bold: bool = False, fill: str = INK
    ) -> None:
        lines = list(wrapped(words, (self.width - left) / size / (1.1 if bold else 1)))
        if len(lines) > MAX_LINES:
            lines[MAX_LINES - 1 :] = ["…"]
        weight = "bold" if bold else None
        for line in lines:
            self.height += 1.35 * size
            place = {"x": left, "y": self.height - 0.35 * size}
            self.rows.append(
                node("text", line, **place, font_size=size, font_weight=weight, fill=fill)
            )

    def add(self, content: Content, height: float) -> None:
        self.rows.append(node("g", content, transform=moved((0, self.height))))
        self.height += height

    @contextmanager
    def beside(self, icon: Element) -> Iterator[float]:
        """Start a paragraph with an icon at its left, and give the indent that clears it."""
        self.height += 6
        top = self.height
        self.add(node("g", icon, transform=moved((13, 18))), 0)
        yield INDENT
        self.height = max(self.height, top + 31)

    def faults(self, violations: Sequence[Violation]) -> None:
        for count, violation in enumerate(violations[:MAX_FAULTS], 1):
            self.height += 4
            self.text(f"{count}. {violation}", 11, fill=ALARM)
        if len(violations) > MAX_FAULTS:
            self.text(f"and {len(violations) - MAX_FAULTS} more", 11, fill=ALARM)

    def board(self, content: Content, frame: Frame) -> None:
        """A board, scaled to the column's width."""
        left, top, width, height = frame
        scale = self.width / width
        placing = f"scale({scale:.6g}) {moved((-left, -top))}"
        self.add(node("g", content, transform=placing), height * scale)


def document(content: Content, frame: Frame, name: str, pixels: float = 640) -> Element:
    """The root element. `name` is what a screen reader says."""
    left, top, width, height = frame
    return node(
        "svg",
        node("rect", x=left, y=top, width=width, height=height, fill="#ffffff"),
        content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, frame)),
        width=round(pixels),
        height=max(round(pixels * height / width), 1),
        font_family="Helvetica, Arial, sans-serif",
        role="img",
        aria_label=name,
    )


def sheet(board: Content, frame: Frame, title: str, below: Column, name: str) -> Element:
    """The title and the column are scaled to the board, whose millimetres stay the user units."""
    (left, top, width, height), above = frame, Column()
    above.text(title, 19, bold=True)
    scale = width / WIDTH
    margin, gap = 14 * scale, 8 * scale
    head = (above.height * scale + gap) if above.rows else 0
    foot = (below.height * scale + gap) if below.rows else 0
    content = (
        node("g", above.rows, transform=moved((left, top - head), scale)),
        board,
        node("g", below.rows, transform=moved((left, top + height + gap), scale)),
    )
    whole = (
        left - margin,
        top - head - margin,
        width + 2 * margin,
        height + head + foot + 2 * margin,
    )
    return document(content, whole, name)
