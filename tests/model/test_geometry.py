from fractions import Fraction
from itertools import product

import networkx as nx
import pytest
from hypothesis import given, strategies as st

from rdsolve.files.boards import standard_board
from rdsolve.model import geometry
from rdsolve.model.graphs import place_graph, span_graph
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.model.position import Position, Rules
from rdsolve.rules import building, movement
from tests.strategies import legal_position, rngs, small_board

points = st.tuples(st.integers(-20, 20), st.integers(-20, 20))


def test_reach_includes_its_boundary():
    assert geometry.within((0, 0), (30, 40), 50)
    assert not geometry.within((0, 0), (30, 41), 50)
    assert not geometry.within((0, 0), (0, 0), -1)


@pytest.mark.parametrize(
    ("c", "d", "crosses"),
    [((5, -5), (5, 5), True), ((5, 0), (5, 5), False), ((2, 0), (20, 0), False)],
    ids=["through", "touching", "along"],
)
def test_only_a_strict_crossing_counts(c, d, crosses):
    assert geometry.segments_cross((0, 0), (10, 0), c, d) == crosses


@given(points, points, points, st.integers(0, 9), st.integers(0, 9))
def test_clearance_is_the_distance_to_the_nearest_point(a, b, centre, width, radius):
    length = geometry.distance_squared(a, b) or 1
    along = Fraction(sum((centre[i] - a[i]) * (b[i] - a[i]) for i in (0, 1)), length)
    nearest = [a[i] + min(max(along, 0), 1) * (b[i] - a[i]) for i in (0, 1)]
    far_enough = geometry.distance_squared(nearest, centre) >= (radius + Fraction(width, 2)) ** 2
    assert geometry.clears(a, b, width, centre, radius) == far_enough


def test_the_standard_board():
    board = standard_board()
    graph = span_graph(board)
    assert board.seats == ("pink", "green", "blue", "black", "red", "yellow")
    assert (len(graph), graph.number_of_edges()) == (33, 90)
    assert nx.shortest_path_length(graph, "pink", "black") == 5


@given(rngs)
def test_the_span_graph_holds_every_span_where_a_plank_can_rest(rng):
    board = small_board(rng, 6)
    graph = span_graph(board)
    for a in board.points:
        for b in board.points:
            position = Position.start(board, ["pink"]).with_stones(filter(board.is_island, {a, b}))
            laid = Laid(Plank("pink", board.sizes[-1]), Span.between(a, b))
            assert graph.has_edge(a, b) != any(building.resting_violations(position, laid))


@pytest.mark.parametrize("across", [False, True])
def test_planks_that_meet_at_a_village_are_adjacent_only_by_house_rule(across):
    one, two, three = (Plank("pink", size) for size in (1, 2, 4))
    spans = Span("pink", "2"), Span("pink", "3"), Span("2", "4")
    position = Position.start(standard_board(), ["pink"], Rules(adjacent_across_village=across))
    graph = place_graph(position.with_planks(map(Laid, (one, two, three), spans)))
    assert set(graph[one]) == {"pink", three} | ({two} if across else set())
    assert set(graph[three]) == {one}


@given(rngs)
def test_a_step_is_judged_as_the_place_graph_has_it(rng):
    position, hero = legal_position(rng)
    graph = place_graph(position)
    for start, place in product([*graph, Plank("red", 1)], repeat=2):
        broken = movement.step_violations(position.with_pawn(hero, start), hero, place)
        assert graph.has_edge(start, place) != any(v.rule == "move-adjacent" for v in broken)
