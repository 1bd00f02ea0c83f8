"""Tables of findings as text, as CSV and as one HTML page."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import Content, node
from rdsolve.draw.shapes import FAINT, INK, disc, segment
from rdsolve.draw.sheet import document
from rdsolve.files.text import printable
from rdsolve.report.answers import aligned

STYLE = """
body { font: 15px/1.45 Helvetica, Arial, sans-serif; color: #1d2733; max-width: 64em;
  margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { font-size: 1.15em; margin: 1.6em 0 .3em; border-bottom: 1px solid #c8d0d8 }
section { break-inside: avoid }
.pair { display: flex; flex-wrap: wrap; gap: 1em 2em; align-items: flex-start }
.pair > table { flex: 1 1 22em; max-width: 36em }
figure { margin: 0 }
svg { max-width: 100%; height: auto }
table { border-collapse: collapse }
th, td { text-align: left; vertical-align: top; padding: .15em 1.2em .15em 0;
  border-bottom: 1px solid #e6eaee }
th, td:first-child { overflow-wrap: normal }
.note { color: #566372; margin: .2em 0 .7em }
"""
_SERIES = ("#2a62c4", "#c25a00")


class Cell(NamedTuple):
    """`text` is for people. A figure has a `value` too, and an estimate its interval."""

    text: str
    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Table:
    """Each row has a cell for each of `columns`. With a `unit`, a page plots the values."""

    title: str
    note: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]
    unit: str | None = None

    def text(self) -> str:
        rows = [(name, *(cell.text for cell in cells)) for name, cells in self.rows]
        rows = [("", *self.columns)] * (len(self.columns) > 1) + rows
        heading = self.title + f" ({self.note})" * bool(self.note)
        return printable("\n".join([heading, *aligned(rows, "  ")]))

    def _marks(self, top: float, pitch: float, most: float) -> Iterator[Content]:
        def x(value: float) -> float:
            return 90 + 300 * value / most

        for tick in (0, most / 4, most / 2, 3 * most / 4, most):
            bottom = top + pitch * len(self.rows)
            yield segment((x(tick), top), (x(tick), bottom), "#dde3e9", 1)
            words = f"{100 * tick:.3g}%" if self.unit == "%" else f"{tick:.3g}"
            yield node("text", words, x=x(tick), y=bottom + 14, text_anchor="middle", fill=FAINT)
        for row, (name, cells) in enumerate(self.rows):
            middle = top + pitch * (row + 0.5)
            yield node("text", name[:14], x=82, y=middle + 4, text_anchor="end", fill=INK)
            for series, cell in enumerate(cells):
                y = middle + 10 * (series - (len(cells) - 1) / 2)
                if cell.value is not None:
                    low, high = (0, cell.value) if cell.high is None else (cell.low or 0, cell.high)
                    yield segment((x(low), y), (x(high), y), _SERIES[series], 2)
                    yield _marker(series, x(cell.value), y)

    def plot(self) -> Element | None:
        """A dot for each value, on its interval. Two columns differ in shape as well as colour."""
        tops = [cell.high or cell.value or 0 for _, cells in self.rows for cell in cells]
        if self.unit is None or not any(tops):
            return None
        steps = (n * 10.0**power for power in range(-3, 6) for n in (1, 2, 2.5, 3, 5))
        most = 4 * next(step for step in steps if 4 * step >= max(tops))
        pitch, named = 12 + 10 * len(self.columns), self.columns if len(self.columns) > 1 else ()
        key = (
            (
                _marker(series, 94, 16 * series + 9),
                node("text", name[:48], x=104, y=16 * series + 13),
            )
            for series, name in enumerate(named)
        )
        top = 16 * len(named) + 4
        marks = node("g", key, self._marks(top, pitch, most), font_size=11)
        return document(marks, (0, 0, 410, top + pitch * len(self.rows) + 20), self.title, 410)

    def html(self, beside: Element | None = None) -> Element:
        head = node("tr", node("td"), (node("th", name, scope="col") for name in self.columns))
        rows = (
            node("tr", node("th", name, scope="row"), (node("td", cell.text) for cell in cells))
            for name, cells in self.rows
        )
        table = node("table", head if len(self.columns) > 1 else None, rows)
        return node(
            "section",
            node("h2", self.title),
            node("p", self.note, class_="note") if self.note else None,
            node("div", table, self.plot() if beside is None else beside, class_="pair"),
        )


def _marker(series: int, x: float, y: float) -> Element:
    if series == 0:
        return disc((x, y), 4, _SERIES[0])
    return node("rect", x=x - 4, y=y - 4, width=8, height=8, fill=_SERIES[1])


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if not isinstance(cell, str):
        return cell
    runs = cell.lstrip()[:1] in ("=", "+", "-", "@") or cell[:1] in ("\t", "\r")
    return "'" * runs + printable(cell)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue()
