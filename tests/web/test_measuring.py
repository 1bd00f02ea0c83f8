from itertools import product
from math import dist

import pytest

import rdsolve
from rdsolve.files.boards import standard_board
from tests.web.camera import PHOTO, corners, seen
from tests.web.serving import client

web = client()
BOARD = standard_board()


def marks(size=BOARD.size, **camera):
    return web.get("/api/survey").json | {
        "photo": PHOTO,
        "corners": [seen(corner, size, **camera) for corner in corners(size)],
        "villages": [
            {"colour": village.colour, "at": seen(village.at, size, **camera)}
            for village in BOARD.villages
        ],
        "islands": [seen(island.at, size, **camera) for island in BOARD.islands],
        "width": size[0],
    }


def measured(asked, folder):
    (folder / "board.toml").write_text(web.post("/api/survey", json=asked).json["file"])
    (folder / "game.toml").write_text('board = "board.toml"\n[players.pink]\n')
    return rdsolve.load_puzzle(folder / "game.toml").position.board


@pytest.mark.parametrize("size", [(520, 520), (700, 530)])
@pytest.mark.parametrize(
    "camera", [{}, {"roll": 100}, {"pitch": -25, "yaw": 20, "roll": 10, "focus": 1.1}]
)
def test_one_length_gives_the_board_if_the_angle_allows(size, camera, tmp_path):
    board = measured(marks(size, **camera), tmp_path)
    assert (board.size, board.points) == (size, BOARD.points)
    assert size != BOARD.size or board == BOARD


@pytest.mark.parametrize("lens", [24, 35, 50])
@pytest.mark.parametrize(
    "angles",
    [(0, 5, 30, 40), pytest.param((0, 2, 5, 10, 20, 30, 40), marks=pytest.mark.slow)],
    ids=["few", "many"],
)
def test_a_tilted_photo_is_right_to_3_mm_or_asks_for_the_second_edge(lens, angles):
    settled = set()
    for pitch, yaw in product(angles, repeat=2):
        asked = marks(pitch=pitch, yaw=yaw, focus=lens / 43.3)
        # The page gives whole pixels.
        asked["corners"] = [[round(x), round(y)] for x, y in asked["corners"]]
        reply = web.post("/api/survey", json=asked).json
        if reply["settled"]:
            settled.add((pitch, yaw))
        else:
            assert "left edge" in reply["warnings"][0]
            reply = web.post("/api/survey", json=asked | {"height": BOARD.size[1]}).json
        board = rdsolve.puzzle_from_text(reply["game"]).position.board
        assert (reply["warnings"], dist(board.size, BOARD.size) <= 3) == ([], True), (pitch, yaw)
        assert max(dist(board.points[name], at) for name, at in BOARD.points.items()) <= 3
    assert {(0, 0), (30, 30)} <= settled
    assert not {(30, 0), (0, 30)} & settled


def test_a_second_length_makes_up_for_an_unknown_lens(tmp_path):
    asked = marks(pitch=35, focus=2)
    assert dist(measured(asked, tmp_path).size, BOARD.size) > 10
    assert measured(asked | {"height": 520}, tmp_path) == BOARD


def test_a_board_that_nobody_can_cross_gets_a_warning():
    assert web.post("/api/survey", json=marks()).json["warnings"] == []
    assert "No chain" in web.post("/api/survey", json=marks() | {"width": 5200}).json["warnings"][0]


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"corners": [[0, 0]]}, "all four corners"),
        ({"corners": [[0, 0], [9, 9], [9, 0], [0, 9]]}, "clockwise"),
        ({"corners": [[5, 5]] * 4}, "clockwise"),
        ({"islands": [[1, 1]]}, "island 1 lies outside"),
        ({"islands": [[600, "x"]]}, "two numbers"),
        ({"villages": []}, "at least two villages"),
        ({"villages": [{"colour": "red", "at": [600, 450]}] * 2}, "two villages are red"),
        ({"width": 0}, "width: must be from 1"),
        ({"plank_lengths": [80, 40]}, "shortest to the longest"),
    ],
)
def test_bad_marks_get_a_clear_message(changes, told):
    assert told in web.post("/api/survey", json=marks() | changes).json["error"]
