import networkx as nx

from rdsolve.files.boards import standard_board
from rdsolve.model.graphs import span_graph
from tests.cli.running import cli

PUZZLE = """
stones = [6, 11]
planks = ["pink6 pink-6", "pink2 6-11"]
players.pink.pawn = "pink2"
"""


def test_both_graphs_read_back(tmp_path):
    result = cli("export", "graphml", "-", "--out", tmp_path, "--json", stdin=PUZZLE)
    spans, places = map(nx.read_graphml, result.json["files"])

    assert set(map(frozenset, spans.edges)) == set(
        map(frozenset, span_graph(standard_board()).edges)
    )
    assert spans.nodes["6"] == {"label": "6", "kind": "island", "x": 240, "y": 167, "stone": True}
    assert spans.edges["6", "11"]["planks"] == "pink2"
    assert spans.edges["pink", "6"]["size"] == 6

    assert nx.shortest_path(places, "pink", "pink2") == ["pink", "pink6", "pink2"]
    assert (len(places), len(places.edges)) == (8, 2)
    assert places.nodes["pink2"]["pawns"] == "pink"
    assert (places.nodes["pink2"]["x"], places.nodes["pink2"]["y"]) == (239.5, 195)


def test_an_illegal_position_is_refused(tmp_path):
    illegal = PUZZLE.replace("[6, 11]", "[6]")
    result = cli("export", "graphml", "-", "--out", tmp_path, stdin=illegal)
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert "plank-support" in result.err
