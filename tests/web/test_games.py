"""Play, the defences to a forced win, and a designer's tasks, without a browser."""

import random
import tomllib

import pytest

import rdsolve
from rdsolve.errors import InputError
from rdsolve.web import answers, assistance, scenario
from tests.web.serving import ENDLESS, client, task, text_of

web = client()
LAST_PLANK = text_of("last-plank")


def advance(text, moves=(), side="hero", **more):
    """The game at the user's next decision."""
    asked = {"text": text, "side": side, "moves": list(moves)}
    game = web.post("/api/game", json=asked | more).json
    if game.get("stage") == "engine":
        asked["moves"] = game["moves"]
        return advance(text, task(assistance.other_side, **asked)["moves"], side)
    return game


def hints(text, game):
    return task(assistance.hints, text=text, side="hero", moves=game["moves"])["hints"]


def judged(text, game):
    return task(assistance.judge, text=text, side="hero", moves=game["moves"])["say"]


def at_random(text, game, side, chance):
    """One decision or part of one, from what the page would offer."""
    moves = game["moves"]
    if game["stage"] == "reveal":
        return advance(text, [*moves, {"show": chance.choice(game["offered"])}], side)
    if game["stage"] == "commit":
        draft = []
        while game["commit"] is None:
            draft.append(chance.choice(game["offered"]))
            game = advance(text, moves, side, draft=draft)
        return advance(text, [*moves, {"commit": game["commit"]}], side)
    if "planks" in game:
        held = chance.choice(game["planks"])["name"]
        game = advance(text, moves, side, parts=game["parts"], held=held)
    parts = [each["send"]["part"] for each in game["targets"] if not each["why"]]
    part = game.get("discard") or chance.choice(parts)
    return advance(text, moves, side, parts=[*game["parts"], part])


@pytest.mark.parametrize(
    "name",
    ["take-a-dive", "a-rash-promise", "rush-hour", "the-fork", "a-dragon-in-each-turn", "lean-in"],
)
def test_following_the_hints_gives_a_shortest_line(name):
    text = text_of(name)
    game = advance(text)
    while game["stage"] not in ("won", "lost"):
        game = advance(text, [*game["moves"], hints(text, game)[-1]["move"]])
    assert (game["stage"], game["clock"]) == ("won", tomllib.loads(text)["expect"]["length"])
    assert "proven" in judged(text, game)


@pytest.mark.parametrize("name", ["belt-and-braces", "the-fork", "a-dragon-in-each-turn"])
def test_every_defence_tried_has_a_winning_reply(name):
    text, chance = text_of(name), random.Random(1)
    for _ in range(4):
        game = advance(text, side="opponents")
        while game["stage"] not in ("won", "lost"):
            game = at_random(text, game, "opponents", chance)
        assert game["stage"] == "won"
        assert game["clock"] <= tomllib.loads(text)["expect"]["length"]


@pytest.mark.parametrize("name", ["jetsam", "rush-hour", "on-loan"])
def test_whatever_is_offered_is_a_legal_line(name):
    text, chance = text_of(name), random.Random(2)
    game = advance(text)
    while game["stage"] not in ("won", "lost") and not (game["clock"] > 10 and game["slot"] == 1):
        game = at_random(text, game, "hero", chance)
    puzzle = rdsolve.puzzle_from_text(text)
    line = [each["action"] for each in game["entries"] if each["colour"] == puzzle.hero]
    reserve = rdsolve.apply(puzzle, *line).position.player(puzzle.hero).reserve
    held = next(each for each in game["holdings"] if each["colour"] == puzzle.hero)
    assert len(line) > 1
    assert [plank["name"] for plank in held["planks"]] == list(map(str, reserve))


def test_a_longer_win_is_told_the_shortest_length():
    moves = [
        {"commit": ["stone1", "plank1", "move2", "jump", "move1"]},
        {"act": "stone1 1"},
        {"act": "plank1 pink6 black-22"},
        {"act": "move2 pink6 black"},
    ]
    game = advance(LAST_PLANK, moves)
    assert game["say"] == "pink wins in 3 slots."
    assert judged(LAST_PLANK, game).startswith("Not the shortest: the shortest line takes 2 slots")


def test_an_opponent_defends_against_a_careless_program():
    cards = ["move1", "stone1", "stone2", "plank1", "plank2"]
    game = advance(text_of("belt-and-braces"), [{"commit": cards}])
    assert "move1 cancelled" in [each["action"] for each in game["entries"]]


WIN_ON_OFFER = """
hero = "pink"
stones = [6]
planks = ["black6 pink-6"]
players = { pink = {}, black = { pawn = "black6", then = "?" } }
"""


@pytest.mark.parametrize(
    ("first", "more", "slot"),
    [
        ("move1", "", 1),
        ("dragon-black", "", 2),
        ("move1", 'rules.stone_placement = "island"', 1),
    ],
)
@pytest.mark.parametrize("others", ["", ', red = { then = "?" }, blue = { then = "?" }'])
def test_the_defender_takes_a_win_on_offer(first, more, slot, others):
    text = WIN_ON_OFFER.replace("pink = {}", "pink = {}" + others) + more
    game = advance(text, [{"commit": [first, "jump", "move2", "stone1", "stone2"]}])
    assert (game["say"], game["clock"]) == ("black gets there first.", slot)


