"""Goals set by pointing, and play under the other readings, without a browser."""

import tomllib

import pytest

from rdsolve.model.house_rules import READINGS
from rdsolve.web import answers, readings, scenario
from tests.web.serving import task, text_of
from tests.web.test_editing import edited, view
from tests.web.test_games import advance, hints

LAST_PLANK = text_of("last-plank").partition("[expect]")[0]
TWO = """
hero = "pink"
stones = [6, 11]
planks = ["pink6 pink-6", "black2 6-11"]
players.pink = { pawn = "pink6" }
players.black = { pawn = "black2", then = "?" }
"""


def pointed(text, label, **tool):
    """What pointing at a target sends."""
    targets = view(text, kind="goal", **tool)["targets"]
    return next(each["send"] for each in targets if each["label"] == label)


def test_a_goal_is_built_by_pointing_and_taken_apart_again():
    start = pointed(TWO, "Start a span at 11", key="planks")["tool"]
    start.pop("kind")
    changes = [
        pointed(TWO, "Goal: a plank across 11-17", **start)["edit"],
        pointed(TWO, "Goal: a stone on 17", key="stones")["edit"],
        pointed(TWO, "Goal: black on pink6", key="pawns", name="black")["edit"],
        {"op": "goal", "key": "fell", "value": "pink"},
    ]
    text = edited(TWO, *changes)
    wanted = {"pawns": {"black": "pink6"}, "fell": ["pink"], "stones": [17], "planks": ["11-17"]}
    assert tomllib.loads(text)["goal"] == wanted
    assert view(text)["key"] != view(TWO)["key"]
    drops = [clause["edit"] for clause in view(text)["aim"]["clauses"]]
    assert "goal" not in tomllib.loads(edited(text, *drops, changes[-1]))
    surviving = edited(text, {"op": "goal", "key": "survive", "value": "5"})
    assert tomllib.loads(surviving)["goal"] == {"survive": 5}
    assert tomllib.loads(edited(surviving, changes[-1]))["goal"] == {"fell": ["pink"]}


@pytest.mark.parametrize(
    "goal",
    [
        'fell = ["black"]\nhelp = true',
        "survive = 1",
        "stones = [17]",
        'fell = ["pink"]\nhelp = true',
    ],
)
def test_a_goal_is_solved_played_and_saved(goal):
    text = f"{TWO}[goal]\n{goal}\n"
    length = task(answers.solve, text=text, turns=1)["length"]
    game = advance(text)
    while game["stage"] not in ("won", "lost"):
        game = advance(text, [*game["moves"], hints(text, game)[-1]["move"]])
    assert (game["stage"], game["clock"], "meets the goal" in game["say"]) == ("won", length, True)
    saved = task(scenario.expect, text=text, turns=1)
    assert (saved["status"], tomllib.loads(saved["text"])["expect"]["length"]) == ("passed", length)


def test_every_reading_is_offered_in_words():
    rules = {each["key"]: each for each in view(TWO)["rules"]}
    for key in READINGS:
        for value, words in rules[key]["meanings"]:
            text = edited(TWO, {"op": "rule", "key": key, "value": value})
            now = next(each["value"] for each in view(text)["rules"] if each["key"] == key)
            assert (now, "_" in words) == (value, False)


@pytest.mark.parametrize(
    ("rule", "card", "part"),
    [
        ("move2_may_stay = true", "move2", "stays"),
        ("optional_remove = true", "remove", "none"),
        ('lose_plank = "any"', "plank1", "pink6 lost"),
    ],
)
def test_a_reading_adds_its_choice_in_play(rule, card, part):
    def offered(text):
        game = advance(text, [{"commit": [card, "stone1"]}])
        return [game.get("discard"), *(each["part"] for each in game["others"])]

    text = f"{LAST_PLANK}[rules]\n{rule}\n"
    assert (part in offered(text), part in offered(LAST_PLANK)) == (True, False)
    game = advance(text, [{"commit": [card, "stone1"]}], parts=[part])
    assert game["entries"][0]["action"] == f"{card} {part}"


def test_a_forfeit_shows_in_play():
    text = "[players.pink]\n[rules]\nremove_loses_turn = true\n"
    game = advance(text, [{"commit": ["remove", "stone1", "stone2", "plank1", "plank2"]}])
    assert [each["outcome"] for each in game["entries"]] == [None, *["cancelled"] * 4]
    assert "lost the rest of the turn" in game["entries"][1]["text"]


def test_a_refused_placement_is_tried_under_every_reading():
    def tried(name):
        return task(readings.settle, text=TWO, edit={"op": "plank", "name": name})

    assert "illegal at every table" in tried("red1 pink-11")["verdict"]
    [section] = tried("red3 6-11")["sections"]
    assert [each["rules"] for each in section["items"]] == [None, {"parallel_planks": True}]
    assert "side by side" in section["items"][1]["more"]


def test_a_refused_step_is_tried_under_every_reading():
    text = """
    stones = [2, 6]
    planks = ["pink6 pink-6", "pink1 pink-2"]
    players.pink.pawn = "pink6"
    """
    game = advance(text, [{"commit": ["move1"]}])
    step = next(each for each in game["targets"] if each["name"] == "pink1")
    assert [why["rule"] for why in step["why"]] == ["move-adjacent"]
    found = task(readings.settle, text=game["trial"], action=step["action"])
    assert found["sections"][0]["items"][1]["rules"] == {"adjacent_across_village": True}


def test_a_positions_readings_each_have_their_line():
    text = LAST_PLANK.replace('"pink3 17-22"', '"pink3 17-22", "pink6 black-22"').replace(
        '"pink1", "pink6"', '"pink1"'
    )
    text = text.replace('pawn = "pink3"', 'pawn = "pink6"\nhand = ["move2", "stone1"]')
    items = task(readings.settle, text=text, turns=1)["sections"][0]["items"]
    assert [entry["action"] for entry in items[0]["film"]["entries"]] == ["move2 black"]
    assert items[1]["rules"] == {"win_mid_move": False}
