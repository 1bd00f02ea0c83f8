"""A board's span graph as integer tables, built once per board for the compiled searches."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, chain
from math import inf

from rdsolve.model.board import Board
from rdsolve.model.graphs import crossings, span_graph, spans_of
from rdsolve.questions.budget import Budget

FEW_SPANS = 300
"""The tables for this many spans take too little time and memory to count against a budget."""
_ZERO = array("q", [0])


def zeros(count: int) -> array[int]:
    """An array of 64-bit integers. It is never empty, since compiled code can't view such a one."""
    return _ZERO * (count if count > 0 else 1)


def extended(table: array[int], count: int) -> array[int]:
    """A copy that zeros bring to this length."""
    larger = zeros(count)
    memoryview(larger)[: len(table)] = memoryview(table)
    return larger


def doubled(table: array[int], budget: Budget) -> array[int]:
    budget.claim(8 * len(table))
    return extended(table, 2 * len(table))


def numbers(values: Iterable[int]) -> array[int]:
    return array("q", values) or zeros(1)


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def rows(lists: Iterable[Iterable[int]]) -> array[int]:
    """Lists in one array: list `i` is `table[k] for k in range(table[i], table[i + 1])`."""
    filled = [list(row) for row in lists]
    starts = accumulate(map(len, filled), initial=len(filled) + 1)
    return array("q", chain(starts, *filled))


def _crossing_rows(board: Board, count: int, budget: Budget) -> array[int]:
    found = [array("H") for _ in range(count)]
    for span, earlier in enumerate(crossings(board)):
        if count > FEW_SPANS:
            budget.poll()
            budget.claim(2 * (2 + 8) * len(earlier))  # Twice each, here and in the table.
        found[span].extend(earlier)
        for other in earlier:
            found[other].append(span)
    table = array("q", accumulate(map(len, found), initial=count + 1))
    for row in found:
        table.fromlist(row.tolist())
    return table


class Tables:
    """Supports and spans are numbered from 0. The villages are the first supports.

    | table            | for each | gives                                                    |
    |------------------|----------|----------------------------------------------------------|
    | `end_a`, `end_b` | span     | its ends; only `end_a` can be a village                  |
    | `need`           | span     | the smallest size of plank that reaches                  |
    | `touching`       | support  | (rows) the spans that end there                          |
    | `crossing`       | span     | (rows) the spans that cross it                           |
    | `covers`         | span     | (rows) the islands where a stone would be under a plank  |
    """

    def __init__(self, board: Board, budget: Budget | None = None) -> None:
        graph = span_graph(board)
        self.supports: list[str] = list(graph)
        self.villages = len(board.villages)
        self.support_index = index = {name: i for i, name in enumerate(self.supports)}
        edges = [edge for _, _, edge in graph.edges(data=True)]
        self.spans = spans_of(board)
        self.span_index = {span: i for i, span in enumerate(self.spans)}
        self.end_a = numbers(index[span.a] for span in self.spans)
        self.end_b = numbers(index[span.b] for span in self.spans)
        self.need = numbers(edge["size"] for edge in edges)
        self.touching = rows(
            sorted(self.span_index[edge["span"]] for edge in graph[name].values())
            for name in self.supports
        )
        part = budget.child() if budget else Budget(memory_mb=inf)
        self.crossing = _crossing_rows(board, len(self.spans), part)
        self.size = 8 * len(self.crossing) if len(self.spans) > FEW_SPANS else 0
        self.covers = rows([index[name] for name in edge["covers"]] for edge in edges)
        self.has_covers = any(edge["covers"] for edge in edges)


@lru_cache(maxsize=64)
def _built(board: Board) -> list[Tables]:
    return []


def tables_of(board: Board, budget: Budget | None = None) -> Tables:
    """Work that has a budget asks for the tables with it first. The kernels then find them made."""
    if not (built := _built(board)):
        built.append(Tables(board, budget))
    return built[0]