def test_no_move_is_to_be_taken_back_before_any_is_made():
    stuck = LAST_PLANK.replace("reserve =", 'hand = ["plank1"]\nreserve =')
    assert hints(stuck, advance(stuck))[0]["say"] == "From here pink can't win at all."


def test_a_hand_that_runs_out_ends_the_line():
    text = LAST_PLANK.replace("reserve =", 'hand = ["plank1"]\nreserve =')
    assert advance(text, draft=["plank1"])["commit"] == ["plank1"]
    game = advance(text, [{"commit": ["plank1"]}])
    assert "can't win" in hints(text, game)[0]["say"]
    assert advance(text, game["moves"], parts=["pink1 lost"])["stage"] == "lost"


@pytest.mark.parametrize(
    ("moves", "more", "told"),
    [
        ([{"commit": ["jump", "jump"]}], {}, "illegal"),
        ([], {"draft": ["jump", "jump"]}, "can't go in slot 2"),
        ([{"act": "move1 pink4"}], {}, "has no commit"),
        ([{"commit": ["plank1"]}, {"act": "move1 pink4"}], {}, "card in this slot is plank1"),
        ([{"commit": ["plank1"]}, {"act": "plank1 pink1 black-22"}], {}, "illegal"),
        ([{"commit": ["plank1"]}], {"parts": ["pink6 lost"]}, "no legal choice"),
    ],
)
def test_an_illegal_decision_is_refused(moves, more, told):
    assert told in advance(LAST_PLANK, moves, **more)["error"]


@pytest.mark.parametrize(
    ("text", "turns", "wanted"),
    [
        (text_of("leapfrog").replace("length = 3", "length = 9"), None, {"length": 3, "routes": 1}),
        (text_of("feed-the-dragon"), None, tomllib.loads(text_of("feed-the-dragon"))["expect"]),
        (text_of("the-fork"), None, {"length": 3, "max_turns": 1, "programs": 1}),
        (text_of("lean-in"), None, {"length": 4}),
        (text_of("rush-hour"), 1, {"solvable": False, "max_turns": 1}),
        (LAST_PLANK.replace("pink4 11", "red1 11"), None, {"violations": ["plank-reach"]}),
    ],
    ids=["wrong length", "own line", "duel", "free stones", "no win", "illegal"],
)
def test_a_saved_answer_verifies(text, turns, wanted):
    saved = task(scenario.expect, text=text, turns=turns)["text"]
    assert tomllib.loads(saved)["expect"].items() >= wanted.items()
    assert task(scenario.verify, text=saved)["status"] == "passed"


TWIN_INHERITS = """
hero = "pink"
stones = [6, 11, 17, 22]
planks = ["pink6 pink-6", "pink2 6-11", "black4 11-17", "pink3 17-22", "black6 black-22"]
players.pink.pawn = "pink2"
players.black = { pawn = "black4", program = ["dragon-pink"] }

[expect]
solvable = true
needs = ["jump"]  # the idea

[[twin]]
title = "Black waits"  # a slot quicker
players.pink.pawn = "pink2"
players.black.pawn = "black4"
"""


def test_a_twin_keeps_the_expectations_that_it_inherited():
    saved = task(scenario.expect, text=TWIN_INHERITS)
    data = tomllib.loads(saved["text"])
    assert data["twin"][0]["expect"] == {"solvable": True, "needs": ["jump"]}
    assert (data["expect"]["needs"], saved["drops"], saved["status"]) == (["jump"], [], "passed")
    assert saved["changes"][-1]["key"] == "twin 1: expect"
    assert rdsolve.verify(rdsolve.puzzle_from_text(saved["text"]))[0].passed
    assert ("# the idea" in saved["text"], "# a slot quicker" in saved["text"]) == (True, True)


@pytest.mark.parametrize(
    ("old", "new"), [("pink3 17-22", "pink1 17-22"), ('pawn = "pink2"', "hand = []")]
)
def test_a_claim_that_would_go_is_named(old, new):
    saved = task(scenario.expect, text=TWIN_INHERITS.replace(old, new, 1))
    assert (saved["drops"], "drop your needs" in saved["say"]) == (["needs"], True)


def test_a_claim_that_fails_is_reported_with_the_answer():
    saved = task(scenario.expect, text=TWIN_INHERITS.replace('["jump"]', '["remove"]'))
    assert (saved["status"], "fails Verify" in saved["say"]) == ("failed", True)


def test_a_won_bridges_line_ends_on_the_win():
    film = task(answers.solve, text=text_of("bridges/1-make-room"))["film"]
    assert "won" in film["frames"][-1]["state"]


def test_an_undecided_answer_is_not_saved():
    with pytest.raises(InputError, match=r"only a proven answer.*Undecided"):
        task(scenario.expect, text=ENDLESS, turns=50, seconds=1)


def test_a_line_has_a_frame_for_each_card_and_one_for_the_start():
    film = task(answers.solve, text=text_of("feed-the-dragon"))["film"]
    assert [each["colour"] for each in film["entries"]].count("pink") == 5
    assert len(film["frames"]) == len(film["entries"]) + 1
    assert film["frames"][-1]["state"].startswith("pink has won")


def test_programs_replay_up_to_an_illegal_choice():
    text = LAST_PLANK.replace(
        "reserve =", 'program = ["move1 pink4", "move2 pink pink4"]\nreserve ='
    )
    replayed = task(answers.replay, text=text)
    assert [each["action"] for each in replayed["film"]["entries"]] == ["move1 pink4"]
    assert "move-adjacent" in replayed["notes"][0]
