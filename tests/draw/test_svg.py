from math import dist
from xml.etree import ElementTree

import pytest

import rdsolve
import rdsolve.bridges
from rdsolve.draw import story, svg
from rdsolve.draw.markup import svg_text
from rdsolve.draw.sheet import wrapped
from tests.cli.running import ROOT, cli

SVG = "{http://www.w3.org/2000/svg}"
NASTY = '<script>alert("x")</script> & ]]> --> é河'
BROKEN = """
hero = "pink"
stones = [6, 11, 14, 20]
planks = ["pink1 pink-6", "red3 6-11", "blue6 11-14"]
[players.pink]
[players.black]
pawn = "black5"
"""


def pieces(text, kind):
    groups = ElementTree.fromstring(text).iter(f"{SVG}g")
    return {g.get("data-name"): g for g in groups if g.get("data-kind") == kind}


def words(element):
    return "".join(element.itertext())


def drawn(*arguments, stdin=""):
    result = cli("render", *arguments, stdin=stdin)
    assert result.code == 0, result.err
    return result.out


def test_every_piece_is_drawn_and_bears_its_name():
    position, text = rdsolve.load_puzzle("rush-hour").position, drawn("rush-hour")
    names = {
        "village": position.board.seats,
        "island": [island.name for island in position.board.islands],
        "stone": position.stones,
        "plank": [str(laid.plank) for laid in position.planks],
        "reserve": [str(plank) for player in position.players for plank in player.reserve],
    }
    for kind, expected in names.items():
        assert set(pieces(text, kind)) == set(expected)
        assert all(name in words(group) for name, group in pieces(text, kind).items())
    letters = {name: words(group) for name, group in pieces(text, "pawn").items()}
    assert set(letters) == set(position.colours)
    assert (letters["blue"], letters["black"], letters["red"]) == ("Blu", "Bla", "R")


def test_pieces_are_to_scale_in_millimetres():
    text = drawn("feed-the-dragon", "--board-only")
    assert ElementTree.fromstring(text).get("viewBox") == "0 0 520 520"
    stone = pieces(text, "stone")["6"].find(f"{SVG}circle")
    assert [stone.get(key) for key in ("cx", "cy", "r")] == ["240", "167", "10"]
    plank = pieces(text, "plank")["pink4"]
    assert [plank.find(f"{SVG}rect").get(key) for key in ("width", "height")] == ["69", "12"]
    assert plank.get("transform") == "translate(239 260) rotate(-90)"
    assert not pieces(text, "reserve")


def test_broken_rules_are_marked_on_their_pieces_only():
    text = drawn("-", stdin=BROKEN)
    marked = {name for name, group in pieces(text, "plank").items() if group.get("data-broken")}
    assert marked == {"pink1"}
    assert "1. [plank-reach]" in text
    assert "2. [pawn-place]" in text
    assert set(pieces(text, "pawn")) == {"pink", "black"}
    assert cli("render", "-", "--solution", stdin=BROKEN).code == 2


def test_every_shipped_position_can_be_drawn():
    paths = [path for path in (ROOT / "puzzles").rglob("*.toml") if "collection" not in path.parts]
    assert all(pieces(drawn(path), "pawn") for path in paths)


def test_free_stones_stand_at_their_points():
    file = 'stones = ["250,140"]\n[rules]\nstone_placement = "water"\n[players.pink]'
    text = drawn("-", stdin=file)
    assert pieces(text, "stone")["250,140"].find(f"{SVG}circle").get("cx") == "250"
    assert not pieces(text, "island")


def test_parallel_planks_lie_side_by_side():
    file = 'stones = [6, 11]\nplanks = ["red2 6-11", "red3 6-11"]\n[players.pink]'
    placings = [
        group.get("transform") for group in pieces(drawn("-", stdin=file), "plank").values()
    ]
    centres = [tuple(map(float, each[10:].partition(")")[0].split())) for each in placings]
    assert dist(*centres) == pytest.approx(12, abs=0.01)


