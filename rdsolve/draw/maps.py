"""A board's map: every span that a plank can reach, with the size that it needs."""

from xml.etree.ElementTree import Element

from rdsolve.draw.shapes import FAINT, WATER, Kit, label, segment
from rdsolve.draw.sheet import document
from rdsolve.model.board import Board
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Span


def _spans(board: Board) -> list[tuple[Span, int]]:
    return [(edge["span"], edge["size"]) for _, _, edge in span_graph(board).edges(data=True)]


def span_lines(kit: Kit) -> list[Element]:
    at = kit.board.points
    return [segment(at[a], at[b], "#9dbdd1", 1.2 * kit.unit) for (a, b), _ in _spans(kit.board)]


def span_sizes(kit: Kit) -> list[Element]:
    board, at = kit.board, kit.board.points
    labels = []
    for (a, b), size in _spans(board):
        shore = kit.village_radius if board.is_village(a) else board.island_radius
        middle = kit.between(at[a], at[b], shore, board.island_radius)
        labels.append(label(str(size), middle, 9.5 * kit.unit, FAINT, WATER))
    return labels


def span_map(board: Board) -> Element:
    kit = Kit(board)
    layers = (kit.river(), span_lines(kit), kit.land(None), span_sizes(kit))
    return document(layers, kit.frame(), "The board's spans, with the size that each needs")
