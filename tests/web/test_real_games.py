"""Real games, on this screen and from a table, without a browser."""

import random

import pytest

import rdsolve
from rdsolve.files.template import new_game_text
from rdsolve.web import advising, computer, real_game
from tests.web.serving import client, task

web = client()
NEW = new_game_text(2)
SEATS = {"pink": "person", "black": "advice"}
WIN_ON_OFFER = """
hero = "pink"
stones = [6]
planks = ["black6 pink-6"]
players = { pink = {}, black = { pawn = "black6", then = "?" } }
"""
IDLE = ["move1", "move2", "jump", "stone1", "stone2"]


def ask(setup, moves=(), **more):
    return web.post("/api/real-game", json={"setup": setup, "moves": list(moves), **more}).json


def advance(setup, moves=(), **more):
    """The game at a person's next decision."""
    game = ask(setup, moves, **more)
    while game.get("stage") == "engine":
        game = ask(setup, task(computer.decide, setup=setup, moves=game["moves"])["moves"])
    return game


def at_random(setup, game, chance):
    moves = game["moves"]
    if game["stage"] == "reveal":
        return advance(setup, [*moves, {"show": chance.choice(game["offered"])}])
    if game["stage"] == "commit":
        draft = []
        while game["commit"] is None:
            draft.append(chance.choice(game["offered"]))
            game = ask(setup, moves, draft=draft)
        return advance(setup, [*moves, {"commit": game["commit"]}])
    parts = [each["send"]["part"] for each in game["targets"] if not each["why"]]
    parts += [each["part"] for each in game["others"]] + [game.get("discard")]
    part = chance.choice(list(filter(None, parts)))
    return advance(setup, moves, parts=[*game["parts"], part])


OTHER_READINGS = {
    "village_holds_one": True,
    "u_turn": False,
    "move2_may_stay": True,
    "jump_from_village": False,
    "optional_remove": True,
    "remove_loses_turn": True,
    "lose_plank": "any",
}


@pytest.mark.parametrize(
    "setup",
    [
        {"seats": {"pink": "person", "black": "habit"}, "rules": OTHER_READINGS},
        {"seats": {"red": "person", "pink": "random", "blue": "person"}, "first": "blue"},
        {"seats": {"pink": "person", "black": "person"}, "at_table": True, "rules": OTHER_READINGS},
    ],
    ids=["readings", "two people", "table"],
)
def test_whatever_is_offered_gives_a_record_of_the_game_shown(setup):
    setup, chance = setup | {"text": NEW}, random.Random(3)
    game = advance(setup)
    while game["stage"] != "over" and game["turn"] < 3:
        game = at_random(setup, game, chance)
    played = rdsolve.replay(rdsolve.puzzle_from_text(game["record"]))
    assert [str(step.action) for step in played.steps] == [e["action"] for e in game["entries"]]
    assert len(played.steps) >= 20
    # What is kept to save replaying a game is changed by none of the requests that used it.
    earlier = ask(setup, game["moves"][:-3])
    real_game._after.cache_clear()
    assert ask(setup, game["moves"][:-3]) == earlier
    assert played.puzzle.position.rules.changed == setup.get("rules", {})
    assert played.steps[0].colour == setup.get("first", "pink")


@pytest.mark.parametrize("strength", ["advice", "habit", "racer"])
def test_the_computer_wins_when_it_can(strength):
    setup = {"text": WIN_ON_OFFER, "as_it_stands": True, "seats": SEATS | {"black": strength}}
    game = advance(setup, [{"commit": IDLE}])
    assert (game["say"], game["beaten"]) == ("black, the computer, wins in turn 1.", True)