@pytest.mark.parametrize("flags", [(), ("--solution",), ("--animate",)])
def test_a_title_stays_text(flags):
    data = rdsolve.to_dict(rdsolve.load_puzzle("leapfrog")) | {"title": NASTY + "\x07"}
    root = ElementTree.fromstring(
        drawn("-", *flags, stdin=rdsolve.to_toml(rdsolve.puzzle_from_dict(data)))
    )
    assert NASTY in root.get("aria-label")
    assert "<script>" in words(root)
    assert not [each for each in root.iter() if each.tag.endswith("script")]


def test_a_storyboard_has_a_panel_for_each_slot():
    panels = pieces(drawn("feed-the-dragon", "--solution"), "panel")
    assert list(panels) == ["0", "1", "2", "3", "4", "5"]
    assert "black: dragon-pink" in words(panels["3"])
    assert "and win" in words(panels["5"])


def test_an_animation_shows_one_slot_at_a_time():
    puzzle = rdsolve.load_puzzle("leapfrog")
    picture = story.film(puzzle.position, rdsolve.solve(puzzle).steps, puzzle.hero).animation()
    root = ElementTree.fromstring(svg_text(picture))
    times = sorted({each.get("keyTimes") for each in root.iter(f"{SVG}animate")})
    spans = [tuple(map(float, each.split(";")[1:])) for each in times]
    assert spans == [(0, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 1)]
    assert len(list(root.iter(f"{SVG}animateTransform"))) == 3


def test_no_line_gives_no_picture(tmp_path):
    result = cli("render", "marooned", "--solution", "--out", tmp_path / "a.svg", "--json")
    assert (result.code, result.json["file"], list(tmp_path.iterdir())) == (1, None, [])


def test_only_an_untouched_picture_is_replaced(tmp_path):
    out = tmp_path / "a.svg"
    assert cli("render", "leapfrog", "--out", out, "--json").json == {"file": str(out)}
    assert cli("render", "jetsam", "--out", out).code == 0
    out.write_text(edited := out.read_text("utf-8").replace("Jetsam", "Mine"), "utf-8")
    assert cli("render", "leapfrog", "--out", out).code == 2
    assert out.read_text("utf-8") == edited
    assert cli("render", "leapfrog", "--out", out, "--force").code == 0
    assert "Leapfrog" in words(ElementTree.parse(out).getroot())


def test_the_bridges_game_is_drawn():
    game = cli("new", "--game", "bridges", "--seed", 3).out
    position = rdsolve.bridges.puzzle_from_text(game).position
    assert set(pieces(drawn("-", stdin=game), "bridge")) == set(map(str, position.bridges))
    assert pieces(drawn("bridges/1-make-room", "--solution"), "panel")
    assert list(
        pieces(drawn("-", stdin=game.replace("pools = []", "pools = [11]")), "whirlpool")
    ) == ["11"]
    assert "animateTransform" in drawn("bridges/1-make-room", "--animate")


def test_a_notebook_gets_pictures():
    puzzle = rdsolve.load_puzzle("leapfrog")
    assert puzzle._repr_svg_() == svg.position_svg(puzzle.position, "green", title="Leapfrog")
    assert pieces(puzzle.position._repr_svg_(), "plank")
    assert len(pieces(rdsolve.solve(puzzle)._repr_svg_(), "panel")) == 4
    assert rdsolve.solve(rdsolve.load_puzzle("marooned"))._repr_svg_() is None


def test_wrapping_loses_nothing():
    lines = list(wrapped("a few words " + "W" * 25, 10))
    assert "".join(lines).replace(" ", "") == "afewwords" + "W" * 25
    assert max(line.count("W") for line in lines) == 10


def test_a_planks_name_is_drawn_over_every_plank_and_away_from_the_others():
    planks = ["black4 16-18", "blue3 15-18", "blue6 blue-16"]
    data = {"stones": [15, 16, 18], "planks": planks, "players": {"yellow": {"pawn": "black4"}}}
    drawn = list(ElementTree.fromstring(rdsolve.render(rdsolve.puzzle_from_dict(data))).iter())
    [name] = [each for each in drawn if len(each) and each[0].text == "black4"]
    bars = {each.get("data-name"): each for each in drawn if each.get("data-kind") == "plank"}
    assert all(drawn.index(bar) < drawn.index(name) for bar in bars.values())
    heights = [float(each.get("transform").split()[1][:-1]) for each in (name, bars["black4"])]
    assert heights[0] < heights[1]  # blue6 leaves from below.
