from dataclasses import replace
from itertools import permutations

from rdsolve.files.boards import standard_board
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Span
from rdsolve.model.symmetry import is_symmetric, symmetries


def test_the_standard_board_has_the_symmetries_of_a_triangle():
    board = standard_board()
    assert sorted(each["pink"] for each in symmetries(board)) == sorted(board.seats)
    for each in symmetries(board):
        assert all(each[goal] == board.goals[each[home]] for home, goal in board.goals.items())
        for a, b, edge in span_graph(board).edges(data=True):
            assert board.size_needed(Span.between(each[a], each[b])) == edge["size"]


def test_one_changed_span_breaks_the_symmetry():
    assert len(symmetries(replace(standard_board(), spans=((Span("pink", "2"), 2),)))) == 1


def test_a_seating_is_symmetric_just_if_a_listed_symmetry_has_it():
    board = standard_board()
    listed = {tuple(each[seat] for seat in board.seats) for each in symmetries(board)}
    for order in {*listed, *list(permutations(board.seats))[::40]}:
        assert is_symmetric(board, dict(zip(board.seats, order, strict=True))) == (order in listed)