def test_the_computers_cards_do_not_depend_on_yours_and_stay_face_down():
    setup = {"text": NEW, "seats": SEATS, "first": "black"}
    assert ask(setup)["colour"] == "pink"
    cards = ["stone1", "plank1", "dragon-black", "move1", "jump"]
    games = [advance(setup, [{"commit": each}]) for each in (cards, ["stone2", *cards[:0:-1]])]
    assert games[0]["moves"][1] == games[1]["moves"][1]
    # Two programs that begin alike look alike, in all that the page is sent but the moves.
    first, second = (
        ask(setup, [{"commit": cards}, {"commit": ["jump", *rest]}], watched=0) | {"moves": None}
        for rest in (cards[:2] + IDLE[:2], ["remove", "plank2", "dragon-pink", "stone2"])
    )
    assert first == second
    assert first["frames"]
    for shown in (first, *first["frames"]):
        rows = {row["colour"]: [each["card"] for each in row["cards"]] for row in shown["cards"]}
        assert rows == {"black": ["jump", *["hidden"] * 4], "pink": cards}


def test_cards_turn_over_slot_by_slot_with_dragons_and_falls():
    setup = {"text": WIN_ON_OFFER, "as_it_stands": True, "seats": SEATS | {"black": "person"}}
    pink, black = ["dragon-black", *IDLE[:4]], ["move1", "jump", "stone1", "stone2", "remove"]
    game = ask(setup, [{"commit": pink}, {"commit": black}], watched=0)
    seen = [
        (f["slot"], f["cards"][1]["cards"][f["slot"] - 1].get("outcome")) for f in game["frames"]
    ]
    assert seen[:6] == [(1, None), (1, None), (1, "cancelled"), (2, None), (2, None), (2, "falls")]
    assert {row["cards"][4]["card"] for row in game["cards"]} == {"hidden"}


@pytest.mark.parametrize(
    ("setup", "moves", "told"),
    [
        ({"seats": {"pink": "person"}}, [], "two players or more"),
        ({"seats": {"pink": "person", "mauve": "advice"}}, [], "mauve"),
        ({"seats": SEATS | {"black": "oracle"}}, [], "oracle"),
        ({"seats": SEATS}, [{"commit": ["move1"]}], "a card in every slot"),
        ({"seats": SEATS}, [{"commit": ["move1"] * 5}], "illegal"),
        ({"seats": SEATS, "at_table": True}, [{"show": "dragon-red"}], "can't play"),
        ({"seats": SEATS, "rules": {"stone_placement": "water"}}, [], "stone_placement"),
    ],
)
def test_a_bad_game_is_refused(setup, moves, told):
    assert told in ask(setup | {"text": NEW}, moves)["error"]


def hints(setup, game, **more):
    return task(advising.hint, setup=setup, moves=game["moves"], **more)["hints"]


def test_a_hint_can_be_followed():
    setup = {"text": NEW, "seats": SEATS | {"black": "habit"}}
    game = advance(setup)
    for _ in range(2):
        threats, advice = hints(setup, game)
        assert (threats["say"][:9], "Estimated" in advice["say"]) == ("No threat", True)
        game = advance(setup, [*game["moves"], advice["move"]])
    assert len(game["own"]) == 2


def test_a_hint_at_a_table_opens_with_the_threats_and_ignores_half_entered_cards():
    setup = {"text": WIN_ON_OFFER, "as_it_stands": True, "seats": SEATS, "at_table": True}
    threats, advice = hints(setup, ask(setup, [{"show": "stone1"}]), colour="pink")
    assert threats["say"].startswith("Threat: if left alone, black wins in 1 slot")
    assert (advice["move"], len(advice["details"])) == (None, 5)
    chosen = hints(setup, ask(setup, [{"show": "stone1"}, {"show": "stone1"}]))[1]
    assert chosen["move"]["act"].startswith("stone1 ")


@pytest.mark.parametrize(("black", "seen"), [("habit", IDLE), ("person", ["hidden"] * 5)])
def test_committed_cards_stay_on_the_table_until_the_others_commit(black, seen):
    game = ask({"text": NEW, "seats": SEATS | {"black": black}, "seed": 1}, [{"commit": IDLE}])
    rows = {row["colour"]: [each["card"] for each in row["cards"]] for row in game["cards"]}
    assert rows == {"pink": seen, "black": [None] * 5}
